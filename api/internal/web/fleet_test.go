package web_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/merge"
)

const listedIDs = `.connection-list [data-label="Connection"] a`

// atFleet shows the list of 1,000 connections. The view of ck is loaded, and that of tenant-0900 fails.
func atFleet(t *testing.T) (*site, *tab) {
	t.Helper()
	needBrowser(t)
	tenants := make([]config.Connection, 997)
	for i := range tenants {
		tenants[i] = config.Connection{ID: fmt.Sprintf("tenant-%04d", i)}
		if i%100 == 0 {
			tenants[i].Merge = config.Shadow
		}
	}
	tenants[1].Type = markup
	site := newSite(t, func(settings *config.Config) { settings.Connections = append(settings.Connections, tenants...) })
	site.search("1616RG")
	site.engine.unscannable.Store("tenant-0900")
	site.call(http.MethodPut, "/api/admin/connections/tenant-0900/merge", `{"mode": "shadow"}`)

	page := site.signIn("admin", "ada")
	site.awaitListed(page, "/api/admin/connections/tenant-0900", `"failing"`)
	page.visit("Connections")
	return site, page
}

func TestAFleetIsSearchedAndNarrowed(t *testing.T) {
	site, page := atFleet(t)
	page.seeExactly(".connection-count [role=status]", "1,000 connections")
	page.see(".connection-count", "1 needs attention")
	page.count(listedIDs, 25)
	page.see("tr", "ck wherefour on Its type Loaded 271", "ago")
	page.see("tr", "tenant-0000 shadow Its settings Idle")
	page.see("tr", "tenant-0001", markup)
	page.until(`first("#kill-switch").getBoundingClientRect().bottom < innerHeight`)

	page.press("T-099")
	page.seeExactly(".connection-count [role=status]", "7 of 1,000 connections")
	page.fill("#query", "WHEREFOUR sand")
	page.seeExactly(listedIDs, "ck-sandbox")
	page.choose(`[name="mode"]`, "shadow")
	page.see(".state", "No connection passes")
	page.fill("#query", "tenant")
	page.count(listedIDs, 10)
	page.choose(`[name="mode"]`, "")
	page.click("button", "Show more")
	page.count(listedIDs, 125)
	page.see(`[name="health"]`, "Needs attention (1)")
	page.choose(`[name="health"]`, "attention")
	page.seeExactly(listedIDs, "tenant-0900")

	asked := slices.DeleteFunc(site.addresses(), func(address string) bool {
		return !strings.Contains(address, "tenant")
	})
	if len(asked) > 0 {
		t.Errorf("the list asked about single connections: %q", asked)
	}

	page.click(listedIDs, "tenant-0900")
	page.see("#view", "Failing for", "log has the cause")
	page.run(`history.back()`)
	page.seeExactly(listedIDs, "tenant-0900")

	site.engine.unscannable.Store("")
	site.write("tenant-0900", merge.Record{ID: "1", Name: "Kraut"})
	page.await(func() string {
		site.call(http.MethodGet, "/api/erp/parts?connectionId=tenant-0900&q=kraut&mode=on", "") // a lookup cuts the back-off short
		return complainUnless(strings.Contains(site.call(http.MethodGet, "/api/admin/connections/tenant-0900", ""), `"loaded"`), "the view is not loaded")
	})
	page.see(".state", "No connection passes")
	page.choose(`[name="health"]`, "")
	page.fill("#query", "0900")
	page.see("tr", "tenant-0900", "Loaded 1")
}

func TestAFleetsConnectionsArePickedByTyping(t *testing.T) {
	_, page := atFleet(t)
	page.visit("Lookup")
	page.until(`first("#connection").list.options.length === 1000`)
	page.click("#connection", "")
	page.press("nobody" + kb.Enter)
	page.see(".toasts", "no connection with the id “nobody”")
	page.seeExactly("#connection", "ck")
	page.fill("#connection", "hardware")
	page.press(kb.Enter)
	page.see("#merge-off h2", "What users see")
	page.until(`location.hash.includes("connection=hardware")`)

	page.visit("Grants")
	page.click("button", "Grant access")
	page.fill(`[name="subject"]`, "sam")
	page.fill(`[name="reason"]`, "Ticket 4417")
	page.fill(`[name="connectionId"]`, "tenant-9999")
	page.press(kb.Enter)
	page.see(".ask .fault", "No connection has this id")
	page.fill(`[name="connectionId"]`, "tenant-0996")
	page.submit()
	page.see("tr", "sam", "tenant-0996")

	page.visit("Access log")
	page.fill(`[name="connectionId"]`, "tenant-0996")
	page.press(kb.Enter)
	page.seeExactly(`[data-label="Connection"]`, "tenant-0996")
}

func TestAConnectionFollowsTheDefaultsUntilItsSettingsAreSaved(t *testing.T) {
	needBrowser(t)
	site := newSite(t, func(settings *config.Config) { settings.ConnectionDefaults = &config.Connection{Merge: config.Shadow} })
	site.write("unlisted", merge.Record{ID: "1", Name: "Kraut"})
	site.must(site.services.Connections.Discover(t.Context()))
	page := site.signIn("admin", "ada")
	page.visit("Connections")
	page.see("tr", "unlisted Defaults shadow The defaults")
	page.count(`[data-label="Connection"] .badge`, 1)

	page.click(listedIDs, "unlisted")
	page.see("#defaults", "follows the defaults")
	page.fill(`[name="currency"]`, "CAD")
	page.click("button", "Save the settings")
	page.count("#defaults", 0)
	page.visit("Connections")
	page.see("tr", "unlisted shadow Its settings")
}

func TestAFleetIsAccessible(t *testing.T) {
	needAxe(t)
	_, page := atFleet(t)
	page.inspect("fleet")
	page.choose(`[name="health"]`, "attention")
	page.click("#kill-switch", "")
	page.fill(`.ask [name="reason"]`, "Wrong prices reported")
	page.submit()
	page.see(".content > :first-child", "Kill switch Engaged")
	page.inspect("fleet-killed")
	page.choose(`[name="health"]`, "")
	page.click("#kill-switch", "")
	page.see(".ask", "will merge again")
	page.inspect("fleet-release")
}
