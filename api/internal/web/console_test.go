package web_test

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"
	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/merge"
)

// signIn follows a sign-in link in a new tab.
func (s *site) signIn(role, subject string, connections ...string) *tab {
	s.t.Helper()
	page := newTab(s.t)
	page.open(s.url + "/#token=" + s.token(role, subject, connections...))
	page.see("h1", "Lookup")
	return page
}

func asAdmin(t *testing.T) (*site, *tab) {
	t.Helper()
	needBrowser(t)
	site := newSite(t)
	return site, site.signIn("admin", "ada")
}

// visit follows a link of the side bar and waits for its page.
func (p *tab) visit(title string) {
	p.t.Helper()
	p.click("nav a", title)
	p.until(`first("h1", %s) && first(".content:not([aria-busy])")`, title)
}

func (p *tab) lookUp(query string) {
	p.t.Helper()
	p.fill("#query", query)
	p.until(`!document.querySelector("[aria-busy], .skeleton")`)
}

func TestSignInAndOut(t *testing.T) {
	page := newTab(t)
	site := newSite(t)
	token := site.token("user", "casey", "ck")

	page.open(site.url + "/#token=nonsense")
	page.see(".fault", "expired or is not valid")
	page.fill("#token", "more nonsense")
	page.press(kb.Enter)
	page.until(`first(".fault") && !first(".fault", "Sign in with a new one")`)

	page.fill("#token", " Bearer "+token+" ")
	page.press(kb.Enter)
	page.see(".who", "casey", "user")
	page.click("button", "Sign out")
	page.see("h1", "Sign in")
	page.until("sessionStorage.length === 0")

	page.run(`location.hash = "#token=" + %s`, token)
	page.lookUp("1616RG")
	page.until("!navigation.entries().some(({ url }) => url.includes(%s))", token)
	if slices.ContainsFunc(site.addresses(), func(address string) bool { return strings.Contains(address, token) }) {
		t.Error("the token was sent in an address")
	}
}

func TestAUserSeesOnlyTheirOwn(t *testing.T) {
	needBrowser(t)
	site := newSite(t)
	page := site.signIn("user", "casey", "ck")
	page.seeExactly("nav a", "Lookup", "Order check")
	page.seeExactly("#connection", "ck")
	page.lookUp("86998200005")
	page.seeExactly(".rows .part-price", "$18.00")

	page.run(`location.hash = "#/grants"`)
	page.until(`location.hash.startsWith("#/lookup") && first("h1", "Lookup")`)
	page.run(`location.hash = "#/lookup?connection=hardware"`)
	page.see(".state", "No access to hardware")
	page.count(".part", 0)
}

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

const order = "sku,upc,name,quantity,Deliver to\n" +
	"1616RG,,,4,\"Dock 2,\nby the \"\"red\"\" door\"\n" +
	",412730090068,,2,=1+1\n" +
	"NOPE-1,,,1,\n" +
	"0116RG,,,6,\n" +
	"NOPE-2,,,3,\n"

func TestOrderCheck(t *testing.T) {
	site, page := asAdmin(t)
	site.write("ck", merge.Record{ID: "9", Name: "=Formula, Relish", SKU: "F9"})
	page.visit("Order check")
	page.fill("textarea", "colour,size\nred,9")
	page.click("button", "Check the order")
	page.see(".fault")

	page.fill("textarea", order)
	page.click("button", "Check the order")
	page.seeExactly("h2", "Needs review", "Ready")
	page.seeExactly(".order-line-sent > p:first-child", "Line 4 Several parts fit", "Line 5 Not found", "Line 6 Check this match", "Line 7 Not found")
	page.see("#ready", "1616RG", "$18.00")

	page.click(`[aria-label="Line 4"] .choice`, "0109SM")
	page.click(`[aria-label="Line 5"] button`, "Find another part")
	page.searchFor("F9")
	page.click(option, "Formula")
	page.click(`[aria-label="Line 7"] .choice`, "Leave unmatched")
	page.see(".stats", "Need review 1", "Reviewed 3")

	rows, err := csv.NewReader(strings.NewReader(page.download("Download CSV", "pasted order checked.csv"))).ReadAll()
	page.must(err)
	var got [][]string
	for _, row := range rows[1:] {
		var cells []string
		for _, column := range []string{"Deliver to", "match_status", "needs_review", "match_id", "match_name", "match_price"} {
			cells = append(cells, row[slices.Index(rows[0], column)])
		}
		got = append(got, cells)
	}
	want := [][]string{
		{"Dock 2,\nby the \"red\" door", "matched", "false", "775252", "Roasted Garlic Kraut 6/16 oz Pack", "18"},
		{"'=1+1", "picked", "false", "777007", "Stone Ground Mustard", "3.75"},
		{"", "picked", "false", "9", "'=Formula, Relish", ""},
		{"", "matched", "true", "775249", "Roasted Garlic Kraut 1/16 oz pouch", ""},
		{"", "unmatched", "false", "", "", ""},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the download (-want +got):\n%s", diff)
	}

	page.click("button", "Back to the order")
	page.upload(`input[type="file"]`, "order.csv", "\uFEFFTheirs;Qty\r\n105GRG;2\r\n")
	page.click("summary", "not read right")
	page.fill(`[name="map"]`, "sku=Theirs")
	page.click("button", "Check the order")
	page.seeExactly("#ready .part-price", "$26.00")
}

func TestMarkupStaysTextInTheConsole(t *testing.T) {
	site, page := asAdmin(t)
	site.write("ck", merge.Record{ID: "1", Name: markup, SKU: "X1"}, merge.Record{ID: "2", Name: markup + " Jar", ListPrice: decimal.NewFromInt(1)})
	isText := func(selector string) {
		t.Helper()
		page.see(selector, markup)
		page.until(`!document.querySelector("main img, main b")`)
	}
	page.lookUp(markup)
	isText(".part")
	page.visit("Order check")
	page.fill("textarea", "sku\nX1")
	page.click("button", "Check the order")
	isText(".choice")
	page.visit("Review queue")
	isText(option)
	page.visit("Catalog health")
	page.click(`[data-code="no_price"] > summary`, "")
	page.click(".finding-list summary", "X1")
	isText(".record")
	page.visit("Access log")
	isText("td")
}
