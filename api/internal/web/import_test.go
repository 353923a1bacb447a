package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/xuri/excelize/v2"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/store"
)

const (
	shopImport = "/api/admin/connections/shop/import"
	pantry     = "SKU,Name,Price\nTEA-1,Green Tea,4.50\nJAM-2,Plum Jam,3.25\nOIL-3,Olive Oil,12\n"
	// oddFile has no header that onepart knows.
	oddFile = "Ref. int,Wording,Per,Vol,Ex VAT,Aisle\n" +
		"LEM-330,Cloudy Lemonade,24,330,18.40,B2\nGIN-330,Fiery Ginger Beer,24,330,21.60,B2\nTON-200,Indian Tonic Water,24,200,14.90,B3\n" +
		"ELD-750,Elderflower Pressé,6,750,16.20,B4\nCOL-330,Botanical Cola,12,330,11.75,B2\n"
)

// atImport opens Import for the empty connection shop.
func atImport(t *testing.T, changes ...func(*config.Config)) (*site, *tab) {
	t.Helper()
	needBrowser(t)
	site := newSite(t, append(changes, func(c *config.Config) {
		c.Connections = append(c.Connections, config.Connection{ID: "shop", Currency: "USD"})
	})...)
	page := site.signIn("admin", "ada")
	page.open(site.url + "/#/import?connection=shop")
	page.see(".drop-zone", "Drop a catalog here")
	return site, page
}

func (p *tab) chooseCatalog(name, content string) {
	p.t.Helper()
	p.see(".drop-zone")
	p.upload(".drop-zone input", name, content)
	p.see(".drop-zone", name)
}

func (p *tab) seeOutcome(phrases ...string) {
	p.t.Helper()
	p.see("#import-outcome", phrases...)
}

func (p *tab) runImport(phrases ...string) {
	p.t.Helper()
	p.click("#import-run", "")
	p.seeOutcome(append(phrases, "Imported")...)
}

func (s *site) wantInShop(query string, texts ...string) {
	s.t.Helper()
	answer := s.call(http.MethodGet, "/api/erp/parts?connectionId=shop&q="+query, "")
	for _, text := range texts {
		if !strings.Contains(answer, text) {
			s.t.Errorf("no %s in %s", text, answer)
		}
	}
}

func TestAnEmptyConnectionLeadsToImport(t *testing.T) {
	site, page := atImport(t)
	for _, path := range []string{"lookup", "order", "connections"} {
		page.open(site.url + "/#/" + path + "?connection=shop")
		page.click(`[data-page="`+path+`"] #empty-catalog a`, "Import a catalog")
		page.see(".drop-zone")
		page.until(`location.hash === "#/import?connection=shop"`)
	}
}

func TestAnUnknownFileIsMappedSavedAndReadAgain(t *testing.T) {
	site, page := atImport(t)
	page.inspectIfAble("import-empty")
	page.chooseCatalog("drinks.csv", oddFile)
	page.seeOutcome("cannot be imported as it is read now")
	page.see("#import-file .fault", "choose a column for SKU below")
	page.see("#import-columns .sample", "Ref. int", "Cloudy Lemonade")
	page.inspectIfAble("import-unknown")

	page.choose(`select[name="sku"]`, "column:Ref. int")
	page.choose(`select[name="name"]`, "column:Wording")
	page.choose(`select[name="list_price"]`, "column:Ex VAT")
	page.click("button", "Show all fields")
	page.choose(`select[name="pack"]`, "template")
	page.fill(`[name="pack-text"]`, "{Per}/{Vol} ml")
	page.choose(`select[name="unit_of_measure"]`, "constant")
	page.fill(`[name="unit_of_measure-text"]`, "case")
	page.see("#import-records tr", "LEM-330", "Cloudy Lemonade", "18.4", "case", "24/330 ml")
	page.until(`document.activeElement.name === "unit_of_measure-text"`)
	page.click("button", "Show fewer fields")
	page.see("#import-columns th", "Vol", "Pack")
	page.see("#import-columns th", "Aisle", "Not read")
	page.seeOutcome("would change 5 records of shop")

	page.click("button", "Save the mapping")
	page.fill(`.ask [name="name"]`, "Drinks list")
	page.press(kb.Enter)
	page.see("#import-mappings", "Drinks list", "ada")
	page.count(".toasts p", 1)
	page.run(`first(".toasts p").remove()`)
	page.inspectIfAble("import")
	site.wantInShop("", `"total":0`)
	page.runImport("Changed 5 records")
	page.inspectIfAble("import-done")
	site.wantInShop("LEM-330", `"price":18.4`, `"pack":"24/330 ml"`, `"unitOfMeasure":"case"`)

	page.reload()
	page.chooseCatalog("drinks in May.csv", strings.Replace(oddFile, "18.40", "19.10", 1))
	page.see("#import-origin", "saved mapping “Drinks list”.")
	page.see(`[name="pack-text"]`, "{Per}/{Vol} ml")
	page.see("#import-changes tr", "Update", "LEM-330", "List price 18.4 → 19.1")
	page.choose(`select[name="list_price"]`, "unread")
	page.see("#import-origin", "and your changes")
	page.seeOutcome("changes nothing")
	page.see("#import-records", "No column gives a price")
	page.click("#import-mappings button", "Use")
	page.runImport("Changed 1 record")
	site.wantInShop("LEM-330", `"price":19.1`)

	page.click("#import-mappings button", "Delete")
	page.click(".ask button", "Delete the mapping")
	page.count("#import-mappings", 0)
}

func TestBadRowsAreListedAndCanBeSkippedByKeyboard(t *testing.T) {
	site, page := atImport(t)
	page.chooseCatalog("pantry.csv", pantry+"NUT-4,Walnuts,ask us\n")
	page.see("#import-rejections tr", "5", "ask us")
	page.see("#import-records tr", "5", "ask us")
	page.count("#import-run", 0)
	page.inspectIfAble("import-bad-rows")

	page.run(`first('[name="skipBad"]').focus()`)
	page.press(" ")
	page.seeOutcome("would change 3 records", "1 bad row")
	page.press(kb.Tab + kb.Tab + kb.Enter)
	page.seeOutcome("Imported", "Changed 3 records", "1 bad row")
	site.wantInShop("", `"total":3`)
	page.press(kb.Tab + kb.Enter)
	page.see("#merge-off", "Plum Jam")
}

func TestASnapshotIsConfirmedWithWhatItDeletes(t *testing.T) {
	site, page := atImport(t)
	site.call(http.MethodPost, shopImport, pantry)
	page.chooseCatalog("pantry.csv", "SKU,Name,Price\nTEA-1,Sencha Tea,4.75\n")
	page.see("#import-changes tr", "TEA-1", "List price 4.5 → 4.75", `Name "Green Tea" → "Sencha Tea"`)
	page.click("label", "Whole snapshot")
	page.seeOutcome("over half")
	page.click("label", "Force the import")
	page.see("#import-changes tr", "Delete", "Plum Jam")
	page.inspectIfAble("import-snapshot")

	page.click("#import-run", "")
	page.see(".ask", "Delete 2 records?", "JAM-2 Plum Jam", "OIL-3 Olive Oil")
	page.inspectIfAble("import-confirm")
	site.call(http.MethodPost, shopImport, "SKU,Name,Price\nNUT-4,Walnuts,7\n")
	page.click(".ask button", "Import, and delete 2 records")
	page.seeOutcome("Nothing was written", "3 records")
	site.wantInShop("", `"total":4`)

	page.click("button", "Check again")
	page.click("#import-run", "")
	page.click(".ask button", "Import, and delete 3 records")
	page.seeOutcome("Imported")
	site.wantInShop("", `"total":1`, "Sencha Tea")
}

func TestAFilesMarkupStaysText(t *testing.T) {
	const markup = "<img src=x onerror=alert(1)><b>Tea</b>"
	_, page := atImport(t, func(c *config.Config) {
		c.Typesense.Nodes, c.Typesense.Collection = []string{"only named, never asked"}, "products_{connection}"
	})
	page.see("#import-collection", "Typesense collection products_shop", "another pipeline")
	page.chooseCatalog("<i>pantry.csv", "SKU,Name,Price,<u>Note</u>\nTEA-1,"+markup+",4.50,"+markup+"\nJAM-2,Jam,<s>3</s>,\n")
	page.see("#import-rejections", "<s>3</s>")
	page.click("label", "Skip bad rows")
	page.see("#import-changes", markup)
	page.see("#import-columns .sample", "<u>Note</u>", markup)
	page.see("#import-records", markup)
	page.seeOutcome("in the Typesense collection “products_shop”")
	page.count("main :is(img, b, i, u, s)", 0)
	page.inspectIfAble("import-typesense")
}

func TestAWideFileWithLongWordsFitsThePage(t *testing.T) {
	needAxe(t)
	_, page := atImport(t)
	long := strings.Repeat("Long", 60)
	header, row := "SKU,Name", long+","+long
	for i := range 40 {
		header, row = header+fmt.Sprintf(",%s%d", long, i), row+","+long
	}
	page.chooseCatalog(long+".csv", header+"\n"+row+"\n")
	page.choose(`select[name="pack"]`, "column:"+long+"0")
	page.see("#import-records th", "Pack")
	page.seeOutcome("would change 1 record")
	page.inspectIfAble("import-wide")
}

func TestAnOptionThatTheFileNeedsIsMarked(t *testing.T) {
	_, page := atImport(t)
	page.run(`((transfer) => {
		transfer.items.add(new File(["SKU,Name,Price\nTEA-1,Th", new Uint8Array([0xe9]), " vert,4.50\n"], "thés.csv"));
		first(".drop-zone").dispatchEvent(new DragEvent("drop", { dataTransfer: transfer, cancelable: true }));
	})(new DataTransfer())`)
	page.see("#import-file .fault", "encoding")
	page.choose(`[name="encoding"][aria-invalid="true"]`, "windows-1252")
	page.see("#import-records", "Thé vert")
	page.seeOutcome("would change 1 record")
	page.count(`.fault, [aria-invalid]`, 0)
}

func TestASourceIsAskedForWhereTheConnectionListsSome(t *testing.T) {
	site, page := atImport(t)
	site.call(http.MethodPut, "/api/admin/connections/shop", `{"id": "shop", "sources": {"us": {}, "eu": {}}}`)
	page.reload()
	page.chooseCatalog("pantry.csv", pantry)
	page.seeOutcome("no source column", "eu, us")
	page.choose(`select[name="source"][aria-invalid="true"]`, "eu")
	page.see("#import-changes", "eu:TEA-1")
	page.runImport()
	site.wantInShop("tea", `"source":"eu"`)
}

func TestAWorkbooksSheetIsChosenAndItsInactiveRowsAreCounted(t *testing.T) {
	site, page := atImport(t)
	book := excelize.NewFile()
	defer book.Close()
	_, err := book.NewSheet("Winter")
	site.must(err)
	for _, sheet := range book.GetSheetList() {
		for i, row := range [][]string{{"SKU", "Name", "Status"}, {"TEA-1", sheet + " Tea", "Active"}, {"JAM-2", sheet + " Jam", "Inactive"}} {
			site.must(book.SetSheetRow(sheet, fmt.Sprintf("A%d", i+1), &row))
		}
	}
	content, err := book.WriteToBuffer()
	site.must(err)

	page.chooseCatalog("seasons.xlsx", content.String())
	page.choose(`[name="sheet"][aria-invalid="true"]`, "Winter")
	page.see("#import-records tr", "Winter Jam", "Not for sale")
	page.count(`[name="encoding"]`, 0)
	page.see(".stats div", "Inactive 1")
	page.runImport()
	site.wantInShop("", `"total":1`, "Winter Tea")
}

func TestTheRecognisedSystemCanBeOverruled(t *testing.T) {
	_, page := atImport(t)
	page.chooseCatalog("library.csv", "Token,Item Name,Variation Name,SKU,Description,Category,Price\nT1,Hot Sauce,Mango,S-1,,Sauces,6.50\n")
	page.until(`first('[name="system"]')?.selectedOptions[0]?.text === "Square (recognised)"`)
	page.see("#import-columns th", "Token", "Id if no SKU")
	page.count(`[name="spare_id"]`, 0)
	page.choose(`[name="system"]`, "none")
	page.see("#import-columns th", "Token", "Not read")
	page.click("button", "Start afresh")
	page.see("#import-columns th", "Token", "Id if no SKU")
}

func TestALateDryRunIsNeverShownOrRun(t *testing.T) {
	site, page := atImport(t)
	first := site.hold(shopImport + "/dry-run")
	page.chooseCatalog("old.csv", pantry)
	awaitClosed(t, first.arrived, "the first dry run")
	page.chooseCatalog("new.csv", "SKU,Name,Price,Trade\nNUT-4,Walnuts,7,6\n")
	page.seeOutcome("would change 1 record", "Walnuts")
	first.release()

	second := site.hold(shopImport + "/dry-run")
	page.choose(`select[name="list_price"]`, "column:Trade")
	awaitClosed(t, second.arrived, "the dry run of the edit")
	page.count("#import-run", 0)
	second.release()
	page.runImport("Changed 1 record")
	site.wantInShop("", `"total":1`, `"price":6`)
}

func TestARunShowsItsProgressOutlastsItsPageAndCanBeFinished(t *testing.T) {
	site, page := atImport(t)
	turn, err := site.services.Store.TakeTurn(t.Context(), store.TurnRequest{Connection: "shop", Task: "a reconcile"})
	site.must(err)
	defer turn.End(t.Context())
	page.chooseCatalog("pantry.csv", pantry)
	page.click("#import-run", "")
	page.seeOutcome("Keep this tab open", "Waiting for a reconcile")
	page.until(`first('select[name="sku"]').matches(":disabled")`)
	page.inspectIfAble("import-running")
	page.click("button", "Stop")
	page.seeOutcome("may not be whole", "import the same file to finish it")

	page.click("button", "Check again")
	page.click("#import-run", "")
	page.seeOutcome("Waiting for a reconcile")
	page.visit("Links")
	turn.End(t.Context())
	page.see(".toasts", "The import into shop is done")
	page.visit("Import")
	page.seeOutcome("Imported", "Changed 3 records")
}
