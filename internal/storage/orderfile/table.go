package orderfile

import (
	"regexp"
	"slices"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/ordertext"
)

// row is a line of a text, or a row of a sheet, that is not blank.
type row struct {
	number, last int // the first and the last line that it spans
	text         string
	// cells are nil for a row that is not split as the table above it is.
	cells []feed.Cell
	// withMerged is nil unless a sheet's cells are merged over the row from above. Those are not in cells.
	withMerged []feed.Cell
	fault      string
	// codes are those that a printed order gives under the description.
	codes                 domain.Line
	doubts                []string
	isHeader, isFromSheet bool
}

func filled(cells []feed.Cell) (texts []string) {
	for _, cell := range cells {
		if cell.Text != "" {
			texts = append(texts, cell.Text)
		}
	}
	return texts
}

func textsOf(cells []feed.Cell) []string { return (&feed.Row{Cells: cells}).Texts() }

// table is a header with the rows under it, or a run of cells that have none.
type table struct {
	header
	// printed are the ways to read a header that spaces part, until the rows have decided among them.
	printed   []header
	separator byte // zero unless the table is delimited text
	// hasBorders is for Markdown, whose rows start and end with a bar.
	hasBorders bool
	// isSpacious says that the header has a space after its separators.
	isSpacious bool
	// isUpright is for a table that was pasted with one cell to a row.
	isUpright bool
	standing  standing
	line      int

	layout    layout
	isSettled bool
	widest    int
	fault     string

	lines int
	sum   decimal.Decimal // of the lines' quantities
}

// settle decides on the columns by the first rows.
func (t *table) settle(rows []row, asked askedColumns) error {
	var data sample
	allEndBlank := true
	for _, r := range rows {
		if r.cells != nil && !r.isHeader && r.fault == "" && (len(r.cells) > 1 || len(t.names) == 1) {
			allEndBlank = allEndBlank && len(r.cells) == len(t.names)+1 && r.cells[len(t.names)].Text == ""
			if texts := filled(r.cells); !slices.ContainsFunc(texts[:min(2, len(texts))], ordertext.IsFooter) {
				data = append(data, r.cells)
			}
		}
	}
	// A spare cell is the mark of an unquoted separator, unless all rows have it.
	if t.widest = len(t.names); allEndBlank && len(data) > 1 {
		t.widest++
	}
	t.layout, t.isSettled = newLayout(&t.header, data, asked), true
	var chosen []column
	for _, field := range fields {
		if c := t.layout.first(field); c != nil {
			chosen = append(chosen, *c)
		}
	}
	return t.clash(t.line, chosen)
}

// hasCode reports whether a cell that names the good has the shape of a code.
func (t *table) hasCode(cells []feed.Cell) bool {
	return slices.ContainsFunc(t.layout, func(c column) bool {
		return c.role != name && slices.Contains(keys, c.role) && isCodeOrNumber(cellAt(cells, c.index).Text)
	})
}

func (t *table) hasAmount(cells []feed.Cell) bool {
	return slices.ContainsFunc(t.layout, func(c column) bool {
		text := cellAt(cells, c.index).Text
		return (c.role == quantity || c.role == price || c.role == total) && text != "" && suits(c.role, text)
	})
}

func (t *table) hasKey(cells []feed.Cell) bool {
	return slices.ContainsFunc(keys, func(r role) bool { return t.layout.cell(cells, r).Text != "" || t.layout.cell(cells, r).Flaw() != "" })
}

var totalLabel = regexp.MustCompile(`(?i)total|^sum\b|forward`)

// isFooter tells a row of totals or charges from a good that is called Total or Freight, which has a code or a unit.
func (t *table) isFooter(cells []feed.Cell) (isFooter, mayBeLine bool) {
	at := slices.IndexFunc(cells, func(cell feed.Cell) bool {
		return cell.Text != "" && !startsWithDigit(cell.Text) && ordertext.IsFooter(cell.Text)
	})
	if at < 0 {
		return false, false
	}
	labelRole, isTotal := unknown, totalLabel.MatchString(cells[at].Text)
	for _, key := range keys {
		c := t.layout.first(key)
		if c == nil {
			continue
		}
		// A footer's amount may stand in any column after its label.
		cell := cellAt(cells, c.index)
		_, isNumber := cell.Estimate()
		isAmount := isNumber && c.index > at && (key == name || !gtin.IsDigits(cell.Text) || isTotal && len(filled(cells)) == 2)
		switch {
		case c.index == at:
			labelRole = key
		case cell.Text != "" && !ordertext.IsFooter(cell.Text) && !isAmount:
			return false, false
		case key != name && gtin.IsDigits(cell.Text):
			mayBeLine = true
		}
	}
	amount, hasAmount := t.layout.cell(cells, quantity).Estimate()
	hasUnit := t.layout.cell(cells, unit).Text != ""
	isSum := isTotal && hasAmount && amount.Equal(t.sum)
	if labelRole != unknown && !isSum && (hasUnit && labelRole == name || labelRole != name && hasAmount && !isTotal) {
		return false, false
	}
	return true, mayBeLine || labelRole == name && hasAmount && !isSum && !amount.IsZero()
}

// whyNoLine is empty for a row that is an order line, be it one that cannot be looked up.
func (t *table) whyNoLine(cells []feed.Cell) (reason string, needsReview bool) {
	if isFooter, mayBeLine := t.isFooter(cells); isFooter {
		return "This row holds a total, a tax or a charge.", mayBeLine
	}
	if t.hasKey(cells) && !t.onlyHasNumber(cells) {
		return "", false
	}
	amounts := t.layout.all(quantity)
	if !slices.ContainsFunc(amounts, func(c column) bool { return !isZero(cellAt(cells, c.index)) }) {
		mayHideLine := slices.ContainsFunc(filled(cells), ordertext.MayHideLine) || !isZero(t.layout.cell(cells, price))
		return "This row names no good and has no quantity.", mayHideLine
	}
	if amount, _ := t.layout.cell(cells, quantity).Estimate(); t.lines > 1 && amount.Equal(t.sum) && t.layout.cell(cells, ref).Text == "" {
		return "This row names no good, and its quantity is the sum of those above.", false
	}
	return "", false
}

// onlyHasNumber is true of an empty numbered row whose number would be taken for a SKU.
func (t *table) onlyHasNumber(cells []feed.Cell) bool {
	c := t.layout.first(sku)
	if c == nil || !c.onlySmallNumbers || len(t.layout) == 1 {
		return false
	}
	_, isNumber := lineNumber(cellAt(cells, c.index).Text)
	for i, cell := range cells {
		isNumber = isNumber && (i == c.index || isZero(cell))
	}
	return isNumber
}
