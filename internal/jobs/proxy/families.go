package proxy

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/onepart/onepart/internal/lookup"
)

const (
	// maxWholeRecords is the largest connection whose goods are all worked out at once.
	maxWholeRecords = 50_000
	// maxLiveHits is the most hits whose goods are worked out for one search alone, where the connection's would do.
	maxLiveHits = 500
	fewHits     = 40
)

// whole is all of a connection's goods that are not one plain record, as one key sees them.
type whole struct {
	families lookup.Families
	// handles has all their records. Of those, surplus has the ones that do not stand for a good on a side.
	handles []string
	surplus [2]surplus
	// hasFoldedLender says that some good has its price from a record that a reconcile flagged deleted.
	hasFoldedLender bool
}

func newWhole(families lookup.Families) (_ *whole, bytes int, _ error) {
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
		bytes += bytesPerRecord + 3*len(handle)
	}
	for side, ids := range others {
		w.surplus[side] = newSurplus(distinct(ids))
	}
	return w, bytes, nil
}

func (m *merger) hasWhole() bool { return m.records <= maxWholeRecords }

// isSettled reports whether the view has stood still for so long that work on all of it is likely to be reused.
func (m *merger) isSettled() bool {
	const stillFor = 10 * time.Second
	return m.began.Sub(m.memo.unchangedSince(keyOf("edition", m.scope.Connection.ID), keyOf(m.fresh.edition), m.began)) > stillFor
}

func (m *merger) whole(ctx context.Context, withPrices bool) (*whole, error) {
	name := m.fresh.edition + strconv.FormatBool(withPrices)
	all, err := recallInBackground(ctx, m.Service, keyOf("whole", name), m.fresh.lasting, func(ctx context.Context) (*whole, int, error) {
		l, err := m.Lookups.Open(ctx, m.scope)
		if err != nil {
			return nil, 0, err
		}
		families, err := l.AllFamilies(ctx, withPrices)
		if err != nil {
			return nil, 0, err
		}
		return newWhole(families)
	})
	if err != nil || !m.keyMayHide {
		return all, err
	}
	return recall(ctx, m.memo, keyOf("visible", name, m.search.Key.Scope), m.fresh.lasting, func() (*whole, int, error) {
		families, err := m.visible(ctx, all.families, nil, m.fresh.lasting)
		if err != nil {
			return nil, 0, err
		}
		return newWhole(families)
	})
}

// familiesOf gives the goods of some hits, as the caller's key sees them.
func (m *merger) familiesOf(ctx context.Context, hits []hit) (lookup.Families, error) {
	withPrices := m.needsPrices()
	if (len(hits) > maxLiveHits || !withPrices && !m.keyMayHide && len(hits) > fewHits && m.isSettled()) && m.hasWhole() {
		w, err := m.whole(ctx, withPrices)
		if err != nil {
			return nil, err
		}
		return w.families, nil
	}
	ids := idsOf(hits)
	families, err := m.lister.Families(ctx, ids, withPrices)
	if err != nil || !m.keyMayHide {
		return families, err
	}
	return m.visible(ctx, families, setOf(ids), m.fresh.search)
}

// visible takes from the families the records that the key's filter does not pass.
func (m *merger) visible(ctx context.Context, families lookup.Families, seen map[string]bool, notBefore time.Time) (lookup.Families, error) {
	const fewEnoughToRead = 20
	unseen := slices.DeleteFunc(handlesOf(families), func(handle string) bool { return seen[handle] })
	if len(unseen) <= fewEnoughToRead {
		// The page is likely to need these anyway.
		err := m.readDocuments(ctx, unseen)
		return families.Restrict(func(handle string) bool { return seen[handle] || m.documents.has(handle) }), err
	}
	passing, err := m.among(ctx, "", unseen, notBefore)
	return families.Restrict(func(handle string) bool { return seen[handle] || passing[handle] }), err
}

func handlesOf(families lookup.Families) (handles []string) {
	for handle, family := range families {
		if handle == family.Kept() {
			handles = append(handles, family.Handles()...)
		}
	}
	return handles
}

// needsPrices reports whether the filter, the sort or a facet asks of a price.
func (m *merger) needsPrices() bool {
	return slices.ContainsFunc(m.conditions.others, m.fields.asksOfPrices) || m.sortsByPrice() || len(m.facetsOn(priceSide)) > 0
}
