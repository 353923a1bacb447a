package importer

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/merge"
)

const (
	monday  = "ID,Name,SKU,Price,Brand\n1,Kraut,K1,18.10,Hill\n2,Beets,B2,5,\n"
	tuesday = "ID,Name,SKU,Price,Brand\n2,Beets,B2,6,Dale\n3,Kimchi,,7,\n"
)

func TestRerunsAndOverlaps(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.imports(monday, Options{}, "2/0/0/0")
		written := f.revision()
		f.imports(monday, Options{}, "0/0/2/0")
		if again := f.revision(); written.Catalog == 0 || again != written {
			f.Errorf("revision %+v after the import and %+v after its rerun", written, again)
		}
		f.imports(monday+"1,Kraut,K1,18.1,Hill\n", Options{}, "0/0/3/0")
		f.imports(tuesday, Options{}, "1/1/0/0")
		f.holds("1 Kraut K1 18.1 brand=Hill", "2 Beets B2 6 brand=Dale", "3 Kimchi 7")

		f.imports(monday, Options{}, "0/1/1/0")
		f.imports(monday, Options{}, "0/0/2/0")
		f.holds("1 Kraut K1 18.1 brand=Hill", "2 Beets B2 5", "3 Kimchi 7")
	})
}

func TestACheckpointHidesNoChangeThatAnotherSystemMade(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.imports("ID,Name\n1,Kraut", Options{}, "1/0/0/0")
		f.put(merge.Record{ID: "1", Name: "Changed"})
		f.imports("ID,Name\n1,Kraut", Options{}, "0/1/0/0")
		f.holds("1 Kraut")
	})
}

func TestAnUpdateKeepsWhatTheFileHasNoValueFor(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.put(merge.Record{Handle: "theirs", ID: "1", Name: "Kraut", SKU: "K1", Extra: map[string]json.RawMessage{"brand": []byte("7")}})
		f.imports("ID,Price\n1,19", Options{}, "0/1/0/0")
		f.holds("1 Kraut K1 19 brand=7")
		f.imports("ID,Brand\n1,7", Options{}, "0/0/1/0")
		f.imports(`{"id": 1, "name": "Red Kraut"}`+"\n"+`{"id": 2, "sku": "B", "price": 2}`, Options{}, "1/1/0/0")
		f.holds("1 Red Kraut K1 19 brand=7", "2 B 2")
		f.imports("ID,SKU,Price\n1,,", Options{}, "0/1/0/0")
		f.holds("1 Red Kraut brand=7", "2 B 2")
		if kept, err := f.Engine.Get(f.Context(), "ck", []string{"theirs"}); err != nil || len(kept) != 1 || kept[0].Name != "Red Kraut" {
			f.Errorf("under the pipeline's handle: %+v, %v", kept, err)
		}
	})
}

func TestAResyncAfterAReconcile(t *testing.T) {
	const header = "ID,Name,SKU,UOM,Price\n"
	onEachEngine(t, plainConnection(), func(f fixture) {
		price := decimal.NewFromInt(18)
		for _, c := range []struct{ rows, counts, anchor, twin string }{
			{"7,Kraut 6/16,K,case,0", "0/0/1/0", "7 Kraut 6/16 K case 18 from=9 former=9", "deleted"},
			{"7,Red Kraut 6/16,K,CS,", "0/1/0/0", "7 Red Kraut 6/16 K CS 18 from=9 former=9", "deleted"},
			{"7,Kraut 6/16,K,case,18", "0/1/0/0", "7 Kraut 6/16 K case 18 former=9", "deleted"},
			{"7,Kraut 6/16,K,case,21", "0/1/0/0", "7 Kraut 6/16 K case 21 former=9", "deleted"},
			{"7,Kraut 12/16,K,case,0", "0/1/0/0", "7 Kraut 12/16 K case former=9", "deleted"},
			{"7,Kraut 6/16,K,each,0", "0/1/0/0", "7 Kraut 6/16 K each former=9", "deleted"},
			{"7,Kraut 6/16,K,case,0\n9,Kraut 6/16,,case,18", "0/1/1/0", "7 Kraut 6/16 K case 18 from=9 former=9", ""},
		} {
			f.put(
				merge.Record{ID: "7", Name: "Kraut 6/16", SKU: "K", Unit: "case", ListPrice: price, Price1: price, PriceFrom: "9", FormerKeys: []string{"9"}},
				merge.Record{ID: "9", Name: "Kraut 6/16", Unit: "case", ListPrice: price, Deleted: true},
			)
			f.imports(header+c.rows, Options{}, c.counts)
			f.holds(c.anchor, strings.TrimSpace("9 Kraut 6/16 case 18 "+c.twin))
		}
		f.imports("ID,Price\n9,20", Options{}, "0/1/0/0")
		goods := merge.MergeDuplicateGoods(f.stored(), f.Connection.Policy())
		if len(goods) != 1 || goods[0].Price.String() != "20" || len(goods[0].Warnings) > 0 {
			f.Errorf("the twin's new price did not replace the borrowed one: %+v", goods)
		}
	})
}

func TestAnExportReadsBackUnchanged(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.imports(`{"id": "b", "name": "=Kraut", "price": 4.125, "price_from": "9", "former_keys": ["9"], "brand": [1, 2]}
{"id": "a", "source": "z", "price1": 0.1}
{"id": "0031", "name": "Beets"}
{"id": "gone", "delete_flag": true}`, Options{}, "4/0/0/0")
		if !f.revision().FormerKeys {
			f.Error("the servers were not told of the former keys")
		}
		want := `{"erp_product_id":"0031","name":"Beets","sku":"","upc":"","upc_case":"","unit_of_measure":"","list_price":0,"price1":0,"delete_flag":false}
{"erp_product_id":"b","name":"=Kraut","sku":"","upc":"","upc_case":"","unit_of_measure":"","list_price":4.125,"price1":0,"delete_flag":false,"price_from":"9","former_keys":["9"],"brand":[1,2]}
{"erp_product_id":"a","name":"","sku":"","upc":"","upc_case":"","unit_of_measure":"","list_price":0,"price1":0.1,"delete_flag":false,"source":"z"}
`
		if diff := cmp.Diff(want, f.export("out.jsonl")); diff != "" {
			f.Errorf("(-want +got):\n%s", diff)
		}
		for _, name := range []string{"out.jsonl", "out.csv", "out.xlsx"} {
			f.imports(f.export(name), Options{Full: true}, "0/0/3/0")
		}
	})
}

func TestARecordKeepsEachOfItsBarcodes(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.imports(`{"id": "1", "upc": ["011", 22], "upc_case": "33", "more_upc_cases": ["44"]}`, Options{}, "1/0/0/0")
		if !f.revision().FormerKeys {
			f.Error("the servers were not told that they need a view to find every code")
		}
		for _, name := range []string{"out.jsonl", "out.csv", "out.xlsx"} {
			f.imports(f.export(name), Options{Full: true}, "0/0/1/0")
		}
		for _, step := range [][3]string{
			{"ID,Price\n1,5", "0/1/0/0", "011 22 33 44"},
			{"ID,UPC,Case UPC\n1,0022,33", "0/0/1/0", "011 22 33 44"},
			{"ID,UPC\n1,55", "0/1/0/0", "55 22 33 44"},
			{`{"id": "1", "upc": ["22"]}`, "0/1/0/0", "22 33 44"},
			{"ID,Case UPC\n1,", "0/1/0/0", "22"},
		} {
			f.imports(step[0], Options{}, step[1])
			if got := strings.Join(slices.Collect(f.stored()[0].AllUPCs()), " "); got != step[2] {
				f.Errorf("after %q the barcodes are %s, want %s", step[0], got, step[2])
			}
		}
		f.refuses(`{"id": "1", "upc": ["11", 7.12345E+11]}`, Options{}, "scientific notation")
		f.refuses(`{"id": "1", "upc": [["11"]]}`, Options{}, "is not a list of codes")
	})
}

func TestARowTakesOffTheMarksThatItOutdates(t *testing.T) {
	eighteen := decimal.NewFromInt(18)
	borrower := merge.Record{ID: "1", ListPrice: eighteen, PriceFrom: "2", ReconciledPrice: eighteen, ReconciledConflicts: []string{"2"}}
	folded := merge.Record{ID: "1", Deleted: true, ReconciledInto: "2", ReconciledPrice: eighteen}
	patched := borrower
	patched.ListPrice = decimal.NewFromInt(25)
	for _, c := range []struct {
		stored    merge.Record
		row, want string
	}{
		{borrower, "ID,Price\n1,0", `18 from "2" at 18 [2] into ""`},
		{borrower, "ID,Price\n1,18", `18 from "" at 0 [] into ""`},
		{patched, "ID,Price\n1,18", `18 from "" at 0 [] into ""`},
		{patched, "ID,Price\n1,0", `0 from "2" at 18 [2] into ""`},
		{borrower, "ID,Price,price_from\n1,19,3", `19 from "3" at 0 [] into ""`},
		{folded, "ID\n1", `0 from "" at 0 [] into ""`},
		{folded, "ID,Deleted\n1,yes", `0 from "" at 0 [] into ""`},
	} {
		f := newFixture(t, enginetest.Embedded(t), plainConnection())
		f.put(c.stored)
		_, err := f.try(Options{}, c.row)
		r := f.stored()[0]
		if got := fmt.Sprintf("%s from %q at %s %v into %q", r.ListPrice, r.PriceFrom, r.ReconciledPrice, r.ReconciledConflicts, r.ReconciledInto); err != nil || got != c.want {
			t.Errorf("%q gave %s, %v; want %s", c.row, got, err, c.want)
		}
	}
}

func TestBadRows(t *testing.T) {
	const bad = monday + "3,Kimchi,,free,\n1,Kraut,K1,19,Hill\n"
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.refuses(bad, Options{}, `{ 4 column "Price": "free" is not a number} { 5 line 2 has the same id, "1", and differs in list_price (18.1 -> 19)}`)
		f.refuses(catalogCSV(0, batchRecords+1)+"cut,short", Options{}, "1 bad row, from line 5003 on")
		f.refuses("ID,Price\n"+strings.Repeat("1,x\n", 2*maxRejections), Options{}, "stopped at 1000 bad rows")
		f.refuses(`[{"id": 1}, {"id": 2, "price": "x"}]`, Options{}, "1 item 2: column")
		report, err := f.try(Options{}, monday, tuesday)
		if !errors.Is(err, ErrRefused) || report.Rejected[0].File != "file2" || !strings.HasPrefix(report.Rejected[0].Reason, "line 3 of file1") {
			f.Errorf("two files that disagree: %+v, %v", report, err)
		}
		f.imports(bad, Options{SkipBad: true}, "2/0/0/2")
		f.holds("1 Kraut K1 18.1 brand=Hill", "2 Beets B2 5")
	})
}

func TestADryRunCountsAsTheRealOneAndWritesNothing(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.imports(monday, Options{}, "2/0/0/0")
		before := f.revision()
		report := f.imports(tuesday, Options{DryRun: true, Full: true}, "1/1/0/0")
		changes := map[Action]string{}
		for _, change := range report.Changes {
			changes[change.Action] = change.Ref.ID + strings.Join(change.Differences, "; ")
		}
		want := map[Action]string{Create: "3", Delete: "1", Update: `2brand ("" -> "Dale"); list_price (5 -> 6)`}
		if diff := cmp.Diff(want, changes); diff != "" || f.revision() != before {
			f.Errorf("revision %+v; changes (-want +got):\n%s", f.revision(), diff)
		}
		f.holds("1 Kraut K1 18.1 brand=Hill", "2 Beets B2 5")
	})
}

func TestSources(t *testing.T) {
	const shirt = "SKU,Name,Price\n896649,Shirt,"
	onEachEngine(t, marketsConnection(), func(f fixture) {
		f.imports(shirt+"250000", Options{Source: "shop_id_new"}, "1/0/0/0")
		f.imports(shirt+"RM 79", Options{Source: "shop_my"}, "1/0/0/0")
		f.imports(shirt+"Rp 260000", Options{Source: "SHOP_ID_FAST"}, "0/1/0/0")
		f.holds("shop_id:896649 Shirt 896649 260000 raw=SHOP_ID_FAST", "shop_my:896649 Shirt 896649 79")
		f.imports("SKU,Source\nA,shop_id\nA,shop_id_new\nA,shop_my", Options{}, "2/0/1/0")

		const allowed = "shop_id (or shop_id_new, shop_id_fast), shop_my"
		f.refuses(shirt+"1", Options{Source: "shop", SkipBad: true}, `"shop" is not a source of connection shop, which has: `+allowed)
		f.refuses(shirt+"1", Options{SkipBad: true}, "pass --source with one of: "+allowed)
		f.refuses("SKU,Source\nA,shop", Options{}, allowed)
		f.refuses("SKU,Source\nA,", Options{}, "the row has no source")
		f.refuses("SKU,Source\nA,shop_my", Options{Source: "shop_id"}, `the row's source is "shop_my", but --source is "shop_id"`)
		f.refuses(shirt+"RM 79", Options{Source: "shop_id"}, "the price is in MYR, but the record's currency is IDR")
	})
}

func TestAPriceKeepsItsCurrency(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.imports("ID,Price\n1,$5\n2,6 €", Options{}, "2/0/0/0")
		f.imports("ID,Price (GBP)\n3,7", Options{}, "1/0/0/0")
		f.holds("1 5", "2 6 EUR", "3 7 GBP")
		f.refuses("ID,Price\n2,$8", Options{}, "the price is in $, but the record's currency is EUR")
		f.refuses("ID,Price\n4,¥8", Options{}, "the price is in ¥, but the record's currency is USD")
		f.refuses("ID,Price,Currency\n4,€8,usd", Options{}, "the price is in EUR, but the record's currency is USD")
		f.Connection = &config.Connection{ID: "ck"}
		f.refuses("ID,Price\n4,€8\n5,£8", Options{}, "the price is in GBP, and those above it in EUR")
	})
}
