package web_test

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// serveEmptyInstall builds onepart and serves from an empty folder, with no config. It returns an admin's sign-in link.
func serveEmptyInstall(t *testing.T) string {
	t.Helper()
	binary, folder := filepath.Join(t.TempDir(), "onepart"), t.TempDir()
	if output, err := exec.Command("go", "build", "-o", binary, "github.com/onepart/onepart/cmd/onepart").CombinedOutput(); err != nil {
		t.Fatalf("build: %v\n%s", err, output)
	}
	onepart := func(args ...string) *exec.Cmd {
		command := exec.CommandContext(t.Context(), binary, args...)
		command.Dir = folder
		command.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "ONEPART_") })
		return command
	}

	server := onepart("serve", "--listen", "127.0.0.1:0")
	log, err := server.StderrPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // the end of the test has killed it
	listening, address := regexp.MustCompile(`listening.*(127\.0\.0\.1:\d+)`), ""
	for lines := bufio.NewScanner(log); address == ""; {
		if !lines.Scan() {
			t.Fatal("the server ended before it listened")
		}
		if found := listening.FindStringSubmatch(lines.Text()); found != nil {
			address = found[1]
		}
	}
	go func() { _, _ = io.Copy(io.Discard, log) }()

	token, err := onepart("token", "--subject", "ada", "--role", "admin").Output()
	if err != nil {
		t.Fatal(err)
	}
	return "http://" + address + "/#token=" + strings.TrimSpace(string(token))
}

func TestFromAnEmptyInstallToASearchInAnUploadedCatalog(t *testing.T) {
	page := newTab(t)
	page.open(serveEmptyInstall(t))
	page.see(".state", "No connections yet")
	page.inspectIfAble("empty-install")
	page.click("button", "Add a connection")
	page.fill(`.ask [name="id"]`, "shop")
	page.press(kb.Enter)

	page.chooseCatalog("items.csv", "Product ID,SKU,Name,Barcode,Unit,Price\n"+
		"1,TEA-1,Green Tea 20 bags,036000291452,each,0\n"+
		"2,,Green Tea 20 bags,036000291452,each,4.50\n"+
		"3,JAM-2,Plum Jam,,each,3.25\n")
	page.see("#import-columns th", "Price", "List price")
	page.see("#import-records tr", "JAM-2", "Plum Jam", "3.25")
	page.seeOutcome("What would change", "would change 3 records of shop")
	page.runImport("Changed 3 records of shop")

	page.click("button", "Turn the merge on")
	page.click(".ask button", "Turn it on")
	page.see("#merge-on", "What users see")
	page.lookUp("green tea")
	page.count("#merge-off .rows > li", 2)
	page.count("#merge-on .rows > li", 1)
	page.see("#merge-on li", "TEA-1", "4.50")
	page.count("#empty-catalog", 0)
}
