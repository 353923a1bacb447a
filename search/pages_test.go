package search_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search"
)

// walk reads every page of a query, and checks what each page promises.
func (f *fixture) walk(query string, limit int) []string {
	f.t.Helper()
	var rows []string
	var exact []int
	for page, more := 1, true; more; page++ {
		answer := f.search(search.Request{Query: query, Page: page, Limit: limit})
		rows, more = append(rows, strings.Fields(describe(answer.Parts, nil))...), answer.HasMore
		if len(answer.Parts) == 0 || more && len(answer.Parts) != limit || answer.Total < len(rows) {
			f.t.Fatalf("%q page %d: %d parts of %d, more: %t", query, page, len(answer.Parts), answer.Total, more)
		}
		if answer.TotalIsExact {
			exact = append(exact, answer.Total)
		}
	}
	if slices.ContainsFunc(exact, func(total int) bool { return total != len(rows) }) {
		f.t.Errorf("%q: exact totals %v for %d goods", query, exact, len(rows))
	}
	if len(slices.Compact(slices.Sorted(slices.Values(rows)))) != len(rows) {
		f.t.Errorf("%q: a good comes twice in %v", query, rows)
	}
	return rows
}

func TestPagesAreTheSameAtEverySize(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine search.Engine) {
		f := newFixture(t, engine, search.Options{})
		const goods = 170
		var records []string
		for i := range goods {
			// A third are hit by SKU and by name, so two streams hold them.
			sku := []string{"PICKLE", "A", "B"}[i%3]
			records = append(records,
				fmt.Sprintf(`"erp_product_id": "a%d", "name": "Pickle jar %d", "sku": "%s-%d"`, i, i, sku, i),
				fmt.Sprintf(`"erp_product_id": "t%d", "name": "Pickle jar %d", "list_price": 2`, i, i),
				fmt.Sprintf(`"erp_product_id": "d%d", "name": "Pickle jar %d", "list_price": 9, "delete_flag": true`, i, i),
				fmt.Sprintf(`"erp_product_id": "p%d", "name": "Pickle %d-Puree", "sku": "%d-P"`, i, i, i))
		}
		f.write(append(records, `"erp_product_id": "exact", "name": "Sampler", "sku": "pickle", "list_price": 2`)...)
		for _, query := range []string{"pickle", ""} {
			want := f.walk(query, 100)
			if len(want) != goods+1 || query != "" && want[0] != "exact@2" || slices.ContainsFunc(want, func(row string) bool { return !strings.HasSuffix(row, "@2") }) {
				t.Fatalf("%q gives %d goods: %v", query, len(want), want)
			}
			if diff := cmp.Diff(want, f.walk(query, 13)); diff != "" {
				t.Errorf("%q: %s", query, diff)
			}
		}
		if past := f.search(search.Request{Query: "pickle", Page: 50}); len(past.Parts) > 0 || past.HasMore || past.Total != goods+1 {
			t.Errorf("a page past the end gives %+v", past)
		}
	})
}

func TestADeepPageReadsOnlyItsOwnGoods(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine search.Engine) {
		f := newFixture(t, engine, search.Options{})
		f.order(600)
		for _, query := range []string{"pickle", "p", ""} {
			all := f.walk(query, 100)
			f.engine.read.Store(0)
			answer := f.search(search.Request{Query: query, Page: 50, Limit: 10})
			if got, want := describe(answer.Parts, nil), strings.Join(all[490:500], " "); got != want || len(all) != 600 {
				t.Errorf("%q gives %q of %d, want %q", query, got, len(all), want)
			}
			if read := f.engine.read.Load(); read > 22 {
				t.Errorf("%q read %d records for eleven goods", query, read)
			}
		}
	})
}

func TestABroadWordIsAlsoFoundDeepInADescription(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine search.Engine) {
		f := newFixture(t, engine, search.Options{})
		f.writeMany(260, `"name": "Pickle no%[1]d"`)
		f.write(`"erp_product_id": "relish", "name": "Relish", "description": "` + strings.Repeat("very ", 30) + `pickle"`)
		if rows := f.walk("pickle", 100); slices.Index(rows, "relish") != 260 {
			t.Errorf("the relish is row %d of %d, want the last", slices.Index(rows, "relish"), len(rows))
		}
	})
}

func TestDemotedGoodsComeLast(t *testing.T) {
	f := newFixture(t, enginetest.Embedded(t), search.Options{})
	f.scope.Connection.Intermediates = config.Intermediates{Action: merge.Demote}
	f.write(`"erp_product_id": "puree", "name": "Beet-Puree", "sku": "BEET-P"`)
	for i := range 30 {
		f.write(fmt.Sprintf(`"erp_product_id": "%d", "name": "Beet Kraut number %d"`, i, i))
	}
	if rows := f.walk("beet", 4); slices.Index(rows, "puree") != 30 {
		t.Errorf("got %v, want the puree last", rows)
	}
}

func TestLimits(t *testing.T) {
	f := newFixture(t, enginetest.Embedded(t), search.Options{})
	f.search(search.Request{Query: strings.Repeat("é", 512), Page: 100, Limit: 100})
	calls := f.engine.searches.calls.Load()
	for _, c := range []struct {
		parameter string
		request   search.Request
	}{
		{"q", search.Request{Query: strings.Repeat("é", 513)}},
		{"q", search.Request{Query: "\xff"}},
		{"limit", search.Request{Limit: 101}},
		{"limit", search.Request{Limit: -1}},
		{"page", search.Request{Page: -1}},
		{"page", search.Request{Page: 101, Limit: 100}},
		{"page", search.Request{Page: 1 << 62, Limit: 4}},
	} {
		_, err := f.service.Search(t.Context(), f.scope, c.request)
		if fault, ok := errors.AsType[*search.InputError](err); !ok || fault.Parameter != c.parameter {
			t.Errorf("%+v gives %v, want a fault in %s", c.request, err, c.parameter)
		}
	}
	if f.engine.searches.calls.Load() != calls {
		t.Error("a refused request reached the engine")
	}
}
