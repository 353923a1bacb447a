package api

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/merge"
)

func TestSupportLooksUpOnlyUnderAGrant(t *testing.T) {
	s := newSite(t)
	s.get(s.support, parts+"before").want(403)
	grant := s.do(s.admin, "POST /api/support/grants", `{"subject": "sam", "connectionId": "ck", "reason": "ticket 7", "ttlSeconds": 28800}`).want(201)
	id := grant.field("id").Str
	s.get(s.support, "/api/me").want(200, "role", "support", "connections", list{"ck"},
		"grants.0.reason", "ticket 7", "grants.0.expiresAt", grant.field("expiresAt").Str)
	s.get(s.support, parts+"1616RG").want(200, "parts.0.price", 18)
	s.get(s.support, "/api/erp/parts/109031?connectionId=ck").want(200)
	s.do(s.support, "POST "+match, `{"lines": [{"sku": "105GRG"}, {"upc": "86998200005"}]}`).want(200)
	s.get(s.support, "/api/erp/parts?connectionId=hardware").want(403)
	s.get(s.user, parts+"a+user's+lookup").want(200)
	s.do(s.admin, "DELETE /api/support/grants/"+id, "").want(204)
	s.get(s.support, parts+"after").want(403)

	s.get(s.admin, "/api/admin/access-log?connectionId=ck").want(200,
		"entries.#.action", list{"refused", "revoke", "match", "get", "search", "grant", "refused"},
		"entries.#.subject", list{"sam", "ada", "sam", "sam", "sam", "ada", "sam"},
		"entries.#.query", list{"after", "", "105GRG, 86998200005", "109031", "1616RG", "", "before"},
		"entries.#.grantId", list{"", id, id, id, id, id, ""})
	s.get(s.admin, "/api/support/grants").want(200, "grants", list{})
	s.get(s.admin, "/api/support/grants?all=true&subject=sam").want(200, "grants.#.revokedBy", list{"ada"})
	s.do(s.admin, "DELETE /api/support/grants/none", "").want(404)
}

func TestTheAccessLogIsPagedFilteredAndExported(t *testing.T) {
	s := newSite(t)
	for _, query := range []string{"one", "two", "%3Dthree()"} {
		s.get(s.admin, parts+query).want(200)
	}
	s.get(s.support, parts+"refused").want(403)

	const log = "/api/admin/access-log?subject=ada"
	first := s.get(s.admin, log+"&limit=2").want(200, "entries.#.query", list{"=three()", "two"})
	s.get(s.admin, log+"&limit=2&cursor="+first.field("next").Str).want(200, "entries.#.query", list{"one"}, "next", nil)
	second := first.field("entries.1.at").Time().In(time.FixedZone("", 3600)).Format(time.RFC3339Nano)
	s.get(s.admin, log+"&until="+second).want(200, "entries.#.query", list{"one"})
	s.get(s.admin, log+"&action=search&limit=1&format=csv").want(200).
		wantText("at,subject,role,action,connectionId,query,grantId,detail\n", ",ada,admin,search,ck,'=three(),,\n", ",one,")
	s.get(s.admin, log).want(200, "entries.0.action", "access_log")
}

func TestAnAdminsBadInputIsNamed(t *testing.T) {
	s := newSite(t)
	const grants, connections = "POST /api/support/grants", "POST /api/admin/connections"
	for _, test := range []struct{ request, body, parameter string }{
		{grants, `{"subject": "sam", "connectionId": "ck", "reason": "r", "ttlSeconds": 28801}`, "ttlSeconds"},
		{grants, `{"subject": "sam", "connectionId": "ck", "reason": "r", "ttlSeconds": "1h"}`, "ttlSeconds"},
		{grants, `{"subject": "sam", "connectionId": "ck", "reason": " ", "ttlSeconds": 60}`, "reason"},
		{grants, `{"ttl": 60}`, "ttl"},
		{grants, `{} {}`, "body"},
		{grants, `subject=sam`, "body"},
		{connections, `{"id": "no spaces"}`, "id"},
		{connections, `{"id": "new", "currency": "dollars"}`, "currency"},
		{connections, `{"id": "new", "synonyms": "kraut"}`, "synonyms"},
		{"PUT " + ck, `{"id": "hardware"}`, "id"},
		{"PUT " + ck + "/merge", `{"mode": "maybe"}`, "mode"},
		{"PUT " + ck + "/merge", `{"mode": true}`, "mode"},
		{"PUT /api/admin/kill-switch", `{"reason": "r"}`, "engaged"},
		{"POST " + ck + "/links", `{"kind": "same", "first": "775252", "second": "none"}`, "second"},
		{"POST " + ck + "/links/bulk", "kind,first,second\nalike,1,2\n", "file"},
		{"GET /api/admin/access-log?since=yesterday", "", "since"},
		{"GET /api/admin/access-log?cursor=7", "", "cursor"},
		{"GET " + ck + "/audit?format=pdf", "", "format"},
		{"GET " + ck + "/suggestions?top=0", "", "top"},
		{"DELETE " + ck + "/misses", "", "q"},
	} {
		s.do(s.admin, test.request, test.body).want(400, "parameter", test.parameter)
	}
}

func TestARollout(t *testing.T) {
	s := newSite(t)
	s.get(s.admin, ck).want(200, "mode", "on", "decidedBy", "type")
	s.do(s.admin, "PUT "+ck+"/merge", `{"mode": "shadow", "reason": "a trial"}`).want(200, "mode", "shadow", "decidedBy", "runtime")
	s.get(s.user, parts+"1616RG").want(200, "merge", "shadow", "parts.0.price", nil)
	eventually(t, "the shadow", func() bool { return s.get(s.admin, ck+"/shadow").field("searches").Int() == 1 })
	s.get(s.admin, ck+"/shadow").want(200, "merged", 1, "priced", 1, "hidden", 0, "samples.0.query", "1616RG", "samples.0.decisions.0.price", 18)
	s.do(s.admin, "DELETE "+ck+"/shadow", "").want(204)
	s.get(s.admin, ck+"/shadow").want(200, "searches", 0, "since", nil)

	s.do(s.admin, "DELETE "+ck+"/merge?reason=done", "").want(200, "mode", "on", "decidedBy", "type")
	s.get(s.admin, ck+"/merge/history").want(200, "history.#.mode", list{"cleared", "shadow"}, "history.#.reason", list{"done", "a trial"})

	s.do(s.admin, "PUT /api/admin/kill-switch", `{"engaged": true}`).want(200, "engaged", true, "history.0.subject", "ada")
	s.get(s.user, parts+"1616RG").want(200, "merge", "off")
	s.get(s.admin, "/api/admin/connections").want(200, "connections.#.decidedBy", list{"kill_switch", "kill_switch", "kill_switch"})
	s.do(s.admin, "PUT /api/admin/kill-switch", `{"engaged": false}`).want(200, "engaged", false)
	s.get(s.user, parts+"1616RG").want(200, "merge", "on")
}

func TestAModeThatIsDecidedElsewhereIsAConflict(t *testing.T) {
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"key": "merge-duplicate-goods", "value": "off", "reason": "STATIC"}`)
	}))
	defer provider.Close()
	s := newSite(t, func(c *config.Config) { c.Flags.OFREP.URL, c.Flags.OFREP.Timeout = provider.URL, time.Minute })
	s.get(s.admin, ck).want(200, "mode", "off", "decidedBy", "provider")
	s.do(s.admin, "PUT "+ck+"/merge", `{"mode": "on"}`).want(409)

	s = newSite(t, func(c *config.Config) { c.Flags.KillSwitch = true })
	s.do(s.admin, "PUT /api/admin/kill-switch", `{"engaged": false}`).want(409)
}

func TestAMissLeadsToASynonym(t *testing.T) {
	s := newSite(t)
	for _, typed := range []string{"chouc", "choucr", "choucroute", "Choucroute", "kraut"} {
		s.get(s.user, parts+typed).want(200)
	}
	s.get(s.admin, ck+"/misses").want(200, "misses.#.query", list{"choucroute"}, "misses.0.count", 2)
	s.get(s.admin, "/api/admin/connections/hardware/misses").want(200, "misses", list{})

	settings := strings.Replace(s.get(s.admin, ck).field("settings").Raw, `"sauerkraut"`, `"sauerkraut","choucroute"`, 1)
	s.do(s.admin, "PUT "+ck, settings).want(200, "overridden", list{"synonyms"})
	s.get(s.user, parts+"choucroute").want(200, "parts.0.matchedBy", "text_partial")
	s.do(s.admin, "DELETE "+ck+"/misses?q=choucroute", "").want(204)
	s.get(s.admin, ck+"/misses").want(200, "misses", list{})
}

func TestAnOrdersUnmatchedLinesAreMissedOnce(t *testing.T) {
	s := newSite(t)
	const order = `{"connectionId": "ck", "lines": [{"sku": "1616RG"}, {"name": "yuzu paste"}]}`
	s.do(s.user, "POST /api/erp/parts/match", order).want(200, "results.#.status", list{"matched", "unmatched"})
	s.do(s.user, "POST /api/erp/parts/match?recheck=true", order).want(200)
	s.get(s.admin, ck+"/misses").want(200, "misses.#.query", list{"yuzu paste"}, "misses.0.count", 1)
}

func TestANewConnectionIsSearchedAndRefreshed(t *testing.T) {
	s := newSite(t)
	s.write("new", merge.Record{ID: "1", Name: "Yuzu", SKU: "YZ-1"})
	s.do(s.admin, "POST /api/admin/connections", `{"id": "new", "merge": "on"}`).want(201, "mode", "on", "decidedBy", "config")
	s.do(s.admin, "POST /api/admin/connections", `{"id": "N-e-w"}`).want(409)
	s.get(s.admin, "/api/erp/parts?connectionId=new&q=YZ-1").want(200, "parts.0.mergedIds", list{})
	s.write("new", merge.Record{ID: "2", Name: "Yuzu"})
	s.do(s.admin, "POST /api/admin/connections/new/refresh", "").want(204)
	s.get(s.admin, "/api/erp/parts?connectionId=new&q=YZ-1").want(200, "parts.0.mergedIds", list{"2"})
}

func TestAnAuditOpensToItsRecords(t *testing.T) {
	s := newSite(t)
	audit := s.get(s.admin, ck+"/audit").want(200)
	audit.want(200, "findings.#.records.#.id", audit.field("findings.#.ids").Value())
	if audit.field("findings.#").Int() <= audit.field("summary.#").Int() {
		t.Fatalf("too few findings to test with: %s", audit.Body)
	}
	s.get(s.admin, ck+"/audit?limit=1").want(200, "findings.#.code", audit.field("summary.#.code").Value(), "summary", audit.field("summary").Value())
	s.get(s.admin, ck+"/audit?format=csv").want(200).wantText(audit.field("findings.0.ids.0").Str)
	s.get(s.admin, "/api/admin/connections/ck-sandbox/audit").want(200, "findings", list{})
	s.get(s.admin, "/api/admin/access-log?connectionId=ck").want(200, "entries.#.action", list{"audit", "audit", "audit"})
}

func TestAReview(t *testing.T) {
	s := newSite(t)
	all := s.get(s.admin, ck+"/suggestions").want(200, "hasMore", false)
	twin, anchor := all.field("suggestions.0"), all.field("suggestions.0.candidates.0")
	byAnchor, total := parts+url.QueryEscape(anchor.Get("record.sku").Str), all.field("total").Int()
	linkAs := func(kind string) reply {
		return s.do(s.admin, "POST "+ck+"/links", `{"kind": "`+kind+`", "first": `+anchor.Get("id").Raw+`, "second": `+twin.Get("id").Raw+`}`)
	}
	s.get(s.user, byAnchor).want(200, "parts.0.mergedIds", list{})
	id := linkAs("same").want(201, "author", "ada").field("id").Str
	s.get(s.user, byAnchor).want(200, "parts.0.mergedIds", list{twin.Get("id").Str})
	linkAs("different").want(409).wantText(id)

	// The link does not shift the pages of a reading that has begun, and is gone from the next.
	s.get(s.admin, ck+"/suggestions?limit=1&page=2").want(200, "suggestions.#.id", list{all.field("suggestions.1.id").Str}, "hasMore", true)
	s.get(s.admin, ck+"/suggestions?page=999").want(200, "suggestions", list{})
	s.get(s.admin, ck+"/suggestions").want(200, "total", total-1)

	s.get(s.admin, ck+"/links").want(200, "links.#.id", list{id})
	s.do(s.admin, "DELETE /api/admin/connections/hardware/links/"+id, "").want(404)
	s.do(s.admin, "DELETE "+ck+"/links/"+id, "").want(204)
	s.get(s.user, byAnchor).want(200, "parts.0.mergedIds", list{})

	sheet := s.get(s.admin, ck+"/suggestions?format=csv").want(200).Body.String()
	body, mediaType := form("review.csv", strings.Replace(sheet, "\n,", "\nsame,", 1))
	s.do(s.admin, "POST "+ck+"/links/bulk", body, "Content-Type", mediaType).want(201, "created", 1)
	s.get(s.user, byAnchor).want(200, "parts.0.mergedIds", list{twin.Get("id").Str})
}
