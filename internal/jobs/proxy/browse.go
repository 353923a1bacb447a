package proxy

import (
	"context"
	"slices"

	"github.com/onepart/onepart/internal/storage/searchapi"
)

// listBrowse finds the goods that pass the filter. It lists by the part that is likely to pass the fewest.
func (m *merger) listBrowse(ctx context.Context, canStartFromPrices bool) (*listing, error) {
	c := &m.conditions
	start := slices.IndexFunc(c.others, func(part *searchapi.Filter) bool { return m.fields.sideOf(part) == anySide })
	filter, rest := m.keptFilter(), c.others
	switch {
	case start >= 0:
		rest = slices.Delete(slices.Clone(rest), start, start+1)
		if filter = searchapi.Join(append(c.shared(), c.others[start])); len(c.kept)+len(rest) == 0 {
			filter = m.search.Params["filter_by"]
		}
	case canStartFromPrices:
		filter, rest = m.search.Params["filter_by"], nil
	}
	hits, err := m.listHits(ctx, filter, start < 0 && canStartFromPrices)
	if err != nil {
		return nil, err
	}
	var rows []row
	if start >= 0 {
		rows, _, err = m.admittedRows(ctx, hits, nil)
		rest = slices.Concat(c.kept, rest)
	} else {
		found, standing := setOf(idsOf(hits)), keptSide
		if canStartFromPrices {
			standing = priceSide
		}
		rows, err = m.rowsOf(ctx, hits)
		rows = slices.DeleteFunc(rows, func(r row) bool {
			isOut := !found[r.on(standing)] && !r.by.isPinned
			if isOut {
				m.leftOut = append(m.leftOut, r.by.id)
			}
			return isOut
		})
	}
	if err == nil {
		rows, err = m.passingAll(ctx, rest, rows)
	}
	return m.newListing(rows, hits), err
}
