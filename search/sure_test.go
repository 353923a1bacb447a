package search_test

import (
	"errors"
	"testing"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/search"
)

// expectSure compares the id of each query's sure part, which is empty for none. A page of one row must not hide a rival.
func (f *fixture) expectSure(customer string, wants map[string]string) {
	f.t.Helper()
	for query, want := range wants {
		for _, limit := range []int{1, 20} {
			got := ""
			for page, hasMore := 1, true; hasMore; page++ {
				answer := f.search(search.Request{Query: query, CustomerID: customer, Page: page, Limit: limit})
				if len(answer.Parts) == 0 {
					f.t.Errorf("%q finds nothing", query)
				}
				for _, part := range answer.Parts {
					if part.Sure {
						got += part.ID
					}
				}
				hasMore = answer.HasMore
			}
			if got != want {
				f.t.Errorf("%q in pages of %d is sure of %q, want %q", query, limit, got, want)
			}
		}
	}
}

func TestDigitsWithNoCheckDigitAreAGuess(t *testing.T) {
	inEachMode(t, []string{
		"nuts|Nuts|N|041200000353", "cola|Cola|C|04963406", "mints|Mints|M|55123457", "tiny|Tiny|T|000000012348",
		"low|Low|L|000876543212", "gum|Gum|04252614", "dill|Dill|D|712345000125", "plu|Yams|Y|4011", "atlas|Atlas|A|9781234567811",
	}, func(f *fixture) {
		f.expectSure("", map[string]string{
			"410352": "", "0410352": "", "410-352": "", "]C0410352": "", "496340": "", "425261": "", "5512345": "", "1234": "", "12348": "",
			"87654321": "", "978123456781151299": "", "712345": "", "Dill": "", "": "",
			"04103523": "nuts", "4103523": "nuts", "]E0410352": "nuts", "41200000353": "nuts", "049000006346": "cola", "4963406": "cola",
			"042100005264": "gum", "71234500012": "dill", "(01)00712345000125(10)L7": "dill", "4011": "plu",
		})
		f.expectLines("", map[string]string{
			`"upc": "410352"`:             "matched? nuts@1 !code_differs",
			`"upc": "0410352"`:            "matched? nuts@1 !code_differs",
			`"upc": "496340"`:             "matched? cola@1 !code_differs",
			`"upc": "425261"`:             "matched? gum@1 !code_differs",
			`"sku": "425261"`:             "matched? gum@1 !code_differs",
			`"upc": "5512345"`:            "matched? mints@1 !code_differs",
			`"upc": "1234"`:               "matched? tiny@1 !code_differs",
			`"upc": "87654321"`:           "matched? low@1 !code_differs",
			`"upc": "410352", "sku": "N"`: "matched nuts@1",
			`"upc": "4103523"`:            "matched nuts@1",
			`"upc": "71234500012"`:        "matched dill@1",
			`"upc": "4011"`:               "matched plu@1",
		})
	})
}

func TestAPieceOfAnotherGoodsCodeIsAGuess(t *testing.T) {
	inEachMode(t, []string{
		"nuts|Nuts|N|041200000353", "tea|Tea|T|7504103523007", "rice|Rice|R|741200000352",
		"dill|Dill|D|712345000125", "soap|Soap|S|7123450001297", "cola|Cola|C|049000006346", "belt|Belt|V-04963406-B",
		"gum|Gum|G-04252614|042100005264",
	}, func(f *fixture) {
		f.expectSure("", map[string]string{
			"04103523": "", "4103523": "", "4120000035": "", "71234500012": "", "04963406": "",
			"]E004103523": "nuts", "041200000353": "nuts", "41200000353": "nuts", "712345000125": "dill", "04252614": "gum",
		})
		f.expectLines("", map[string]string{
			`"upc": "04103523"`:             "matched? nuts@1 !code_differs",
			`"sku": "04103523"`:             "matched? nuts@1 !code_differs",
			`"upc": "4120000035"`:           "matched? nuts@1 !code_differs",
			`"upc": "71234500012"`:          "matched? dill@1 !code_differs",
			`"upc": "04963406"`:             "matched? cola@1 !code_differs",
			`"upc": "04103523", "sku": "N"`: "matched nuts@1",
			`"upc": "04252614"`:             "matched gum@1",
		})
	})
}

func TestADeletedGoodsCodeCastsNoDoubt(t *testing.T) {
	f := newFixture(t, enginetest.Embedded(t), search.Options{})
	const tea = `"erp_product_id": "tea", "name": "Tea", "sku": "T", "upc": "7504103523007", "list_price": 1`
	f.write(tea, `"erp_product_id": "nuts", "name": "Nuts", "sku": "N", "upc": "041200000353", "list_price": 1`)
	f.expectSure("", map[string]string{"04103523": ""})
	f.write(tea + `, "delete_flag": true`)
	f.sync(func(r *search.Revision) { r.Catalog++ })
	f.expectLines("", map[string]string{`"upc": "04103523"`: "matched nuts@1"})
	f.expectSure("", map[string]string{"04103523": "nuts"})
}

func TestASKUAsWrittenWinsOverAFoldedOne(t *testing.T) {
	inEachMode(t, []string{
		"1|Plain|AB10", "2|Dashed|AB-10", "3|Longer|AB-100", "4|Small|cd20", "5|Capital|CD20", "6|Hose|HOSE-1.5", "7|Pump|PX-20-B",
		"8|Nuts|N|041200000353", "9|Number|410352",
	}, func(f *fixture) {
		f.expectSure("", map[string]string{
			"AB-10": "2", "ab-10": "2", "]C0AB-10": "2", "AB10": "1", "]C0AB10": "1", "AB 10": "", "AB-1": "",
			"cd20": "4", "CD20": "5", "Cd20": "", "HOSE-15": "", "hose 1,5": "6", "px20b": "7", "410352": "9",
		})
		f.expectLines("", map[string]string{
			`"sku": "AB-10"`:    "matched 2@1",
			`"sku": "]C0AB-10"`: "matched 2@1",
			`"sku": "AB10"`:     "matched 1@1",
			`"sku": "AB 10"`:    "ambiguous? 1@1 2@1",
			`"sku": "CD20"`:     "matched 5@1",
			`"sku": "Cd20"`:     "ambiguous? 4@1 5@1",
		})
	})
}

func TestACodeThatTwoGoodsShareIsSureOfNeither(t *testing.T) {
	inEachMode(t, []string{
		"dill|Dill|D|712345000125", "beet|Beet|B|0712345000125", "card|Card|712345000149", "kale|Kale|K|0712345000149",
		"pen|Pen|P1", "ink|Ink|P1", "long|Long|L|041200000353", "short|Short|S|04103523",
	}, func(f *fixture) {
		f.expectSure("", map[string]string{"712345000125": "", "71234500012": "", "712345000149": "", "P1": "", "04103523": "", "D": "dill"})
		if f.scope.Mode == config.On {
			f.expectSure("", map[string]string{"0712345000149": ""}) // only a view finds a SKU under another padding
		}
	})
}

func TestFormerKeysAndHiddenGoodsCountAsTheyAreWritten(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine search.Engine) {
		f := newFixture(t, engine, search.Options{})
		f.write(kraut...)
		f.write(
			`"erp_product_id": "new", "name": "Valve", "sku": "V2", "list_price": 1, "former_keys": ["AB-10", "58214", "998200"]`,
			`"erp_product_id": "plain", "name": "Bolt", "sku": "AB10", "list_price": 1`,
			`"erp_product_id": "puree", "name": "Dill-Puree", "sku": "EF-P"`,
			`"erp_product_id": "fork", "name": "Fork", "sku": "EFP", "list_price": 1`)
		f.expect("EFP", "fork@1")
		f.expect("EF-P", "fork@1 !not_for_sale")
		f.expectSure("", map[string]string{
			"AB-10": "new", "AB10": "plain", "58214": "new", "998200": "", "EFP": "fork", "EF-P": "", "86998200005": "775252", "869982000053": "775252",
		})
		f.expectLines("", map[string]string{`"sku": "AB-10"`: "matched new@1", `"sku": "AB10"`: "matched plain@1", `"sku": "EFP"`: "matched fork@1"})
	})
}

func TestAPersonsDecisionOutweighsAGuessButNotAnothersSKU(t *testing.T) {
	f := newFixture(t, enginetest.Embedded(t), search.Options{})
	f.write(
		`"erp_product_id": "nuts", "name": "Nuts", "sku": "N1", "upc": "041200000353", "list_price": 1`,
		`"erp_product_id": "cola", "name": "Cola", "sku": "C1", "upc": "049000006346", "list_price": 1`,
		`"erp_product_id": "tea", "name": "Tea", "sku": "T1", "list_price": 1`)
	f.point("496340", "tea")
	f.remember("north", search.CustomerPart{CustomerSKU: "410352", PartID: "tea"}, search.CustomerPart{CustomerSKU: "N1", PartID: "tea"},
		search.CustomerPart{Name: "the green one", PartID: "tea"})
	f.expectSure("north", map[string]string{"410352": "tea", "496340": "tea", "N1": "", "the green one": "", "C1": "cola"})

	f.state.err = errors.New("the store is down")
	f.expectSure("north", map[string]string{"N1": ""})
}
