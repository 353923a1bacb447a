// Command library merges records that a program already holds, with no server and no engine.
package main

import (
	"fmt"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/merge"
)

func main() {
	// Pass all of one connection's records: a good is only right if its whole group is there.
	records := []merge.Record{
		{ID: "109031", Name: "Roasted Garlic Kraut 6/16 oz Pack", UPC: "086998200005", Unit: "CS", ListPrice: decimal.NewFromInt(18)},
		{ID: "775252", Name: "Roasted Garlic Kraut 6/16 oz Pack", SKU: "1616RG", UPC: "869982000053", Unit: "case"},
		{ID: "775249", Name: "Roasted Garlic Kraut 1/16 oz pouch", SKU: "0116RG", Unit: "each"},
		{ID: "775300", Name: "Garlic-Puree", SKU: "GAR-P", Unit: "lb"},
	}

	for _, good := range merge.MergeDuplicateGoods(records, merge.Policy{Currency: "USD"}) {
		// Goods that are not for sale are marked, and it is the caller that drops them.
		if good.Intermediate == merge.Hide {
			continue
		}
		fmt.Println(good.Kept.ID, good.Kept.SKU, good.Kept.Name)
		for _, twin := range good.Absorbed {
			fmt.Printf("  absorbed %s by the rule %s\n", twin.ID, good.Rule)
		}
		if good.Price.IsPositive() {
			fmt.Println("  costs", good.Price.StringFixed(2), good.Currency)
		}
		if lender := good.PriceFrom(); lender != "" {
			fmt.Println("  has its price from", lender)
		}
		for _, warning := range good.Warnings {
			fmt.Println("  warning:", warning)
		}
	}
}
