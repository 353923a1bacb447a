package orderfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/ordertext"
)

// readLoose reads rows that stand under no header: runs of cells by what they hold, and the rest as running text.
func (w *walker) readLoose(rows []row, isBesideTable bool) {
	if len(rows) == 0 {
		return
	}
	ways := make([]byte, len(rows))
	for i := 0; i < len(rows) && w.textBudget >= 0; i++ {
		ways[i] = w.splitLoose(&rows[i])
	}
	textStart := 0
	for start := 0; start < len(rows) && w.err == nil; {
		end := start + 1
		for end < len(rows) && ways[end] == ways[start] && isAlike(rows[start].cells, rows[end].cells, ways[start]) {
			end++
		}
		if t := w.guessTable(rows[start:end], ways[start], isBesideTable); t != nil {
			w.startsWithStrangeHeader = w.startsWithStrangeHeader || w.firstRow.isStrangeHeader(&rows[start])
			w.readText(rows[textStart:start], isBesideTable)
			for i := start; i < end; i++ {
				w.readRow(t, &rows[i])
			}
			textStart = end
		}
		start = end
	}
	w.readText(rows[textStart:], isBesideTable)
}

// The ways in which a row without a header is split, apart from a separator.
const (
	notSplit = 0
	bySheet  = 1
	bySpaces = ' '
)

func isAlike(a, b []feed.Cell, way byte) bool {
	return len(a) == len(b) || way == bySheet || way == '\t' && len(b) < len(a)
}

// splitLoose gives a row its cells if it looks like a table's, and says how it was split.
func (w *walker) splitLoose(r *row) (way byte) {
	way, text := bySheet, feed.Trim(r.text)
	if !r.isFromSheet {
		way, r.cells, r.fault = notSplit, nil, ""
		for _, separator := range []byte("\t|;,") {
			if cells := feed.SplitLine(r.text, separator); len(filled(cells)) > 1 {
				way, r.cells = separator, cells
				break
			}
		}
		if (way == notSplit || way == ',') && strings.Contains(text, "  ") && len(text) <= maxPrintedRow {
			if groups := groupsOf(text); len(groups) > 2 {
				way, r.cells = bySpaces, nil
				for _, group := range groups {
					r.cells = append(r.cells, feed.Cell{Text: joinSpans(group).text})
				}
			}
		}
	}
	texts := filled(r.cells)
	if len(texts) < 2 || ordertext.IsLabel(texts[0]) || ordertext.IsMailMarker(text) || ordertext.IsFooter(texts[0]) && len(texts) < 4 ||
		ordertext.IsBulleted(texts[0]+" ") && !startsWithDigit(texts[0]) || pageMark.MatchString(text) {
		return notSplit
	}
	// Commas with a space after them, and wide spaces, are a sentence's as often as a table's.
	isPunctuation := (way == ',' || way == ';') && strings.Contains(text, string(way)+" ") && !strings.Contains(text, `"`)
	var found [contents]int
	for _, cell := range r.cells {
		content := contentOf(cell)
		if found[content]++; content == wording && w.isProse(cell.Text, isPunctuation || way == bySpaces) {
			return notSplit
		}
	}
	hasGood := found[aCode]+found[aBarcode] > 0
	if isPunctuation && (len(texts) < 3 || found[aCode] > 1 || found[aCount] == 0 || !hasGood && found[money] == 0) || !hasGood && found[aCount]+found[money] == 0 {
		return notSplit
	}
	return way
}

func (w *walker) isProse(cell string, mayBeProse bool) bool {
	isClear, hasCode := w.text.HasClearLine(cell)
	return isClear && (hasCode || mayBeProse) || mayBeProse && (ordertext.IsSentence(cell) || ordertext.Withdraws(cell))
}

// guessTable is nil for rows that are better read as text.
func (w *walker) guessTable(rows []row, way byte, isBesideTable bool) *table {
	last := w.guessed
	if w.guessed = nil; way == notSplit {
		return nil
	}
	// A long table goes on where the rows that were in memory ended.
	if last != nil && last.lines >= maxPendingRows/2 && last.widest == len(rows[0].cells) {
		w.guessed = last
		return last
	}
	data := make(sample, len(rows))
	for i := range rows {
		data[i] = rows[i].cells
	}
	t := &table{layout: guessLayout(data), widest: len(rows[0].cells), line: rows[0].number}
	isCode := func(text string) bool { return ordertext.IsCode(text) || len(text) > 4 }
	hasCodes := slices.ContainsFunc(t.layout, func(c column) bool { return c.role == upc || c.role == sku && mostly(data.texts(c.index), isCode) })
	if t.layout == nil || (isBesideTable || w.text.IsSigned()) && !hasCodes {
		return nil
	}
	w.guessed = t
	return t
}

func (w *walker) readText(rows []row, isBesideTable bool) {
	if len(rows) == 0 || w.err != nil {
		return
	}
	var texts []ordertext.Row
	for _, r := range rows {
		const rowBytes = 16
		if w.textBudget -= len(r.text) + rowBytes; w.textBudget >= 0 {
			texts = append(texts, ordertext.Row{Number: r.number, Last: r.last, Text: feed.Trim(r.text)})
		}
	}
	for _, reading := range w.text.Read(texts, isBesideTable) {
		e := entry{first: reading.Number, last: reading.Last}
		for _, line := range reading.Lines {
			e.line = &Line{Line: line, Row: reading.Number, Text: reading.Text}
			w.emit(e)
		}
		if reading.Reason != "" {
			e.line, e.skipped = nil, &Skipped{Row: reading.Number, Text: reading.Skipped, Reason: reading.Reason, NeedsReview: reading.NeedsReview}
			w.emit(e)
		}
	}
	for i := len(texts); i < len(rows); i++ {
		w.skip(&rows[i], nil, true, overBudget)
	}
}

var overBudget = fmt.Sprintf("This is past the limit of %d KiB of running text in a request.", maxUploadedText>>10)
