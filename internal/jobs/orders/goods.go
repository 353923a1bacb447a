package orders

import (
	"slices"

	"github.com/onepart/onepart/internal/lookup"
	"github.com/onepart/onepart/internal/lookup/query"
	"github.com/onepart/onepart/merge"
)

// goodList is the goods of one key. A placeholder barcode may have thousands, and be on every line, so
// nothing here copies a list or walks the longer of two.
type goodList struct {
	rows     []lookup.Row
	rankings map[string]query.Ranking // by the handle of the kept record
}

func newGoodList(rows []lookup.Row) goodList {
	list := goodList{rows, make(map[string]query.Ranking, len(rows))}
	for _, row := range rows {
		list.rankings[row.Good.Kept.Handle] = row.Ranking
	}
	return list
}

func (list goodList) has(good *merge.Good) bool {
	_, has := list.rankings[good.Kept.Handle]
	return has
}

// inAll lists, up to a limit, the goods that are in every list, each with its best ranking.
func inAll(limit int, lists ...goodList) (common []lookup.Row) {
	if len(lists) == 0 {
		return nil
	}
	for _, row := range slices.MinFunc(lists, func(a, b goodList) int { return len(a.rows) - len(b.rows) }).rows {
		best, isInAll := query.Ranking{}, true
		for _, list := range lists {
			ranking, has := list.rankings[row.Good.Kept.Handle]
			best, isInAll = best.Or(ranking), isInAll && has
		}
		if isInAll {
			common = append(common, lookup.Row{Good: row.Good, Ranking: best})
		}
		if len(common) == limit {
			break
		}
	}
	return common
}

// union lists, up to a limit, the goods of all the lists, each once.
func union(limit int, lists ...[]lookup.Row) (all []lookup.Row) {
	seen := map[string]bool{}
	for _, list := range lists {
		for _, row := range list {
			if len(all) == limit {
				return all
			}
			if handle := row.Good.Kept.Handle; !seen[handle] {
				all, seen[handle] = append(all, row), true
			}
		}
	}
	return all
}
