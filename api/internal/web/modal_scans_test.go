package web_test

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/merge"
)

func TestScansGiveTheirPicksInOrder(t *testing.T) {
	site, page := openForManyLines(t)
	slow := site.hold("1616RG")
	page.scan("1616RG", "105GRG", unknownCode, "105GRG", "102GRG")
	page.see("dialog:not(.busy) .line-counts", "5 waiting")
	page.wantPicks()

	slow.release()
	page.wantPicks(krautCase, largePail, largePail, smallPail)
	page.wantNotAdded(unknownCode + " not_found")
	page.until(`picks.map(({ query }) => query).join() === "1616RG,105GRG,105GRG,102GRG"`)
	page.see(".line-counts", "4 lines added, 1 not added")
	page.see(".added li:first-child", "2 gallon pail", "102GRG", "$25.50")
	page.seeExactly(combobox, "")
	page.wantHostUntouched()
}

func TestAnAnswerDoesNotDisturbTheNextScan(t *testing.T) {
	for name, setUp := range map[string]string{
		"staying open":       `.toggleAttribute("stay-open")`,
		"closing":            `.removeAttribute("stay-open")`,
		"reopened by a host": `.addEventListener("pick", (event) => event.target.show())`,
	} {
		t.Run(name, func(t *testing.T) {
			site, page := embedWithClock(t)
			page.do(chromedp.Evaluate[chromedp.Void]("void " + modalElement + setUp))
			page.openFromNote()
			slow := site.hold("1616RG")
			page.scan("1616RG")
			page.strike("105")
			slow.release()
			page.wantPicks(krautCase)
			page.scan("GRG")
			page.wantPicks(krautCase, largePail)
			page.wantHostUntouched()
		})
	}
}

func TestScannersWithOtherSuffixes(t *testing.T) {
	_, page := openForManyLines(t)
	page.strike("1616RG" + kb.Tab + "105GRG" + kb.Enter + kb.Enter + "102GRG" + kb.Enter + kb.Tab + "1616RG" + kb.Tab + kb.Enter)
	page.wantPicks(krautCase, largePail, smallPail, krautCase)

	t.Log("a person's Tab only moves the focus")
	page.strike("105GRG")
	page.advanceClock(time.Second)
	page.see(active, "105GRG")
	page.strike(kb.Tab)
	page.see("button:focus", "Close")
	page.wantPicks(krautCase, largePail, smallPail, krautCase)
	page.wantNotAdded()
}

func TestAScanAfterTypedTextIsNotLost(t *testing.T) {
	_, page := openForManyLines(t)
	page.typeEvery(200*time.Millisecond, "kra")
	page.advanceClock(time.Second)
	page.run("first(%s).select()", combobox)
	page.strike("1616RG" + kb.Tab)
	page.wantPicks(krautCase)

	page.typeEvery(200*time.Millisecond, "garlic kraut")
	page.advanceClock(time.Second)
	page.scan("105GRG", "102GRG")
	page.wantPicks(krautCase, smallPail)
	page.see(notAddedLine, "garlic kraut105GRG")
}

func TestTheHotkeyBeforeEachScanLosesNone(t *testing.T) {
	site, page := embedWithClock(t)
	page.openFromNote()
	slow := site.hold("1616RG")
	page.scan("1616RG")
	page.pressHotkey()
	page.scan("105GRG")
	slow.release()
	page.wantPicks(krautCase, largePail)
	page.wantHostUntouched()
}

func TestAScanIsNotRetriedUnseenForAnotherCustomer(t *testing.T) {
	site, page := openForManyLines(t)
	site.hold("1616RG")
	page.scan("1616RG")
	page.press(kb.Escape)
	page.see(".reminder")
	page.run(modalElement + `.customer = "acme"`)
	page.pressHotkey()
	page.seeExactly(".not-added button", "Look up", "Dismiss")
}

func TestTheClosingModeStaysOpenForAScanThatNobodySawFail(t *testing.T) {
	site, page := embedWithClock(t)
	page.openFromNote()
	slow := site.hold("1616RG")
	page.scan("1616RG", unknownCode, "105GRG")
	slow.release()
	page.wantPicks(krautCase, largePail)
	page.see(notAddedLine, unknownCode, "Nothing found")
}

func TestEachScanThatIsNotAddedSaysWhy(t *testing.T) {
	site, page := openForManyLines(t)
	var want []string
	wantMiss := func(code, reason, shown string) {
		t.Helper()
		want = append(want, code+" "+reason)
		page.wantNotAdded(want...)
		page.see(notAddedLine, code, shown)
	}
	for _, miss := range [][3]string{
		{unknownCode, "not_found", "Nothing found"},
		{sharedBarcode, "needs_choice", "Several parts match"},
		{"8699820", "needs_choice", "No exact match"},
		{"kimchi", "needs_choice", "Several parts match"},
		{"RG-P", "not_for_sale", "Not for sale"},
	} {
		page.scan(miss[0])
		wantMiss(miss[0], miss[1], miss[2])
	}

	site.engine.down.Store(true)
	page.scan("1616RG")
	wantMiss("1616RG", "failed", "Search is unavailable")
	site.engine.down.Store(false)

	site.hold("105GRG")
	page.scan("105GRG")
	page.run(modalElement + `.customer = "acme"`)
	wantMiss("105GRG", "scope_changed", "customer changed")

	page.run(`window.token = "expired"`)
	page.scan("102GRG")
	wantMiss("102GRG", "signed_out", "You are signed out")

	page.run(modalElement + ".getToken = () => new Promise(() => {})")
	page.scan("0116RG")
	page.advanceClock(20 * time.Second)
	wantMiss("0116RG", "signed_out", "Your sign-in did not answer")
	page.see(".state", "Your sign-in did not answer", "Try again")
	page.wantPicks()
}

func TestWhatWasNotAddedStaysUntilItIsDealtWith(t *testing.T) {
	site, page := openForManyLines(t)
	page.scan(unknownCode, sharedBarcode)
	page.count(notAddedLine, 2)
	slow := site.hold("1616RG")
	page.scan("1616RG")
	awaitClosed(t, slow.arrived, "the search")
	page.press(kb.Escape)
	awaitClosed(t, slow.cancelled, "the search to be cancelled")
	page.wantNotAdded(unknownCode+" not_found", sharedBarcode+" needs_choice", "1616RG closed")

	page.click(".reminder", "3 lines were not added")
	page.see("dialog:not(.busy) " + option)
	page.advanceClock(time.Second)
	page.click(".not-added button", "Try again")
	page.wantPicks(krautCase)

	page.advanceClock(time.Second)
	page.click(notAddedLine+":last-child button", "Look up")
	page.count(option, 2)
	page.strike(kb.ArrowDown + kb.Enter)
	page.until("picks[1]?.query === %s", sharedBarcode)

	page.seeExactly(notAddedLine+" code", unknownCode)
	page.click(".not-added button", "Dismiss")
	page.count(notAddedLine+", .reminder", 0)
	page.see(combobox + ":focus")
}

func TestAHostMayDealWithWhatWasNotAdded(t *testing.T) {
	_, page := openForManyLines(t)
	page.run(`document.addEventListener("notadded", (event) => event.preventDefault())`)
	page.scan(unknownCode)
	page.wantNotAdded(unknownCode + " not_found")
	page.count(notAddedLine+", .reminder", 0)
}

func TestAScanPicksOnlyTheGoodWhoseCodeItIs(t *testing.T) {
	site, page := openForManyLines(t)
	site.write("ck",
		merge.Record{ID: "1", Name: "Anchor Bolt", SKU: "AB-10", ListPrice: decimal.NewFromInt(1)},
		merge.Record{ID: "2", Name: "Air Brush", SKU: "AB10", ListPrice: decimal.NewFromInt(2)},
		merge.Record{ID: "3", Name: "Oat Bar", SKU: "OAT", UPC: "041200000353", ListPrice: decimal.NewFromInt(3)},
	)
	page.scan("AB-10", "AB10", "AB 10", "410352", "04103523")
	page.wantPicks("1 at 1", "2 at 2", "3 at 3")
	page.wantNotAdded("AB 10 needs_choice", "410352 needs_choice")

	t.Log("an arrow key after the Enter does not undo it")
	slow := site.hold("AB-10")
	page.strike("AB-10" + kb.Enter + kb.ArrowDown)
	slow.release()
	page.wantPicks("1 at 1", "2 at 2", "3 at 3", "1 at 1")
}

func TestTheLinesAreAccessible(t *testing.T) {
	needAxe(t)
	site, page := embed(t)
	page.run(modalElement + `.toggleAttribute("stay-open")`)
	page.openModal()
	page.scan("1616RG", unknownCode, "0116RG", "105GRG")
	page.see(".line-counts", "3 lines added, 1 not added")
	page.inspect("modal-lines")
	page.scan(sharedBarcode)
	page.count(notAddedLine, 2)
	page.inspect("modal-lines-choice")
	page.searchFor("kraut")
	site.engine.down.Store(true)
	page.run(`first('[role="listbox"]').scrollTop = 1e6`)
	page.see(".paging-failure")
	page.inspect("modal-paging-failure")
	page.press(kb.Escape)
	page.inspect("modal-reminder")
}
