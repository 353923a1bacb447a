package orderfile

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/ordertext"
)

// What a table's columns hold is decided on so many rows, or bytes of them, which is all that is kept in memory.
const (
	maxPendingRows  = 2000
	maxPendingBytes = 16 << 20
	cellBytes       = 72
)

// entry is what became of the rows from first to last: a line, skipped text, or with neither a header.
type entry struct {
	first, last int
	line        *Line
	skipped     *Skipped
	// table is nil for running text.
	table *table
}

// walker goes through a text or a sheet once, and finds its tables and the running text around them.
type walker struct {
	asked askedColumns
	text  *ordertext.Reader
	visit func(entry) error
	err   error

	table        *table // the last that had a header
	guessed      *table // the last that had none, if the rows so far end in it
	pending      []row
	pendingBytes int
	rows         int
	// textBudget is how many more bytes of running text are read.
	textBudget int

	// firstRow is kept for the error of a file whose header is not known.
	firstRow                row
	startsWithStrangeHeader bool
	tables                  []*table // the first few that had a header
}

func (w *walker) emit(e entry) {
	if w.err == nil {
		w.err = w.visit(e)
	}
}

func (w *walker) skip(r *row, t *table, needsReview bool, reason string) {
	skipped := &Skipped{Row: r.number, Text: feed.Trim(r.text), Reason: reason, NeedsReview: needsReview, cells: textsOf(r.cells)}
	w.emit(entry{first: r.number, last: r.last, skipped: skipped, table: t})
}

func (w *walker) add(r row) {
	if w.rows++; w.rows == 1 {
		w.firstRow = r
	}
	w.pending, w.pendingBytes = append(w.pending, r), w.pendingBytes+len(r.text)+(len(r.cells)+len(r.withMerged))*cellBytes
	if len(w.pending) >= maxPendingRows || w.pendingBytes >= maxPendingBytes {
		w.flush(false)
	}
}

// isInTable is false under a header that may yet turn out to be a title.
func (w *walker) isInTable() bool {
	return w.table != nil && (w.table.standing == sureHeader || w.table.isSettled)
}

// begin starts a table, unless its header only repeats the last, as on each page of a printed order.
func (w *walker) begin(t *table, head row) {
	head.isHeader = true
	last := w.table
	if last == nil || last.separator != t.separator || !slices.EqualFunc(last.named(), t.named(), strings.EqualFold) || !slices.Equal(last.spans, t.spans) {
		if last != nil && !w.isInTable() && w.isTitle(last, t) {
			w.table = nil
			for i := range w.pending {
				w.pending[i].isHeader, w.pending[i].fault = false, ""
				if last.separator != 0 {
					w.pending[i].cells = nil
				}
			}
		}
		w.flush(true)
		w.table, t.line, t.isSpacious = t, head.number, strings.Contains(head.text, string(t.separator)+" ")
	}
	w.add(head)
}

// isTitle reports whether a likely header was none, now that a better one follows and no codes stand under it.
func (w *walker) isTitle(likely, next *table) bool {
	const deepest = 30
	hasCodes := slices.ContainsFunc(w.pending, func(r row) bool {
		for i, m := range likely.meanings {
			if !r.isHeader && (m.role == sku || m.role == upc || m.role == quantity) && isCodeOrNumber(cellAt(r.cells, i).Text) {
				return true
			}
		}
		return false
	})
	return !hasCodes && len(w.pending) <= deepest && (next.roles() > likely.roles() || len(w.pending) == 1 || len(next.named()) > len(likely.named()))
}

// flush reads the rows that wait.
func (w *walker) flush(isAboveTable bool) {
	rows, t := w.pending, w.table
	w.pending, w.pendingBytes = nil, 0
	if t == nil {
		w.readLoose(rows, isAboveTable)
		return
	}
	rows = w.prepare(t, rows)
	var loose []row
	readLoose := func() {
		w.readLoose(loose, t.spans != nil || t.separator == 0 || isAboveTable)
		loose = nil
	}
	followsText := false
	for i := 0; i < len(rows) && w.err == nil; i++ {
		r := &rows[i]
		isText := !r.isHeader && t.isText(r, w.text, followsText)
		if followsText = isText; isText {
			// A closing or a reply's mark changes what the rows below it are.
			if loose = append(loose, *r); ordertext.IsClosing(feed.Trim(r.text)) || ordertext.IsMailMarker(r.text) {
				readLoose()
			}
			continue
		}
		if readLoose(); r.isHeader {
			w.emit(entry{first: r.number, last: r.last})
		} else {
			w.readRow(t, r)
		}
	}
	readLoose()
}

// prepare splits a printed table's rows, and settles a table's columns when its first rows are in.
func (w *walker) prepare(t *table, rows []row) []row {
	if t.printed != nil && !t.isSettled {
		t.header = choosePrinted(t.printed, rows)
	}
	if t.spans != nil {
		rows = t.splitPrintedRows(rows)
	}
	if t.isUpright {
		rows = t.gatherUpright(rows)
	}
	if t.isSettled {
		return rows
	}
	clash, isClash := errors.AsType[*feed.Error](t.settle(rows, w.asked))
	switch {
	case isClash && len(w.tables) == 0:
		w.err = cmp.Or(w.err, error(clash))
	case isClash:
		t.fault = "in the header above, " + clash.Flagless
	}
	const mostKept = 20
	if len(w.tables) < mostKept {
		w.tables = append(w.tables, t)
	}
	return rows
}

func (w *walker) readRow(t *table, r *row) {
	if r.withMerged != nil && t.continuesLine(r) {
		w.skipContinuation(t, r)
		return
	}
	t.takeMerged(r)
	named, widest := feed.MaxColumns, feed.MaxColumns
	if t.separator != 0 {
		named, widest = len(t.named()), t.widest
	}
	line := &Line{Row: r.number, cells: textsOf(r.cells)}
	fault := cmp.Or(r.fault, (&feed.Row{Cells: r.cells}).ShapeFault(named, widest), t.fault)
	// A total of 1,234.00 that was not quoted has a cell too many.
	if reason, needsReview := t.whyNoLine(r.cells); reason != "" && (fault == "" || r.fault == "" && slices.ContainsFunc(filled(r.cells), ordertext.IsFooter)) {
		w.skip(r, t, needsReview, reason)
		return
	}
	reader := rowReader{layout: t.layout, names: t.names, cells: r.cells, numbers: w.text.Numbers}
	if fault == "" {
		line.Line = reader.read()
		line.Doubts = append(line.Doubts, r.doubts...)
		if r.codes.SKU != "" && line.SKU != "" && r.codes.SKU != line.SKU {
			line.Doubts = append(line.Doubts, ordertext.Doubt("code", r.codes.SKU, "stands under the line, which has another"))
		}
		line.SKU, line.UPC, line.CustomerSKU = cmp.Or(line.SKU, r.codes.SKU), cmp.Or(line.UPC, r.codes.UPC), cmp.Or(line.CustomerSKU, r.codes.CustomerSKU)
	} else {
		line.Ref, line.Fault = reader.ref(), fault
	}
	if line.Fault != "" || !t.hasKey(r.cells) || t.names == nil || t.spans != nil {
		line.Text = shorten(feed.Trim(r.text))
	}
	if !w.text.Admit(&line.Line, false) {
		w.skip(r, t, true, ordertext.QuotedReason)
		return
	}
	if amount, isNumber := t.layout.cell(r.cells, quantity).Estimate(); isNumber {
		t.sum = t.sum.Add(amount)
	}
	t.lines++
	w.emit(entry{first: r.number, last: r.last, line: line, table: t})
}
