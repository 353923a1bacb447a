package web_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestOnReplicasARepSignsInAndLooksUp(t *testing.T) {
	onReplicas(t, func(t *testing.T, site *site) {
		page := newTab(t)
		page.open(site.url + "/#token=" + site.token("guest", "casey", "ck"))
		page.see(".fault")
		page.fill("#token", site.token("user", "casey", "ck"))
		page.press(kb.Enter)
		page.see(".who", "casey", "user")
		page.seeExactly("nav a", "Lookup", "Order check", "Customers")
		page.seeExactly("#connection", "ck")

		page.lookUp("86998200005")
		page.seeExactly(".rows .part-price", "$18.00")
		page.click(".merged", "")
		page.see(".records", "775252 Kept", "109031 Merged")
		page.lookUp("kraut")
		page.count(".rows > li", 20)
		page.click("button", "Show more")
		page.until(`new Set(all(".rows > li").map(textOf)).size === 40`)

		page.run(`location.hash = "#/lookup?connection=hardware"`)
		page.see(".state", "No access to hardware")
		page.count(".part", 0)
	})
}

func TestOnReplicasTheModalTakesScansInOrder(t *testing.T) {
	onReplicas(t, func(t *testing.T, site *site) {
		page := newTab(t)
		page.open(site.hostURL)
		page.run("window.token = %s", site.token("user", "casey", "ck"))
		page.see(".trigger")
		page.run(modalElement + `.toggleAttribute("stay-open")`)
		page.openFromNote()

		slow := site.hold("086998200005")
		page.scan("086998200005", "105GRG", unknownCode, sharedBarcode, "102GRG")
		slow.release()
		page.wantPicks(krautCase, largePail, smallPail)
		page.wantNotAdded(unknownCode+" not_found", sharedBarcode+" needs_choice")
		page.see(".line-counts", "3 lines added, 2 not added")
		page.wantHostUntouched()
	})
}

func TestOnReplicasAPickIsRememberedForTheNextOrder(t *testing.T) {
	onReplicas(t, func(_ *testing.T, site *site) {
		page := site.signIn("user", "casey", "ck")
		page.visit("Order check")
		page.checkOrder("acme", weeklyOrder)
		page.see(".stats", "Lines 5", "Need review 4")
		page.settleWeeklyOrder()
		page.see(".stats", "Need review 0", "Reviewed 4")

		colleague := site.signIn("user", "dana", "ck")
		colleague.visit("Order check")
		colleague.checkOrder("acme", weeklyOrder)
		colleague.see(".stats", "Need review 0", "Ready as sent 5")
		colleague.wantDownload("pasted order checked.csv", []string{"match_sku", "booking_quantity", "booking_unit_price"},
			"1616NK|4|19.45", "1616BR|2|24.95", "105GRG|72|26", "102GRG|5|24", "1616RG|2|18")
		colleague.visit("Customers")
		colleague.click("td a", "acme")
		colleague.see("tr", "A-100", "Napa Kimchi", "casey")
	})
}
