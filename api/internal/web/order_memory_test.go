package web_test

import (
	"net/http"
	"testing"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/merge"
)

const numberedOrder = "customer_sku,sku,quantity\nA-100,,4\n"

func TestTheSameOrderNeedsNobodyTheSecondTime(t *testing.T) {
	site, page := atOrderCheck(t)
	page.checkOrder("acme", weeklyOrder)
	page.see(".stats", "Lines 5", "Need review 4")
	page.settleWeeklyOrder()
	page.see(".stats", "Need review 0", "Reviewed 4")
	site.wantEntries("acme", "102GRG 775250 24", "105GRG 775251 SKID 24", "A-100 776080", "the red stuff 776010")

	colleague := site.signIn("user", "dana", "ck")
	colleague.visit("Order check")
	colleague.checkOrder("acme", weeklyOrder)
	colleague.see(".stats", "Need review 0", "Reviewed 0", "Ready as sent 5")
	colleague.seeExactly(".line-status .amount", "4 case at $19.45", "2 case at $24.95", "72 pail at $26.00", "5 pail at $24.00", "2 case at $18.00")

	colleague.recheckOrder("globex", weeklyOrder)
	colleague.see(".stats", "Need review 4")
}

func TestAChangedPickLeavesNoWrongEntry(t *testing.T) {
	site, page := atOrderCheck(t)
	const before = "a-100 775251 skid 24 600"
	site.remember("acme", `{"customerSku": "a-100", "partId": "775251", "unit": "skid", "factor": 24, "price": 600}`)
	page.checkOrder("acme", numberedOrder)
	page.inLine(2, "Change")
	page.findPart(2, "1616RG", "1616RG")
	page.see(line(2), "Remembered for acme, in place of Roasted Garlic Kraut 5 gallon pail")
	site.wantEntries("acme", "A-100 775252")

	page.inLine(2, "This order only")
	page.see(line(2), "4 case at $18.00", "For this order only")
	site.wantEntries("acme", before)
	page.inLine(2, "Remember it")
	page.inLine(2, "Change")
	page.findPart(2, "102GRG", "102GRG")
	site.wantEntries("acme", "A-100 775250")

	page.reload()
	page.inLine(2, "Undo")
	site.wantEntries("acme", before)

	t.Log("What a colleague has saved since then stays.")
	page.inLine(2, "Change")
	page.findPart(2, "1616RG", "1616RG")
	site.remember("acme", `{"customerSku": "A-100", "partId": "777007"}`)
	page.inLine(2, "Undo")
	site.wantEntries("acme", "A-100 777007")
}

func TestAWordingInAnotherSpellingIsPutBack(t *testing.T) {
	site, page := atOrderCheck(t)
	site.remember("acme", `{"name": "Stuff, red 16 oz", "partId": "775252"}, {"name": "Stuff, green", "partId": "775250"}`)
	page.checkOrder("acme", "name,quantity\nSTUFF RED 16OZ,4\n")
	page.inLine(2, "Change")
	page.findPart(2, "1616BR", "Beet Red")
	site.wantEntries("acme", "Stuff, green 775250", "STUFF RED 16OZ 776010")
	page.inLine(2, "Undo")
	site.wantEntries("acme", "Stuff, green 775250", "Stuff, red 16 oz 775252")
}

func TestUndoDoesNotRenewAnOutdatedFactor(t *testing.T) {
	site, page := atOrderCheck(t)
	site.remember("acme", `{"customerSku": "A-100", "partId": "777008", "unit": "skid", "factor": 24}`)
	site.write("ck", merge.Record{ID: "777008", Name: "Sweet Corn Relish", SKU: "0612CR", Unit: "each", ListPrice: decimal.NewFromInt(4)})
	page.checkOrder("acme", numberedOrder)
	page.enter(2, "factor", "144")
	site.wantEntries("acme", "A-100 777008 skid 144")
	page.inLine(2, "Undo")
	site.wantEntries("acme", "A-100 777008 skid 24")
	page.see(".stats", "Need review 1")
	page.see("main", "The customer's terms date from")
}

func TestAnAgreedPriceCanBeTakenBack(t *testing.T) {
	site, page := atOrderCheck(t)
	page.checkOrder("acme", "sku,quantity,price\n102GRG,5,24.00\n")
	page.inLine(2, "Agree to their price")
	site.wantEntries("acme", "102GRG 775250 24")
	page.inLine(2, "Change")
	page.inLine(2, "Keep our price")
	page.see(line(2), "5 pail at $25.50")
	site.wantEntries("acme", "102GRG 775250")
}

func TestTwoLinesWithOneNumber(t *testing.T) {
	site, page := atOrderCheck(t)
	page.checkOrder("acme", numberedOrder+"A-100,,7\n")
	page.findPart(2, "1616RG", "1616RG")
	page.see(line(3), "7 case at $18.00", "Ready")
	page.inLine(3, "Change")
	page.findPart(3, "105GRG", "105GRG")
	page.see(line(2), "A later pick on another line is remembered in its place")

	page.inLine(2, "Undo")
	site.wantEntries("acme", "A-100 775251")
	page.inLine(3, "Undo")
	site.wantEntries("acme")
	page.see(".stats", "Need review 2")
}

func TestAFailedSaveIsShown(t *testing.T) {
	site, page := atOrderCheck(t)
	page.checkOrder("acme", numberedOrder)
	site.refuse(http.MethodPut)
	page.findPart(2, "1616RG", "1616RG")
	page.see(line(2), "4 case at $18.00", "not remembered for acme", "502")
	page.see(`[role="alert"]`, "1 line")

	site.refuse("")
	page.inLine(2, "Try again")
	site.wantEntries("acme", "A-100 775252")

	site.refuse(http.MethodDelete)
	page.inLine(2, "Undo")
	page.see(line(2), "may still be remembered for acme")
	site.refuse("")
	page.reload()
	page.see(line(2), "Not found")
	site.wantEntries("acme")
}

func TestPicksForTheWrongCustomerCanBeMoved(t *testing.T) {
	site, page := atOrderCheck(t)
	page.checkOrder("acme", numberedOrder)
	page.findPart(2, "1616RG", "1616RG")
	page.recheckOrder("globex", numberedOrder)
	page.see(line(2), "Not found")
	site.wantEntries("globex")

	page.click(".notice button", "Move them here")
	page.see(line(2), "Remembered for globex")
	site.wantEntries("acme")
	site.wantEntries("globex", "A-100 775252")
}

func TestSupportChecksOrdersAndChangesNoEntry(t *testing.T) {
	needBrowser(t)
	site := newSite(t)
	site.remember("acme", `{"customerSku": "B-7", "partId": "775251"}`)
	site.call(http.MethodPost, "/api/support/grants", `{"subject": "sam", "connectionId": "ck", "reason": "Ticket 4417", "ttlSeconds": 3600}`)
	page := site.signIn("support", "sam")
	page.visit("Order check")
	page.checkOrder("acme", numberedOrder+"B-7,,1\n")
	page.findPart(2, "1616RG", "1616RG")
	page.see(".stats", "Need review 0", "Reviewed 1")
	page.seeExactly(".notice", "Support cannot change a customer’s entries, so your picks hold for this order only.")
	site.wantEntries("acme", "B-7 775251")

	page.visit("Customers")
	page.click("td a", "acme")
	page.see("td", "B-7")
	page.seeExactly("main button", "Export CSV")
}
