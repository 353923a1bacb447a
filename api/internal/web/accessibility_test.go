package web_test

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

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
