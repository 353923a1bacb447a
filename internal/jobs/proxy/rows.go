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
	return m.list(ctx, p, limit, m.fresh.since(asksOfPrices))
}

// listWords finds the goods of which any record has the words, and which pass the filter as goods.
func (m *merger) listWords(ctx context.Context) (*listing, error) {
	filter := m.keptFilter()
	var hits, wider []hit
	err := together(
		func() (err error) { hits, err = m.listHits(ctx, filter, false); return err },
		func() (err error) {
			// A twin may have the words and lack what the filter asks for.
			if len(m.conditions.kept) > 0 {
				wider, err = m.listHits(ctx, searchapi.Join(m.conditions.shared()), false)
			}
			return err
		},
	)
	if err != nil {
		return nil, err
	}
	rows, admitted, err := m.admittedRows(ctx, hits, wider)
	if err != nil {
		return nil, err
	}
	if found := setOf(idsOf(hits)); slices.ContainsFunc(admitted, func(id string) bool { return !found[id] }) {
		// With these twins in the filter, Typesense ranks them, and knows that it need not try typos.
		if admitted, err = filterable(admitted); err != nil {
			return nil, err
		}
		if hits, err = m.listHits(ctx, "("+filter+") || "+searchapi.IDs(admitted), false); err != nil {
			return nil, err
		}
		if rows, _, err = m.admittedRows(ctx, hits, nil); err != nil {
			return nil, err
		}
	}
	passing, err := m.passingAll(ctx, m.conditions.others, rows)
	if err == nil && len(passing) == 0 && len(rows) > 0 {
		passing, err = m.listLooserWords(ctx)
	}
	return m.newListing(passing, hits), err
}

// listLooserWords is for words that only found goods which then failed on a price or a code. Typesense
// would have gone on to typos and dropped words, so it is asked among the goods that pass.
func (m *merger) listLooserWords(ctx context.Context) ([]row, error) {
	if m.search.Params["num_typos"] == "0" && m.search.Params["drop_tokens_threshold"] == "0" {
		return nil, nil
	}
	all, err := m.list(ctx, m.plain(m.keptFilter()), maxBrowseHits, m.fresh.search)
	if err != nil {
		return nil, err
	}
	rows, err := m.rowsOf(ctx, all)
	if err == nil {
		rows, err = m.passingAll(ctx, m.conditions.others, slices.DeleteFunc(rows, func(r row) bool { return !r.keptIsHit }))
	}
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	members, err := filterable(recordsOn(anySide, rows))
	if err != nil {
		return nil, err
	}
	hits, err := m.listHits(ctx, searchapi.IDs(members), false)
	if err == nil {
		rows, _, err = m.admittedRows(ctx, hits, nil)
	}
	return rows, err
}

// admittedRows makes rows of the hits, without the goods that only a twin found and whose kept record
// fails. It also gives the twins that stand for a good, those among the wider hits too.
func (m *merger) admittedRows(ctx context.Context, hits, wider []hit) (rows []row, twins []string, err error) {
	all := slices.Concat(hits, wider)
	families, err := m.familiesOf(ctx, all)
	if err != nil {
		return nil, nil, err
	}
	if rows, err = m.collapse(hits, families); err != nil {
		return nil, nil, err
	}
	isInDoubt := func(r row) bool { return !r.keptIsHit && !r.by.isPinned }
	doubtful := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !isInDoubt(r) })
	found := setOf(idsOf(all))
	for _, h := range wider {
		if family := families.Of(h.id); !found[family.Kept()] && !family.IsHidden {
			doubtful = append(doubtful, row{Family: family, by: h})
		}
	}
	admitted, err := m.admitKept(ctx, recordsOn(keptSide, doubtful))
	for _, r := range doubtful {
		if admitted[r.Kept()] {
			twins = append(twins, r.by.id)
		} else {
			m.leftOut = append(m.leftOut, r.by.id)
		}
	}
	return slices.DeleteFunc(rows, func(r row) bool { return isInDoubt(r) && !admitted[r.Kept()] }), twins, err
}

// admitKept picks the kept records that pass the filter and that nobody hid from this search. They lack
// its words, so they are pinned, which a hidden hit overrules.
func (m *merger) admitKept(ctx context.Context, ids []string) (map[string]bool, error) {
	// The owner's pins would take the same positions.
	const firstPosition = 1_000_000
	if slices.ContainsFunc(ids, func(id string) bool { return !searchapi.CanList(id) }) {
		return m.among(ctx, m.keptFilter(), ids, m.fresh.search)
	}
	ids, err := filterable(ids)
	if err != nil {
		return nil, err
	}
	hits, err := m.inChunks(ids, func(chunk []string) (*result, error) {
		return m.recallSearch(ctx, stretch(m.brief(m.matching()), 0, len(chunk)).With(params{
			"filter_by": searchapi.And(searchapi.IDs(chunk), m.keptFilter()), "pinned_hits": pins(chunk, firstPosition), "filter_curated_hits": "true",
			"num_typos": "0", "drop_tokens_threshold": "0", "split_join_tokens": "off", "prefix": "false", "infix": "",
		}), m.fresh.search, "")
	})
	return setOf(idsOf(hits)), err
}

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

func (m *merger) newListing(rows []row, hits []hit) *listing {
	isByTwin := func(r row) bool { return r.by.id != r.Kept() }
	return &listing{
		rows:      rows,
		isAsFound: len(m.conditions.others) == 0 && len(rows) == len(hits) && len(rows) == m.own.found && !slices.ContainsFunc(rows, isByTwin),
		isByKept:  !slices.ContainsFunc(rows, func(r row) bool { return isByTwin(r) && !r.by.isPinned }),
	}
}

func (m *merger) rowsOf(ctx context.Context, hits []hit) ([]row, error) {
	families, err := m.familiesOf(ctx, hits)
	if err != nil {
		return nil, err
	}
	return m.collapse(hits, families)
}

// collapse gives each good one row: at its kept record's place, unless a twin is pinned or matches better.
func (m *merger) collapse(hits []hit, families lookup.Families) ([]row, error) {
	isByMatch := m.sortsByMatchFirst()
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
