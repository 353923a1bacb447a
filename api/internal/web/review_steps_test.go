package web_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/internal/jobs/cleanup/links"
	"github.com/onepart/onepart/merge"
)

const sandbox = "/api/admin/connections/ck-sandbox"

// inSandbox opens a page of a connection that holds just these records.
func inSandbox(t *testing.T, path string, records ...merge.Record) (*site, *tab) {
	t.Helper()
	site, page := asAdmin(t)
	site.write("ck-sandbox", records...)
	page.goTo(path)
	return site, page
}

func (p *tab) goTo(path string) {
	p.t.Helper()
	p.run(`location.hash = %s`, "#/"+path+"?connection=ck-sandbox")
	p.see(`main[data-page="` + path + `"] .content:not([aria-busy])`)
}

// linkAsGrace stores a link in the sandbox as another admin would.
func (s *site) linkAsGrace(kind merge.LinkKind, first, second string) {
	s.t.Helper()
	s.callAs("grace", http.MethodPost, sandbox+"/links", fmt.Sprintf(`{"kind": %q, "first": %q, "second": %q}`, kind, first, second))
}

// wantLinks compares the sandbox's links, each written as "same FIRST SECOND", in any order.
func (s *site) wantLinks(want ...string) {
	s.t.Helper()
	var answer struct{ Links []links.Link }
	s.must(json.Unmarshal([]byte(s.call(http.MethodGet, sandbox+"/links", "")), &answer))
	var got []string
	for _, link := range answer.Links {
		got = append(got, fmt.Sprintf("%s %s %s", link.Kind, link.First, link.Second))
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		s.t.Errorf("the links are %q, want %q", got, want)
	}
}

// renamedParts are anchors a0, a1 and so on, each with a twin t0, t1 that the merge leaves.
func renamedParts(count int) (records []merge.Record) {
	for i := range count {
		name := fmt.Sprintf("Part %d", 10_000+i)
		records = append(records,
			merge.Record{ID: fmt.Sprint("a", i), Name: name, SKU: fmt.Sprint("S", i)},
			merge.Record{ID: fmt.Sprint("t", i), Name: name + " old", ListPrice: decimal.NewFromInt(1)},
		)
	}
	return records
}

// queuedParts opens the queue on three of renamedParts. It returns their numbers in the queue's order, which is the ranking's affair.
func queuedParts(t *testing.T) (site *site, page *tab, numbers []string) {
	t.Helper()
	site, page = inSandbox(t, "review", renamedParts(3)...)
	page.count(option, 3)
	return site, page, eval[[]string](page, `all(".queue-note").map((note) => textOf(note)[1])`)
}

// linkOf is the link between one of renamedParts and its twin, as wantLinks writes it.
func linkOf(kind merge.LinkKind, number string) string {
	return fmt.Sprintf("%s a%s t%[2]s", kind, number)
}

// pails are a twin, and two anchors that it could belong to.
func pails() []merge.Record {
	return []merge.Record{
		{ID: "two", Name: "Dill Pickle Spears 2 gal pail", SKU: "DPS-2"},
		{ID: "five", Name: "Dill Pickle Spears 5 gal pail", SKU: "DPS-5"},
		{ID: "twin", Name: "Dill Pickle Spears pail", ListPrice: decimal.NewFromInt(31)},
	}
}

func TestASecondPressNeverDecidesTheNextTwin(t *testing.T) {
	// A press is a button's label or a key.
	for name, test := range map[string]struct {
		first, second string
		want          merge.LinkKind
	}{
		"Same clicked twice":      {"Same", "Same", merge.Same},
		"Different clicked twice": {"Different", "Different", merge.Different},
		"a key that bounces":      {"s", "s", merge.Same},
		"two keys under a finger": {"s", "d", merge.Same},
	} {
		t.Run(name, func(t *testing.T) {
			site, page, numbers := queuedParts(t)
			// The second press comes the moment that the next pair is drawn, which is the worst that a fast server can do.
			page.run(`new Promise((done) => {
				const press = (key) => key.length > 1
					? first(".review-foot button", key).click()
					: document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
				new MutationObserver((_, observer) => {
					observer.disconnect();
					done(press(%s));
				}).observe(first(".review-detail"), { childList: true });
				press(%s);
			})`, test.second, test.first)
			page.awaitGlance()
			site.wantLinks(linkOf(test.want, numbers[0]))
		})
	}
}

func TestQuickClicksOnUndoAllCount(t *testing.T) {
	site, page, _ := queuedParts(t)
	page.click(".review-foot button", "Same")
	page.see(status, "1 decided")
	page.awaitGlance()
	page.click(".review-foot button", "Undo", chromedp.ClickCount(2))
	page.see(status, "0 decided")
	site.wantLinks()
}

func TestASlowDoubleClickAndAHeldEnterDecideOnce(t *testing.T) {
	site, page, numbers := queuedParts(t)
	page.click(".review-foot button", "Same")
	page.see(status, "1 decided")
	page.awaitGlance()
	page.click(".review-foot button", "Same", chromedp.ClickCount(2))
	page.awaitGlance()
	site.wantLinks(linkOf(merge.Same, numbers[0]))

	page.repeatEnter()
	page.awaitGlance()
	site.wantLinks(linkOf(merge.Same, numbers[0]))
	page.press(kb.Enter)
	page.see(status, "2 decided")
}

func TestMovingNeverHoldsUpADecision(t *testing.T) {
	site, page, numbers := queuedParts(t)
	page.press(kb.ArrowDown + kb.ArrowDown + "1s")
	page.see(status, "1 decided")
	site.wantLinks(linkOf(merge.Same, numbers[2]))
}

func TestUndoLeavesAnotherStewardsLink(t *testing.T) {
	site, page, numbers := queuedParts(t)
	page.decide("s")
	page.see(status, "1 decided")
	site.linkAsGrace(merge.Same, "a"+numbers[1], "t"+numbers[1])
	page.decide("s")
	page.see(".review-message", "stored already", "by grace")

	page.press("u")
	page.see(".review-message", "Not undone", "Id t"+numbers[1], "by grace")
	page.see(status, "2 of 3", "2 decided")
	site.wantLinks(linkOf(merge.Same, numbers[0]), linkOf(merge.Same, numbers[1]))
	page.inspectIfAble("review-not-undone")

	page.press("u")
	page.see(status, "1 of 3", "1 decided")
	site.wantLinks(linkOf(merge.Same, numbers[1]))
}

func TestARefusalShowsTheLinkInTheWay(t *testing.T) {
	site, page := inSandbox(t, "review", append(pails(), renamedParts(1)...)...)
	page.chooseEntry("Dill Pickle")
	page.click(".candidates button", "DPS-5")
	site.linkAsGrace(merge.Same, "two", "twin")
	page.decide("s")
	page.see(".review .fault .link-line", "2 gal pail Kept SKU DPS-2 Id two", "Id twin", "by grace")
	page.see(status, "0 decided")
	site.wantLinks("same two twin")
	page.inspectIfAble("review-refused")

	page.click(".fault button", "Skip and go on")
	page.count(".fault", 0)
	page.see(option, "Dill Pickle", "skipped")
	page.until(`document.activeElement.matches(".queue")`)
}
