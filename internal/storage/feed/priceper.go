package feed

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/internal/ground/text/words"
)

var (
	one = decimal.NewFromInt(1)

	// perParts has the count and the unit of a cell such as "per 100 pcs".
	perParts = regexp.MustCompile(`(?i)^(?:/|(?:per|pro|je|par|por|pour|le|les|al)\b)?\s*([\d.,' ]*\d)?\s*(.*)$`)
	// tradeCounts are the Roman numerals of the electrical and fastener trades, and their spellings.
	tradeCounts = map[string]int64{"c": 100, "hu": 100, "hundred": 100, "m": 1000, "th": 1000, "thousand": 1000}
	containers  = strings.Fields("case box pack package carton bag pallet dozen")
	// singles are the words for one piece, in the form of headerKey.
	singles = strings.Fields("e each piece unit units item st stk stck stuck stuk stuks u un und unid ud uds unidad unidade unite pz pza pieza pezzo pce 個")
)

// pricedUnits is how many of the record's units the row's prices are for.
func (c *Catalog) pricedUnits(row *Row, unit string) (count decimal.Decimal, flaw string) {
	cell := row.scalar(pricePer)
	digits, per := cutPer(cell)
	count, advice := one, "map unit_of_measure to this column if the record is sold so, or "+pricePer+" to none"
	if digits != "" {
		if count, flaw = c.priceCount(cell, digits); flaw != "" {
			return count, flaw
		}
	}
	unit = unitKey(unit)
	trade, isTrade := tradeCounts[per]
	switch {
	case per == "" && !isRound(count) && slices.Contains(containers, unit) && !c.isAsked[pricePer]:
		return count, fmt.Sprintf("could be how many one %s holds: map %s to this column if the price is for so many, or else to none", unit, pricePer)
	case per == "" || per == unit:
		return count, ""
	case per == "m" && unit == "" && digits == "" && c.mayMeanMetres(cell):
		return count, "could be a metre or a thousand: write 1000 for that, or " + advice
	case isTrade && digits == "":
		return decimal.NewFromInt(trade), ""
	// In those trades E is for one of whatever the unit is.
	case unit == "" || cell.Text == "E":
		return count, ""
	case per != "each" && !words.IsUnit(per) && digits == "":
		c.note("column %s has words that are no known count or unit, which leave a price as it is", quote(c.columns[pricePer].Header))
		return count, ""
	}
	return count, fmt.Sprintf("says that the price is not for the row's unit, %s: %s", quote(row.Text("unit_of_measure")), advice)
}

// isRound is true of 1, 10, 100 and so on.
func isRound(count decimal.Decimal) bool { return strings.TrimRight(count.String(), "0") == "1" }

func cutPer(cell Cell) (digits, unit string) {
	parts := perParts.FindStringSubmatch(strings.Join(strings.Fields(cell.Unit()), " "))
	return parts[1], unitKey(parts[2])
}

func unitKey(unit string) string {
	key := headerKey(words.NormalizeUnit(unit))
	if slices.Contains(singles, key) {
		return "each"
	}
	return key
}

// priceCount takes 0 for 1, as the systems that leave the field unset do.
func (c *Catalog) priceCount(cell Cell, digits string) (decimal.Decimal, string) {
	if digits != cell.Text {
		cell = Cell{Text: digits}
	}
	if !c.marksKnown && parseAmount(digits).isAmbiguous() {
		c.learnMarks()
	}
	count, _, flaw := c.numbers.Read(cell)
	switch {
	case flaw != "":
		return one, flaw
	// With cents, it may as well be the price of one.
	case !count.IsInteger() || count.Exponent() == -2 && !isRound(count) && !count.IsZero():
		return one, "is no whole number of units that the price is for: map " + pricePer + " to none if the column means something else"
	}
	return decimal.Max(count, one), ""
}

// perColumn is what kinds of words the column has besides an M.
type perColumn struct{ hasCounts, hasMeasures bool }

// mayMeanMetres is true of a small m, and of a large one among measures, unless the column has a C too.
func (c *Catalog) mayMeanMetres(cell Cell) bool {
	if c.per == nil {
		c.per = &perColumn{}
		for row, err := range c.Rows() {
			if err != nil {
				break // the pass that asked will meet it too
			}
			_, unit := cutPer(row.cell(pricePer))
			if _, isCount := tradeCounts[unit]; unit != "" && unit != "m" && unit != "each" {
				c.per.hasCounts, c.per.hasMeasures = c.per.hasCounts || isCount, c.per.hasMeasures || !isCount
			}
		}
	}
	return !c.per.hasCounts && (c.per.hasMeasures || !strings.HasSuffix(cell.Text, "M"))
}

// bulkPriceHeader has the price's name and the count of a header such as "Price per 100". An M may be a metre.
var bulkPriceHeader = regexp.MustCompile(`(?i)^(.+?)[ (]*(?:/|\b(?:per|pro|je|par|por)) ?(?:(100|c|hundred)|1[.,' ]?000|thousand)(?: (\pL+)\.?)?\)?$`)

// findBulkPriceColumn takes such a column where the file has no other price.
func (c *Catalog) findBulkPriceColumn() {
	field := c.schema[c.schema.indexOf("list_price")]
	for i, header := range c.Header {
		if c.hasPrices() || c.settled[field.Name] || c.settled[pricePer] {
			return
		}
		parts := bulkPriceHeader.FindStringSubmatch(header)
		isName := func(name string) bool { return headerKey(name) == headerKey(parts[1]) }
		if parts == nil || c.taken[i] || parts[3] != "" && unitKey(parts[3]) != "each" || !isName(field.Name) && !slices.ContainsFunc(field.allHeaders(), isName) {
			continue
		}
		count := "1000"
		if parts[2] != "" {
			count = "100"
		}
		c.add(field, c.columnAt(field, i))
		c.setConstant(pricePer, count)
	}
}
