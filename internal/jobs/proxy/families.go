package proxy

import (
	"context"
	"slices"
	"time"

	"github.com/onepart/onepart/internal/lookup"
)

// The goods of a search's hits are worked out for it alone up to so many, or up to fewHits where the whole
// connection's are cheap to have.
const (
	maxLiveHits = 500
	fewHits     = 40
)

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
