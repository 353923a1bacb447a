package web_test

import (
	"encoding/csv"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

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

// logSearch writes a search of sam's into the log.
func (s *site) logSearch(at, connection, query, grantID string) {
	s.t.Helper()
	when, err := time.Parse(time.RFC3339, at)
	s.must(err)
	s.must(s.services.Store.AppendLog(s.t.Context(), access.Entry{
		At: when, Actor: access.Principal{Subject: "sam", Role: access.Support}.Actor(), Action: access.ActionSearch,
		ConnectionID: connection, Query: query, GrantID: grantID,
	}))
}

// wantDownloaded checks the queries in the file that the button saves, and on the page.
func (p *tab) wantDownloaded(button string, queries ...string) {
	p.t.Helper()
	rows, err := csv.NewReader(strings.NewReader(p.download(button, "access log.csv"))).ReadAll()
	p.must(err)
	var got []string
	for _, row := range rows[1:] {
		if query := row[slices.Index(rows[0], "query")]; query != "" {
			got = append(got, query)
		}
	}
	if !slices.Equal(got, queries) {
		p.t.Errorf("downloaded %q, want %q", got, queries)
	}
	p.seeExactly(".log-query", queries...)
}

func TestTheDownloadHoldsWhatTheFiltersOnScreenSay(t *testing.T) {
	site, page := asAdmin(t)
	site.logSearch("2026-03-02T10:00:00Z", "ck", "kraut", "")
	site.logSearch("2026-03-02T11:00:00Z", "hardware", "bolt", "")
	site.search("kimchi")
	page.visit("Access log")

	page.click("button", "Download CSV")
	page.see(".ask", "every customer’s entries")
	page.wantDownloaded("Download all", "kimchi", "bolt", "kraut")
	page.count(".ask", 0)

	page.choose(`[name="connectionId"]`, "ck")
	page.wantDownloaded("Download CSV", "kimchi", "kraut")
	page.fill(`[name="subject"]`, " sam ")
	page.wantDownloaded("Download CSV", "kraut")
	page.choose(`[name="connectionId"]`, "")
	page.wantDownloaded("Download CSV", "bolt", "kraut")
	page.see(".toasts", "sam’s entries in every connection")

	page.choose("#connection", "hardware")
	page.seeExactly(".log-query", "bolt")
}

func TestTheLogIsFilteredByActionAndByTheGrantIDThatItShows(t *testing.T) {
	site, page := asAdmin(t)
	grant := site.grantSam("ck", "Ticket 1", time.Hour)
	site.logSearch("2026-03-02T10:00:00Z", "ck", "kraut", grant.ID)
	site.search("kimchi")
	page.visit("Access log")
	page.fill(`[name="grantId"]`, page.texts(`[data-label="Grant"] a`)[0])
	page.press(kb.Enter)
	page.seeExactly(`[data-label="Action"]`, "grant", "search")
	page.choose(`[name="action"]`, "search")
	page.wantDownloaded("Download CSV", "kraut")
	page.seeExactly(`[data-label="Action"]`, "search")

	page.click(`[data-label="Grant"] a`, "")
	page.seeExactly(`[data-label="Action"]`, "grant", "search")
	page.seeExactly(`[name="grantId"]`, grant.ID)
	page.inspectIfAble("log-of-a-grant")
}

func TestTheLogIsFilteredByTheReadersDays(t *testing.T) {
	needBrowser(t)
	site, page := newSite(t), newTab(t)
	_, err := chromedp.Call(page.ctx, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "America/Chicago"})
	page.must(err)
	site.logSearch("2026-03-02T23:59:59-06:00", "ck", "before", "")
	site.logSearch("2026-03-03T00:00:00-06:00", "ck", "first", "")
	site.logSearch("2026-03-04T23:59:59-06:00", "ck", "last", "")
	site.logSearch("2026-03-05T00:00:00-06:00", "ck", "after", "")
	page.open(site.url + "/#token=" + site.token("admin", "ada"))
	page.visit("Access log")
	page.see(".filters", "America/Chicago")
	page.choose(`[name="connectionId"]`, "ck")
	page.choose(`[name="from"]`, "2026-03-03")
	page.choose(`[name="to"]`, "2026-03-04")
	page.wantDownloaded("Download CSV", "last", "first")
	page.reload()
	page.seeExactly(".log-query", "last", "first")

	page.choose(`[name="to"]`, "2026-03-02")
	page.click("button", "Download CSV")
	page.see(`[role="alert"]`, "The day in To is before the day in From.")
	page.count(".log-query", 0)
}

func TestASlowFilterDoesNotReplaceALaterOne(t *testing.T) {
	site, page := asAdmin(t)
	site.logSearch("2026-03-02T10:00:00Z", "ck", "kraut", "")
	site.search("kimchi")
	page.visit("Access log")
	held := site.hold("GET /api/admin/access-log")
	page.fill(`[name="subject"]`, "ada")
	page.press(kb.Enter)
	awaitClosed(t, held.arrived, "the first filter")
	page.fill(`[name="subject"]`, "sam")
	page.press(kb.Enter)
	awaitClosed(t, held.cancelled, "the first filter to be dropped")
	page.seeExactly(".log-query", "kraut")
}
