package proxy

import (
	"context"
	"math"
	"slices"
	"strings"
)

// ranked is a row with its rank in each segment of the sort so far. Rows that tie have the same.
type ranked struct {
	row
	ranks []uint64
}

func compareRanked(a, b ranked) int { return slices.Compare(a.ranks, b.ranks) }

// ranker numbers sorted hits, so that those with the same values tie.
type ranker struct {
	segment *segment
	rank    uint64
	last    string
}

func (r *ranker) next(h hit) uint64 {
	var values strings.Builder
	for _, field := range r.segment.fields() {
		value, _ := valueOf(h.document, field)
		values.WriteString(strings.ToLower(value.String()) + "\x00")
	}
	if r.segment.hidesTies || values.String() != r.last {
		r.rank++
	}
	r.last = values.String()
	return r.rank
}

func hasTies(sorted []ranked) bool {
	for i := 1; i < len(sorted); i++ {
		if compareRanked(sorted[i-1], sorted[i]) == 0 {
			return true
		}
	}
	return false
}

// rank adds a segment's rank to each of the rows.
func (s *selection) rank(ctx context.Context, by *segment, rows []ranked) ([]ranked, error) {
	var rankOf func(r *row) uint64
	switch {
	case by.isMatch():
		rankOf = func(r *row) uint64 { return r.by.score }
	case by.test != nil:
		passing, err := s.passing(ctx, by.test, rowsOfRanked(rows))
		if err != nil {
			return nil, err
		}
		rankOf = func(r *row) uint64 {
			if passing[r.Kept()] {
				return 1
			}
			return 0
		}
	default:
		ranks, err := s.askedRanks(ctx, by, rowsOfRanked(rows))
		if err != nil {
			return nil, err
		}
		rankOf = func(r *row) uint64 { return ranks[r.on(by.side)] }
	}
	for i := range rows {
		rank := rankOf(&rows[i].row)
		if !by.isAsked() && by.keys[0].IsDescending() {
			rank = math.MaxUint64 - rank
		}
		rows[i].ranks = append(rows[i].ranks, rank)
	}
	return rows, nil
}

func (s *selection) askedRanks(ctx context.Context, by *segment, rows []row) (map[string]uint64, error) {
	p, err := s.only(by.side, rows)
	if err != nil {
		return nil, err
	}
	p = s.brief(p, by.fields()...).With(params{"sort_by": by.sortBy()})
	size := s.mostHits()
	stretches := make([]*result, (len(rows)+size-1)/size)
	err = inParallel(len(stretches), func(n int) (err error) {
		stretches[n], err = s.recallSearch(ctx, stretch(p, n*size, size), s.fresh.since(by.side == priceSide), "")
		return err
	})
	if err != nil {
		return nil, err
	}
	ranks, ranker := make(map[string]uint64, len(rows)), ranker{segment: by}
	for _, answer := range stretches {
		for _, h := range answer.hits {
			ranks[h.id] = ranker.next(h)
		}
	}
	return ranks, nil
}

func unranked(rows []row) []ranked {
	all := make([]ranked, len(rows))
	for i, r := range rows {
		all[i].row = r
	}
	return all
}

func rowsOfRanked(all []ranked) []row {
	rows := make([]row, len(all))
	for i := range all {
		rows[i] = all[i].row
	}
	return rows
}
