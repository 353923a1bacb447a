package importer

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/merge"
)

func TestRekey(t *testing.T) {
	record := func(source, id, sku string, price int64) merge.Record {
		return merge.Record{Handle: source + "_" + id, Source: source, ID: id, SKU: sku, ListPrice: decimal.NewFromInt(price)}
	}
	onEachEngine(t, marketsConnection(), func(f fixture) {
		f.put(
			record("shop_id_new", "1", "a", 1), record("shop_my", "1", "A", 9),
			record("shop_id", "2", "", 2), record("shop_id_new", "2", "", 2), record("shop_id_fast", "2", "", 2),
			record("shop_id_new", "3", "", 3), record("shop_id_fast", "3", "", 3),
			record("shop_id", "4", "D", 4), record("shop_id_new", "4", "D", 5),
			record("shop", "5", "", 6),
		)
		before := f.stored()
		want := &RekeyReport{
			Moved: 2, Folded: 3, Unlisted: map[string]int{"shop": 1},
			Conflicts:  []Conflict{{"shop_id", "4", []string{"shop_id", "shop_id_new"}, []string{"list_price (4 -> 5)"}}},
			Collisions: []Collision{{"A", []string{"shop_id:1", "shop_my:1"}}},
		}
		rekeys := func(apply bool) {
			f.Helper()
			got, err := f.Rekey(f.Context(), apply)
			f.must(err)
			if want.Applied = apply; !cmp.Equal(want, got) {
				f.Fatalf("(-want +got):\n%s", cmp.Diff(want, got))
			}
		}
		if rekeys(false); !cmp.Equal(before, f.stored()) {
			f.Fatal("a dry run wrote")
		}
		if rekeys(true); f.revision().Catalog == 0 {
			f.Error("the servers were not told")
		}
		rekeyed := []string{
			"shop_id:1 a 1 raw=shop_id_new", "shop_my:1 A 9", "shop_id_new:2 2 deleted", "shop_id_fast:2 2 deleted",
			"shop_id:3 3 raw=shop_id_fast", "shop_id_new:3 3 deleted", "shop:5 6",
		}
		f.holds(append(rekeyed, "shop_id:2 2", "shop_id:4 D 4", "shop_id_new:4 D 5")...)
		want.Moved, want.Folded = 0, 0
		rekeys(true)

		// An import revives no folded copy, and resolves a conflict by updating both sides.
		f.imports("ID,Price\n2,7\n4,8", Options{Source: "shop_id"}, "0/2/0/0")
		f.holds(append(rekeyed, "shop_id:2 7", "shop_id:4 D 8", "shop_id:4 D 8")...)
		want.Folded, want.Conflicts = 1, []Conflict{}
		rekeys(true)
		f.holds(append(rekeyed, "shop_id:2 7", "shop_id:4 D 8", "shop_id:4 D 8 deleted")...)
	})
}
