package web_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// expireToken leaves the tab with a token that the server refuses.
func (p *tab) expireToken() {
	p.t.Helper()
	p.run(`sessionStorage.setItem("onepart.token", "expired")`)
	p.see(".sign-in-again", "Sign in again")
}

func (p *tab) renewToken(token string) {
	p.t.Helper()
	p.fill("#token", token)
	p.press(kb.Enter)
	p.count(".sign-in-again", 0)
}

// startPointer leaves a dialog open with something typed in it.
func (p *tab) startPointer() {
	p.t.Helper()
	p.visit("Pointers")
	p.click("button", "Add a pointer")
	p.fill(`[name="text"]`, "choucroute")
}

func TestAnExpiredTokenLosesNothingThatWasTyped(t *testing.T) {
	site, page := asAdmin(t)
	page.startPointer()
	page.expireToken()
	page.until(`document.elementFromPoint(5, 5).matches(".sign-in-again")`)
	page.inspectIfAble("sign-in-again")
	page.press(strings.Repeat(kb.Escape, 3))
	page.fill("#token", "nonsense")
	page.press(kb.Enter)
	page.see(".sign-in-again .fault", "The token is not valid")

	page.renewToken(site.token("admin", "ada"))
	page.seeExactly(`[name="text"]`, "choucroute")
	page.click("parts-search", "")
	page.press("1616RG" + kb.Enter)
	page.see(".ask .part", "1616RG")
	page.click(".ask button", "Add the pointer")
	page.see("tr", "choucroute", "ada")
}

func TestASignInLinkRenewsAnExpiredPage(t *testing.T) {
	site, page := asAdmin(t)
	page.startPointer()
	page.expireToken()
	page.run(`location.hash = "#token=" + %s`, site.token("admin", "ada"))
	page.count(".sign-in-again", 0)
	page.seeExactly(`[name="text"]`, "choucroute")
	page.until(`location.hash.startsWith("#/pointers")`)
}

func TestAnotherPersonGetsNothingOfAnExpiredPage(t *testing.T) {
	site, page := asAdmin(t)
	page.startPointer()
	page.expireToken()
	page.renewToken(site.token("user", "casey", "hardware"))
	page.see(".who", "casey")
	page.until(`!document.querySelector(".ask") && !document.body.textContent.includes("ada")`)
	page.count(".part", 0)
}

func TestSigningOutOfAnExpiredPage(t *testing.T) {
	_, page := asAdmin(t)
	page.lookUp("1616RG")
	page.expireToken()
	page.click(".sign-in-again button", "Sign out")
	page.seeExactly("h1", "Sign in")
	page.until(`sessionStorage.length === 0 && !document.querySelector(".part")`)
}

func TestAnOrderGoesOnAfterANewToken(t *testing.T) {
	site, page := atOrderCheck(t)
	page.checkOrder("acme", weeklyOrder)
	page.expireToken()
	page.renewToken(site.token("user", "casey", "ck"))
	page.settleWeeklyOrder()
	site.awaitListed(page, "/api/erp/customers/acme/parts?connectionId=ck", "casey")
}

func TestAPageThatIsLeftGoesAtOnce(t *testing.T) {
	_, page := asAdmin(t)
	page.lookUp("1616RG")
	page.run(`window.fetch = () => new Promise(() => {})`)
	page.click("nav a", "Links")
	page.count(".part", 0)
}

func TestTheSideBarFollowsTheServer(t *testing.T) {
	site, page := asAdmin(t)
	page.fill("#query", "kimchi")
	site.call(http.MethodPost, "/api/admin/connections", `{"id": "bakery"}`)
	page.see("#connection", "bakery")
	page.seeExactly("#query", "kimchi")

	top := eval[float64](page, `first("#query").getBoundingClientRect().top`)
	site.refuse("/api/me")
	page.see(".stale-notice", "may be out of date")
	if moved := eval[float64](page, `first("#query").getBoundingClientRect().top`) - top; moved != 0 {
		t.Errorf("the notice moved the page by %v px", moved)
	}
	page.inspectIfAble("out-of-date")
	site.refuse("")
	page.count(".stale-notice", 0)
}
