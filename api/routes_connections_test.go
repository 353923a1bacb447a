package api

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/onepart/onepart/config"
)

func withSynonym(word string) string {
	return fmt.Sprintf(`{"id": "ck", "type": "wherefour", "synonyms": [["kraut", %q]]}`, word)
}

func TestAStaleIfMatchStoresNothing(t *testing.T) {
	s := newSite(t)
	read := s.get(s.admin, ck).want(200)
	old := read.Header().Get("ETag")
	read.want(200, "etag", old)

	saved := s.do(s.admin, "PUT "+ck, withSynonym("chou"), "If-Match", old).want(200).Header().Get("ETag")
	s.do(s.admin, "PUT "+ck, withSynonym("kohl"), "If-Match", old).want(412, "parameter", "If-Match")
	s.get(s.admin, ck).want(200, "settings.synonyms.0.1", "chou").wantHeader("ETag", saved)
	s.get(s.admin, "/api/admin/access-log?action=change_connection").want(200, "entries.#", 1)

	s.do(s.admin, "PUT "+ck, withSynonym("kohl")).want(200, "settings.synonyms.0.1", "kohl")
}

func TestTheFormsOfIfMatch(t *testing.T) {
	s := newSite(t)
	for i, test := range []struct {
		header string
		status int
	}{
		{`"TAG"`, 200}, {`*`, 200}, {`W/"TAG"`, 200}, {`"other", W/"TAG" ,"third"`, 200}, {`"TAG-gzip"`, 200}, {`TAG`, 200},
		{`"other"`, 412}, {`"TAG0"`, 412}, {`"*"`, 412}, {`""`, 412}, {``, 412},
	} {
		version := strings.Trim(s.get(s.admin, ck).Header().Get("ETag"), `"`)
		header := strings.ReplaceAll(test.header, "TAG", version)
		if got := s.do(s.admin, "PUT "+ck, withSynonym(fmt.Sprint("word", i)), "If-Match", header).Code; got != test.status {
			t.Errorf("If-Match: %s answers %d, want %d", test.header, got, test.status)
		}
	}
}

func TestTheETagIgnoresHealthAndMode(t *testing.T) {
	s := newSite(t)
	etag := s.get(s.admin, ck).want(200, "view.state", "idle").Header().Get("ETag")
	s.get(s.user, parts+"1616RG").want(200)
	eventually(t, "the view", func() bool { return s.get(s.admin, ck).field("view.state").Str == "loaded" })
	s.do(s.admin, "PUT "+ck+"/merge", `{"mode": "off"}`).want(200).wantHeader("ETag", etag)
}

func TestAnotherOriginMayUseTheETag(t *testing.T) {
	const origin = "https://erp.example"
	s := newSite(t, func(c *config.Config) { c.CORS.Origins = []string{origin} })
	preflight := s.do("", "OPTIONS "+ck, "", "Origin", origin, "Access-Control-Request-Method", http.MethodPut)
	if allowed := preflight.Header().Get("Access-Control-Allow-Headers"); !strings.Contains(allowed, "If-Match") {
		t.Errorf("allowed: %s", allowed)
	}
	if exposed := s.do(s.admin, "GET "+ck, "", "Origin", origin).Header().Get("Access-Control-Expose-Headers"); !strings.Contains(exposed, "ETag") {
		t.Errorf("exposed: %s", exposed)
	}
}

func TestShadowCountsEachGoodOnceAndNamesIt(t *testing.T) {
	s := newSite(t)
	s.do(s.admin, "PUT "+ck+"/merge", `{"mode": "shadow"}`).want(200)
	s.get(s.admin, parts+"105GRG&mode=on").want(200)
	s.get(s.admin, parts+"105GRG&mode=off").want(200)
	for range 3 {
		s.get(s.user, parts+"1616RG").want(200)
	}
	eventually(t, "the shadow", func() bool { return s.get(s.admin, ck+"/shadow").field("searches").Int() == 3 })
	good := s.get(s.admin, "/api/erp/parts/775252?connectionId=ck&mode=off").field("name").Str
	twin := s.get(s.admin, "/api/erp/parts/109031?connectionId=ck&mode=off").field("name").Str
	s.get(s.admin, ck+"/shadow").want(200, "changed", 3, "merged", 1, "priced", 1, "hasRepeats", nil,
		"samples.0.decisions.0.name", good, "samples.0.decisions.0.absorbedNames", list{twin})
}
