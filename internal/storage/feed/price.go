package feed

import (
	"cmp"

	"github.com/shopspring/decimal"
)

// price reads a price as that of one of the record's units.
func (c *Catalog) price(e *Entry, field string) decimal.Decimal {
	price, mark, _ := e.Number(field)
	if e.Mark != "" && mark != "" && !fits(mark, string(e.Mark)) && !e.Mark.Fits(mark) {
		e.refuse(field, "is in another currency than the row's other price")
	}
	e.Mark = cmp.Or(e.Mark, Mark(mark))
	if price.IsZero() || e.Text(pricePer) == "" {
		return price
	}
	units, flaw := c.pricedUnits(&e.Row, e.Record.Unit)
	if !e.accept(pricePer, flaw) || units.Equal(one) {
		return price
	}
	// Only a third or the like is rounded, and far below what any order can add up to.
	const decimals = 12
	return decimal.RequireFromString(price.DivRound(units, decimals).String())
}
