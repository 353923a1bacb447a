package orderfile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/ordertext"
)

// column is a column with the role that it is read in.
type column struct {
	meaning
	index int
	// doubt goes on each line that has a cell here. It follows the cell's quoted text.
	doubt string
	// onlySmallNumbers limits the doubt to cells that could be a line's number.
	onlySmallNumbers bool
}

// layout is a table's columns, the likeliest of each role first.
type layout []column

func (l layout) all(r role) (columns []column) {
	for _, c := range l {
		if c.role == r {
			columns = append(columns, c)
		}
	}
	return columns
}

// first is nil if no column has the role.
func (l layout) first(r role) *column {
	for i := range l {
		if l[i].role == r {
			return &l[i]
		}
	}
	return nil
}

func (l layout) has(roles ...role) bool { return l.others(&column{index: -1}, roles...) }

// others reports whether a column other than c has one of the roles.
func (l layout) others(c *column, roles ...role) bool {
	return slices.ContainsFunc(l, func(other column) bool { return other.index != c.index && slices.Contains(roles, other.role) })
}

// sample is the first rows of a table.
type sample [][]feed.Cell

func cellAt(cells []feed.Cell, index int) feed.Cell {
	if index >= len(cells) {
		return feed.Cell{}
	}
	return cells[index]
}

// texts are a column's cells that are not blank.
func (s sample) texts(index int) (texts []string) {
	for _, cells := range s {
		if text := cellAt(cells, index).Shown(); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// mostly reports whether over half of the texts pass.
func mostly(texts []string, passes func(string) bool) bool {
	passed := 0
	for _, text := range texts {
		if passes(text) {
			passed++
		}
	}
	return 2*passed > len(texts)
}

func isCodeOrNumber(text string) bool {
	return gtin.IsDigits(text) || ordertext.IsCode(text) && !ordertext.IsSize(text)
}

// isProduct reports whether the third column is the first times the second in most rows that have all three, and not just by a factor of 1.
func (s sample) isProduct(first, second, third int) bool {
	agreeing, complete, isTelling := 0, 0, false
	for _, cells := range s {
		a, hasA := cellAt(cells, first).Estimate()
		b, hasB := cellAt(cells, second).Estimate()
		c, hasC := cellAt(cells, third).Estimate()
		if hasA && hasB && hasC {
			if complete++; a.Mul(b).Round(2).Equal(c.Round(2)) {
				agreeing, isTelling = agreeing+1, isTelling || !b.Equal(c)
			}
		}
	}
	return isTelling && 2*agreeing > complete
}

// newLayout settles what each column is, by its header and its cells.
func newLayout(h *header, rows sample, asked askedColumns) layout {
	var l layout
	for i, m := range h.meanings {
		if m.role != unknown {
			l = append(l, column{meaning: m, index: i})
		}
	}
	slices.SortStableFunc(l, func(a, b column) int { return cmp.Compare(a.rank, b.rank) })
	l.settleLineNumbers(rows)
	l.settleKeys(rows)
	l.settleAmounts(rows)
	if !l.has(keys...) {
		l = append(l, guessKeys(h, rows)...)
	}
	return slices.DeleteFunc(l, func(c column) bool {
		field := c.role
		if field == caseUPC {
			field = upc
		}
		column, isAsked := asked[field]
		return isAsked && !c.isAsked && (column == "" || len(asked.placesIn(h.names, field)) > 0)
	})
}

func (l layout) settleKeys(rows sample) {
	for i := range l {
		c := &l[i]
		switch texts := rows.texts(c.index); {
		case c.role == sku && c.orElse == name && mostly(texts, ordertext.IsWording) && !l.others(c, name):
			c.role = name
		case c.role == name && c.orElse == sku && mostly(texts, isCodeOrNumber) && !l.others(c, sku):
			c.role = sku
		case c.mayNameVendor && len(texts) > 1 && len(slices.Compact(texts)) == 1:
			c.role = unknown
		}
	}
	best := l.first(sku)
	for i := range l {
		switch c := &l[i]; {
		case c.role != sku || c == best:
		case c.orElse == name && !l.others(c, name) && (!best.isSellers || !mostly(rows.texts(c.index), isCodeOrNumber)):
			c.role = name
		case best.isSellers && !c.isSellers && !c.mayNameVendor && c.orElse != remark && !l.others(c, customerSKU):
			// Beside the seller's number, a plain one is the buyer's own.
			c.role, c.rank, c.doubt = customerSKU, lastRank, ""
		default:
			c.role = unknown
		}
	}
}

func (l layout) settleAmounts(rows sample) {
	for i := range l {
		c := &l[i]
		if c.role == quantity && c.orElse == unit && !mostly(rows.texts(c.index), startsWithDigit) {
			c.role = unit
		}
		if c.role == pack && !l.others(c, unit) && mostly(rows.texts(c.index), ordertext.IsContainer) {
			c.role = unit
		}
	}
	// A unit column that is named as one goes before "Units".
	if c := l.first(unit); c != nil && c.orElse == unit && l.others(c, unit) {
		c.role = unknown
	}
	for i := range l {
		c := &l[i]
		isWhole := func(text string) bool {
			return gtin.IsDigits(text) || ordertext.IsContainer(strings.TrimLeft(text, "0123456789 "))
		}
		switch {
		case c.role == quantity && c.orElse == price && l.first(quantity) != c && !l.others(c, price) && !mostly(rows.texts(c.index), gtin.IsDigits):
			c.role, c.unit = price, ""
		case c.role == quantity && c.orElse == remark && l.first(quantity) != c:
			c.role = remark
		case c.role == quantity && c.isVague:
			c.doubt = "stands under a header that may mean another quantity than the one ordered"
		case c.role == price && c.isVague && l.first(price) != c:
			c.role = unknown
		case c.role == pricePer && c.orElse == price && !l.others(c, price):
			c.role = price
		case c.role == total && c.orElse == quantity && !l.others(c, quantity) && mostly(rows.texts(c.index), isWhole):
			c.role, c.doubt = quantity, "stands under a header that may also mean money"
		}
	}
	// A column called Price holds the line's total where it is the quantity times another price.
	if amount, prices := l.first(quantity), l.all(price); amount != nil && len(prices) > 1 && rows.isProduct(amount.index, prices[1].index, prices[0].index) {
		l.first(price).role = total
	}
}
