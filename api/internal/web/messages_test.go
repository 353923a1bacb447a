package web_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestAFaultNamesItsFieldAsThePageDoes(t *testing.T) {
	_, page := asAdmin(t)
	page.visit("Customers")
	page.click("button", "Add an entry")
	page.fill(`.ask input[list]`, "acme")
	page.fill(`[name="customerSku"]`, strings.Repeat("7", 600))
	page.click("parts-search", "")
	page.press("1616RG" + kb.Enter)
	page.see(".ask .part", "1616RG")
	page.click(".ask button", "Save the entry")
	page.until(`all(".fault").some((fault) => /^Their number: "7+…" is over the limit of \d+ characters for a code\.$/.test(textOf(fault)))`)
	page.until(`document.activeElement.name === "customerSku"`)
}

func TestAFailureIsASentence(t *testing.T) {
	site, page := asAdmin(t)
	page.visit("Catalog health")
	site.engine.unscannable.Store("hardware")
	page.choose("#connection", "hardware")
	page.until(`/^[A-Z][^:]*\.$/.test(all("[role=alert] p").map(textOf).at(-1))`)
}

func TestRemovingWhatAnotherAdminRemovedIsNoFailure(t *testing.T) {
	site, page := asAdmin(t)
	const pointers = "/api/admin/connections/ck/pointers"
	var pointer struct{ ID string }
	site.must(json.Unmarshal([]byte(site.call(http.MethodPost, pointers, `{"text": "choucroute", "partId": "775252"}`)), &pointer))
	page.visit("Pointers")
	page.click("td button", "Remove")
	site.callAs("grace", http.MethodDelete, pointers+"/"+pointer.ID, "")
	page.click(".ask button", "Remove the pointer")
	page.see(".state", "No pointers yet")
}
