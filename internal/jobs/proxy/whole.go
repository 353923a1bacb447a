package proxy

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/onepart/onepart/internal/lookup"
	"github.com/onepart/onepart/internal/lookup/viewcache"
)

// maxWholeRecords is the largest connection whose goods are all worked out at once.
const maxWholeRecords = 50_000

// whole is all of a connection's goods that are not one plain record, as one key sees them.
type whole struct {
	families lookup.Families
	// handles has all their records. Of those, surplus has the ones that do not stand for a good on a side.
	handles []string
	surplus [2]surplus
	// hasFoldedLender says that some good has its price from a record that a reconcile flagged deleted.
	hasFoldedLender bool
	bytes           int

	edition viewcache.Edition
	// began is when all of it was last worked out.
	began time.Time
}

func newWhole(families lookup.Families) *whole {
	const bytesPerRecord = 200
	w := &whole{families: families}
	var others [2][]string
	for handle, family := range families {
		for side, standing := range [...]string{keptSide: family.Kept(), priceSide: family.PriceRecord()} {
			if handle != standing || family.IsHidden {
				others[side] = append(others[side], handle)
			}
		}
		w.handles = append(w.handles, handle)
		w.hasFoldedLender = w.hasFoldedLender || !slices.Contains(family.Members, family.PriceRecord())
		w.bytes += bytesPerRecord + 3*len(handle)
	}
	for side, ids := range others {
		w.surplus[side] = newSurplus(distinct(ids))
	}
	return w
}

func (m *merger) hasWhole() bool { return m.records <= maxWholeRecords }

// isSettled reports whether the view has stood still for so long that work on all of it is likely to be reused.
func (m *merger) isSettled() bool {
	const stillFor = 10 * time.Second
	return m.began.Sub(m.memo.unchangedSince(keyOf("edition", m.scope.Connection.ID), keyOf(m.fresh.edition), m.began)) > stillFor
}

func (m *merger) whole(ctx context.Context, withPrices bool) (*whole, error) {
	name, doubted := m.fresh.edition+strconv.FormatBool(withPrices), m.doubted
	all, err := recallInBackground(ctx, m.Service, keyOf("whole", name), m.fresh.lasting, func(ctx context.Context) (*whole, int, error) {
		return m.workOutWhole(ctx, doubted, withPrices)
	})
	if err != nil || !m.keyMayHide {
		return all, err
	}
	return recall(ctx, m.memo, keyOf("visible", name, m.search.Key.Scope), m.fresh.lasting, func() (*whole, int, error) {
		families, err := m.visible(ctx, all.families, nil, m.fresh.lasting)
		if err != nil {
			return nil, 0, err
		}
		w := newWhole(families)
		return w, w.bytes, nil
	})
}

// workOutWhole starts from the connection's latest, so that a pipeline's steady writes cost only their groups.
func (m *merger) workOutWhole(ctx context.Context, doubted []string, withPrices bool) (*whole, int, error) {
	l, err := m.Lookups.Open(ctx, m.scope)
	if err != nil {
		return nil, 0, err
	}
	key := keyOf("latest whole", fmt.Sprint(m.scope.Connection.ID, m.scope.Connection.Intermediates, withPrices))
	edition, began := l.Edition, time.Now()
	latest, isKept := m.memo.get(key).(*whole)
	if !isKept {
		latest = &whole{}
	}
	var families lookup.Families
	if written, isKnown := l.WrittenSince(latest.edition); isKnown && began.Sub(latest.began) < memoLife {
		began = latest.began
		families, err = l.Renew(ctx, latest.families, slices.Concat(written, doubted), withPrices)
	} else {
		families, err = l.AllFamilies(ctx, withPrices)
	}
	if err != nil {
		return nil, 0, err
	}
	w := newWhole(families)
	w.edition, w.began = edition, began
	m.memo.put(key, w, w.bytes)
	return w, w.bytes, nil
}
