package api

import (
	"context"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search"
)

func TestEachKeyOfAGoodAnswersOneRow(t *testing.T) {
	s := newSite(t)
	for _, query := range []string{"86998200005", "1616RG", "086998200005"} {
		s.get(s.user, parts+query).want(200, "parts.#.id", list{"775252"}, "parts.0.price", 18, "parts.0.priceFrom", "109031", "merge", "on")
	}
	s.get(s.user, "/api/erp/parts/109031?connectionId=ck").want(200, "id", "775252", "records.#.id", list{"775252", "109031"})
	s.get(s.user, "/api/erp/parts/109031?connectionId=hardware").want(404)
	s.get(s.user, parts+"kraut&limit=3&page=2").want(200, "parts.#", 3, "page", 2, "hasMore", true)
}

func TestOnlyAnAdminPreviewsAMode(t *testing.T) {
	s := newSite(t)
	s.get(s.admin, parts+"1616RG&mode=off").want(200, "merge", "off", "parts.0.price", nil)
	s.get(s.admin, "/api/admin/access-log").want(200, "entries.0.action", "search", "entries.0.detail", "mode=off")
	s.get(s.admin, "/api/erp/parts/109031?connectionId=ck&mode=off").want(200, "id", "109031")
	s.get(s.admin, parts+"1616RG&mode=shadow").want(400, "parameter", "mode")
	s.get(s.user, parts+"1616RG&mode=off").want(403, "parameter", "mode")
	s.get(s.user, parts+"1616RG").want(200, "merge", "on")
}

func TestOddIDs(t *testing.T) {
	s := newSite(t)
	for _, id := range []string{"a/b", "a%2Fb", "100%", "a b", "a+b", "a?b#c", "match", "match/1", "größe", "a/../b", "a:b", "a;b", "/a", "*"} {
		s.write("ck", merge.Record{ID: id, SKU: id, Name: "Odd " + id})
		s.do(s.admin, "POST "+ck+"/refresh", "").want(204)
		s.get(s.user, "/api/erp/parts/"+url.PathEscape(id)+"?connectionId=ck").want(200, "id", id)
	}
	s.get(s.user, "/api/erp/parts/a/b?connectionId=ck").want(200, "id", "a/b")

	s.write("hardware", merge.Record{ID: "7", Source: "north", Name: "Axe"}, merge.Record{ID: "7", Source: "south", Name: "Saw"})
	s.get(s.user, "/api/erp/parts/7?connectionId=hardware").want(400, "parameter", "source")
	s.get(s.user, "/api/erp/parts/7?connectionId=hardware&source=south").want(200, "name", "Saw")
}

func TestABadParameterIsNamed(t *testing.T) {
	s := newSite(t)
	for _, test := range []struct{ target, parameter, limit string }{
		{"/api/erp/parts?q=kraut", "connectionId", ""},
		{parts + "kraut&connectionId=hardware", "connectionId", ""},
		{parts + strings.Repeat("%C3%A9", 513), "q", "512"},
		{parts + "100%", "q", ""},
		{parts + "%FF", "q", ""},
		{parts + "a&q=b", "q", ""},
		{parts + "&limit=101", "limit", "100"},
		{parts + "&limit=0", "limit", "100"},
		{parts + "&limit=ten", "limit", "100"},
		{parts + "&page=0", "page", ""},
		{parts + "&page=101&limit=100", "page", "10000"},
		{parts + "&page=99999999999999999999", "page", "10000"},
		{parts + "&explain=maybe", "explain", ""},
		{"/api/erp/parts/" + strings.Repeat("7", 513) + "?connectionId=ck", "id", "512"},
		{"/api/erp/parts/%FF?connectionId=ck", "id", ""},
	} {
		s.get(s.user, test.target).want(400, "parameter", test.parameter).wantText(test.limit)
	}
	s.get(s.user, parts+strings.Repeat("%C3%A9", 512)).want(200)
	s.get(s.user, parts+"&page=100&limit=100").want(200, "parts", list{})
	s.get(s.user, parts+"yuzu;kosho").want(200, "total", 0)
	s.get(s.user, parts+"yuzu%00").want(200, "total", 0)
}

// BenchmarkSearchRoute shows what the route adds to the service: the token, the flag, admission,
// tracing and JSON.
func BenchmarkSearchRoute(b *testing.B) {
	s := newSite(b)
	b.Run("service", func(b *testing.B) {
		connection, _ := s.Connections.Get("ck")
		for b.Loop() {
			must(s.Search.Search(context.Background(), search.Scope{Connection: connection, Mode: config.On}, search.Request{Query: "1616RG"}))
		}
	})
	must(s.Guard.Grant(b.Context(), access.Principal{Subject: "ada", Role: access.Admin},
		access.GrantRequest{Subject: "sam", ConnectionID: "ck", Reason: "benchmark", TTLSeconds: 3600}))
	for _, caller := range [][2]string{{"user", s.user}, {"support", s.support}} {
		b.Run(caller[0], func(b *testing.B) {
			request := newRequest("GET", parts+"1616RG", caller[1], "")
			for b.Loop() {
				answer := httptest.NewRecorder()
				if s.handler.ServeHTTP(answer, request); answer.Code != 200 {
					b.Fatal(answer.Body)
				}
			}
		})
	}
}

func TestTypesenseParametersDrawAWarning(t *testing.T) {
	s := newSite(t)
	s.get(s.user, parts+"1616RG&sort_by=price:asc&filter_by=brand:=Hill&facet_by=brand&group_by=&_=1").
		want(200, "parts.#", 1, "warnings.#.code", list{"parameters_ignored"}).
		wantText("ignores facet_by, filter_by, sort_by.", "/typesense/collections/{name}/documents/search")
	s.get(s.user, parts+"1616RG&page=1&limit=5").want(200, "warnings", list{})
}
