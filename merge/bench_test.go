package merge_test

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/merge"
)

// BenchmarkMerge shows the cost per record at two sizes. Two goods in three have a priced twin.
func BenchmarkMerge(b *testing.B) {
	for _, names := range [][2]string{{"normalised", "roasted kraut %d 6/16 oz"}, {"raw", "Roasted Kraut - %d (6/16OZ)"}} {
		for _, size := range []int{10_000, 100_000} {
			var records []merge.Record
			for i := 0; len(records) < size; i++ {
				name, upc := fmt.Sprintf(names[1], i), strconv.Itoa(71200000000+i)
				records = append(records, merge.Record{ID: "a" + upc, Name: name, SKU: "K" + upc, UPC: upc, Unit: "case"})
				if i%3 > 0 {
					records = append(records, merge.Record{ID: "t" + upc, Name: name, UPC: "0" + upc, Unit: "case", ListPrice: decimal.New(1850, -2)})
				}
			}
			b.Run(fmt.Sprintf("%s/%d", names[0], size), func(b *testing.B) {
				for b.Loop() {
					merge.MergeDuplicateGoods(records, merge.Policy{})
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(records)), "ns/record")
			})
		}
	}
}
