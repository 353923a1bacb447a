package web_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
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
	page.seeExactly("nav a", "Lookup", "Order check", "Customers")
	page.seeExactly("#connection", "ck")
	page.lookUp("86998200005")
	page.seeExactly(".rows .part-price", "$18.00")

	page.run(`location.hash = "#/grants"`)
	page.until(`location.hash.startsWith("#/lookup") && first("h1", "Lookup")`)
	page.run(`location.hash = "#/lookup?connection=hardware"`)
	page.see(".state", "No access to hardware")
	page.count(".part", 0)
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
	page.checkOrder(markup, "sku\tname\tquantity\tunit\nX1\t"+markup+"\t1\t\nZZ-1\t"+markup+"\t1\t\n")
	isText(".part-choice")
	isText(".line-ordered")
	isText("#summary h2")
	page.findPart(3, "Jar", markup)
	isText(".line-memory")
	page.click("button", "New order")
	isText("#earlier")
	page.visit("Customers")
	page.click("td a", markup)
	isText(".subject")
	isText(`[data-label="They write"]`)
	page.visit("Review queue")
	isText(option)
	page.visit("Catalog health")
	page.click(`[data-code="no_price"] > summary`, "")
	page.click(".finding-list summary", "X1")
	isText(".record")
	page.visit("Access log")
	isText("td")
}
