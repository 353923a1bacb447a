package proxy

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/onepart/onepart/internal/lookup"
	"github.com/onepart/onepart/internal/storage/searchapi"
)

// The most hits that are listed. Each stretch of a search by words runs that search again.
const (
	maxWordHits   = 5_000
	maxBrowseHits = 20_000
)

// row is a good among a search's hits.
type row struct {
	*lookup.Family
	// by is the hit that gives the good its place, and position is that hit's.
	by       hit
	position int
	// keptIsHit says that the kept record was found too.
	keptIsHit bool
}

func (r *row) on(s side) string {
	if s == priceSide {
		return r.PriceRecord()
	}
	return r.Kept()
}

// isByTwinAlone reports whether the search has yet to show that the good's kept record passes.
func (r *row) isByTwinAlone() bool { return !r.keptIsHit && !r.by.isPinned }

// listing is all the goods that a search finds.
type listing struct {
	rows []row
	// isAsFound says that the rows are the very hits of the caller's search.
	isAsFound bool
	// isByKept says that each row stands where its kept record's values put it.
	isByKept bool
}

// keptFilter is the part of the caller's filter that a kept record answers. Where that is all of it, it
// is the caller's own text, by which an override may go.
func (m *merger) keptFilter() string {
	if len(m.conditions.others) == 0 {
		return m.search.Params["filter_by"]
	}
	return searchapi.Join(slices.Concat(m.conditions.shared(), m.conditions.kept))
}

// listHits lists the caller's search under another filter.
func (m *merger) listHits(ctx context.Context, filter string, asksOfPrices bool) ([]hit, error) {
	limit := maxWordHits
	if m.isBrowse() {
		limit = maxBrowseHits
	}
	if filter == m.search.Params["filter_by"] && len(m.own.hits) == m.own.found && (m.own.found < 2 || !m.sortsByPrice()) {
		return m.own.hits, nil
	}
	p := m.matching().With(params{"filter_by": filter})
	if m.sortsByPrice() {
		p["sort_by"] = "_seq_id:desc" // That breaks the last ties, and all other order is worked out afterwards.
	}
	first, rest := m.fresh.search, m.fresh.lasting
	if asksOfPrices {
		first, rest = m.fresh.prices(), m.fresh.prices()
	} else if len(m.conditions.others) > 0 {
		first = m.fresh.unseen
	}
	return m.list(ctx, p, limit, first, rest)
}

func (m *merger) newListing(rows []row, hits []hit) *listing {
	isByTwin := func(r row) bool { return r.by.id != r.Kept() }
	return &listing{
		rows:      rows,
		isAsFound: len(m.conditions.others) == 0 && len(rows) == len(hits) && len(rows) == m.own.found && !slices.ContainsFunc(rows, isByTwin),
		isByKept:  !slices.ContainsFunc(rows, func(r row) bool { return isByTwin(r) && !r.by.isPinned }),
	}
}

// collapse gives each good one row: at its kept record's place, unless a twin is pinned or matches better.
func (m *merger) collapse(hits []hit, families lookup.Families) ([]row, error) {
	// In a twin's place, a good would stand in a group whose value it does not have.
	isByMatch := m.sortsByMatchFirst() && m.search.Params["group_by"] == ""
	rows := make(map[string]row, len(hits))
	for position, h := range hits {
		family := families.Of(h.id)
		switch relation := m.relationTo(h); {
		case relation == foreign:
			return nil, errConnections
		case relation == lookalike || family.IsHidden:
			continue
		}
		r, isKnown := rows[family.Kept()]
		isKept := h.id == family.Kept()
		isBetter := isKept
		if isByMatch && h.score != r.by.score {
			isBetter = h.score > r.by.score
		}
		if !isKnown || !r.by.isPinned && (h.isPinned || isBetter) {
			r.Family, r.by, r.position = family, h, position
		}
		r.keptIsHit = r.keptIsHit || isKept
		rows[family.Kept()] = r
	}
	return slices.SortedFunc(maps.Values(rows), func(a, b row) int { return cmp.Compare(a.position, b.position) }), nil
}

func recordsOn(s side, rows []row) []string {
	ids := make([]string, 0, len(rows))
	for i := range rows {
		if s == anySide {
			ids = append(ids, rows[i].Members...)
		} else {
			ids = append(ids, rows[i].on(s))
		}
	}
	return ids
}
