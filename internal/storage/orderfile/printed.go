package orderfile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/ordertext"
)

const (
	maxPrintedRow = 1 << 10
	splitDoubt    = "The row's columns are not clearly apart, so a number may have been read from the wrong one."
)

// fits reports whether the cells are what a line under the header would have.
func (h *header) fits(cells []feed.Cell) bool {
	hasKey, hasAmount := false, !h.has(quantity)
	for i, cell := range cells {
		m := h.meanings[i]
		switch isWords := i == h.nameColumn() || m.role == name || m.orElse == unit && suits(unit, cell.Text); {
		case cell.Text == "", isWords, m.role == unknown, m.role == remark, m.role == pack, m.role == size:
		case m.role == sku && !strings.ContainsFunc(cell.Text, isSmallOrSpace), suits(m.role, cell.Text):
		default:
			return false
		}
		hasKey = hasKey || cell.Text != "" && slices.Contains(keys, m.role)
		hasAmount = hasAmount || cell.Text != "" && m.role == quantity
	}
	return hasKey && hasAmount
}

func isSmallOrSpace(r rune) bool { return r == ' ' || 'a' <= r && r <= 'z' }

func (h *header) cellOf(cells []feed.Cell, of role) feed.Cell {
	if at := slices.IndexFunc(h.meanings, func(m meaning) bool { return m.role == of }); at >= 0 {
		return cells[at]
	}
	return feed.Cell{}
}

// confirms reports whether the row's total, or else its unit, shows that the quantity is the right number.
func (h *header) confirms(cells []feed.Cell) bool {
	amount, hasAmount := h.cellOf(cells, quantity).Estimate()
	each, hasPrice := h.cellOf(cells, price).Estimate()
	if sum, hasTotal := h.cellOf(cells, total).Estimate(); hasAmount && hasPrice && hasTotal {
		return slices.ContainsFunc([]int32{0, -2, -3}, func(per int32) bool { return amount.Mul(each).Shift(per).Round(2).Equal(sum.Round(2)) })
	}
	at := slices.IndexFunc(h.meanings, func(m meaning) bool { return m.role == quantity })
	isBesideName := h.nameColumn() >= 0 && at > h.nameColumn()
	return !isBesideName || ordertext.UnitOf(h.cellOf(cells, unit).Text) != ""
}

// splitPrinted cuts a row into the header's columns in the first way that fits.
func (h *header) splitPrinted(text string) (cells []feed.Cell, fits, isGuess bool) {
	groups := groupsOf(text)
	if len(groups) == len(h.spans) {
		for _, group := range groups {
			cells = append(cells, feed.Cell{Text: joinSpans(group).text})
		}
		if h.fits(cells) {
			return cells, true, false
		}
	}
	placed, isGuess := h.byPlace(groups)
	isSpaced := len(groups) > 1 && h.isAligned()
	if isSpaced && h.fits(placed) && (!isGuess || h.confirms(placed)) {
		if h.cellOf(placed, total).Text != "" && h.cellOf(placed, price).Text != "" {
			return placed, true, !h.confirms(placed)
		}
		// Where every gap was cut to two spaces, a word stands under a name by chance.
		lacksPrice := h.has(price) && h.cellOf(placed, price).Text == ""
		return placed, true, lacksPrice && (!strings.Contains(feed.Trim(text), "   ") || priceShape.MatchString(h.cellOf(placed, quantity).Text))
	}
	hasOddCell := isSpaced && !isGuess && len(groups) > 2
	if ordered := h.byOrder(groups); ordered != nil && h.fits(ordered) && (!hasOddCell || h.has(total) && h.confirms(ordered)) {
		return ordered, true, !h.confirms(ordered)
	}
	switch {
	case cells != nil && isGuess:
		return cells, false, false
	case !h.isAligned():
		return nil, false, false
	}
	return placed, isSpaced && h.fits(placed), isGuess
}

// isAligned reports whether the header kept the spaces that set its columns apart.
func (h *header) isAligned() bool {
	for i := 1; i < len(h.spans); i++ {
		if h.spans[i].start > h.spans[i-1].end+1 {
			return true
		}
	}
	return false
}

// choosePrinted picks the reading of a header under which the rows fill the most cells.
func choosePrinted(headers []header, rows []row) header {
	const sampleRows = 30
	best, bestScore := headers[0], 0
	for _, h := range headers {
		score := 0
		for _, r := range rows[:min(len(rows), sampleRows)] {
			if r.isHeader || len(r.text) > maxPrintedRow || len(headers) == 1 {
				continue
			}
			if cells, fits, _ := h.splitPrinted(r.text); fits {
				score += len(filled(cells))
			}
		}
		if score > bestScore && h.standing(false, true) != noHeader {
			best, bestScore = h, score
		}
	}
	return best
}

var pageMark = regexp.MustCompile(`(?i)\bpage:? +\d+(?: *(?:of|/) *\d+|\s*$)|\bcontinued\b|\bcont'?d\b|\bpurchase order\b|^\s*- ?\d+ ?-\s*$`)

// splitPrintedRows gives cells to the rows that are lines, and joins a wrapped description to its line.
// The other rows, such as a page's head and foot, stay text.
func (h *header) splitPrintedRows(rows []row) (joined []row) {
	for _, r := range rows {
		if r.isHeader || len(r.text) > maxPrintedRow || pageMark.MatchString(r.text) && !h.has(total) || ordertext.IsMailMarker(r.text) {
			joined = append(joined, r)
			continue
		}
		cells, fits, isGuess := h.splitPrinted(r.text)
		switch above := len(joined) - 1; {
		case fits || h.hasOddCell(cells, r.text):
			if r.cells = cells; isGuess {
				r.doubts = []string{splitDoubt}
			}
		case above >= 0 && joined[above].cells != nil && !joined[above].isHeader && joined[above].last+1 == r.number && h.continues(&joined[above], cells, r.text):
			joined[above].last, joined[above].text = r.last, joined[above].text+"\n"+r.text
			continue
		}
		joined = append(joined, r)
	}
	return joined
}

// hasOddCell reports whether a row that does not fit is a line all the same, with a quantity of "TBD" or none.
func (h *header) hasOddCell(cells []feed.Cell, text string) bool {
	if len(filled(cells)) < 2 || ordertext.IsLabel(feed.Trim(text)) || pageMark.MatchString(text) {
		return false
	}
	suited := 0
	for i, cell := range cells {
		r := h.meanings[i].role
		if cell.Text == "" || r == unknown || r == remark || r == name || !suits(r, cell.Text) {
			continue
		}
		if suited++; r == sku && ordertext.IsCode(cell.Text) {
			suited++
		}
	}
	hasWords := h.nameColumn() >= 0 && cells[h.nameColumn()].Text != ""
	return suited > 1 || suited == 1 && hasWords && (suits(price, h.cellOf(cells, price).Text) || suits(sku, h.cellOf(cells, sku).Text))
}

// continues adds a row that only goes on with the description to the line above, and reports whether it was one.
func (h *header) continues(above *row, cells []feed.Cell, text string) bool {
	const mostRows = 5
	at, words := h.nameColumn(), feed.Trim(text)
	if at < 0 || cells == nil || len(filled(cells)) != 1 || cells[at].Text == "" || above.last-above.number >= mostRows ||
		ordertext.IsSentence(words) || ordertext.IsLabel(words) || ordertext.IsFooter(words) || ordertext.IsCourtesy(words) || pageMark.MatchString(words) {
		return false
	}
	if at == 0 && groupsOf(text)[0][0].start <= h.spans[0].start && len(above.cells[at].Text) < h.spans[min(1, len(h.spans)-1)].start/2 {
		return false // the row above had room, so this is a good without a quantity
	}
	if codes, areCodes := ordertext.ReadCodes(words); areCodes {
		above.codes.SKU, above.codes.UPC = cmp.Or(above.codes.SKU, codes.SKU), cmp.Or(above.codes.UPC, codes.UPC)
		above.codes.CustomerSKU = cmp.Or(above.codes.CustomerSKU, codes.CustomerSKU)
		return true
	}
	above.cells[at].Text = strings.TrimSpace(above.cells[at].Text + " " + cells[at].Text)
	switch {
	case ordertext.Withdraws(words):
		above.doubts = append(above.doubts, ordertext.Doubt("remark", words, "may take the line back"))
	case !h.has(sku, upc, customerSKU, ref) || ordertext.HasQuantity(words):
		above.doubts = append(above.doubts, ordertext.Doubt("row", words, "was taken for the rest of the description, but may be a line of its own"))
	}
	return true
}

// stack reads two rows as one header, with "Price" under "Unit". It is nil if they are none.
func stack(top, bottom string, asked askedColumns) (stacked []header) {
	if strings.ContainsAny(bottom, "0123456789") || len(bottom) > maxPrintedRow {
		return nil
	}
	var h header
	for _, group := range groupsOf(top) {
		h.spans = append(h.spans, joinSpans(group))
		h.names = append(h.names, joinSpans(group).text)
	}
	for _, group := range groupsOf(bottom) {
		column, isUnder := h.columnOf(joinSpans(group))
		if h.names[column] += " " + joinSpans(group).text; !isUnder || meaningOf(h.names[column]).role == unknown {
			return nil
		}
	}
	h.meanings = newHeader(h.names, asked).meanings
	return []header{h}
}
