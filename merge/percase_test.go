package merge_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/onepart/onepart/merge"
)

func TestUnitsPerCase(t *testing.T) {
	for _, c := range []struct {
		name, records string
		policy        merge.Policy
		want          int
		differ        bool
	}{
		{name: "none is stated", records: "1 sku=A; 2"},
		{name: "the kept record's", records: "1 sku=A count=6; 2", want: 6},
		{name: "a twin's", records: "1 sku=A; 2 count=6; 3 count=6", want: 6},
		{name: "two differ", records: "1 sku=A count=6; 2 count=12", differ: true},
		{name: "two twins differ", records: "1 sku=A; 2 count=12; 3 count=6", differ: true},
		{name: "not a deleted record's", records: "1 sku=A; 2 count=6 deleted"},
		{name: "a folded record's", records: "1 sku=A former=2; 2 count=6 into=1", want: 6},
		{name: "but not for another size", records: "1 sku=A pack=12/16oz; 2 count=6 pack=6/16oz into=1"},
		{name: "nor once they are parted", records: "1 sku=A; 2 count=6 into=1", policy: links("2!1")},
		{name: "a new size has its own", records: "1 sku=A count=12 pack=12/16oz; 2 count=6 pack=6/16oz into=1", want: 12},
		{name: "a folded record differs", records: "1 sku=A count=6 former=2; 2 count=12 into=1", differ: true},
		{name: "two folded records differ", records: "1 sku=A former=2,3; 2 count=12 into=1; 3 count=6 into=1", differ: true},
		{name: "a live twin does not settle that", records: "1 sku=A count=6; 2 count=12 into=1; 3 count=6", differ: true},
	} {
		var records []merge.Record
		for text := range strings.SplitSeq(c.records, ";") {
			records = append(records, record(text))
		}
		good := merge.MergeDuplicateGoods(records, c.policy)[0]
		if got, flat := good.UnitsPerCase(), good.Flatten().UnitsPerCase; got != c.want || flat != c.want || good.UnitsPerCaseDiffer() != c.differ {
			t.Errorf("%s: %d, flattened %d, differ %t; want %d, %t", c.name, got, flat, good.UnitsPerCaseDiffer(), c.want, c.differ)
		}
	}
}

func TestFoldingKeepsTheCountOfARewrittenRecord(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		records := catalog(t)
		for i := range records {
			records[i].UnitsPerCase = oneOf(t, 0, 0, 6, 12)
		}
		for _, good := range merge.MergeDuplicateGoods(records, merge.Policy{}) {
			stored := []merge.Record{*good.Kept}
			for _, absorbed := range good.Absorbed {
				stored = append(stored, good.Folded(absorbed))
			}
			given := slices.Clone(stored)
			after := merge.MergeDuplicateGoods(stored, merge.Policy{})[0]
			if after.UnitsPerCase() != good.UnitsPerCase() || !stored[0].SameValues(&given[0]) {
				t.Fatalf("%+v has %d units per case, want %d", given, after.UnitsPerCase(), good.UnitsPerCase())
			}
		}
	})
}
