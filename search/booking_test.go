package search_test

import (
	"strings"
	"testing"

	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/search"
)

func newShop(t *testing.T, engine search.Engine) *fixture {
	f := newFixture(t, engine, search.Options{})
	f.scope.Connection.Currency = "USD"
	f.write(
		`"erp_product_id": "vodka", "name": "Harbor Vodka 1.75 l", "sku": "V", "unit_of_measure": "case", "upc_case": "10700000000211"`,
		`"erp_product_id": "vodka2", "name": "Harbor Vodka 1.75 l", "unit_of_measure": "case", "list_price": 100, "units_per_case": 6`,
		`"erp_product_id": "kraut", "name": "Beet Kraut 12/16 oz", "sku": "K", "unit_of_measure": "case", "list_price": 24`,
		`"erp_product_id": "gin", "name": "Harbor Gin", "sku": "G", "unit_of_measure": "case", "list_price": 120`,
		`"erp_product_id": "bar", "name": "Oat Bar", "sku": "B", "unit_of_measure": "ea", "list_price": 2, "units_per_case": 24,
		 "upc": "700000000115", "upc_case": "10700000000112"`,
		`"erp_product_id": "nail", "name": "Nail", "sku": "N", "unit_of_measure": "each", "list_price": 0.05`,
		`"erp_product_id": "pear", "name": "Pears Loose", "sku": "P", "unit_of_measure": "kg", "list_price": 3`,
		`"erp_product_id": "card", "name": "Gift Card", "sku": "C"`)
	return f
}

func TestUnitsAreConvertedByAStatedCount(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine search.Engine) {
		newShop(t, engine).expectLines("", map[string]string{
			`"sku": "V", "quantity": 12, "unit": "EA"`:     "matched vodka@100 = 2 case @100",
			`"sku": "V", "quantity": 12, "unit": "PC"`:     "matched vodka@100 = 2 case @100",
			`"sku": "V", "quantity": 3, "unit": "CA"`:      "matched vodka@100 = 3 case @100",
			`"sku": "V", "quantity": 1.5, "unit": "DZ"`:    "matched vodka@100 = 3 case @100",
			`"sku": "V", "unit": "EA"`:                     "matched vodka@100",
			`"sku": "V", "quantity": 7, "unit": "EA"`:      "matched? vodka@100 !quantity_not_whole = 1.1667 case @100",
			`"sku": "V", "quantity": 2.5`:                  "matched? vodka@100 !quantity_not_whole = 2.5 case @100",
			`"sku": "V", "quantity": 12, "unit": "btl"`:    "matched? vodka@100 !unit_proposed = 2 case @100",
			`"sku": "V", "quantity": 1, "unit": "pallet"`:  "matched? vodka@100 !unit_differs",
			`"sku": "K", "quantity": 24, "unit": "EA"`:     "matched? kraut@24 !unit_proposed = 2 case @24",
			`"sku": "G", "quantity": 12, "unit": "EA"`:     "matched? gin@120 !unit_differs",
			`"sku": "B", "quantity": 2, "unit": "cs"`:      "matched bar@2 = 48 ea @2",
			`"sku": "B", "quantity": 2, "unit": "box"`:     "matched? bar@2 !unit_differs",
			`"sku": "N", "quantity": 2, "unit": "TH"`:      "matched nail@0.05 = 2000 each @0.05",
			`"sku": "P", "quantity": 2.5, "unit": "KG"`:    "matched pear@3 = 2.5 kg @3",
			`"sku": "P", "quantity": 5, "unit": "lb"`:      "matched? pear@3 !unit_differs",
			`"sku": "P", "quantity": 0`:                    "matched? pear@3 !quantity_invalid = 0 kg @3",
			`"sku": "P", "quantity": 869982000053`:         "matched? pear@3 !quantity_invalid = 869982000053 kg @3",
			`"sku": "C", "quantity": 1`:                    "matched? card = 1 @",
			`"upc": "10700000000112", "quantity": 3`:       "matched? bar@2 !case_barcode = 72 ea @2",
			`"sku": "10700000000112", "unit": "EA"`:        "matched? bar@2 !case_barcode",
			`"upc": "10700000000211", "quantity": 3`:       "matched vodka@100 = 3 case @100",
			`"upc": "10700000000211", "unit": "EA"`:        "matched? vodka@100 !case_barcode",
			`"sku": "K", "pack": "6/16 oz", "quantity": 1`: "matched? kraut@24 !size_differs = 1 case @24",
		})
	})
}

func TestPricesAreComparedInOneUnit(t *testing.T) {
	f := newShop(t, enginetest.Embedded(t))
	f.expectLines("", map[string]string{
		`"sku": "V", "unit": "EA", "price": 16.67`:                     "matched vodka@100",
		`"sku": "V", "unit": "EA", "price": 16.66`:                     "matched? vodka@100 !price_differs",
		`"sku": "V", "unit": "EA", "price": 100`:                       "matched? vodka@100 !price_differs",
		`"sku": "V", "unit": "EA", "price": 100, "priceUnit": "case"`:  "matched vodka@100",
		`"sku": "V", "price": 100.004`:                                 "matched? vodka@100 !price_differs",
		`"sku": "K", "price": 2, "priceUnit": "each"`:                  "matched? kraut@24 !unit_proposed",
		`"sku": "G", "price": 120, "priceUnit": "lb"`:                  "matched? gin@120 !price_differs",
		`"sku": "N", "price": 5, "pricePer": 100`:                      "matched nail@0.05",
		`"sku": "N", "price": 5, "pricePer": 1000`:                     "matched? nail@0.05 !price_differs",
		`"sku": "N", "price": 0.6, "unit": "dozen"`:                    "matched nail@0.05",
		`"sku": "G", "price": 120, "currency": "EUR"`:                  "matched? gin@120 !currency_differs",
		`"sku": "G", "price": 120, "currency": "$"`:                    "matched gin@120",
		`"sku": "G", "price": 120, "currency": "usd", "quantity": "2"`: "matched gin@120 = 2 case @120",
	})
	f.scope.Connection.PriceTolerance = "1%"
	f.expectLines("", map[string]string{
		`"sku": "G", "price": 118.8, "quantity": 1`: "matched gin@120 = 1 case @120",
		`"sku": "G", "price": 121.21`:               "matched? gin@120 !price_differs",
	})
	f.scope.Connection.PriceTolerance = "0.5"
	f.expectLines("", map[string]string{
		`"sku": "V", "price": 99.5`:               "matched vodka@100",
		`"sku": "V", "price": 16.5, "unit": "EA"`: "matched? vodka@100 !price_differs",
	})
}

func TestABlankQuantityAmongOthersNeedsAPerson(t *testing.T) {
	f := newShop(t, enginetest.Embedded(t))
	if got := verdict(f.match(line(`"sku": "G", "quantity": 1`), line(`"sku": "V"`))[1]); got != "matched? vodka@100 !quantity_missing" {
		t.Error(got)
	}
	answer, err := f.service.MatchOrder(t.Context(), f.scope, search.Order{Lines: []search.Line{{SKU: "V"}}, HasQuantities: true})
	if err != nil || !answer.Results[0].NeedsReview {
		t.Errorf("in a later run of the order: %+v, %v", answer, err)
	}
}

func TestAWarningStatesBothValues(t *testing.T) {
	f := newShop(t, enginetest.Embedded(t))
	for object, values := range map[string][]string{
		`"sku": "V", "unit": "EA", "price": 15`:      {"15.00 per EA", "90.00 per case", "100.00 per case"},
		`"sku": "G", "unit": "EA"`:                   {"EA", "case"},
		`"sku": "V", "unit": "EA", "quantity": 7`:    {"7 EA", "1.1667 case"},
		`"sku": "G", "currency": "EUR"`:              {"EUR", "USD"},
		`"sku": "V", "name": "HARBOR VODKA 750ML"`:   {"750 ml", "1.75 l"},
		`"sku": "V", "name": "HRBR GIN"`:             {"HRBR GIN", "Harbor Gin", "Harbor Vodka"},
		`"sku": "G", "name": "Mustard"`:              {"Mustard", "Harbor Gin"},
		`"sku": "G", "upc": "700000000115"`:          {"Harbor Gin", "700000000115", "Oat Bar"},
		`"upc": "10700000000112", "unit": "bottles"`: {"bottles", "ea"},
	} {
		warnings := f.match(line(object))[0].Warnings
		for _, value := range values {
			if len(warnings) == 0 || !strings.Contains(warnings[0].Message, value) {
				t.Errorf("{%s} warns %v, without %q", object, warnings, value)
			}
		}
	}
}

func TestAPickHasTheBookingAndWarningsOfItsOwnPart(t *testing.T) {
	newShop(t, enginetest.Embedded(t)).expectLines("", map[string]string{
		`"sku": "G", "quantity": 12, "unit": "EA", "pick": {"partId": "vodka2"}`:                       "matched vodka@100 = 2 case @100",
		`"sku": "V", "quantity": 12, "unit": "EA", "pick": {"partId": "gin"}`:                          "matched? gin@120 !unit_differs",
		`"sku": "V", "quantity": 12, "unit": "EA", "pick": {"partId": "gin", "factor": 0.0833}`:        "matched gin@120 = 1 case @120",
		`"quantity": 48, "unit": "EA", "pick": {"partId": "gin", "factor": 0.041666666666666664}`:      "matched gin@120 = 2 case @120",
		`"quantity": 6, "unit": "tray", "pick": {"partId": "gin", "factor": 0.6666666666666666}`:       "matched gin@120 = 4 case @120",
		`"quantity": 2, "unit": "lb", "pick": {"partId": "pear", "factor": 0.454}`:                     "matched pear@3 = 0.908 kg @3",
		`"name": "?", "quantity": 0, "pick": {"partId": "gin", "quantity": 0.5}`:                       "matched gin@120 = 0.5 case @120",
		`"sku": "G", "quantity": 1, "price": 99, "pick": {"partId": "gin"}`:                            "matched gin@120 !price_differs = 1 case @120",
		`"sku": "G", "quantity": 1, "price": 99, "pick": {"partId": "gin", "agreesPrice": true}`:       "matched gin@120 = 1 case @99",
		`"quantity": 1, "price": 9, "currency": "EUR", "pick": {"partId": "gin", "agreesPrice": true}`: "matched gin@120 !currency_differs = 1 case @120",
		`"sku": "C", "quantity": 1, "pick": {"partId": "card"}`:                                        "matched? card = 1 @",
		`"sku": "G", "pick": {"partId": "gone"}`:                                                       "unmatched? !code_not_found",
		`"sku": "G", "pick": {"leaveOut": true}`:                                                       "unmatched !left_out",
	})
}
