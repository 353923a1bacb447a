package viewcache

import (
	"slices"
	"testing"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/lookup/view"
	"github.com/onepart/onepart/merge"
)

func TestOnlyInsertsAndPricesCanBeCaughtUpWith(t *testing.T) {
	before, err := view.Empty(&config.Connection{}).With(view.Reads{"old": {Handle: "old", Name: "Kraut"}})
	if err != nil {
		t.Fatal(err)
	}
	snapshotOf := func(log writeLog) Snapshot {
		return Snapshot{Edition: Edition{scannedAt: 1, breaks: log.breaks, written: len(log.handles)}, written: log.handles}
	}
	for name, c := range map[string]struct {
		handle   string
		record   *merge.Record
		isListed bool
	}{
		"an insert": {"new", &merge.Record{Handle: "new", Name: "Kraut"}, true},
		"a price":   {"old", &merge.Record{Handle: "old", Name: "Kraut", ListPrice: decimal.NewFromInt(5)}, true},
		"a name":    {"old", &merge.Record{Handle: "old", Name: "Kimchi"}, false},
		"a removal": {"old", nil, false},
		"a fold":    {"new", &merge.Record{Handle: "new", Deleted: true, ReconciledInto: "1"}, false},
	} {
		log := writeLog{handles: []string{"earlier"}}
		earlier := snapshotOf(log)
		log.add(before, view.Reads{c.handle: c.record})
		now := snapshotOf(log)
		written, isListed := now.WrittenSince(earlier.Edition)
		if now.Edition == earlier.Edition || isListed != c.isListed || isListed && !slices.Equal(written, []string{c.handle}) {
			t.Errorf("%s: %q, %v under %v", name, written, isListed, now.Edition)
		}
	}
}
