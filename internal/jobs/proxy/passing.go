package proxy

import (
	"context"
	"maps"
	"slices"

	"github.com/onepart/onepart/internal/storage/searchapi"
)

// passingAll keeps the rows whose goods pass every part of a filter. As in Typesense, a pinned one
// need not.
func (m *merger) passingAll(ctx context.Context, parts []*searchapi.Filter, rows []row) ([]row, error) {
	pinsPass := m.search.Params["filter_curated_hits"] != "true"
	for _, part := range m.joinedBySide(parts) {
		passing, err := m.passing(ctx, part, rows)
		if err != nil {
			return nil, err
		}
		rows = slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !passing[r.Kept()] && (!pinsPass || !r.by.isPinned) })
	}
	return rows, nil
}

// joinedBySide makes one filter of the parts that one record answers, such as the two ends of a range.
func (m *merger) joinedBySide(parts []*searchapi.Filter) (joined []*searchapi.Filter) {
	for _, part := range parts {
		s := m.fields.sideOf(part)
		at := slices.IndexFunc(joined, func(other *searchapi.Filter) bool { return m.fields.sideOf(other) == s })
		if at < 0 || s == anySide || s == mixedSides {
			joined = append(joined, part)
		} else {
			joined[at] = &searchapi.Filter{Operator: "&&", Left: joined[at], Right: part}
		}
	}
	return joined
}

// passing gives the kept records of the goods that pass a filter. Typesense evaluates each branch that
// asks of one side, on that side's records.
func (m *merger) passing(ctx context.Context, filter *searchapi.Filter, rows []row) (map[string]bool, error) {
	goods := map[string]bool{}
	s := m.fields.sideOf(filter)
	if s == mixedSides {
		left, err := m.passing(ctx, filter.Left, rows)
		if err != nil {
			return nil, err
		}
		isEither := filter.Operator == "||"
		if isEither {
			goods = left
		}
		undecided := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return left[r.Kept()] == isEither })
		right, err := m.passing(ctx, filter.Right, undecided)
		maps.Copy(goods, right)
		return goods, err
	}
	since := m.fresh.unseen
	if s == priceSide {
		since = m.fresh.prices()
	}
	records, err := m.among(ctx, filter.String(), recordsOn(s, rows), since)
	for i := range rows {
		if slices.ContainsFunc(recordsOn(s, rows[i:i+1]), func(id string) bool { return records[id] }) {
			goods[rows[i].Kept()] = true
		}
	}
	return goods, err
}
