package web_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"

	"github.com/onepart/onepart/internal/ground/domain"
)

const (
	orderText  = `[name="text"]`
	matchRoute = "/api/erp/parts/match"

	// weeklyOrder has an unknown number, a wording, a unit with no factor, another price, and a ready line.
	weeklyOrder = "customer_sku,sku,Description,Qty,Unit,Price\n" +
		"A-100,,,4,CS,\n" +
		",,the red stuff,2,,\n" +
		",105GRG,,3,SKID,\n" +
		",102GRG,,5,pail,24.00\n" +
		",1616RG,,12,EA,3.00\n"

	emailedOrder = "Hi Casey,\n\nFor Thursday please:\n4 cs 1616RG\n2 cs BEET RED KRT 6/16\n3 pails Napa Kimchi 5 gallon\n" +
		"and the usual pickles if you have them\n\nThanks,\nDana\n"
)

func atOrderCheck(t *testing.T) (*site, *tab) {
	t.Helper()
	needBrowser(t)
	site := newSite(t)
	page := site.signIn("user", "casey", "ck", "hardware")
	page.visit("Order check")
	return site, page
}

func line(row int) string { return fmt.Sprintf(`[aria-label="Line %d"]`, row) }

// awaitOrder waits until every change has been answered and remembered.
func (p *tab) awaitOrder() {
	p.t.Helper()
	p.see(".order:not([data-busy])")
}

func (p *tab) checkOrder(customer, text string) {
	p.t.Helper()
	p.fill(`[name="customerId"]`, customer)
	p.fill(orderText, text)
	p.click("button", "Check the order")
	p.awaitOrder()
}

func (p *tab) recheckOrder(customer, text string) {
	p.t.Helper()
	p.click("button", "Back to the order")
	p.checkOrder(customer, text)
}

func (p *tab) inLine(row int, button string) {
	p.t.Helper()
	p.click(line(row)+" button", button)
	p.awaitOrder()
}

func (p *tab) findPart(row int, query, shown string) {
	p.t.Helper()
	p.click(line(row)+" button", "Find ")
	p.searchFor(query)
	p.click(option, shown)
	p.awaitOrder()
}

func (p *tab) enter(row int, field, value string) {
	p.t.Helper()
	p.fill(fmt.Sprintf("%s [name=%q]", line(row), field), value)
	p.press(kb.Enter)
	p.awaitOrder()
}

func (p *tab) settleWeeklyOrder() {
	p.t.Helper()
	p.findPart(2, "1616NK", "Napa Kimchi")
	p.findPart(3, "1616BR", "Beet Red")
	p.enter(4, "factor", "24")
	p.inLine(5, "Agree to their price")
}

// wantDownload compares some columns of the checked order, each row joined by bars.
func (p *tab) wantDownload(name string, columns []string, want ...string) {
	p.t.Helper()
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(p.download("Download CSV", name), "\uFEFF"))).ReadAll()
	p.must(err)
	var got []string
	for _, row := range rows[1:] {
		var cells []string
		for _, column := range columns {
			cells = append(cells, row[slices.Index(rows[0], column)])
		}
		got = append(got, strings.Join(cells, "|"))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		p.t.Errorf("the download (-want +got):\n%s", diff)
	}
}

func entriesRoute(customer string) string {
	return "/api/erp/customers/" + url.PathEscape(customer) + "/parts?connectionId=ck"
}

func (s *site) remember(customer, entries string) {
	s.t.Helper()
	s.call(http.MethodPut, entriesRoute(customer), `{"parts": [`+entries+`]}`)
}

// wantEntries takes each as its number, wording, part, unit, factor and price, without those that it lacks.
func (s *site) wantEntries(customer string, want ...string) {
	s.t.Helper()
	var answer struct{ Parts []domain.CustomerPart }
	s.must(json.Unmarshal([]byte(s.call(http.MethodGet, entriesRoute(customer), "")), &answer))
	var got []string
	for _, e := range answer.Parts {
		got = append(got, strings.Join(strings.Fields(fmt.Sprintln(e.CustomerSKU, e.Name, e.PartID, e.Unit, e.Factor, e.Price)), " "))
	}
	if !slices.Equal(got, want) {
		s.t.Errorf("%s has the entries %q, want %q", customer, got, want)
	}
}
