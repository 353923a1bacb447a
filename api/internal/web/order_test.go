package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestTheDownloadHasThePickedPartsBookingAndWarnings(t *testing.T) {
	_, page := atOrderCheck(t)
	page.checkOrder("", "sku,upc,quantity,unit,price,Deliver to\n"+
		"1616RG,,12,EA,,\"Dock 2,\nby the \"\"red\"\" door\"\n"+
		",412730090068,2,,3.50,=1+1\n"+
		"102GRG,,1,,26.00,\n"+
		"0116RG,,6,,,\n"+
		"NOPE-2,,3,,,\n")
	page.seeExactly(".line-status .badge", "Several parts fit", "Check this match", "Check this match", "Not found", "Ready")
	page.see(line(2), "12 EA", "2 case at $18.00", "6 per case")
	page.see(line(5)+" .warning", "26.00", "25.50")

	page.inLine(4, "0109SM")
	page.see(line(4), "2 each at $3.75", "Reviewed", "3.50")
	page.findPart(5, "105GRG", "5 gallon")
	page.count(line(5)+" .warning", 0)
	page.inLine(7, "Leave out")
	page.see(".stats", "Need review 1", "Reviewed 3", "Ready as sent 1")
	page.wantDownload("pasted order checked.csv",
		[]string{"Deliver to", "needs_review", "match_sku", "booking_quantity", "booking_unit", "booking_unit_price", "warnings"},
		"Dock 2,\nby the \"red\" door|false|1616RG|2|case|18|",
		"'=1+1|false|0109SM|2|each|3.75|price_differs: The line's price is 3.50 per each, against the catalog's 3.75 per each.",
		"|false|105GRG|1|pail|26|",
		"|true|0116RG|6|each||no_price: This product has no price.",
		"|false|||||left_out: A person has left this line out.",
	)
}

func TestAnyLineCanBeChanged(t *testing.T) {
	_, page := atOrderCheck(t)
	page.checkOrder("", "sku,quantity,unit,price\n1616RG,4,,\n105GRG,,,\n0116RG,6,,2.95\n0612CR,12,EA,\n1616RG,8,EA,\n")

	page.inLine(2, "Change")
	page.enter(2, "quantity", "5")
	page.see("#ready "+line(2), "5 case at $18.00", "Quantity changed to 5")
	page.inLine(2, "Change")
	page.findPart(2, "105GRG", "5 gallon")
	page.see(line(2), "5 pail at $26.00")
	page.inLine(2, "Undo")
	page.see(line(2), "4 case at $18.00", "Ready")

	page.enter(3, "quantity", "2")
	page.see(line(3), "2 pail at $26.00", "Reviewed")

	page.inLine(4, "Confirm")
	page.see(line(4), "Cannot be booked yet", "has no price")
	page.inLine(4, "Agree to their price")
	page.see(line(4), "6 each at $2.95", "Reviewed")

	page.see(line(5)+" .warning", "read from the product's name")
	page.inLine(5, "Confirm")
	page.see(line(5), "2 case at $22.80", "Reviewed")

	page.see(line(6)+" .warning", "no whole number")
	page.enter(6, "per", "4")
	page.see(line(6), "2 case at $18.00", "4 EA = 1 case")
	page.see(".stats", "Need review 0")
}

func TestWhatWasNotReadIsShown(t *testing.T) {
	_, page := atOrderCheck(t)
	page.checkOrder("", emailedOrder)
	page.see(line(4), "4 cs 1616RG", "4 case at $18.00")
	page.see(line(6), "Choose a part", "Napa Kimchi 5 gallon pail", "% fit")
	page.see("#unread", "the usual pickles")
	page.see(".stats", "Not read 1")
	page.click("#skipped summary", "")
	page.see("#skipped", "Hi Casey")
}

func TestAnErrorPointsAtItsField(t *testing.T) {
	_, page := atOrderCheck(t)
	page.click("button", "Check the order")
	page.see(".fault", "Paste an order or choose a file")

	page.fill(orderText, "sku\n"+strings.Repeat("1616RG\n", 1001))
	page.press(kb.Enter, chromedp.ModifierCtrl)
	page.see(".fault", "Order text: ", "1000")

	page.upload(`input[type="file"]`, "order.csv", "sku;name;quantity\r\n105GRG;Roasted Garlic Kraut \xe0 5 gallon;2\r\n")
	page.seeExactly(orderText, "")
	page.click("button", "Check the order")
	page.see(".fault", "Encoding: ", "windows-1252")
	page.until(`document.activeElement.matches('details[open] [name="encoding"][aria-invalid="true"]') && !first(".fault", "--")`)
	page.press("windows-1252")
	page.fill(`[name="map"]`, "sku=Theirs")
	page.click("button", "Check the order")
	page.see(".fault", "Columns: ", "Theirs")
	page.fill(`[name="map"]`, "")
	page.click("button", "Check the order")
	page.see(line(2), "à 5 gallon", "2 pail at $26.00")

	page.reload()
	page.see(line(2), "à 5 gallon")
	page.click("button", "Back to the order")
	page.until(`first('input[type="file"]')?.files[0]?.name === "order.csv" && first('[name="encoding"]', "windows-1252")`)
}

func TestALateAnswerIsNotShownForANewerChoice(t *testing.T) {
	site, page := atOrderCheck(t)
	page.checkOrder("acme", "customer_sku,upc,quantity\nM-1,412730090068,2\n")
	first := site.hold(matchRoute)
	page.click(".part-choice", "0109SM")
	awaitClosed(t, first.arrived, "the first pick")
	page.click(".part-choice", "1209SM")
	second := site.hold(matchRoute)
	first.release()
	awaitClosed(t, second.arrived, "the second pick")
	page.see(line(2)+"[aria-busy]", "Nothing to book")
	site.wantEntries("acme")
	second.release()
	page.awaitOrder()
	page.see(line(2), "2 case at $38.40")
	site.wantEntries("acme", "M-1 777006")

	site.refuse(http.MethodPost)
	page.inLine(2, "Undo")
	page.see(`[role="alert"]`, "could not be checked")
	site.refuse("")
	page.click(".notice button", "Try again")
	page.see(line(2), "Several parts fit")
}

func TestAThousandLinesByKeyboard(t *testing.T) {
	site, page := atOrderCheck(t)
	var order strings.Builder
	order.WriteString("customer_sku,upc,quantity\n")
	for i := range 1000 {
		fmt.Fprintf(&order, "M-%d,412730090068,%d\n", i, i+1)
	}
	focusIsOn := func(row int, text string) {
		t.Helper()
		page.until(`document.activeElement.closest(%s) && document.activeElement.textContent.includes(%s)`, line(row), text)
	}
	page.checkOrder("acme", order.String())
	page.see(".stats", "Lines 1,000", "Need review 1,000")
	page.count(".order-line", 50)

	page.press(kb.Enter)
	focusIsOn(2, "1209SM")
	page.press(kb.ArrowDown + kb.ArrowDown + kb.ArrowUp)
	focusIsOn(2, "0109SM")
	page.awaitOrder()
	site.wantEntries("acme")
	page.press(kb.Enter)
	page.see(line(2), "1 each at $3.75", "Remembered for acme")
	focusIsOn(2, "Change")

	page.press(strings.Repeat("n", 60))
	focusIsOn(62, "1209SM")
	page.run(`document.activeElement.scrollIntoView({ block: "center" })`)
	top := eval[float64](page, `first(%s).getBoundingClientRect().top`, line(62))
	page.press(kb.Enter)
	page.see(line(62), "61 case at $38.40", "Remembered for acme")
	page.awaitOrder()
	focusIsOn(62, "Change")
	page.until(`Math.abs(first(%s).getBoundingClientRect().top - %s) < 2`, line(62), top)
	site.wantEntries("acme", "M-0 777007", "M-60 777006")
}
