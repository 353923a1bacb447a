package web_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestOnReplicasACatalogIsImportedIntoANewConnection(t *testing.T) {
	onReplicas(t, func(t *testing.T, site *site) {
		page := site.signIn("admin", "ada")
		page.visit("Connections")
		page.click("button", "Add a connection")
		page.fill(`.ask [name="id"]`, "shop")
		page.submit()
		page.seeExactly(".subject", "shop")
		page.visit("Import")
		page.importTwinsAndMergeThem()

		t.Log("A later file changes the price on both replicas, which by now hold a view of the catalog.")
		page.visit("Import")
		page.chooseCatalog("prices.csv", "Product ID,SKU,Name,Barcode,Unit,Price\n2,,Green Tea 20 bags,036000291452,each,4.75\n")
		page.seeOutcome("would change 1 record of shop")
		page.runImport("Changed 1 record of shop")
		for range replicas {
			site.wantInShop("TEA-1", `"price":4.75`)
		}
	})
}

func TestOnReplicasALinkCountsAtOnce(t *testing.T) {
	onReplicas(t, func(t *testing.T, site *site) {
		wantPriceOnBoth := func(want string) {
			t.Helper()
			for range replicas {
				site.wantPrice("105GGC", want)
			}
		}
		page := site.signIn("admin", "ada")
		page.visit("Review queue")
		page.chooseEntry("Ginger Carrot Coleslaw 5 gal pail")
		wantPriceOnBoth("")
		page.decide("s")
		page.see(status, "1 decided")
		wantPriceOnBoth("44")

		page.visit("Links")
		page.see("tr", "Kept SKU 105GGC", "Id 110182", "same", "ada")
		page.click("td button", "Remove")
		page.submit()
		page.see(".state", "No links yet")
		wantPriceOnBoth("")

		page.click("#add-link", "")
		page.fill(`[name="first"]`, "776182")
		page.fill(`[name="second"]`, "110182")
		page.press(kb.Enter)
		page.see("tr", "Kept SKU 105GGC", "Id 110182")
		wantPriceOnBoth("44")
	})
}
