package web_test

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
)

// closeByScan leaves the focus in a field of the host's form, after a scan has closed the dialog.
func closeByScan(t *testing.T) *tab {
	t.Helper()
	_, page := embedWithClock(t)
	page.openFromNote()
	page.scan("1616RG")
	page.until(`closes === 1 && document.activeElement.id === "note"`)
	return page
}

func TestScansAfterTheDialogHasClosedStayOutOfThePage(t *testing.T) {
	page := closeByScan(t)
	page.advanceClock(80 * time.Millisecond)
	page.strike(kb.Enter) // the second key of a suffix
	page.advanceClock(time.Minute)
	page.press("105")
	page.advanceClock(200 * time.Millisecond) // a wireless scanner stalls
	page.press("GRG" + kb.Enter)
	page.until("closes === 2")
	page.strike("102GRG" + kb.Tab)
	page.wantPicks(krautCase, largePail, smallPail)
	page.until("closes === 3")
	page.wantHostUntouched()

	t.Log("what a person types there reaches the page")
	page.typeEvery(150*time.Millisecond, "by noon")
	page.seeExactly("#note", "by noon")
	page.strike(kb.Enter)
	page.until(`first("#note").value === "by noon" && typed === "by noon" && submits === 1`)

	t.Log("and so does a lone key")
	page.openFromNote()
	page.scan("1616RG")
	page.until("closes === 4")
	page.strike("!")
	page.advanceClock(time.Second)
	page.until(`first("#note").value.includes("!")`)
}

func TestAFieldThatTheHostFocusesGetsTheNextScan(t *testing.T) {
	_, page := embedWithClock(t)
	page.run(modalElement + `.addEventListener("pick", () => first("main").appendChild(document.createElement("textarea")).focus())`)
	page.openFromNote()
	page.scan("1616RG")
	page.see("textarea:focus")
	page.scan("LOT-77")
	page.seeExactly("textarea", "LOT-77")
}

func TestAScanThatIsCutOffByClosingIsKeptWhole(t *testing.T) {
	_, page := openForManyLines(t)
	page.strike("105")
	page.run(modalElement + ".close()")
	page.scan("GRG")
	page.wantPicks(largePail)
	page.wantHostUntouched()
}

func TestALateEnterKeepsItsScanOutOfThePage(t *testing.T) {
	page := closeByScan(t)
	page.typeEvery(50*time.Millisecond, "105GRG")
	page.advanceClock(400 * time.Millisecond)
	page.strike(kb.Enter)
	page.wantPicks(krautCase, largePail)
	page.wantHostUntouched()
}

func TestAScanAfterAnotherWindowStaysOutOfThePage(t *testing.T) {
	page := closeByScan(t)
	page.run(`(first("#note").blur(), first("#note").focus())`)
	page.scan("105GRG")
	page.wantPicks(krautCase, largePail)
	page.wantHostUntouched()
}

func TestAScanAfterAPickByNameStaysOutOfThePage(t *testing.T) {
	page := closeByScan(t)
	page.openFromNote()
	page.readAnswer("garlic kraut 5 gallon")
	page.strike(kb.Enter)
	page.until("closes === 2")
	page.scan("102GRG")
	page.wantPicks(krautCase, largePail, smallPail)
	page.wantHostUntouched()
}

func TestTheSecondKeyOfASuffixLeavesTheFocusOnTheButton(t *testing.T) {
	_, page := embedWithClock(t)
	page.openModal()
	page.scan("1616RG")
	page.until("closes === 1")
	page.strike(kb.Tab)
	page.see(".trigger:focus")
	page.scan("105GRG")
	page.wantPicks(krautCase, largePail)
}

func TestAFastTypistIsNotTakenForAScanner(t *testing.T) {
	for keys, want := range map[string]string{
		"deliver by 10":                "deliver by 10",
		"Urgent":                       "Urgent",
		"PO 1234" + kb.Backspace + "5": "PO 1235",
	} {
		t.Run(want, func(t *testing.T) {
			page := closeByScan(t)
			page.typeEvery(85*time.Millisecond, keys+kb.Enter)
			page.seeExactly("#note", want)
			page.until("submits === 1")
		})
	}
}
