package web_test

import (
	"net/http"
	"testing"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/merge"
)

// sureTwins are three twins, each with an akin name and a barcode that only its anchor has.
func sureTwins() []merge.Record {
	price := decimal.NewFromInt(12)
	return []merge.Record{
		{ID: "a1", Name: "Smoked Jalapeno Kraut 16 oz", SKU: "SJK", UPC: "036000291452"},
		{ID: "t1", Name: "Kraut, Smoked Jalapeno 16 oz", UPC: "036000291452", ListPrice: price},
		{ID: "a2", Name: "Golden Beet Relish 8 oz", SKU: "GBR", UPC: "012345678905"},
		{ID: "t2", Name: "Relish, Golden Beet 8 oz", UPC: "012345678905", ListPrice: price},
		{ID: "a3", Name: "Radish Kimchi Cubes 32 oz", SKU: "RKC", UPC: "042100005264"},
		{ID: "t3", Name: "Kimchi Cubes, Radish 32 oz", UPC: "042100005264", ListPrice: price},
	}
}

func TestAcceptTheSureAndUndoThem(t *testing.T) {
	site, page := inSandbox(t, "review", append(sureTwins(), pails()...)...)
	page.seeExactly(option+" .badge", "sure", "sure", "sure")
	page.see(".candidates", "sure")
	page.seeExactly("#accept-sure", "Accept 3 sure")
	page.inspectIfAble("review-sure")

	page.chooseEntry("t2")
	page.decide("s")
	page.seeExactly("#accept-sure", "Accept 2 sure")
	page.click("#accept-sure", "")
	page.see(".ask", "Accept 2 sure suggestions?")
	page.inspectIfAble("review-sure-confirm")
	page.click(".ask button", "Cancel")
	page.count(".ask", 0)
	site.wantLinks("same a2 t2")

	page.click("#accept-sure", "")
	page.submit()
	page.see(".batch-notice", "Accepted 2 sure suggestions.")
	page.until(`document.activeElement.matches(".batch-notice")`)
	page.count(option, 1)
	page.count("#accept-sure", 0)
	site.wantLinks("same a1 t1", "same a2 t2", "same a3 t3")
	page.inspectIfAble("review-sure-accepted")

	page.reload()
	page.click("button", "Undo the batch")
	page.see(".toasts", "Removed 2 links.")
	page.seeExactly("#accept-sure", "Accept 2 sure")
	page.count(".batch-notice", 0)
	site.wantLinks("same a2 t2")
}

func TestABatchThatEmptiesTheQueueCanBeUndone(t *testing.T) {
	site, page := inSandbox(t, "review", sureTwins()...)
	page.click("#accept-sure", "")
	page.submit()
	page.see(".state", "Nothing to review")
	page.click("button", "Undo the batch")
	page.count(option, 3)
	site.wantLinks()
}

func TestAnotherStewardsBatchIsNotOfferedForUndo(t *testing.T) {
	site, page := inSandbox(t, "review", sureTwins()...)
	page.click("#accept-sure", "")
	site.callAs("grace", http.MethodPost, sandbox+"/links/accept-sure", "")
	page.submit()
	page.see(".batch-notice", "No sure suggestion was left")
	page.count(".batch-notice button", 0)
}

func TestTheSwitchForAcceptingSureSuggestions(t *testing.T) {
	site, page := asAdmin(t)
	page.manageCK()
	for _, want := range []bool{true, false} {
		page.click(`#settings [role="switch"]`, "")
		page.click("button", "Save the settings")
		page.until(`first("#settings [role='switch']").defaultChecked === %s`, want)
		if connection, _ := site.services.Connections.Get("ck"); connection.AcceptSure != want {
			t.Errorf("accept_sure is %v, want %v", connection.AcceptSure, want)
		}
		if want {
			page.inspectIfAble("settings")
		}
	}
}
