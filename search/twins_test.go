package search_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search"
)

func TestASearchMakesTwoRoundTripsAtMost(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine search.Engine) {
		f := newFixture(t, engine, search.Options{})
		f.write(kraut...)
		for query, want := range map[string][2]int32{"1616RG": {0, 1}, "086998200005": {0, 1}, "1616": {1, 1}, "garlic kraut": {1, 0}, "need garlic kraut": {1, 1}} {
			f.engine.searches.calls.Store(0)
			f.engine.gets.calls.Store(0)
			f.expect(query, "775252@18")
			if got := [2]int32{f.engine.searches.calls.Load(), f.engine.gets.calls.Load()}; got != want {
				t.Errorf("%q makes %v searches and fetches, want %v", query, got, want)
			}
		}
	})
}

func TestOffFetchesNoTwins(t *testing.T) {
	f := newFixture(t, enginetest.Embedded(t), search.Options{})
	f.write(kraut...)
	f.scope.Mode = config.Off
	f.service.Warm(f.scope)
	f.expect("1616RG", "775252")
	if f.engine.gets.calls.Load()+f.engine.scans.calls.Load() > 0 {
		t.Error("the engine was scanned, or asked for twins")
	}
}

func TestPricesAreReadLive(t *testing.T) {
	for change, want := range map[string]string{
		`"name": "Roasted Garlic Kraut 6/16 oz Pack", "list_price": 19`:                      "775252@19",
		`"name": "Roasted Garlic Kraut 6/16 oz Pack", "list_price": 19, "delete_flag": true`: "775252",
		`"name": "Beet Kraut", "list_price": 19`:                                             "775252",
	} {
		f := newFixture(t, enginetest.Embedded(t), search.Options{})
		f.write(kraut...)
		f.expect("1616RG", "775252@18")
		f.write(`"erp_product_id": "109031", ` + change)
		f.expect("1616RG", want)
	}
}

func TestALinkNeedsNoScan(t *testing.T) {
	f := newFixture(t, enginetest.Embedded(t), search.Options{})
	f.write(kraut[1], `"erp_product_id": "9", "name": "RG Kraut, old listing", "list_price": 17`)
	f.expect("1616RG", "775252")
	f.state.links = []merge.Link{{Kind: merge.Same, First: merge.Ref{ID: "775252"}, Second: merge.Ref{ID: "9"}}}
	f.sync(func(r *search.Revision) { r.Links++ })
	f.expect("1616RG", "775252@17")
	f.expect("old listing", "775252@17")
	if scans := f.engine.scans.calls.Load(); scans != 1 {
		t.Errorf("%d scans, want 1", scans)
	}
}

func TestFormerKeysFindTheGoodInEveryMode(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine search.Engine) {
		f := newFixture(t, engine, search.Options{})
		f.write(kraut[1] + `, "list_price": 18, "price_from": "109031", "former_keys": ["109031", "712345000125", "OLD-RG"]`)
		f.sync(func(r *search.Revision) { r.Catalog, r.FormerKeys = 1, true })
		for _, f.scope.Mode = range []config.Mode{config.On, config.Shadow, config.Off} {
			for _, query := range []string{"109031", "0712345000125", "71234500012", "oldrg"} {
				checkFields(t, query, object{"id": "775252", "matchedBy": "former_key", "priceFrom": "109031"}, append(f.search(search.Request{Query: query}).Parts, search.Part{})[0])
				if result := f.match(search.Line{SKU: query})[0]; result.Status != search.Matched || result.NeedsReview != (query == "109031") {
					t.Errorf("%s: the line %q gives %+v", f.scope.Mode, query, result)
				}
			}
			if part, err := f.service.Get(t.Context(), f.scope, merge.Ref{ID: "109031"}); err != nil || part.ID != "775252" {
				t.Errorf("%s: the former id gives %+v, %v", f.scope.Mode, part, err)
			}
		}
	})
}

func TestAnOversizedGroupIsNotFetched(t *testing.T) {
	f := newFixture(t, enginetest.Embedded(t), search.Options{})
	records := []string{`"erp_product_id": "a", "name": "Misc", "sku": "M1", "upc": "712345000125"`, `"erp_product_id": "b", "name": "Misc", "upc": "712345000125", "list_price": 5`}
	for i := range merge.MaxGroup {
		records = append(records, fmt.Sprintf(`"erp_product_id": "%d", "name": "Misc"`, i))
	}
	f.write(records...)
	parts := f.search(search.Request{Query: "712345000125"}).Parts
	if got := describe(parts, parts[0].Warnings); got != "a b@5 !group_too_large !no_price" || f.engine.read.Load() != 2 {
		t.Errorf("got %q after reading %d records", got, f.engine.read.Load())
	}
}

func TestGet(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine search.Engine) {
		f := newFixture(t, engine, search.Options{})
		f.scope.Connection.Sources = map[string]config.Source{"id": {Market: "ID", Aliases: []string{"id_new"}}, "my": {Market: "MY"}}
		f.write(append(slices.Clone(kraut),
			`"erp_product_id": "7", "name": "Shirt", "source": "id_new", "list_price": 1`, `"erp_product_id": "7", "name": "Shirt", "source": "my", "list_price": 2`,
			`"erp_product_id": "7-7", "name": "Hat"`, `"erp_product_id": "a:b", "name": "Cap"`, `"erp_product_id": "***", "name": "Star"`,
			`"erp_product_id": "8", "name": "Shoe", "source": "shop", "former_keys": ["9", "id_new:9"]`, `"erp_product_id": "9", "name": "Boot", "source": "my"`,
			`"erp_product_id": "puree", "name": "Kraut-Puree", "sku": "RG-P"`)...)
		got := map[merge.Ref]string{}
		want := map[merge.Ref]string{
			{ID: "109031"}: "775252@18", {ID: "7", Source: "id"}: "7@1", {ID: "my:7"}: "7@2", {ID: "a:b"}: "a:b", {ID: "***"}: "***",
			{ID: "7"}: `source: is needed, since this id is in "id" and "my"`, {ID: "id:9"}: "8", {ID: "my:9"}: "9", {ID: "77"}: "none", {ID: "puree"}: "none",
		}
		for ref := range want {
			switch part, err := f.service.Get(t.Context(), f.scope, ref); {
			case errors.Is(err, search.ErrNotFound):
				got[ref] = "none"
			case err != nil:
				got[ref] = err.Error()
			default:
				got[ref] = describe([]search.Part{*part}, nil)
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	})
}

func TestExplainShowsHiddenRecordsAndDecisions(t *testing.T) {
	f := newFixture(t, enginetest.Embedded(t), search.Options{})
	f.write(kraut[0], kraut[1], `"erp_product_id": "puree", "name": "Kraut-Puree", "sku": "1616RG-P"`)
	explanation := f.search(search.Request{Query: "1616RG", Explain: true}).Explain
	if len(explanation.Records) != 3 || len(explanation.Decisions) != 2 {
		t.Fatalf("got %+v", explanation)
	}
	checkFields(t, "reading", object{"rank": 1.0, "values": []any{"1616RG"}}, explanation.Readings[0])
	checkFields(t, "twin", object{"id": "109031", "price": 18.0, "matchedBy": nil}, explanation.Records[1])
	checkFields(t, "merge", object{"keptId": "775252", "rule": "single_anchor", "priceFrom": "109031"}, explanation.Decisions[0])
	checkFields(t, "hidden", object{"keptId": "puree", "hidden": true}, explanation.Decisions[1])
}

func TestAWordInsideAnUnspacedName(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine search.Engine) {
		f := newFixture(t, engine, search.Options{})
		f.write(`"erp_product_id": "1", "name": "韩式泡菜 500g"`, `"erp_product_id": "2", "name": "酸菜"`)
		f.writeMany(300, `"name": "Pickle no%[1]d"`)
		for _, f.scope.Mode = range []config.Mode{config.On, config.Off} {
			f.expect("泡菜", "1")
			f.expect("need 泡菜", "1")
		}
		if calls := f.engine.searches.calls.Load(); calls > 4 {
			t.Errorf("%d searches for four queries", calls)
		}
	})
}
