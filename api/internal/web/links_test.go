package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/merge"
)

func (p *tab) openFinding(code string) {
	p.t.Helper()
	p.click(`[data-code="`+code+`"] > summary`, "")
	p.click(`[data-code="`+code+`"] .finding-list summary`, "")
	p.see(`[data-code="` + code + `"] .record`)
}

func TestALinkFromAPricedTwinKeepsTheAnchor(t *testing.T) {
	site, page := inSandbox(t, "health", pails()...)
	page.openFinding("no_anchor")
	page.click("button", "Add a link")
	page.seeExactly(`.ask [name="first"], .ask [name="second"]`, "", "twin")
	page.see(".ask", "Record to keep", "Record to merge into it")
	page.click(".ask parts-search", "")
	page.press("DPS-2" + kb.Enter)
	page.see(".link-outcome", "DPS-2")
	page.inspectIfAble("link-from-twin")
	page.submit()
	site.wantLinks("same two twin")
}

func TestAFindingOffersOnlyTheLinkThatItsAdviceNames(t *testing.T) {
	price := decimal.NewFromInt
	site, page := inSandbox(t, "health",
		merge.Record{ID: "anchor", Name: "Fig Jam", SKU: "FJ", ListPrice: price(4)},
		merge.Record{ID: "equal", Name: "Fig Jam", ListPrice: price(4)},
		merge.Record{ID: "higher", Name: "Fig Jam", ListPrice: price(9)},
		merge.Record{ID: "unpriced", Name: "Quince Paste", SKU: "QP", UPC: "12AB"},
		merge.Record{ID: "merged", Name: "Quince Paste"},
	)
	page.openFinding("invalid_barcode")
	page.count(".findings button", 0)

	page.openFinding("no_price")
	page.click(`[data-code="no_price"] button`, "Add a link")
	page.seeExactly(`.ask [name="first"], .ask [name="second"]`, "unpriced", "")
	page.click(".ask button", "Cancel")

	page.openFinding("price_conflict")
	page.click(`[data-code="price_conflict"] button`, "Add a link")
	page.see(".ask", "First record", "Second record")
	page.submit()
	site.wantLinks("different anchor higher")
}

func TestATwinIsNotKeptOverASKUByAccident(t *testing.T) {
	site, page := inSandbox(t, "links", pails()...)
	enter := func(first, second string) {
		t.Helper()
		page.click("#add-link", "")
		page.fill(`[name="first"]`, first)
		page.fill(`[name="second"]`, second)
	}
	t.Log("Enter comes before the records are shown")
	enter("twin", "two")
	page.press(kb.Enter)
	page.see(".ask .fault", "has no SKU")
	page.see(".link-outcome", "would lose its SKU, DPS-2")
	site.wantLinks()
	page.inspectIfAble("link-loses-sku")

	page.click(".ask button", "Keep this one")
	page.seeExactly(".ask .record-id", "two", "twin")
	page.count(".ask .fault", 0)
	page.submit()
	site.wantLinks("same two twin")
	page.click("td button", "Remove")
	page.see(".ask .link-line", "DPS-2", "Dill Pickle Spears pail")
	page.inspectIfAble("link-remove")
	page.submit()
	page.see(".state", "No links yet")

	t.Log("it can be done on purpose, and the consent is for one pair")
	enter("twin", "two")
	page.click(`[name="consent"]`, "")
	page.fill(`[name="second"]`, "five")
	page.see(".link-outcome", "DPS-5")
	page.until(`!first('[name="consent"]').checked`)
	page.click(`[name="consent"]`, "")
	page.submit()
	site.wantLinks("same twin five")
}

func TestJoinedSKUsLeadToTheirLinks(t *testing.T) {
	site, page := inSandbox(t, "lookup", append(pails(), renamedParts(1)...)...)
	// Such links are refused today, so they are stored as an earlier release would have.
	site.must(site.services.Store.AddLinks(t.Context(), "ck-sandbox", func([]store.Link) (added []store.Link, _ error) {
		for _, ends := range [][2]string{{"two", "twin"}, {"five", "twin"}, {"a0", "t0"}} {
			link := merge.Link{Kind: merge.Same, First: merge.Ref{ID: ends[0]}, Second: merge.Ref{ID: ends[1]}}
			added = append(added, store.Link{ID: "link-" + ends[0], Link: link, Author: "grace", CreatedAt: time.Now()})
		}
		return added, nil
	}))
	page.goTo("health")
	page.openFinding("joined_skus")
	page.count(".link-line", 2)
	page.inspectIfAble("health-joined-skus")
	page.click(`[aria-label="Remove the link of five and twin"]`, "")
	page.submit()
	page.count(`[data-code="joined_skus"]`, 0)
	site.wantLinks("same two twin", "same a0 t0")
}

// sheetFor decides each of renamedParts, in rows as wide as a real sheet's can be.
func sheetFor(count, width int) string {
	var sheet strings.Builder
	sheet.WriteString("decision,anchor_id,twin_id,evidence\n")
	for i := range count {
		fmt.Fprintf(&sheet, "same,a%d,t%d,%s\n", i, i, strings.Repeat("x", width))
	}
	return sheet.String()
}

func (p *tab) uploadSheet(content string) {
	p.t.Helper()
	p.click("#upload-links", "")
	p.upload(".ask input", "review.csv", content)
	p.click(".ask .primary", "")
}

func TestALargeSheetBecomesABatchThatCanBeSearchedAndRemoved(t *testing.T) {
	site, page := inSandbox(t, "links", append(renamedParts(2300), pails()...)...)
	site.linkAsGrace(merge.Same, "a0", "t0")
	site.linkAsGrace(merge.Different, "five", "twin")
	page.uploadSheet(sheetFor(2300, 2000))
	page.see(".batch-notice", "Added 2,299 new links. 1 decision was stored already.")
	page.seeExactly(".table-summary", "2,301 links")
	page.count("tbody tr", 50)
	page.inspectIfAble("links-uploaded")
	page.click("button", "Show more")
	page.count("tbody tr", 100)

	for query, row := range map[string]string{"pickle": "Dill Pickle Spears 5 gal pail SKU DPS-5 Id five", "S1234": "Part 11234 old Id t1234"} {
		page.fill("#query", query)
		page.see("tbody tr", row)
		page.count("tbody tr", 1)
	}
	page.fill("#query", "<b>nothing")
	page.see(".state", "Nothing found for “<b>nothing”")
	page.fill("#query", "S1234")
	page.seeExactly(".table-summary", "1 link")

	page.click("td a", "Batch")
	page.seeExactly(".table-summary", "2,299 links")
	page.fill("#query", "S1234")
	page.seeExactly(".table-summary", "1 link")
	page.reload()
	page.seeExactly(".table-summary", "1 link")
	page.inspectIfAble("links-batch")
	page.click("button", "Remove the batch")
	page.see(".ask", "Remove this batch of 2,299 links?")
	page.submit()
	page.seeExactly(".table-summary", "2 links")
	site.wantLinks("same a0 t0", "different five twin")
}

func TestARefusedSheetAddsNothingAndSaysWhy(t *testing.T) {
	site, page := inSandbox(t, "links", renamedParts(2)...)
	page.uploadSheet(sheetFor(3, 1))
	page.see(".ask .fault", "Line 4", "a2")
	page.inspectIfAble("links-refused")
	page.click(".ask button", "Cancel")
	page.count(".ask", 0)

	page.uploadSheet(sheetFor(2, 17<<20))
	page.see(".ask .fault", "over 32 MB")
	site.wantLinks()
}

func TestALinkToARecordThatIsGoneIsMarked(t *testing.T) {
	site, page := inSandbox(t, "lookup", renamedParts(1)...)
	site.call(http.MethodPost, sandbox+"/links", `{"kind": "same", "first": "a0", "second": "t0"}`)
	site.write("ck-sandbox", merge.Record{ID: "t0", Name: "Part 10000 old", Deleted: true})
	page.goTo("links")
	page.seeExactly("tbody .named-record", "Part 10000 Kept SKU S0 Id a0", "Not in the catalog Id t0")

	t.Log("while the engine is down, nothing is called gone")
	site.engine.down.Store(true)
	site.engine.unscannable.Store("ck-sandbox")
	page.reload()
	page.seeExactly("tbody .named-record", "Kept Id a0", "Id t0")
	page.see(".table-summary", "did not answer")
}
