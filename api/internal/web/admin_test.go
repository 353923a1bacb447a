package web_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// submit presses the main button of the open dialog and waits for the dialog to go.
func (p *tab) submit() {
	p.t.Helper()
	p.click(".ask .primary, .ask .danger", "")
	p.count(".ask", 0)
}

func (p *tab) manageCK() {
	p.t.Helper()
	p.visit("Connections")
	p.click(`[aria-label="Manage ck"]`, "")
	p.seeExactly(".subject", "ck")
}

func (p *tab) setMode(mode, reason string) {
	p.t.Helper()
	p.click(`#mode .choice:has([value="`+mode+`"])`, "")
	p.click("#mode button", "Set the mode")
	p.confirmWith(reason)
	p.see("#mode tr", mode, "ada", reason)
}

// confirmWith gives the open dialog its reason, and submits it.
func (p *tab) confirmWith(reason string) {
	p.t.Helper()
	p.fill(`.ask [name="reason"]`, reason)
	p.submit()
}

func TestAddAndChangeAConnection(t *testing.T) {
	site, page := asAdmin(t)
	page.visit("Connections")
	page.click("button", "Add a connection")
	page.fill(`.ask [name="id"]`, "CK")
	page.press(kb.Enter)
	page.see(".ask .fault", "already")
	page.fill(`.ask [name="id"]`, "acme")
	page.submit()
	page.seeExactly(".subject", "acme")

	page.manageCK()
	page.fill(`[name="currency"]`, "dollars")
	page.click("button", "Save the settings")
	page.see("#settings .fault", "three-letter code")
	page.fill(`[name="currency"]`, "CAD")
	page.fill(`[name="sku_suffixes"]`, "AB, Z,")
	page.fill(`[name="price_tolerance"]`, "1%")
	page.click("button", "Save the settings")
	page.see(".toasts", "Saved")
	page.seeExactly(`[name="sku_suffixes"]`, "AB, Z")
	page.see("#settings", "no longer decides: Currency, Price tolerance, SKU suffixes")
	saved := site.call(http.MethodGet, "/api/admin/connections/ck", "")
	for _, want := range []string{`"currency":"CAD"`, `"price_tolerance":"1%"`, `"sku_suffixes":["AB","Z"]`, `["kraut","sauerkraut"]`, `"sku_length":20`} {
		if !strings.Contains(saved, want) {
			t.Errorf("the settings lack %s: %s", want, saved)
		}
	}
}

func TestCatalogHealthLeadsToALink(t *testing.T) {
	site, page := asAdmin(t)
	page.visit("Catalog health")
	page.see(".chart-row", "Before", "270 records", "134 priced", "136 with no price")
	page.see(".chart-row", "After", "157 goods", "133 priced", "24 with no price")
	page.until(`((priced, unpriced) => Math.abs(priced.offsetWidth / unpriced.offsetWidth - 133 / 24) < 0.1)(...all(".chart-row + .chart-row .chart-bar span"))`)
	if report := page.download("Download CSV", "ck audit.csv"); !strings.Contains(report, "price_conflict") {
		t.Errorf("the download has no price conflict: %.200s", report)
	}

	page.click(`[data-code="ambiguous_twin"] > summary`, "")
	page.click(".finding-list summary", "")
	page.see(".records", "111001", "1202BS", "1202BX", "$14.40")
	page.click("button", "Add a link")
	page.seeExactly(".ask .record-id", "777001", "111001") // the anchor comes first, so that it is kept
	page.click(".ask parts-search", "")
	page.press("1202BX" + kb.Enter)
	page.see(".ask .record", "777002", "1202BX")
	page.see(".ask .record", "111001", "$14.40")
	page.submit()
	page.count(`[data-code="ambiguous_twin"]`, 0)
	site.wantPrice("1202BX", "14.4")

	page.visit("Links")
	page.see("tr", "Kept SKU 1202BX Id 777002", "Id 111001", "same", "ada")
	page.click("button", "Remove")
	page.submit()
	page.see(".state", "No links yet")
	site.wantPrice("1202BX", "")

	page.click("button", "Upload a sheet")
	page.upload(".ask input", "links.csv", "kind,first,second\nsame,777001,111001\n")
	page.submit()
	page.see("tr", "Kept SKU 1202BS Id 777001", "Id 111001")
	site.wantPrice("1202BS", "14.4")
}

func TestAMissedSearchLeadsToASynonym(t *testing.T) {
	site, page := asAdmin(t)
	for _, query := range []string{"choucroute", "choucroute", "zzzqqq"} {
		site.search(query)
	}
	site.awaitListed(page, "/api/admin/connections/ck/misses", "zzzqqq")
	page.visit("Missed searches")
	page.seeExactly(`[data-label="Search"], [data-label="Times"]`, "choucroute", "2", "zzzqqq", "1")

	page.click("button", "Add a synonym")
	page.fill(`[name="meant"]`, "kraut")
	page.submit()
	page.see(".toasts", "now finds")
	page.seeExactly(`[data-label="Search"]`, "zzzqqq")
	if len(site.search("choucroute").Parts) == 0 {
		t.Error("the synonym finds nothing")
	}
	page.click("button", "Dismiss")
	page.see(".state", "No missed searches")
}
