package web_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/onepart/onepart/internal/harness/binarytest"
)

// onepartIn is a command of the built binary that runs in the folder, and sees none of the tests' environment.
func onepartIn(t *testing.T, folder string, args ...string) *exec.Cmd {
	t.Helper()
	command := exec.Command(binarytest.Path(t), args...)
	command.Dir, command.Env = folder, []string{}
	return command
}

// serveEmptyInstall serves from an empty folder, with no config. It returns an admin's sign-in link.
func serveEmptyInstall(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	address := binarytest.Serve(t, onepartIn(t, folder, "serve")).AwaitAddress("api")
	token, err := onepartIn(t, folder, "token", "--subject", "ada", "--role", "admin").Output()
	if err != nil {
		t.Fatal(err)
	}
	return "http://" + address + "/#token=" + strings.TrimSpace(string(token))
}

func TestFromAnEmptyInstallToASearchInAnUploadedCatalog(t *testing.T) {
	needBrowser(t)
	link := serveEmptyInstall(t)
	page := newTab(t)
	page.open(link)
	page.see(".state", "No connections yet")
	page.inspectIfAble("empty-install")
	page.click("button", "Add a connection")
	page.fill(`.ask [name="id"]`, "shop")
	page.press(kb.Enter)
	page.importTwinsAndMergeThem()
}

// importTwinsAndMergeThem starts at Import for the empty connection shop, and ends at Lookup.
func (p *tab) importTwinsAndMergeThem() {
	p.t.Helper()
	p.chooseCatalog("items.csv", "Product ID,SKU,Name,Barcode,Unit,Price\n"+
		"1,TEA-1,Green Tea 20 bags,036000291452,each,0\n"+
		"2,,Green Tea 20 bags,036000291452,each,4.50\n"+
		"3,JAM-2,Plum Jam,,each,3.25\n")
	p.see("#import-columns th", "Price", "List price")
	p.see("#import-records tr", "JAM-2", "Plum Jam", "3.25")
	p.seeOutcome("What would change", "would change 3 records of shop")
	p.runImport("Changed 3 records of shop")

	p.click("button", "Turn the merge on")
	p.click(".ask button", "Turn it on")
	p.see("#merge-on", "What users see")
	p.lookUp("green tea")
	p.count("#merge-off .rows > li", 2)
	p.count("#merge-on .rows > li", 1)
	p.see("#merge-on li", "TEA-1", "4.50")
	p.count("#empty-catalog", 0)
}
