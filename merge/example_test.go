package merge_test

import (
	"fmt"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/merge"
)

// One record has the SKU, and its twin has the price.
func ExampleMergeDuplicateGoods() {
	records := []merge.Record{
		{ID: "775252", Name: "Roasted Garlic Kraut 6/16 oz", SKU: "1616RG", Unit: "case"},
		{ID: "109031", Name: "ROASTED GARLIC KRAUT 6/16 OZ", Unit: "CS", ListPrice: decimal.NewFromInt(18)},
	}
	for _, good := range merge.MergeDuplicateGoods(records, merge.Policy{Currency: "USD"}) {
		fmt.Println(good.Kept.SKU, "costs", good.Price, good.Currency, "by record", good.PriceFrom())
	}
	// Output: 1616RG costs 18 USD by record 109031
}
