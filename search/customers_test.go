package search_test

import (
	"errors"
	"testing"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search"
)

func TestARememberedLineIsStillChecked(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine search.Engine) {
		f := newShop(t, engine)
		f.remember("north",
			search.CustomerPart{CustomerSKU: "55", PartID: "gin"},
			search.CustomerPart{CustomerSKU: "56", Name: "house spirit", PartID: "vodka2", Unit: "EA", Price: "15"},
			search.CustomerPart{CustomerSKU: "57", PartID: "gin", Unit: "pallet", Factor: "40", Price: "4000"},
			search.CustomerPart{CustomerSKU: "K", PartID: "gin"},
			search.CustomerPart{Name: "the red one", PartID: "kraut"})
		f.expectLines("north", map[string]string{
			`"customerSku": "55", "name": "HRBR GIN"`: "matched gin@120",
			`"sku": "55"`: "matched gin@120",
			`"customerSku": "55", "name": "HRBR VDKA"`:                "conflict? vodka@100 gin@120 !name_differs",
			`"customerSku": "55", "name": "Mustard"`:                  "matched? gin@120 !name_differs",
			`"customerSku": "55", "name": "the red one"`:              "conflict? gin@120 kraut@24 !codes_disagree",
			`"customerSku": "55", "sku": "V"`:                         "conflict? gin@120 vodka@100 !codes_disagree",
			`"customerSku": "5.5"`:                                    "unmatched? !customer_sku_unknown",
			`"customerSku": "56", "name": "House Spirit"`:             "matched vodka@100",
			`"customerSku": "99", "name": "House Spirit"`:             "unmatched? !customer_sku_unknown",
			`"name": "House Spirit", "quantity": 12`:                  "matched vodka@100 = 2 case @90",
			`"customerSku": "56", "quantity": 2, "unit": "case"`:      "matched vodka@100 = 2 case @90",
			`"customerSku": "56", "price": 16.67`:                     "matched? vodka@100 !price_differs",
			`"customerSku": "57", "quantity": 2, "price": 4000`:       "matched gin@120 = 80 case @100",
			`"customerSku": "57", "quantity": 2, "unit": "case"`:      "matched gin@120 = 2 case @120",
			`"customerSku": "K"`:                                      "matched gin@120",
			`"sku": "K"`:                                              "conflict? kraut@24 gin@120 !codes_disagree",
			`"customerSku": "99", "name": "the red one"`:              "matched kraut@24",
			`"name": "the red one", "pack": "6/16 oz", "quantity": 1`: "matched? kraut@24 !size_differs = 1 case @24",
		})
		for _, customer := range []string{"south", "North", ""} {
			f.expectLines(customer, map[string]string{`"customerSku": "55"`: "unmatched? !customer_sku_unknown", `"sku": "K"`: "matched kraut@24"})
		}
	})
}

func TestAnEntryFollowsItsGood(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine search.Engine) {
		f := newFixture(t, engine, search.Options{})
		f.write(
			`"erp_product_id": "old", "name": "Dill Pickles", "unit_of_measure": "case", "list_price": 5`,
			`"erp_product_id": "new", "name": "Dill Spears", "unit_of_measure": "case", "sku": "D1"`)
		f.remember("north", search.CustomerPart{CustomerSKU: "55", PartID: "old", Unit: "pallet", Factor: "10"})
		expect := func(want string) {
			t.Helper()
			f.expectLines("north", map[string]string{`"customerSku": "55", "quantity": 1`: want})
		}
		expect("matched old@5 = 10 case @5")

		f.state.links = []merge.Link{{Kind: merge.Same, First: merge.Ref{ID: "new"}, Second: merge.Ref{ID: "old"}}}
		f.sync(func(r *search.Revision) { r.Links++ })
		expect("matched new@5 = 10 case @5")

		const reconciled = `"erp_product_id": "new", "name": "Dill Spears", "sku": "D1", "list_price": 5, `
		f.write(`"erp_product_id": "old", "name": "Dill Pickles", "delete_flag": true`, reconciled+`"unit_of_measure": "case", "former_keys": ["old"]`)
		f.sync(func(r *search.Revision) { r.Catalog++ })
		expect("matched new@5 = 10 case @5")

		f.write(reconciled + `"unit_of_measure": "each", "former_keys": ["old"]`)
		expect("matched? new@5 !entry_outdated !unit_differs")

		f.write(reconciled+`"delete_flag": true`, `"erp_product_id": "old", "source": "shop", "name": "Mustard", "list_price": 1`)
		expect("unmatched? !entry_outdated")
	})
}

func TestAnEntryIsNotLedAstrayByAFormerSKU(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine search.Engine) {
		f := afterReconcile(t, engine, config.On)
		f.store(
			merge.Record{ID: "1", Name: "Dill", SKU: "D", ListPrice: price(5), FormerKeys: []string{"2"}},
			merge.Record{ID: "2", Name: "Dill", Deleted: true, ReconciledInto: "1"},
			merge.Record{ID: "3", Name: "Beet", SKU: "B", ListPrice: price(6), FormerKeys: []string{"4", "2", "5", "6"}},
			merge.Record{ID: "4", Name: "Beet", SKU: "2", Deleted: true, ReconciledInto: "3"},
			merge.Record{ID: "5", Name: "Beet", SKU: "6", Deleted: true, ReconciledInto: "3"})
		f.state.entries[[2]string{"ck", "north"}] = []search.CustomerPart{{CustomerSKU: "folded", PartID: "2"}, {CustomerSKU: "deleted", PartID: "6"}}
		f.expectLines("north", map[string]string{`"customerSku": "folded"`: "matched 1@5", `"customerSku": "deleted"`: "unmatched? !entry_outdated"})
	})
}

func TestWhatIsPickedOnceNeedsNobodyTheNextTime(t *testing.T) {
	for _, c := range []struct{ line, pick, want string }{
		{`"customerSku": "55", "quantity": 1`, `"partId": "gin"`, "matched gin@120 = 1 case @120"},
		{`"sku": "55", "name": "juniper", "quantity": 1`, `"partId": "gin"`, "matched gin@120 = 1 case @120"},
		{`"customerSku": "55", "sku": "OLD-1", "quantity": 1`, `"partId": "gin"`, "matched gin@120 = 1 case @120"},
		{`"upc": "712345000125", "quantity": 1`, `"partId": "gin"`, "matched gin@120 = 1 case @120"},
		{`"name": "the usual", "quantity": 1`, `"partId": "gin"`, "matched gin@120 = 1 case @120"},
		{`"sku": "G", "name": "juniper", "quantity": 1`, `"partId": "gin"`, "matched gin@120 = 1 case @120"},
		{`"sku": "G", "quantity": 2, "unit": "skid"`, `"partId": "gin", "factor": 40`, "matched gin@120 = 80 case @120"},
		{`"sku": "G", "quantity": 24, "unit": "EA", "price": 9`, `"partId": "gin", "factor": 0.0833, "agreesPrice": true`, "matched gin@120 = 2 case @108"},
		{`"sku": "55", "quantity": 24`, `"partId": "gin", "factor": 0.0833`, "matched gin@120 = 2 case @120"},
		{`"sku": "K", "quantity": 24, "unit": "EA"`, `"partId": "kraut"`, "matched kraut@24 = 2 case @24"},
		{`"sku": "V", "quantity": 6, "unit": "EA", "price": 15`, `"partId": "vodka", "agreesPrice": true`, "matched vodka@100 = 1 case @90"},
		{`"sku": "N", "quantity": 200, "price": 4, "pricePer": 100`, `"partId": "nail", "agreesPrice": true`, "matched nail@0.05 = 200 each @0.04"},
		{`"sku": "V", "quantity": 6, "unit": "EA", "price": 95, "priceUnit": "cs"`, `"partId": "vodka", "agreesPrice": true`, "matched vodka@100 = 1 case @95"},
		{`"sku": "B", "quantity": 3, "price": 5, "pricePer": 3`, `"partId": "bar", "agreesPrice": true`, "matched bar@2 = 3 ea @1.6666666667"},
		{`"sku": "C", "quantity": 1, "price": 25`, `"partId": "card", "agreesPrice": true`, "matched card = 1 @25"},
		{`"upc": "10700000000112", "quantity": 1`, `"partId": "bar"`, "matched bar@2 = 24 ea @2"},
	} {
		f := newShop(t, enginetest.Embedded(t))
		if first := f.matchFor("north", line(c.line))[0]; !first.NeedsReview {
			t.Errorf("{%s} needs no review the first time", c.line)
		}
		picked := f.matchFor("north", line(c.line+`, "pick": {`+c.pick+`}`))[0]
		if picked.Remember == nil {
			t.Errorf("{%s} gives %q, and nothing to remember", c.line, verdict(picked))
			continue
		}
		f.remember("north", *picked.Remember)
		f.expectLines("north", map[string]string{c.line: c.want})
	}
}

func TestAPickTeachesNothingThatWouldBookAWrongGood(t *testing.T) {
	f := newShop(t, enginetest.Embedded(t))
	f.remember("north", search.CustomerPart{CustomerSKU: "K", PartID: "gin"})
	for _, object := range []string{
		`"sku": "V", "name": "HRBR VDKA", "pick": {"partId": "gin"}`,
		`"sku": "N/A", "pick": {"partId": "gin"}`,
		`"sku": "K", "pick": {"partId": "kraut"}`,
	} {
		if entry := f.matchFor("north", line(object))[0].Remember; entry != nil {
			t.Errorf("{%s} teaches %+v", object, entry)
		}
	}
	results := f.matchFor("north", line(`"sku": "900", "name": "juniper", "pick": {"partId": "gin"}`), line(`"sku": "900", "name": "napkins"`))
	if entry := results[0].Remember; entry == nil || entry.CustomerSKU != "" || entry.Name != "juniper" {
		t.Errorf("a number that stands for two things teaches %+v", entry)
	}

	f.remember("north", search.CustomerPart{CustomerSKU: "G", PartID: "gin", Unit: "skid", Factor: "40"})
	f.expectLines("north", map[string]string{`"sku": "G", "quantity": 2`: "matched? gin@120 !unit_proposed = 80 case @120"})
}

func TestASearchPutsTheCustomersNumberFirst(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine search.Engine) {
		f := newShop(t, engine)
		f.remember("north", search.CustomerPart{CustomerSKU: "K", PartID: "gin"}, search.CustomerPart{Name: "the usual", PartID: "pear"})
		for _, f.scope.Mode = range []config.Mode{config.On, config.Off} {
			for _, c := range []struct {
				query, want string
				by          search.MatchedBy
			}{{"k", "gin@120 kraut@24", search.ByCustomerSKU}, {"The Usual", "pear@3", search.ByCustomerName}} {
				answer := f.search(search.Request{Query: c.query, CustomerID: "north"})
				if got := describe(answer.Parts, answer.Warnings); got != c.want || *answer.Parts[0].MatchedBy != c.by || answer.Total != len(answer.Parts) {
					t.Errorf("%q gives %q of %d in mode %s, want %q", c.query, got, answer.Total, f.scope.Mode, c.want)
				}
			}
			if answer := f.search(search.Request{Query: "k", CustomerID: "south"}); describe(answer.Parts, nil) != "kraut@24" {
				t.Errorf("another customer gets %q", describe(answer.Parts, nil))
			}
		}
	})
}

func TestWithoutTheStoreAnOrderOfACustomerFails(t *testing.T) {
	f := newShop(t, enginetest.Embedded(t))
	f.expect("K", "kraut@24")
	f.state.err = errors.New("down")
	if answer, err := f.service.MatchOrder(t.Context(), f.scope, search.Order{CustomerID: "north", Lines: []search.Line{{SKU: "K"}}}); err == nil {
		t.Errorf("got %+v", answer)
	}
	answer := f.search(search.Request{Query: "K", CustomerID: "north"})
	if got := describe(answer.Parts, answer.Warnings); got != "kraut@24 !customer_unavailable" {
		t.Error(got)
	}
}
