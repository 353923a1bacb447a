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
	"github.com/onepart/onepart/search"
)

// verdict writes a result as "status[?] part-or-candidates !warnings", with ? for a line to review.
func verdict(result search.LineResult) string {
	status, parts := string(result.Status), result.Candidates
	if result.NeedsReview {
		status += "?"
	}
	if result.Part != nil {
		parts = append([]search.Part{*result.Part}, parts...)
	}
	return strings.TrimSpace(status + " " + describe(parts, result.Warnings))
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
			{search.Line{SKU: "D1", Name: "the dill one"}, "matched dill@5 !name_differs"},
			{search.Line{SKU: "D1", Name: "Mustard 16 oz"}, "matched? dill@5 !name_differs"},
			{search.Line{SKU: "D1", Name: "Dill Kraut 64oz"}, "matched? dill@5 !name_differs"},
			{search.Line{SKU: "N1", Name: "Beans and Rice"}, "matched? nuts@3 !name_differs"},
			{search.Line{SKU: "410352"}, "matched? nuts@3"},
			{search.Line{SKU: "04103523"}, "matched nuts@3"},
			{search.Line{SKU: "D1", Price: "4.5", Unit: "EA"}, "matched? dill@5 !unit_differs !price_differs"},
			{search.Line{SKU: "D1", UPC: "712345000999"}, "matched? dill@5 !code_not_found !bad_check_digit"},
			{search.Line{SKU: "D1R"}, "matched? dill@5"},
			{search.Line{SKU: "D1R", UPC: "712345000125"}, "matched dill@5"},
			{search.Line{SKU: "B1R", UPC: "712345000132"}, "matched? beet@6"},
			{search.Line{SKU: "K1"}, "matched? kale@9"},
			{search.Line{SKU: "0712345000125"}, "matched dill@5"},
			{search.Line{SKU: "712345000149"}, "matched odd@8"},
			{search.Line{UPC: "712345000132", Name: "Rye Kraut"}, "ambiguous? beet@6 rye@7"},
			{search.Line{SKU: "D1", Name: "Rye Kraut"}, "conflict? dill@5 rye@7"},
			{search.Line{UPC: "D1"}, "unmatched? dill@5 !code_not_found"},
			{search.Line{SKU: "Z9", Name: "Rye Kraut"}, "unmatched? rye@7 !code_not_found"},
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
			{"", "DILL KRAUT, 16 ounces"}: "matched dill@5", {"D1", "rye kraut"}: "conflict? dill@5 rye@7", {"", "Kale Chips"}: "ambiguous? kale@9 kale2@10",
		} {
			if got := verdict(f.match(search.Line{SKU: line[0], Name: line[1]})[0]); got != want {
				t.Errorf("with the merge off, %q gives %q, want %q", line, got, want)
			}
		}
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

func TestWithTheMergeOffAnOrderNeedsNoView(t *testing.T) {
	f := newFixture(t, enginetest.Embedded(t), search.Options{})
	f.write(kraut...)
	f.scope.Mode = config.Off
	f.engine.scans.set(down)
	for line, want := range map[[2]string]string{
		{"1616-rg", ""}: "matched? 775252", {"", "roasted garlic kraut 6/16oz pack"}: "ambiguous? 109031@18 775252", {"1616", ""}: "unmatched? 775252 !code_not_found",
	} {
		if got := verdict(f.match(search.Line{SKU: line[0], Name: line[1]})[0]); got != want {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
}

func TestCandidatesStopBeforeTheDeadline(t *testing.T) {
	serving(t, search.Options{}, func(t *testing.T, f *fixture) {
		f.writeMany(200, `"name": "Pickle no%[1]d"`)
		f.engine.gets.set(stall(time.Second))
		lines := make([]search.Line, 200)
		for i := range lines {
			lines[i].Name = fmt.Sprintf("no%d pickle", 199-i)
		}
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
		defer cancel()
		answer, err := f.service.Match(ctx, f.scope, append(lines, search.Line{SKU: "1616RG"}))
		if err != nil {
			t.Fatal(err)
		}
		for i, want := range map[int]string{0: "unmatched? many199", 199: "unmatched? !candidates_skipped", 200: "matched 775252@18"} {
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
