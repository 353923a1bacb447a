package web_test

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// screen is a way to look at a page.
type screen struct {
	name, scheme string
	width        int64
}

// inspect holds what is on the screen to axe-core in both themes, and to the width of a phone.
func (p *tab) inspect(name string, more ...screen) {
	p.t.Helper()
	if !eval[bool](p, `"axe" in window`) {
		p.do(chromedp.Evaluate[chromedp.Void](needAxe(p.t)))
	}
	for _, view := range append(more, []screen{{"dark", "dark", 1280}, {"tablet", "light", 820}, {"phone", "light", 375}, {"phone-dark", "dark", 390}, {"light", "light", 1280}}...) {
		p.preferScheme(view.scheme)
		p.resize(view.width, 800)
		for _, finding := range eval[[]string](p, `(await axe.run({ preload: false, resultTypes: ["violations"] })).violations
			.filter(({ impact }) => impact === "serious" || impact === "critical")
			.map(({ id, nodes }) => id + ": " + nodes[0].html + " " + nodes[0].failureSummary)`) {
			p.t.Errorf("%s, %s: %s", name, view.name, finding)
		}
		// A card clips what is too wide for it, so the page's own width would not tell.
		if wide := eval[[]string](p, `all("html, .card, dialog").filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.localName + "." + each.className)`); len(wide) > 0 {
			p.t.Errorf("%s, %s: content is too wide for %q", name, view.name, wide)
		}
		if *screenshotDir != "" {
			image, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
			p.must(err)
			p.must(os.WriteFile(filepath.Join(*screenshotDir, name+"-"+view.name+".png"), image, 0o600))
			p.saveWholePage(name+"-"+view.name+"-whole.png", view.width)
		}
	}
}

func (p *tab) saveWholePage(name string, width int64) {
	p.t.Helper()
	p.resize(width, min(eval[int64](p, "document.documentElement.scrollHeight"), 4000))
	image, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	p.must(err)
	p.must(os.WriteFile(filepath.Join(*screenshotDir, name), image, 0o600))
	p.resize(width, 800)
}

// inspectIfAble is inspect for a test that has other things to check, and so goes on without axe-core.
func (p *tab) inspectIfAble(name string, more ...screen) {
	p.t.Helper()
	if _, err := os.Stat(axePath); err == nil {
		p.inspect(name, more...)
	}
}

func TestTheModalIsAccessible(t *testing.T) {
	needAxe(t)
	site, page := embed(t)
	page.openModal()
	page.searchFor("roasted garlic")
	page.click(".merged", "")
	page.see(".record")
	page.inspect("modal")
	page.searchFor("need 2 cs beet kraut pls")
	page.inspect("modal-near-miss")
	page.searchFor("brine shot")
	page.inspect("modal-warnings")
	page.searchFor("RG-P")
	page.inspect("modal-not-for-sale")
	site.engine.down.Store(true)
	page.searchFor("kimchi")
	page.inspect("modal-engine-down")
}

func TestOrdersAndCustomersAreAccessible(t *testing.T) {
	needAxe(t)
	site, page := atOrderCheck(t)
	page.inspect("order")
	page.checkOrder("acme", weeklyOrder)
	page.inspect("order-checked")
	page.settleWeeklyOrder()
	page.inLine(6, "Change")
	page.inspect("order-reviewed")
	site.refuse(http.MethodDelete)
	page.inLine(2, "Undo")
	page.see(line(2) + " .failed")
	page.inspect("order-failed")
	site.refuse("")

	page.click("button", "New order")
	page.see("#earlier")
	page.inspect("order-earlier")
	page.checkOrder("acme", emailedOrder)
	page.inspect("order-unread")
	page.click("#skipped summary", "")
	page.inspect("order-skipped")

	page.visit("Customers")
	page.inspect("customers")
	page.click("td a", "acme")
	page.see(".entries td")
	page.inspect("customer-entries")
	page.click("button", "Add an entry")
	page.inspect("customer-add")
	page.press(kb.Escape)
	page.click("button", "Import a file")
	page.inspect("customer-import")
}

func TestEveryPageIsAccessible(t *testing.T) {
	needAxe(t)
	site, page := asAdmin(t)
	site.call(http.MethodPost, "/api/support/grants", `{"subject": "sam", "connectionId": "ck", "reason": "Ticket 4417: a price looks wrong", "ttlSeconds": 3600}`)
	site.call(http.MethodPost, "/api/admin/connections/ck/links", `{"kind": "same", "first": "776182", "second": "110182", "reason": "Renamed in the spring"}`)

	page.lookUp("roasted garlic kraut")
	page.click("#merge-on .merged", "")
	page.see(".record")
	page.inspect("lookup")

	page.visit("Catalog health")
	page.click(`[data-code="price_conflict"] > summary`, "")
	page.click(".finding-list summary", "")
	page.inspect("health")
	page.click("button", "Add a link")
	page.count(".ask .record", 2)
	page.inspect("link-dialog")
	page.press(kb.Escape)

	page.visit("Review queue")
	page.press("s")
	page.see(".review-foot p", "1 decided")
	page.inspect("review")

	page.manageCK()
	page.setMode("shadow", "Compare before the rollout")
	site.search("choucroute")
	site.search("86998200005")
	site.awaitListed(page, "/api/admin/connections/ck/shadow", "86998200005")
	site.awaitListed(page, "/api/admin/connections/ck/misses", "choucroute")
	page.manageCK()
	page.inspect("connection")

	for name, title := range map[string]string{
		"links": "Links", "misses": "Missed searches", "connections": "Connections", "grants": "Grants", "log": "Access log",
	} {
		page.visit(title)
		page.see("tbody tr")
		page.inspect(name)
	}

	support := site.signIn("support", "sam")
	support.lookUp("kimchi")
	support.inspect("support")
	support.click("button", "Sign out")
	support.inspect("sign-in")
}
