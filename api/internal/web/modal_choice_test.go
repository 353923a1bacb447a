package web_test

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
)

func TestEnterPicksTheBestMatchForWordsOnceItWasSeen(t *testing.T) {
	_, page := embedWithClock(t)
	page.openModal()
	page.fill(combobox, "garlic kraut 5 gallon")
	page.strike(kb.Enter)
	page.see(active, "105GRG")
	page.wantPicks()
	page.wantNotAdded()

	page.advanceClock(300 * time.Millisecond)
	page.strike(kb.Enter)
	page.wantPicks(largePail)
}

func TestALateEnterPicksOnlyAnExactHit(t *testing.T) {
	_, page := openForManyLines(t)
	for _, code := range []string{sharedBarcode, "8699820", "1616", "775252"} {
		page.readAnswer(code)
		// A mouse that lies over the rows chooses nothing.
		page.mouse("mouseMoved", page.spotIn(option, 0.5), 0)
		page.mouse("mouseMoved", page.spotIn(option, 0.6), 0)
		page.strike(kb.Enter)
		page.see(notAddedLine, code)
		page.count(active, 0)
	}
	page.readAnswer("105GRG")
	page.strike(kb.Enter)
	page.wantPicks(largePail)
}

func TestThePhonesSearchKeyPicksNoRow(t *testing.T) {
	_, page := embedWithClock(t)
	page.becomePhone()
	page.tap(page.spotIn(".trigger", 0.5))
	page.readAnswer("garlic kraut 5 gallon")
	page.strike(kb.Enter)
	page.wantPicks()
	page.wantNotAdded()

	t.Log("a tap under the rows leaves the dialog open, and one on a row picks it")
	page.tap(spot{200, 600})
	page.see("dialog " + combobox + ":focus")
	page.tap(page.spotIn(option+" code", 0.5))
	page.wantPicks(largePail)
}

func TestADoubleTapOnTheButtonOnlyOpensTheDialog(t *testing.T) {
	_, page := embedWithClock(t)
	page.becomePhone()
	page.run(`first("form").style.marginTop = "200px"`)
	button := page.spotIn(".trigger", 0.5)
	page.tap(button)
	page.see(option)
	page.advanceClock(300 * time.Millisecond)
	page.tap(spot{button.X + 8, button.Y + 8})
	page.wantPicks()

	page.advanceClock(time.Second)
	page.tap(page.spotIn(option+" .part-name", 0.1))
	page.until("picks.length === 1")
}

func TestADoubleClickOnTheButtonDoesNotCloseTheDialog(t *testing.T) {
	_, page := embedWithClock(t)
	button := page.spotIn(".trigger", 0.1)
	page.clickAt(button, 1)
	page.clickAt(button, 2)
	page.see("dialog " + combobox + ":focus")

	t.Log("a later click on the backdrop does")
	page.advanceClock(time.Second)
	page.clickAt(button, 1)
	page.count("dialog", 0)
}

func TestADoubleClickOnARowPressesNothingBehindIt(t *testing.T) {
	_, page := embedWithClock(t)
	page.run(`(first("form").appendChild(document.createElement("button")).style.cssText = "width: 100%%; height: 700px")`)
	page.openFromNote()
	page.readAnswer("105GRG")
	row := page.spotIn(option+" .part-name", 0.1)
	page.clickAt(row, 1)
	page.clickAt(row, 2)
	page.wantPicks(largePail)
	page.wantHostUntouched()

	page.advanceClock(time.Second)
	page.clickAt(row, 1)
	page.until("submits === 1")
}

func TestAClickOnACodePicksThoughTheDialogIsClosedAtOnce(t *testing.T) {
	_, page := openForManyLines(t)
	page.readAnswer("105GRG")
	page.click(option+" code", "105GRG")
	page.press(kb.Escape)
	page.wantPicks(largePail)
}

func TestOldRowsCannotBePickedWhileANewSearchRuns(t *testing.T) {
	site, page := openForManyLines(t)
	page.readAnswer("105GRG")
	slow := site.hold("102GRG")
	page.fill(combobox, "102GRG")
	page.advanceClock(time.Second)
	row := page.spotIn(option+" .part-name", 0.1)
	page.clickAt(row, 1)
	page.wantPicks()

	t.Log("nor does a press on an old row pick the row that takes its place")
	page.advanceClock(time.Second)
	page.mouse("mousePressed", row, 1)
	page.advanceClock(50 * time.Millisecond)
	slow.release()
	page.see(active, "102GRG")
	page.mouse("mouseReleased", row, 1)
	page.wantPicks()

	page.advanceClock(time.Second)
	page.clickAt(row, 1)
	page.wantPicks(smallPail)
}

func TestAnArrowKeyBeforeTheAnswerCounts(t *testing.T) {
	site, page := openForManyLines(t)
	slow := site.hold("roasted garlic")
	page.fill(combobox, "roasted garlic")
	page.strike(kb.ArrowDown + kb.Enter)
	slow.release()
	page.see("dialog:not(.busy) " + active + ":nth-child(2)")
	page.wantPicks()

	page.advanceClock(time.Second)
	row := page.texts(active + " code")[0]
	page.strike(kb.Enter)
	page.until("picks.length === 1 && picks[0].part.sku === %s", row)
}

func TestTheKeyboardWorksAfterAClickOnTheFooter(t *testing.T) {
	_, page := openForManyLines(t)
	page.readAnswer("105GRG")
	page.click(".foot", "")
	page.see(combobox + ":focus")
	page.strike(kb.Enter)
	page.wantPicks(largePail)
}

func TestSelectingACodePicksNothing(t *testing.T) {
	_, page := openForManyLines(t)
	page.readAnswer("garlic kraut 5 gallon")
	const sku, barcode = option + " .part-code:first-child code", option + " .part-code:nth-child(2) code"
	page.mouse("mousePressed", page.spotIn(sku, 0.02), 1)
	page.mouse("mouseMoved", page.spotIn(sku, 0.5), 1)
	page.mouse("mouseMoved", page.spotIn(sku, 0.98), 1)
	page.mouse("mouseReleased", page.spotIn(sku, 0.98), 1)
	page.advanceClock(time.Second)
	page.until(`String(getSelection()) === "105GRG"`)

	page.clickAt(page.spotIn(barcode, 0.5), 1)
	page.advanceClock(200 * time.Millisecond)
	page.clickAt(page.spotIn(barcode, 0.5), 2)
	page.advanceClock(time.Second)
	page.until(`String(getSelection()).trim() === "859774007100"`)
	page.wantPicks()

	t.Log("a single click on a code picks, and does so ahead of a scan that follows at once")
	page.clickAt(page.spotIn(sku, 0.5), 1)
	page.advanceClock(100 * time.Millisecond)
	page.scan("102GRG")
	page.wantPicks(largePail, smallPail)
	page.readAnswer("1616RG")
	page.clickAt(page.spotIn(sku, 0.5), 1)
	page.advanceClock(time.Second)
	page.wantPicks(largePail, smallPail, krautCase)
}

func TestSelectingACodePicksNothingWhereTheSelectionHasNoText(t *testing.T) {
	_, page := openForManyLines(t)
	// This is how Firefox reports a selection in a shadow root.
	page.run(`Object.defineProperties(Selection.prototype, { toString: { value: () => "" }, isCollapsed: { value: false } }) && true`)
	page.readAnswer("garlic kraut 5 gallon")
	page.mouse("mousePressed", page.spotIn(option+" code", 0.02), 1)
	page.mouse("mouseReleased", page.spotIn(option+" code", 0.98), 1)
	page.advanceClock(time.Second)
	page.wantPicks()
	page.see(option, "105GRG")
}
