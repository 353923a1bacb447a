package orderfile

import (
	"slices"

	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/ordertext"
)

// continuesLine reports whether a row is only the lower part of a line: what names the good is merged
// over it from above, and it has neither a code nor a quantity of its own.
func (t *table) continuesLine(r *row) bool {
	hasMergedKey := false
	for _, c := range t.layout {
		isKey := slices.Contains(keys, c.role)
		if (c.role == quantity || isKey && c.role != name) && cellAt(r.cells, c.index).Text != "" {
			return false
		}
		hasMergedKey = hasMergedKey || isKey && cellAt(r.withMerged, c.index).IsMerged()
	}
	return hasMergedKey
}

func (w *walker) skipContinuation(t *table, r *row) {
	mayMatter := func(text string) bool { return ordertext.Withdraws(text) || ordertext.MayHideLine(text) }
	hasOwnTerms := slices.ContainsFunc([]role{name, price, unit}, func(of role) bool { return t.layout.cell(r.cells, of).Text != "" })
	w.skip(r, t, hasOwnTerms || slices.ContainsFunc(filled(r.cells), mayMatter), "This row continues the line above, whose cells are merged over it.")
}

// takeMerged gives a line the cells that are merged over it, but for a quantity. That may be meant
// for each of its rows or for all together, and is never ordered twice unseen.
func (t *table) takeMerged(r *row) {
	if r.withMerged == nil {
		return
	}
	if isFooter, _ := t.isFooter(r.cells); isFooter {
		return
	}
	r.cells = slices.Clone(r.withMerged)
	for _, c := range t.layout.all(quantity) {
		if cell := cellAt(r.cells, c.index); cell.IsMerged() && !isZero(cell) {
			r.doubts = append(r.doubts, ordertext.Doubt("quantity", cell.Text, "is merged with the line above, and only counted there"))
			r.cells[c.index] = feed.Cell{}
		}
	}
}
