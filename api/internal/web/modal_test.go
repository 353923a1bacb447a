package web_test

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/merge"
)

const (
	combobox = `[role="combobox"]`
	option   = `[role="option"]`
	active   = `[role="option"][aria-selected="true"]`
	markup   = `<img src=x onerror="document.title='ran'"><b>Bold</b> &amp; Relish`
)

// embed opens a page of another origin, with a strict policy of its own, that embeds the modal.
func embed(t *testing.T) (*site, *tab) {
	t.Helper()
	page := newTab(t)
	site := newSite(t)
	page.open(site.hostURL)
	page.run("window.token = %s", site.token("user", "casey", "ck"))
	page.see(".trigger")
	return site, page
}

func (p *tab) openModal() {
	p.t.Helper()
	p.click(".trigger", "")
	p.see("dialog " + combobox)
}

// searchFor types a query and waits for its answer.
func (p *tab) searchFor(query string) {
	p.t.Helper()
	p.fill(combobox, query)
	p.see("dialog:not(.busy)")
}

func (p *tab) wantPicks(want ...string) {
	p.t.Helper()
	p.await(func() string {
		got := eval[[]string](p, "picks.map(({ part }) => `${part.id} at ${part.price}`)")
		return complainUnless(slices.Equal(got, want), "picked %q, want %q", got, want)
	})
}

func TestModalByKeyboardFromOpenToPick(t *testing.T) {
	_, page := embed(t)
	page.click("#note", "")
	page.pressHotkey()
	page.press("roasted garlic kraut")
	page.see("dialog:not(.busy) .tally", "4 parts")
	page.see(option, "Roasted Garlic Kraut 1/16 oz pouch", "No price", "each")
	page.seeExactly(active+" mark", "Roasted", "Garlic", "Kraut")

	row := slices.Index(page.texts(option+" .part-name"), "Roasted Garlic Kraut 6/16 oz Pack")
	page.press(kb.ArrowDown + kb.ArrowUp)
	for range row {
		page.press(kb.ArrowDown)
	}
	page.see(active, "SKU 1616RG", "UPC 869982000053", "$18.00", "case", "2 records merged")
	page.until("first(%s).getAttribute('aria-activedescendant') === first(%s).id", combobox, active)

	page.press(kb.ArrowRight)
	page.see(".record", "775252 Kept", "No price")
	page.see(".record", "109031 Merged", "086998200005", "$18.00")
	page.see(".price-origin", "comes from record 109031")
	page.press(kb.ArrowLeft)
	page.count(".record", 0)

	page.press(kb.Enter)
	page.wantPicks("775252 at 18")
	page.count("dialog", 0)
	page.until(`document.activeElement.id === "note" && picks[0].query === "roasted garlic kraut"`)
	page.until("closes === 1") // the event comes late, and is dropped if the dialog is open again

	page.pressHotkey()
	page.seeExactly(combobox, "")
	page.press(kb.Escape)
	page.count("dialog", 0)
	page.until("closes === 2 && picks.length === 1")
}

func TestModalByMouse(t *testing.T) {
	_, page := embed(t)
	page.openModal()
	page.count(option, 20)
	page.run(`first('[role="listbox"]').scrollTop = 1e6`)
	page.count(option, 40)
	page.until("new Set(all(%s).map(textOf)).size === 40", option)

	page.searchFor("86998200005")
	page.seeExactly("mark", "86998200005")
	page.click(".merged", "")
	page.click(".record", "109031")
	page.wantPicks()
	page.click(option+" .part-name", "")
	page.wantPicks("775252 at 18")
}

func TestModalNeverShowsAStaleAnswer(t *testing.T) {
	site, page := embed(t)
	page.openModal()
	page.searchFor("1616RG")

	t.Log("a request that is overtaken is cancelled")
	held := site.hold("kimchi")
	page.fill(combobox, "kimchi")
	awaitClosed(t, held.arrived, "the search")
	page.searchFor("105GRG")
	awaitClosed(t, held.cancelled, "the search to be cancelled")

	t.Log("an answer that was already read when the next key came is dropped")
	page.run(`((json) => Response.prototype.json = async function () {
		const answer = await json.call(this);
		if (this.url.includes("kvass")) await new Promise((resolve) => window.deliver = resolve);
		return answer;
	})(Response.prototype.json)`)
	page.fill(combobox, "kvass")
	page.until("window.deliver")
	page.searchFor("102GRG")
	page.run("(deliver(), new Promise(requestAnimationFrame))")
	page.seeExactly(option+" .part-name", "Roasted Garlic Kraut 2 gallon pail")
}

func TestScannerBurst(t *testing.T) {
	site, page := embed(t)
	// scan sends the keys while the answer is held back and another query's row is on the screen.
	scan := func(code string) {
		t.Helper()
		page.run(`document.querySelector("parts-search").show("105GRG")`)
		page.see(active, "105GRG")
		page.run("first(%s).select()", combobox)
		held := site.hold(code)
		page.press(code + kb.Enter)
		awaitClosed(t, held.arrived, "the search")
		page.see("dialog.busy")
		held.release()
	}

	scan("086998200005")
	page.wantPicks("775252 at 18")

	for code, shown := range map[string]string{
		"412730090068": "2 parts", // a case and its single share it
		"8699820":      "1 part",  // only a prefix
		"775252":       "1 near miss",
		"RG-P":         "Not for sale",
		"999999999993": "Nothing found",
	} {
		scan(code)
		page.see("dialog:not(.busy)", shown)
		page.wantPicks("775252 at 18")
	}

	t.Log("the next scan replaces the failed one, and one on the button opens the dialog")
	page.press("102GRG" + kb.Enter)
	page.wantPicks("775252 at 18", "775250 at 25.5")
	page.run(`first(".trigger").focus()`)
	page.press("105GRG" + kb.Enter)
	page.wantPicks("775252 at 18", "775250 at 25.5", "775251 at 26")
}

func TestModalLabelsNearMisses(t *testing.T) {
	_, page := embed(t)
	page.openModal()
	page.searchFor("need 2 cs roasted garlic kraut pls")
	page.see(".notices", "Nothing matches exactly")
	page.see(option, "Roasted Garlic Kraut", "Near miss")
	page.count(active, 0)
	page.press(kb.Enter)
	page.wantPicks()
	page.press(kb.ArrowDown + kb.Enter)
	page.until("picks[0]?.part.matchedBy === 'text_partial'")
}

func TestModalStates(t *testing.T) {
	site, page := embed(t)
	held := site.hold("")
	page.openModal()
	page.see(".skeleton")
	held.release()

	page.searchFor("kvass")
	page.see(option, "$21.00", "have different prices")
	page.searchFor("zzzqqq")
	page.see(".state", "Nothing found for “zzzqqq”")
	page.searchFor("RG-P")
	page.see(".state", "Not for sale", "intermediate")

	site.engine.down.Store(true)
	page.searchFor("1616RG")
	page.see(".state", "Search is unavailable")
	site.engine.down.Store(false)
	page.click("button", "Try again")
	page.see(option, "$18.00")

	page.run(`document.querySelector("parts-search").setAttribute("connection-id", "hardware")`)
	page.see(".state", "No access")
	page.count(option, 0)

	page.run(`window.token = "expired"`)
	page.searchFor("bolt")
	page.see(".state", "You are signed out")
	page.run("window.freshToken = %s", site.token("user", "casey", "hardware"))
	page.press(kb.Enter)
	page.see(option, "Bolt", "box of 50")
}

func TestModalShowsCatalogTextAndPricesAsTheyAre(t *testing.T) {
	site, page := embed(t)
	site.write("ck",
		merge.Record{ID: "<i>1/2</i>", Name: markup, SKU: "<u>X1</u>"},
		merge.Record{ID: "2", Name: markup, ListPrice: decimal.RequireFromString("0.004")},
		merge.Record{ID: "3", Name: "Odd Money", SKU: "ODD", Currency: "US$", ListPrice: decimal.NewFromInt(5)},
	)
	page.openModal()
	page.searchFor("bold relish")
	page.see(option, markup, "<u>X1</u>", "$0.004")
	page.press(kb.ArrowRight)
	page.see(".record", "<i>1/2</i>", markup)
	page.until(`!document.querySelector("parts-search").shadowRoot.querySelector("img, b, i, u") && document.title !== "ran"`)

	page.searchFor("odd money")
	page.see(option, "5.00 US$")
	page.searchFor("smoked jalapeno 5")
	page.seeExactly(active+" mark", "Smoked", "Jalapeño", "5")
}

func TestModalTakesTheHostsTheme(t *testing.T) {
	_, page := embed(t)
	page.openModal()
	const background = `getComputedStyle(first("dialog")).backgroundColor`
	page.until(background + ` === "rgb(255, 255, 255)"`)
	page.run(`document.querySelector("parts-search").setAttribute("theme", "dark")`)
	page.until(background + ` === "rgb(25, 26, 32)"`)
	page.run(`document.body.style.setProperty("--parts-search-background", "rgb(1, 2, 3)")`)
	page.until(background + ` === "rgb(1, 2, 3)"`)
}

func TestFailedPagingCanBeTriedAgain(t *testing.T) {
	site, page := embed(t)
	page.openModal()
	page.searchFor("kraut")
	site.engine.down.Store(true)
	page.run(`first('[role="listbox"]').scrollTop = 1e6`)
	page.see(".paging-failure", "More rows could not be loaded")
	site.engine.down.Store(false)
	page.click(".paging-failure button", "Try again")
	page.count(option, 40)
	page.count(".paging-failure", 0)
}

func TestOpeningARowNamesAnExpiredTokenAndRenewsThePrice(t *testing.T) {
	site, page := embed(t)
	page.openModal()
	page.searchFor("105GRG")
	page.see(active, "$26.00")
	page.run(`window.token = "expired"`)
	page.press(kb.ArrowRight)
	page.see(".records", "You are signed out")

	site.write("ck", merge.Record{ID: "109030", Name: "Roasted Garlic Kraut 5 gallon pail", Unit: "pail", ListPrice: decimal.NewFromInt(31)})
	page.await(func() string {
		return complainUnless(site.search("105GRG").Parts[0].Price.String() == "31", "the server has the old price")
	})
	page.run("window.token = %s", site.token("user", "casey", "ck"))
	page.press(kb.ArrowLeft + kb.ArrowRight)
	page.see(".record", "109030", "$31.00")
	page.seeExactly(option+" .part > .part-price", "$31.00")
	page.click(option+" .part-name", "")
	page.wantPicks("775251 at 31")
	page.until(`picks[0].part.matchedBy === "sku" && !("records" in picks[0].part)`)
}
