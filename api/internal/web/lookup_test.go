package web_test

import (
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/merge"
)

func TestLookupSideBySide(t *testing.T) {
	_, page := asAdmin(t)
	page.lookUp("86998200005")
	page.seeExactly("#merge-off .part-price", "$18.00", "No price")
	page.seeExactly("#merge-on .part-price", "$18.00")
	page.see("#merge-on h2", "What users see")
	page.click("#merge-on .merged", "")
	page.see(".records", "775252 Kept", "109031 Merged", "comes from record 109031")

	page.openModal()
	page.press("105GRG" + kb.Enter)
	page.seeExactly("#merge-on .part-price", "$26.00")

	page.choose("#connection", "hardware")
	page.see("#merge-off h2", "What users see")
	page.count("#merge-off li", 20)
	page.click("#merge-off button", "Show more")
	page.count("#merge-off li", 40)
}

func TestLookupTakesOneScanAfterAnother(t *testing.T) {
	site, page := asAdmin(t)
	held := site.hold("1616RG")
	page.click("#query", "")
	page.press("1616RG" + kb.Enter)
	awaitClosed(t, held.arrived, "the first scan's search")
	page.press("105GRG" + kb.Enter)
	page.seeExactly("#query", "105GRG")
	page.seeExactly("#merge-on .part-price", "$26.00")

	page.press("86998200005" + kb.Enter)
	page.seeExactly("#query", "86998200005")
	page.seeExactly("#merge-on .part-price", "$18.00")
}

func TestLookupTellsAScannersTabFromAPersons(t *testing.T) {
	_, page := asAdmin(t)
	page.lookUp("kimchi")
	script, err := os.ReadFile("testdata/clock.js")
	page.must(err)
	page.do(chromedp.Evaluate[chromedp.Void](string(script)))

	page.strike(kb.Enter + "1616RG" + kb.Tab + "105GRG" + kb.Tab)
	page.seeExactly(".search-row input", "105GRG", "")
	page.advanceClock(time.Second)
	page.seeExactly("#merge-on .part-price", "$26.00")

	page.strike("kraut")
	page.advanceClock(time.Second)
	page.strike(kb.Tab + "north")
	page.seeExactly(".search-row input", "kraut", "north")
}

func TestLookupShowsNoOldAnswerWhileTheServerHangs(t *testing.T) {
	needBrowser(t)
	site := newSite(t)
	page := site.signIn("user", "casey", "ck")
	for _, old := range []struct{ query, selector, text string }{
		{"zzzzqq", ".state", "Nothing found"},
		{"need garlic kraut pls", ".notices", "Nothing matches exactly"},
		{"", ".rows", "Kraut"},
	} {
		page.fill("#query", "x")
		page.press(kb.Backspace + old.query)
		page.see("#merge-live "+old.selector, old.text)

		held := site.hold("105GRG")
		page.fill("#query", "105GRG")
		awaitClosed(t, held.arrived, "the search")
		page.seeExactly("#merge-live", "Parts Searching…")
		page.see("#merge-live .skeleton")
		held.release()
		page.seeExactly("#merge-live .part-price", "$26.00")
		page.seeExactly("#merge-live [role=status]", "1 part")
	}
}

func TestLookupFollowsTheModeThatUsersSee(t *testing.T) {
	site, page := asAdmin(t)
	page.lookUp("86998200005")
	page.click("#merge-on .merged", "")
	page.seeExactly(".columns h2", "Merge off", "Merge on What users see")

	site.call(http.MethodPut, "/api/admin/connections/ck/merge", `{"mode": "shadow", "reason": "a price looks wrong"}`)
	page.seeExactly(".columns h2", "Merge off What users see", "Merge on")
	page.seeExactly("#query", "86998200005")
	page.see(".records", "109031 Merged")
	if log := site.call(http.MethodGet, "/api/admin/access-log", ""); strings.Contains(log, "get_connection") {
		t.Errorf("following the mode fills the access log: %s", log)
	}
}

func TestLookupRenewsTheRowThatIsOpened(t *testing.T) {
	site, page := asAdmin(t)
	anchor := merge.Record{ID: "1", Name: "Plum Chutney", SKU: "PC1"}
	twin := merge.Record{ID: "2", Name: "Plum Chutney", ListPrice: decimal.NewFromInt(7)}
	site.write("ck", anchor, twin)
	page.lookUp("PC1")
	const price = "#merge-on .part .part-price"
	page.seeExactly(price, "$7.00")

	twin.ListPrice = decimal.NewFromInt(9)
	site.write("ck", twin)
	page.click("#merge-on .merged", "")
	page.see(".price-origin", "$9.00")
	page.seeExactly(price, "$9.00")

	// The button keeps the focus, though its row was drawn again.
	page.press(kb.Enter)
	page.count(".records", 0)

	twin.Deleted = true
	site.write("ck", twin)
	page.press(kb.Enter)
	page.seeExactly(price, "No price")
	page.seeExactly("#merge-on .merged", "1 record")
}
