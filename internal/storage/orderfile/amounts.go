package orderfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/ordertext"
)

func isZero(cell feed.Cell) bool {
	value, isNumber := cell.Estimate()
	return cell.Text == "" || isNumber && value.IsZero()
}

// readQuantity takes the likeliest column. An order form may have one for cases and one for eaches.
func (r *rowReader) readQuantity() {
	columns := r.layout.all(quantity)
	isAnother := func(c column) bool {
		return (c.unit != "" || columns[0].unit != "" || c.orElse == unit) && !isZero(cellAt(r.cells, c.index))
	}
	if len(columns) == 0 {
		return
	}
	if at := slices.IndexFunc(columns, isAnother); at > 0 && isZero(cellAt(r.cells, columns[0].index)) {
		columns = columns[at:]
	}
	chosen, cell := columns[0], cellAt(r.cells, columns[0].index)
	if cell.Text == "" && cell.Flaw() == "" {
		r.line.Unit = cmp.Or(r.line.Unit, chosen.unit)
		return
	}
	amount := ordertext.ReadQuantity(r.numbers, cell)
	r.line.Quantity = amount.Value
	r.doubt("quantity", cell.Text, amount.Flaw)
	counted := cmp.Or(amount.Unit, chosen.unit)
	if counted == "" && chosen.orElse == unit && r.line.Unit == "" && slices.ContainsFunc(r.layout.all(quantity), func(c column) bool { return c.unit == "case" }) {
		counted = "each" // "Units" beside "Cases"
	}
	if stated := r.line.Unit; counted != "" && stated != "" && !strings.EqualFold(cmp.Or(ordertext.UnitOf(stated), stated), counted) {
		r.doubt("quantity", cell.Text, fmt.Sprintf("counts the unit %s, but the row's unit is %s", feed.Quote(counted), feed.Quote(stated)))
	}
	isSettled := counted == "" && r.line.Unit != ""
	r.line.Unit = cmp.Or(counted, r.line.Unit)
	for _, other := range columns[1:] {
		isWeight := other.unit != "" && !ordertext.IsContainer(other.unit)
		if second := cellAt(r.cells, other.index); isAnother(other) && !isWeight && !isSettled && !r.packExplains(cell, second) {
			r.doubt("quantity", cell.Text, fmt.Sprintf("stands beside %s under %s", feed.Quote(second.Text), r.columnName(other.index)))
		}
	}
}

// packExplains reports whether two quantities are the same goods in cases and in eaches, and the unit of the first is known.
func (r *rowReader) packExplains(first, second feed.Cell) bool {
	count, err := decimal.NewFromString(r.line.Pack[:min(6, len(r.line.Pack)-len(strings.TrimLeft(r.line.Pack, "0123456789")))])
	a, _ := first.Estimate()
	b, _ := second.Estimate()
	if err == nil && r.line.Unit == "" && a.Equal(b.Mul(count)) {
		r.line.Unit = "each"
	}
	return err == nil && r.line.Unit != "" && (a.Mul(count).Equal(b) || b.Mul(count).Equal(a))
}

// readPrice prefers the column for the line's own unit, where the order has one for cases and one for eaches.
func (r *rowReader) readPrice() {
	columns, line := r.layout.all(price), &r.line
	if len(columns) == 0 {
		return
	}
	chosen := columns[0]
	for _, c := range columns[1:] {
		if cellAt(r.cells, c.index).Text != "" && c.unit != "" && (c.unit == ordertext.UnitOf(line.Unit) || cellAt(r.cells, chosen.index).Text == "") {
			chosen = c
		}
	}
	if len(columns) == 1 && line.Unit == "" && chosen.unit != "each" && ordertext.IsContainer(chosen.unit) {
		line.Unit = chosen.unit
	}
	cell := cellAt(r.cells, chosen.index)
	if cell.Text == "" && cell.Flaw() == "" {
		return
	}
	amount := ordertext.ReadPrice(r.numbers, cell)
	if r.doubt("price", cell.Text, amount.Flaw); amount.Value == "" {
		return
	}
	line.Price, line.PricePer, line.PriceUnit = amount.Value, chosen.per, chosen.unit
	if chosen.per == "1000" && ordertext.UnitOf(line.Unit) == "m" {
		r.doubt("price", cell.Text, "may be for a metre or for a thousand")
	}
	if basis := r.cell(pricePer).Words(); basis != "" {
		var isKnown bool
		if line.PricePer, line.PriceUnit, isKnown = ordertext.ReadBasis(basis); !isKnown {
			r.doubt("price basis", basis, "is not known")
		}
	}
	if amount.Per != "" || amount.Unit != "" {
		line.PricePer, line.PriceUnit = amount.Per, amount.Unit
	}
	mark, doubts := settleCurrency(amount.Currency, chosen.currency)
	line.Doubts = append(line.Doubts, doubts...)
	line.Currency, doubts = settleCurrency(mark, r.cell(currency).Words())
	line.Doubts = append(line.Doubts, doubts...)
}
