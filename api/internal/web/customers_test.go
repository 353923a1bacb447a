package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestCustomersEntriesFromAddingToForgetting(t *testing.T) {
	const customer = "Joe's Deli #2/East"
	site, page := atOrderCheck(t)
	page.visit("Customers")
	page.see(".state", "No customers yet")

	page.click("button", "Add an entry")
	page.fill(`.ask [name="customerId"]`, customer)
	page.fill(`.ask [name="customerSku"]`, "A-100")
	page.click(".ask button", "Save the entry")
	page.see(".ask .fault", "Choose the part")
	page.click(".ask parts-search", "")
	page.press("1616RG" + kb.Enter)
	page.see(".ask .part", "1616RG")
	for name, value := range map[string]string{"unit": "jar", "per": "6", "factor": "1", "price": "2.95"} {
		page.fill(fmt.Sprintf(".ask [name=%q]", name), value)
	}
	page.submit()
	page.see(".subject", customer)
	page.see("tr", "A-100", "Roasted Garlic Kraut 6/16 oz Pack", "6 jar = 1 case", "$2.95 per jar", "casey")

	page.click("button", "Import a file")
	page.upload(`.ask [name="file"]`, "bad.csv", "customer_sku,part_sku\nB-1,105GRG\nB-2,NOPE\n")
	page.click(".ask button", "Import the entries")
	page.see(".ask .fault", "File: ", "line 3", "NOPE")
	page.upload(`.ask [name="file"]`, "good.csv", "customer_sku,name,part_sku,Preis\nB-1,,105GRG,20\n,the small pail,102GRG,\n")
	page.run(`new MutationObserver(([{ target }]) => (window.toasted ||= target.textContent)).observe(document.querySelector(".toasts"), { childList: true })`)
	page.submit()
	page.until(`window.toasted?.includes("Saved 2 entries") && toasted.includes("Preis")`)
	page.seeExactly(`[data-label="They write"]`, "A-100", "B-1", "the small pail")
	if export := page.download("Export CSV", "Joe's Deli #2_East entries.csv"); !strings.Contains(export, "B-1,,775251") {
		t.Errorf("the export lacks B-1: %s", export)
	}

	page.fill("#query", "SMALL")
	page.seeExactly(`[data-label="They write"]`, "the small pail")
	page.click("td button", "Forget")
	page.submit()
	page.see(".state", "Nothing found for “SMALL”")
	page.fill("#query", "")
	page.seeExactly(`[data-label="They write"]`, "A-100", "B-1")

	page.click("button", "Forget all")
	page.click(".ask button", "Cancel")
	page.click("a", "All customers")
	page.see("tr", customer+" 2")
	page.click("td a", customer)
	page.click("button", "Forget all")
	page.submit()
	page.see(".state", "Nothing is remembered")
	site.wantEntries(customer)
}

func TestManyCustomersAreListedInPagesAndOffered(t *testing.T) {
	site, page := atOrderCheck(t)
	for i := range 60 {
		site.remember(fmt.Sprintf("shop %02d", i), `{"customerSku": "A-100", "partId": "775252"}`)
	}
	page.fill(`[name="customerId"]`, "Shop 59")
	page.see(".order-customer", "A new customer. Did you mean shop 59?")
	page.until(`first('[name="customerId"]').list.options[0].value === "shop 59"`)
	page.fill(`[name="customerId"]`, "shop 59")
	page.see(".order-customer", "Known, with 1 entry")

	page.visit("Customers")
	page.count("td a", 50)
	page.click("button", "Show more")
	page.count("td a", 60)
	page.fill("#query", "p 57")
	page.seeExactly("td a", "shop 57")
}

func TestTheConsoleSearchesAsTheCustomer(t *testing.T) {
	site, page := atOrderCheck(t)
	site.remember("acme", `{"customerSku": "A-100", "partId": "775252"}`)
	page.checkOrder("acme", twoUnknowns)
	page.findPart(2, "A-100", "Customer’s number")
	page.see(line(2), "1616RG")

	page.visit("Lookup")
	page.lookUp("A-100")
	page.until(`!first(".part", "Customer’s number")`)
	page.fill(`[name="customerId"]`, "acme")
	page.see(".part", "1616RG", "Customer’s number", "6 per case")
	page.reload()
	page.see(".part", "Customer’s number")
	page.openModal()
	page.searchFor("A-100")
	page.see(option, "Customer’s number")
}

func TestTheModalTakesACustomer(t *testing.T) {
	site, page := embed(t)
	site.remember("acme", `{"customerSku": "A-100", "partId": "775252"}, {"customerSku": "105GRG", "partId": "775250"}`)
	page.until(`first("parts-search").getAttribute("customer") === "globex"`) // the page set it before the script had loaded
	page.openModal()
	page.searchFor("A-100")
	page.until(`!first(%s, "Customer’s number")`, option)
	page.run(`first("parts-search").customer = "acme"`)
	page.see(active, "1616RG", "Customer’s number")

	t.Log("A scan of their number for one good, which is our SKU for another, picks neither.")
	page.fill(combobox, "")
	held := site.hold("105GRG")
	page.press("105GRG" + kb.Enter)
	held.release()
	page.see(option, "102GRG", "Customer’s number")
	page.wantNotAdded("105GRG needs_choice")
	page.press("A-100" + kb.Enter)
	page.wantPicks("775252 at 18")
}
