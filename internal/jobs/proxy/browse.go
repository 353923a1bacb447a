package proxy

import (
	"context"
	"slices"

	"github.com/onepart/onepart/internal/lookup"
	"github.com/onepart/onepart/internal/storage/searchapi"
)

// listBrowse finds the goods that pass the filter. It starts from a code if the filter has one, since that
// passes the fewest, and else from what the kept records answer.
func (m *merger) listBrowse(ctx context.Context) (*listing, error) {
	c := &m.conditions
	if at := slices.IndexFunc(c.others, func(part *searchapi.Filter) bool { return m.fields.sideOf(part) == anySide }); at >= 0 {
		return m.listByCode(ctx, c.others[at], slices.Concat(c.kept, c.others[:at], c.others[at+1:]))
	}
	hits, err := m.listHits(ctx, m.keptFilter(), false)
	if err != nil {
		return nil, err
	}
	families, err := m.familiesOf(ctx, hits)
	if err != nil {
		return nil, err
	}
	rows, err := m.standingOn(keptSide, hits, families)
	if err == nil {
		rows, err = m.passingAll(ctx, c.others, rows)
	}
	return m.newListing(rows, hits), err
}

func (m *merger) listByCode(ctx context.Context, code *searchapi.Filter, rest []*searchapi.Filter) (*listing, error) {
	filter := m.search.Params["filter_by"]
	if len(rest) > 0 {
		filter = searchapi.Join(append(m.conditions.shared(), code))
	}
	hits, err := m.listHits(ctx, filter, false)
	if err != nil {
		return nil, err
	}
	rows, _, err := m.admittedRows(ctx, hits, nil)
	if err == nil {
		rows, err = m.passingAll(ctx, rest, rows)
	}
	return m.newListing(rows, hits), err
}

// listByPrice is for a filter that the records which give the prices answer whole.
func (m *merger) listByPrice(ctx context.Context, all *whole) (*listing, error) {
	hits, err := m.listHits(ctx, m.search.Params["filter_by"], true)
	if err != nil {
		return nil, err
	}
	families := all.families
	// A hit that did not give its good's price when the whole was worked out may do so now.
	if slices.ContainsFunc(hits, func(h hit) bool { return families.Of(h.id).PriceRecord() != h.id }) {
		if families, err = m.familiesOf(ctx, hits); err != nil {
			return nil, err
		}
	}
	rows, err := m.standingOn(priceSide, hits, families)
	return m.newListing(rows, hits), err
}

// standingOn makes rows of the goods whose record on a side is among the hits.
func (m *merger) standingOn(s side, hits []hit, families lookup.Families) ([]row, error) {
	rows, err := m.collapse(hits, families)
	found := setOf(idsOf(hits))
	return slices.DeleteFunc(rows, func(r row) bool {
		isOut := !found[r.on(s)] && !r.by.isPinned
		if isOut {
			m.leftOut = append(m.leftOut, r.by.id)
		}
		return isOut
	}), err
}
