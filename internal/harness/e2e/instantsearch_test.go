package e2e

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"
	client "github.com/typesense/typesense-go/v3/typesense"
)

var screenshots = flag.String("screenshots", "", "a folder in which to save each state of the InstantSearch page")

// readPage gives what a shopper sees, a line for each thing, with the highlights in brackets.
const readPage = `(() => {
	const textOf = (element) => {
		const copy = element.cloneNode(true);
		for (const note of copy.querySelectorAll(".lender")) note.remove();
		for (const mark of copy.querySelectorAll("mark")) mark.replaceWith("[" + mark.textContent + "]");
		for (const part of copy.querySelectorAll("h2, p, .ais-RefinementList-count")) part.before(" ");
		return copy.textContent.replace(/ found in .*/, "").replace(/\s+/g, " ").trim();
	};
	const lines = (label, selector, read = textOf) => [...document.querySelectorAll(selector)].map((each) => label + ": " + read(each) + "\n");
	return [
		lines("failure", "#failure:not(:empty)"), lines("stats", "#stats"), lines("hit", ".ais-Hits-item, .ais-Hits--empty"),
		lines("category", "#category li"), lines("brand", "#brand li"), lines("price", "#price input", (input) => input.placeholder),
		lines("page", ".ais-Pagination-item--page"), lines("on page", ".ais-Pagination-item--selected"),
	].flat().join("");
})()`

// pantryPage is the InstantSearch example in a Chromium of its own.
type pantryPage struct {
	t   *testing.T
	ctx context.Context
}

func openPantryPage(t *testing.T, address, collection, key, filter string) *pantryPage {
	t.Helper()
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("no browser: this test needs chromium on PATH")
	}
	if _, err := os.Stat(filepath.Join(pantryFolder, "node_modules")); err != nil {
		t.Skip("no libraries for the browser: run npm ci in examples/instantsearch")
	}
	settings, err := json.Marshal(map[string]string{"onepart": address, "collection": collection, "apiKey": key, "filter": filter})
	check(t, err)
	files := http.NewServeMux()
	files.Handle("/", http.FileServer(http.Dir(pantryFolder)))
	files.HandleFunc("/settings.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprintf(w, "export const settings = %s;", settings)
	})
	host := httptest.NewServer(files)
	t.Cleanup(host.Close)

	// Chromium does not start as root with its sandbox.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.DisableGPU, chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopAllocator)
	ctx, stopBrowser := chromedp.NewContext(allocator)
	t.Cleanup(stopBrowser)
	check(t, chromedp.Do(ctx))
	page := &pantryPage{t, ctx}
	page.do(chromedp.EmulateViewport(1100, 860), chromedp.Navigate(host.URL))
	return page
}

func (p *pantryPage) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	check(p.t, chromedp.Do(ctx, steps...))
}

func (p *pantryPage) read(script string) string {
	p.t.Helper()
	text, err := chromedp.Run(p.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	check(p.t, err)
	return text
}

func (p *pantryPage) click(selector string) {
	p.t.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

// retype replaces a field's text key by key, so that each key makes a search.
func (p *pantryPage) retype(selector, text string) {
	p.t.Helper()
	p.read(fmt.Sprintf(`((field) => { field.focus(); field.select(); return "" })(document.querySelector(%q))`, selector))
	p.do(chromedp.KeyEvent("\b" + text))
	// A widget takes in what was typed in a task of its own, which a click could overtake.
	p.read(`new Promise((done) => setTimeout(done, 0, ""))`)
}

func (p *pantryPage) sortBy(label string) {
	p.t.Helper()
	p.read(fmt.Sprintf(`((list) => {
		list.value = [...list.options].find((option) => option.text === %q).value;
		return String(list.dispatchEvent(new Event("change")));
	})(document.querySelector("#sort select"))`, label))
}

// await returns the page's text once it has all of these.
func (p *pantryPage) await(texts ...string) (shown string) {
	p.t.Helper()
	eventually(p.t, func() error {
		shown = p.read(readPage)
		for _, text := range texts {
			if !strings.Contains(shown, text) {
				return fmt.Errorf("no %q in\n%s", text, shown)
			}
		}
		return nil
	})
	return shown
}

func (p *pantryPage) save(name string) {
	if *screenshots != "" {
		image, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
		check(p.t, err)
		check(p.t, os.WriteFile(filepath.Join(*screenshots, name+".png"), image, 0o600))
	}
}

func TestInstantSearchShowsWhatItWouldOnACleanCollection(t *testing.T) {
	t.Parallel()
	srv, pantry := servePantry(t)
	scoped, err := client.NewClient().Keys().GenerateScopedSearchKey(pantry.WithKey("documents:search").APIKey, map[string]any{"filter_by": "connection_id:=pantry"})
	check(t, err)
	clean := newPantry(t, cleanPantry(t))
	page := openPantryPage(t, "http://"+srv.address, pantry.Collection, scoped, "")
	reference := openPantryPage(t, clean.Nodes[0], clean.Collection, clean.APIKey, "connection_id:=pantry")

	for _, step := range []struct {
		name string
		act  func(*pantryPage)
		// shows tells this state from those before it, and from those on the way to it.
		shows []string
	}{
		{"browse", func(*pantryPage) {}, []string{"stats: 46 results", "on page: 1"}},
		{"third page", func(p *pantryPage) { p.click(`#pages [aria-label="Page 3"]`) }, []string{"on page: 3", "hit: Garlic Kraut"}},
		{"lowest price", func(p *pantryPage) { p.sortBy("Lowest price") }, []string{"on page: 1", "$19.00"}},
		{"highest price", func(p *pantryPage) { p.sortBy("Highest price") }, []string{"$70.50"}},
		{"second page by price", func(p *pantryPage) { p.click(`#pages [aria-label="Page 2"]`) }, []string{"on page: 2", "$56.50"}},
		{"words by price", func(p *pantryPage) { p.retype("#query input", "garlic") }, []string{"stats: 9 results", "[Garlic]"}},
		{"typo", func(p *pantryPage) { p.sortBy("Relevance"); p.retype("#query input", "chilli sau") }, []string{"[Chili] Hot [Sau]ce"}},
		{"sku", func(p *pantryPage) { p.retype("#query input", "KRGK-06") }, []string{"stats: 1 result", "[KRGK-06]", "$22.75"}},
		{"nothing", func(p *pantryPage) { p.retype("#query input", "<img src=x>") }, []string{"Nothing matches"}},
		{"brand as words", func(p *pantryPage) { p.retype("#query input", "brinewell") }, []string{"stats: 8 results", "[Brinewell]"}},
		{"emptied", func(p *pantryPage) { p.retype("#query input", "") }, []string{"stats: 46 results"}},
		{"category", func(p *pantryPage) { p.click(`#category [value="Pickles"]`) }, []string{"stats: 10 results"}},
		{"two categories", func(p *pantryPage) { p.click(`#category [value="Mustard"]`) }, []string{"stats: 15 results"}},
		// This takes one key, since InstantSearch shows whichever answer to a facet search comes last.
		{"facet search", func(p *pantryPage) { p.retype("#brand input[type=search]", "m") }, []string{"brand: [M]oss, Fenn & Co 5"}},
		{"brand", func(p *pantryPage) { p.click(`#brand [value^="Moss"]`) }, []string{"stats: 5 results"}},
		{"cleared", func(p *pantryPage) { p.click("#clear button") }, []string{"stats: 46 results"}},
		{"price range", func(p *pantryPage) {
			p.retype(".ais-RangeInput-input--min", "25")
			p.retype(".ais-RangeInput-input--max", "40")
			p.click(".ais-RangeInput-submit")
		}, []string{"stats: 16 results"}},
		{"words in the range", func(p *pantryPage) { p.retype("#query input", "kraut") }, []string{"stats: 5 results", "[Kraut]"}},
	} {
		step.act(reference)
		step.act(page)
		reference.await(step.shows...)
		eventually(t, func() error {
			if diff := cmp.Diff(reference.read(readPage), page.await(step.shows...)); diff != "" {
				return fmt.Errorf("%s (-clean +onepart):\n%s", step.name, diff)
			}
			return nil
		})
		page.save(step.name)
	}

	// The clean collection has no outdated barcode, and no record that lends a price.
	page.click("#clear button")
	page.retype("#query input", "400987000534")
	page.await("stats: 1 result", "Garlic Kraut 6/16 oz jars Brinewell KRGK-06 400123000374 $22.75")
	if lender := page.read(`document.querySelector(".lender").textContent`); lender != "Price from record 1001" {
		t.Errorf("the hit says %q", lender)
	}
	srv.stop()
	page.retype("#query input", "mustard")
	page.await("failure: The search failed")
	page.save("failure")
}
