package web_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

const twoUnknowns = "sku,quantity\nNOPE-1,4\nNOPE-2,6\n"

func (p *tab) signInAgain(token string) {
	p.t.Helper()
	p.click("button", "Sign out")
	p.fill("#token", token)
	p.press(kb.Enter)
	p.see(".content:not([aria-busy])")
}

func TestChoicesSurviveAndStayTheirOwners(t *testing.T) {
	site, page := atOrderCheck(t)
	page.checkOrder("", twoUnknowns)
	page.findPart(2, "1616RG", "1616RG")
	page.inLine(3, "Leave out")
	hasChoices := func() {
		t.Helper()
		page.seeExactly(".line-status", "4 case at $18.00 Reviewed", "Nothing to book Left out")
	}

	page.click("button", "Back to the order")
	page.click("button", "Check the order")
	hasChoices()
	page.visit("Lookup")
	page.visit("Order check")
	hasChoices()
	page.reload()
	hasChoices()

	page.choose("#connection", "hardware")
	page.seeExactly(orderText, "")
	page.checkOrder("", twoUnknowns)
	page.see(".stats", "Need review 2")
	page.choose("#connection", "ck")
	hasChoices()

	page.signInAgain(site.token("user", "dana", "ck"))
	page.seeExactly(orderText, "")
	page.count("#earlier", 0)
	page.signInAgain(site.token("user", "casey", "ck"))
	hasChoices()

	page.click("button", "New order")
	page.seeExactly(orderText, "")
	page.click("#earlier button", "Open")
	hasChoices()
	page.click("button", "New order")
	page.click("#earlier button", "Discard")
	page.count("#earlier", 0)
	page.reload()
	page.seeExactly(orderText, "")
	page.count("#earlier", 0)
}

func TestAChoiceFollowsItsLineThroughAnEdit(t *testing.T) {
	_, page := atOrderCheck(t)
	page.checkOrder("", twoUnknowns+"NOPE-3,1\nNOPE-3,1\n")
	page.findPart(2, "1616RG", "1616RG")
	page.inLine(3, "Leave out")
	page.inLine(4, "Leave out")
	page.see(line(5), "Not found")

	page.recheckOrder("", "sku,quantity\nNOPE-9,4\nNOPE-2,60\nNOPE-3,1\nNOPE-1,4\n")
	page.seeExactly(".line-status .badge", "Not found", "Not found", "Not found", "Reviewed")
	page.see(line(5), "NOPE-1", "4 case at $18.00")
	page.see(".notice", "Kept from before the edit: 1 choice")
}

func TestADraftIsDroppedAfterAWeek(t *testing.T) {
	_, page := atOrderCheck(t)
	page.checkOrder("", twoUnknowns)
	returnAfter := func(days string) {
		t.Helper()
		page.visit("Lookup")
		page.run(`Date.now = ((now) => () => now() + Number(%s) * 24 * 3600e3)(Date.now)`, days)
		page.visit("Order check")
	}
	returnAfter("6")
	page.see(".stats", "Lines 2")
	returnAfter("8")
	page.seeExactly(orderText, "")
	page.count("#earlier", 0)
}
