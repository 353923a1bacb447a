package proxy

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// isListOrder reports whether the listed rows are in order as they are.
func (s *selection) isListOrder(listing *listing) bool {
	return !s.sortsByPrice() && (listing.isByKept || s.sortsByMatchFirst())
}

// page gives the rows of the caller's page, and how many there are in all.
func (s *selection) page(ctx context.Context) (rows []row, found int, err error) {
	from, to := s.window()
	leading := &s.segments[0]
	if s.isAskedAlone() {
		if len(s.segments) == 1 {
			return s.askedStretch(ctx, from, to)
		}
		head, found, err := s.askedHead(ctx, nil, to)
		if err == nil {
			rows, err = s.refine(ctx, head, nil, from, to)
		}
		return rows, found, err
	}

	listing, err := s.listing()
	if err != nil {
		return nil, 0, err
	}
	found = len(listing.rows)
	if from >= min(to, found) || s.isListOrder(listing) {
		rows = withPins(unpinned(listing.rows), listing.rows)
		return rows[min(from, found):min(to, found)], found, nil
	}
	var head []ranked
	if leading.isAsked() {
		head, _, err = s.askedHead(ctx, listing.rows, to)
	} else {
		head, err = s.rank(ctx, leading, unranked(listing.rows))
	}
	if err == nil {
		rows, err = s.refine(ctx, head, listing.rows, from, to)
	}
	return rows, found, err
}

// asked is the nth stretch of the goods in the order of the first segment. The first also has that
// side's facets, which spares Typesense a second pass over the ids.
func (s *selection) asked(ctx context.Context, n int) (*result, error) {
	leading := &s.segments[0]
	p, err := s.on(ctx, leading.side)
	if err != nil {
		return nil, err
	}
	p = stretch(s.brief(p, leading.fields()...), n*s.stretchSize(), s.stretchSize()).With(params{"sort_by": leading.sortBy()})
	if n == 0 {
		p = p.With(s.facetParams(leading.side))
	}
	return s.recallSearch(ctx, p, s.fresh.since(leading.side == priceSide), "")
}

// stretchSize is a few pages, so that the next ones need no search of their own.
func (s *selection) stretchSize() int {
	const pages = 3
	if s.search.Key.Fixed["per_page"] != "" || len(s.segments) > 1 && s.own.pageSize > 0 {
		return s.mostHits()
	}
	return min(pages*s.own.pageSize, s.mostHits())
}

// askedStretch is for a sort that Typesense does alone, on goods that it selects alone.
func (s *selection) askedStretch(ctx context.Context, from, to int) (rows []row, found int, err error) {
	size := max(s.stretchSize(), 1)
	if from == to {
		from, to = 0, 0
	}
	for n := from / size; ; n++ {
		answer, err := s.asked(ctx, n)
		if err != nil {
			return nil, 0, err
		}
		for i, h := range answer.hits {
			if s.relationTo(h) != ours {
				return nil, 0, errConnections
			}
			if position := n*size + i; from <= position && position < to {
				rows = append(rows, row{Family: s.whole.families.Of(h.id), by: h, position: position})
			}
		}
		if (n+1)*size >= min(to, answer.found) {
			return rows, answer.found, nil
		}
	}
}

// askedHead ranks by the first segment, until it has the wanted rows and all that tie with the last.
func (s *selection) askedHead(ctx context.Context, listed []row, wanted int) (head []ranked, found int, err error) {
	leading := &s.segments[0]
	waiting := make(map[string]row, len(listed))
	for _, r := range listed {
		waiting[r.on(leading.side)] = r
	}
	ranker := ranker{segment: leading}
	for n := 0; ; n++ {
		answer, err := s.asked(ctx, n)
		if err != nil {
			return nil, 0, err
		}
		for _, h := range answer.hits {
			r, isListed := waiting[h.id]
			if !isListed {
				if listed != nil || s.relationTo(h) != ours {
					return nil, 0, errConnections
				}
				r = row{Family: s.whole.families.Of(h.id), by: h, position: len(head)}
			}
			delete(waiting, h.id)
			head = append(head, ranked{r, []uint64{ranker.next(h)}})
		}
		switch {
		case wanted == 0 || len(head) > wanted && compareRanked(head[wanted-1], head[len(head)-1]) != 0:
			return head, answer.found, nil
		case len(head) >= maxBrowseHits:
			return nil, 0, errTooManyHits
		case len(head) >= answer.found || len(answer.hits) == 0:
			// What is left was pinned past the key's filter.
			for _, r := range waiting {
				head = append(head, ranked{r, []uint64{math.MaxUint64}})
			}
			return head, answer.found, nil
		}
	}
}

// refine breaks the ties of the first segment that reach into the page, and cuts the page.
func (s *selection) refine(ctx context.Context, head []ranked, listed []row, from, to int) (_ []row, err error) {
	if listed == nil {
		listed = rowsOfRanked(head)
	}
	head = slices.DeleteFunc(head, func(r ranked) bool { return r.by.isPinned })
	byRank := func(a, b ranked) int { return cmp.Or(compareRanked(a, b), cmp.Compare(a.position, b.position)) }
	slices.SortFunc(head, byRank)

	pinned := len(listed) - len(unpinned(listed))
	first, end := min(max(from-pinned, 0), len(head)), min(to, len(head))
	for first > 0 && first < end && compareRanked(head[first-1], head[first]) == 0 {
		first--
	}
	for end > first && end < len(head) && compareRanked(head[end-1], head[end]) == 0 {
		end++
	}
	for i := 1; i < len(s.segments) && hasTies(head[first:end]); i++ {
		if _, err = s.rank(ctx, &s.segments[i], head[first:end]); err != nil {
			return nil, err
		}
		slices.SortFunc(head[first:end], byRank)
	}
	rows := withPins(rowsOfRanked(head), listed)
	return rows[min(from, len(rows)):min(to, len(rows))], nil
}

func unpinned(rows []row) []row {
	return slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.by.isPinned })
}

// withPins puts each pinned one of all the rows at the position that it was pinned to.
func withPins(sorted, all []row) []row {
	for _, r := range all {
		if r.by.isPinned {
			sorted = slices.Insert(sorted, min(r.position, len(sorted)), r)
		}
	}
	return sorted
}
