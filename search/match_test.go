package search_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/orderfile"
	"github.com/onepart/onepart/search"
)

// verdict writes a result as "status[?] part candidates !warnings = booking", with ? for a line to review.
func verdict(result search.LineResult) string {
	status, parts := string(result.Status), result.Candidates
	if result.NeedsReview {
		status += "?"
	}
	if result.Part != nil {
		parts = append([]search.Part{*result.Part}, parts...)
	}
	text := status + " " + describe(parts, result.Warnings)
	if b := result.Booking; b != nil {
		text += fmt.Sprintf(" = %s %s @%s", b.Quantity, feed.OrBlank(b.Unit), feed.OrBlank(b.UnitPrice))
	}
	return strings.Join(strings.Fields(text), " ")
}

// line reads the inside of a JSON object.
func line(object string) search.Line { return orderfile.DecodeLine([]byte("{" + object + "}")) }

// expectLines sends each line as an order of its own.
func (f *fixture) expectLines(customer string, verdicts map[string]string) {
	f.t.Helper()
	for object, want := range verdicts {
		if got := verdict(f.matchFor(customer, line(object))[0]); got != want {
			f.t.Errorf("{%s} gives %q, want %q", object, got, want)
		}
	}
}

func TestVerdicts(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine search.Engine) {
		f := newFixture(t, engine, search.Options{})
		f.scope.Connection.SKUSuffixes = []string{"R"}
		f.write(
			`"erp_product_id": "dill", "name": "Dill Kraut 16 oz", "sku": "D1", "upc": "712345000125", "unit_of_measure": "case", "list_price": 5`,
			`"erp_product_id": "beet", "name": "Beet Kraut 16 oz", "sku": "B1", "upc": "712345000132", "list_price": 6`,
			`"erp_product_id": "rye", "name": "Rye Kraut", "sku": "Y1", "upc": "712345000132", "list_price": 7`,
			`"erp_product_id": "odd", "name": "Gift Card", "sku": "712345000149", "list_price": 8`,
			`"erp_product_id": "kale", "name": "Kale Chips", "sku": "K1", "upc": "712345000149", "list_price": 9`,
			`"erp_product_id": "kale2", "name": "Kale Chips", "list_price": 10`,
			`"erp_product_id": "nuts", "name": "Nuts and Bolts", "sku": "N1", "upc": "041200000353", "list_price": 3`,
			`"erp_product_id": "puree", "name": "Dill-Puree", "sku": "D-P"`)
		cases := []struct {
			line search.Line
			want string
		}{
			{search.Line{SKU: "d-1", Name: "DILL KRAUT 16OZ", Unit: "CS", Price: "5.00"}, "matched dill@5"},
			{search.Line{SKU: "D1", UPC: "000000000000"}, "matched dill@5"},
			{search.Line{SKU: "D1", Name: "the dill one"}, "matched dill@5"},
			{search.Line{SKU: "D1", Name: "Mustard 16 oz"}, "matched? dill@5 !name_differs"},
			{search.Line{SKU: "D1", Name: "Dill Kraut 64oz"}, "matched? dill@5 !size_differs"},
			{search.Line{SKU: "N1", Name: "Beans and Rice"}, "matched? nuts@3 !name_differs"},
			{search.Line{SKU: "410352"}, "matched? nuts@3 !code_differs"},
			{search.Line{SKU: "04103523"}, "matched nuts@3"},
			{search.Line{SKU: "D1", Price: "4.5", Unit: "EA"}, "matched? dill@5 !unit_differs !price_differs"},
			{search.Line{SKU: "D1", UPC: "712345000999"}, "matched? dill@5 !code_not_found !bad_check_digit"},
			{search.Line{SKU: "D1R"}, "matched? dill@5 !code_differs"},
			{search.Line{SKU: "D1R", UPC: "712345000125"}, "matched dill@5"},
			{search.Line{SKU: "B1R", UPC: "712345000132"}, "matched? beet@6 !code_differs"},
			{search.Line{SKU: "K1"}, "matched? kale@9"},
			{search.Line{SKU: "0712345000125"}, "matched dill@5"},
			{search.Line{SKU: "712345000149"}, "matched odd@8"},
			{search.Line{UPC: "712345000132", Name: "Rye Kraut"}, "ambiguous? rye@7 beet@6"},
			{search.Line{SKU: "D1", Name: "Rye Kraut"}, "conflict? rye@7 dill@5 !name_differs"},
			{search.Line{UPC: "D1"}, "unmatched? dill@5 !code_not_found"},
			{search.Line{SKU: "Z9", Name: "Rye Kraut"}, "unmatched? rye@7 dill@5 beet@6 !code_not_found"},
			{search.Line{Name: "some gift cards please"}, "unmatched? odd@8"},
			{search.Line{SKU: "D-P"}, "unmatched? !not_for_sale"},
			{search.Line{Unit: "case"}, "unmatched? !invalid_line"},
			{search.Line{SKU: "D1", Price: "1e999999999"}, "unmatched? !invalid_line"},
			{search.Line{SKU: strings.Repeat("D", 513)}, "unmatched? !invalid_line"},
			{search.Line{SKU: "D1", Fault: "cannot be read"}, "unmatched? !invalid_line"},
		}
		lines := make([]search.Line, len(cases))
		for i, c := range cases {
			lines[i], lines[i].Ref = c.line, json.RawMessage(fmt.Sprint(i))
		}
		for i, result := range f.match(lines...) {
			if got := verdict(result); got != cases[i].want || string(result.Ref) != fmt.Sprint(i) {
				t.Errorf("%+v gives %q with ref %s, want %q", cases[i].line, got, result.Ref, cases[i].want)
			}
		}

		f.scope.Mode = config.Off
		for line, want := range map[[2]string]string{
			{"", "DILL KRAUT, 16 ounces"}: "matched dill@5", {"D1", "rye kraut"}: "conflict? rye@7 dill@5 !name_differs", {"", "Kale Chips"}: "ambiguous? kale@9 kale2@10",
		} {
			if got := verdict(f.match(search.Line{SKU: line[0], Name: line[1]})[0]); got != want {
				t.Errorf("with the merge off, %q gives %q, want %q", line, got, want)
			}
		}
	})
}

func TestACodeThatOnlyReadsLikeTheGoods(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine search.Engine) {
		f := newFixture(t, engine, search.Options{})
		f.write(
			`"erp_product_id": "hose", "name": "Hose", "sku": "HOSE-1.5", "upc": "712345000125", "list_price": 4`,
			`"erp_product_id": "bolt", "name": "Bolt", "sku": "BOLT-1/2", "list_price": 1, "former_keys": ["OLD-3/4"]`,
			`"erp_product_id": "wire", "name": "Wire", "sku": "WIRE-.5", "list_price": 2`,
			`"erp_product_id": "pump", "name": "Pump", "sku": "PX.20-7/B", "list_price": 90`,
			`"erp_product_id": "gum", "name": "Gum", "sku": "GUM", "upc": "012345678905", "list_price": 2`,
			`"erp_product_id": "jam", "name": "Jam", "sku": "JAM", "upc": "86998200005", "list_price": 3`)
		f.expectLines("", map[string]string{
			`"sku": "HOSE-15"`:                         "matched? hose@4 !code_differs",
			`"sku": "HOSE 1-5"`:                        "matched? hose@4 !code_differs",
			`"sku": "HOSE-1/5"`:                        "matched? hose@4 !code_differs",
			`"sku": "hose 1,5"`:                        "matched hose@4",
			`"sku": "HOSE-15", "upc": "712345000125"`:  "matched hose@4",
			`"sku": "BOLT12"`:                          "matched? bolt@1 !code_differs",
			`"sku": "BOLT 1 / 2"`:                      "matched bolt@1",
			`"sku": "OLD-34"`:                          "matched? bolt@1 !code_differs",
			`"sku": "old 3/4"`:                         "matched bolt@1",
			`"sku": "WIRE-5"`:                          "matched? wire@2 !code_differs",
			`"sku": "PX207B"`:                          "matched pump@90",
			`"upc": "123456789050"`:                    "matched? gum@2 !code_differs",
			`"sku": "123456789050"`:                    "matched? gum@2 !code_differs",
			`"upc": "0012345678905"`:                   "matched gum@2",
			`"upc": "01234567890"`:                     "matched gum@2",
			`"upc": "869982000053"`:                    "matched jam@3",
			`"sku": "GUM", "upc": "712345000125"`:      "conflict? gum@2 hose@4 !codes_disagree",
			`"sku": "GUM", "customerSku": "not known"`: "matched gum@2",
			`"customerSku": "GUM"`:                     "unmatched? gum@2 !customer_sku_unknown",
		})
	})
}

// order stores so many goods, each as two records, and returns a line for each.
func (f *fixture) order(goods int) []search.Line {
	var records []string
	lines := make([]search.Line, goods)
	for i := range lines {
		records = append(records,
			fmt.Sprintf(`"erp_product_id": "a%d", "name": "Pickle %d", "sku": "P-%d", "upc": "7120%07d"`, i, i, i, i),
			fmt.Sprintf(`"erp_product_id": "t%d", "name": "Pickle %d", "list_price": 2`, i, i))
		if lines[i].SKU = fmt.Sprint("p", i); i%2 == 0 {
			lines[i] = search.Line{UPC: fmt.Sprintf("07120%07d", i)}
		}
	}
	f.write(records...)
	return lines
}

func TestAWholeOrderTakesFewCalls(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine search.Engine) {
		f := newFixture(t, engine, search.Options{})
		lines := f.order(search.MaxLines)
		for i, result := range f.match(lines...) {
			if got, want := verdict(result), fmt.Sprintf("matched a%d@2", i); got != want {
				t.Fatalf("line %d gives %q, want %q", i, got, want)
			}
		}
		if calls := f.engine.searches.calls.Load() + f.engine.gets.calls.Load(); calls > 8 {
			t.Errorf("%d calls, want at most 8", calls)
		}
		_, err := f.service.Match(t.Context(), f.scope, append(lines, search.Line{}))
		if fault, ok := errors.AsType[*search.InputError](err); !ok || fault.Parameter != "lines" {
			t.Errorf("a line too many gives %v", err)
		}
	})
}

func TestLinesThatShareABarcodeShareItsRecords(t *testing.T) {
	f := newFixture(t, enginetest.Embedded(t), search.Options{})
	const records = 300
	f.writeMany(records, `"name": "Pickle no%[1]d", "sku": "P%[1]d", "upc": "999999999993", "list_price": 2`)
	lines := []search.Line{{UPC: "999999999993"}}
	for i := range records {
		lines = append(lines, search.Line{SKU: fmt.Sprint("P", i), UPC: "999999999993"})
	}
	results := f.match(lines...)
	if first := results[0]; first.Status != search.Ambiguous || len(first.Candidates) != 25 {
		t.Errorf("the barcode alone is %s, with %d candidates", first.Status, len(first.Candidates))
	}
	for i, result := range results[1:] {
		if got, want := verdict(result), fmt.Sprintf("matched many%d@2", i); got != want {
			t.Fatalf("line %d gives %q, want %q", i, got, want)
		}
	}
	if read := f.engine.read.Load(); read != records {
		t.Errorf("%d records were read, want %d", read, records)
	}
}

func TestWithTheMergeOffATwinIsNotBooked(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine search.Engine) {
		f := newFixture(t, engine, search.Options{})
		f.write(kraut[0], kraut[1], `"erp_product_id": "lone", "name": "Gift Card", "upc": "712345000149", "list_price": 8`,
			`"erp_product_id": "a", "name": "Kale Chips", "sku": "K1", "list_price": 9`, `"erp_product_id": "b", "name": "Kale Chips", "sku": "K2", "list_price": 9`,
			`"erp_product_id": "c", "name": "Kale Chips", "upc": "712345000132", "list_price": 7`)
		for _, f.scope.Mode = range []config.Mode{config.Off, config.Shadow} {
			f.expectLines("", map[string]string{
				`"upc": "086998200005"`: "matched? 109031@18 775252 !unmerged_twin",
				`"upc": "712345000132"`: "matched? c@7 !unmerged_twin",
				`"upc": "712345000149"`: "matched lone@8",
				`"sku": "K1"`:           "matched a@9",
				`"sku": "1616-rg"`:      "matched? 775252",
			})
		}
	})
}

func TestAnOrderNeedsTheViewInEveryMode(t *testing.T) {
	f := newFixture(t, enginetest.Embedded(t), search.Options{})
	f.write(kraut...)
	f.scope.Mode = config.Off
	f.engine.scans.set(down)
	if answer, err := f.service.Match(t.Context(), f.scope, []search.Line{{UPC: "086998200005"}}); !errors.Is(err, search.ErrTwinsUnavailable) {
		t.Errorf("got %+v, %v", answer, err)
	}
}

func TestCandidatesOfAWholeOrderTakeOneRead(t *testing.T) {
	f := newFixture(t, enginetest.Embedded(t), search.Options{})
	f.writeMany(search.MaxLines, `"name": "Pickle no%[1]d", "sku": "P-%[1]d-X"`)
	lines := make([]search.Line, search.MaxLines)
	for i := range lines {
		if lines[i].Name = fmt.Sprintf("no%d pckl", i); i%2 == 0 {
			lines[i] = search.Line{SKU: fmt.Sprintf("P-%d-", i), Name: lines[i].Name}
		}
	}
	for i, result := range f.match(lines...) {
		if len(result.Candidates) == 0 || result.Candidates[0].ID != fmt.Sprint("many", i) || result.Candidates[0].Score == nil {
			t.Fatalf("line %d gives %q", i, verdict(result))
		}
	}
	if gets := f.engine.gets.calls.Load(); gets != 1 {
		t.Errorf("%d reads, want 1", gets)
	}
}

func TestCandidatesStopBeforeTheDeadline(t *testing.T) {
	serving(t, search.Options{}, func(t *testing.T, f *fixture) {
		f.engine.searches.set(stall(6 * time.Second))
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
		defer cancel()
		answer, err := f.service.Match(ctx, f.scope, []search.Line{{Name: "garlic kraut"}, {SKU: "1616RG"}, {SKU: "1616RG", Name: "Mustard"}})
		if err != nil {
			t.Fatal(err)
		}
		for i, want := range []string{"unmatched? !candidates_skipped", "matched 775252@18", "matched? 775252@18 !name_differs"} {
			if got := verdict(answer.Results[i]); got != want {
				t.Errorf("line %d gives %q, want %q", i, got, want)
			}
		}
	})
}

// BenchmarkOrder sets a 100-line order against its lines as single searches, on Typesense.
func BenchmarkOrder(b *testing.B) {
	f := newFixture(b, enginetest.Typesense(b), search.Options{})
	all := f.order(6500)
	var lines []search.Line
	for i := range 100 {
		lines = append(lines, all[1000+i*53])
	}
	f.match(lines...)
	var order, singles time.Duration
	for b.Loop() {
		began := time.Now()
		f.match(lines...)
		order += time.Since(began)
		began = time.Now()
		for _, line := range lines {
			f.search(search.Request{Query: line.SKU + line.UPC})
		}
		singles += time.Since(began)
	}
	b.ReportMetric(float64(order)/float64(singles), "order/singles")
}
