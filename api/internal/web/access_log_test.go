package web_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/onepart/onepart/internal/jobs/control/access"
)

func TestTheAccessLogIsPaged(t *testing.T) {
	site, page := asAdmin(t)
	for range 60 {
		site.call(http.MethodGet, "/api/erp/parts?connectionId=hardware&q=HB-14-1-ZN", "")
	}
	page.run(`location.hash = "#/log?connectionId=hardware"`)
	page.count("tbody tr", 50)
	page.click("button", "Show older entries")
	page.count("tbody tr", 60)
	page.count(".card-foot", 0)
}

func TestALongQueryLeavesTheAccessLogReadable(t *testing.T) {
	site, page := asAdmin(t)
	operator := access.Principal{Subject: "cli:ops-account", Role: access.Admin}
	page.must(site.services.Guard.Record(t.Context(), operator, access.Attempt{
		Action: access.ActionCompare, ConnectionID: "ck", Query: strings.Repeat("1616RG, ", 1000), Detail: "queries=1000 host=ops-1",
	}))
	page.run(`location.hash = "#/log?action=compare"`)
	page.see("tbody tr", "cli:ops-account", "compare", "1616RG", "host=ops-1")
	page.until(`all('[data-label="Who"] > div')[0].offsetHeight < 30`) // one line
	page.until(`all("tbody tr")[0].offsetHeight < 150`)
}
