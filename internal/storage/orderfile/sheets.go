package orderfile

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/storage/feed"
)

// sheetTop is what a sheet's first rows hold.
type sheetTop struct {
	name string
	// roles counts the known columns of its best header.
	roles, lines int
	hasText      bool
}

func (r *Reader) openWorkbook(file *feed.File, options feed.Options) (source, error) {
	book, err := feed.OpenWorkbook(file, options)
	if err != nil {
		return source{}, err
	}
	s, err := r.openSheet(book)
	if s.close = book.Close; err != nil {
		_ = book.Close() // the first error says more
	}
	return s, err
}

// openSheet reads the sheet that holds the order, and lists the others as skipped.
func (r *Reader) openSheet(book *feed.Workbook) (source, error) {
	tops, err := r.topsOf(book)
	if err != nil {
		return source{}, err
	}
	chosen, err := chooseSheet(tops)
	if err != nil {
		return source{}, err
	}
	rows, err := book.Rows(chosen)
	if err == nil && r.isUpload {
		err = checkSheetSize(rows)
	}
	return source{sheet: chosen, isTable: true, walk: func(w *walker) error {
		for _, top := range tops {
			if top.name != chosen && top.hasText {
				w.emit(entry{skipped: &Skipped{Row: 1, Text: top.name, Reason: "This other sheet was not read.", NeedsReview: top.lines > 0}})
			}
		}
		return w.scanSheet(rows)
	}}, err
}

// topsOf looks at each sheet, if there are several. Those of an upload share one order's limits.
func (r *Reader) topsOf(book *feed.Workbook) (tops []sheetTop, err error) {
	if len(book.Sheets) == 1 {
		return []sheetTop{{name: book.Sheets[0]}}, nil
	}
	var size sheetSize
	for _, name := range book.Sheets {
		tops = append(tops, r.topOf(name, book.Preview(name), &size))
		if r.isUpload && size.isOverLimit() {
			return nil, errTooMuchInSheets
		}
	}
	return tops, nil
}

func (r *Reader) topOf(name string, rows iter.Seq2[feed.Row, error], size *sheetSize) sheetTop {
	const deepest, mostRows = 100, 1100
	top := sheetTop{name: name}
	w := r.newWalker(&feed.Numbers{IsLearning: true}, func(e entry) error {
		if top.hasText = true; e.line != nil {
			top.lines++
		}
		return nil
	})
	budget := w.textBudget
	// A fault shows again if this sheet is the one to be read.
	_ = w.scanSheet(func(yield func(feed.Row, error) bool) {
		for row, err := range rows {
			if size.add(row); w.rows == deepest || row.Line > mostRows || r.isUpload && size.isOverLimit() || !yield(row, err) {
				return
			}
		}
	})
	size.runningText += budget - w.textBudget
	for _, t := range w.tables {
		if t.has(keys...) {
			top.roles = max(top.roles, t.roles())
		}
	}
	return top
}

// chooseSheet does not guess between sheets that each hold an order.
func chooseSheet(tops []sheetTop) (string, error) {
	best := slices.MaxFunc(tops, func(a, b sheetTop) int { return a.roles - b.roles })
	var names []string
	for _, top := range tops {
		if top.lines > 0 && top.roles >= min(2, best.roles) {
			names = append(names, top.name)
		}
	}
	switch len(names) {
	case 0:
		return best.name, nil
	case 1:
		return names[0], nil
	}
	return "", feed.SeveralSheetsError(names)
}

func (w *walker) scanSheet(rows iter.Seq2[feed.Row, error]) error {
	headerLine := 0
	for whole, err := range rows {
		if w.err = cmp.Or(w.err, err); w.err != nil {
			return w.err
		}
		// What a row is goes by its own cells. A header or a title that is merged over it is no value.
		source, merged := whole.Unmerged(whole.Line), whole.Unmerged(headerLine).Cells
		texts := source.Texts()
		r := row{number: source.Line, last: source.Line, text: strings.Join(filled(source.Cells), "\t"), cells: source.Cells, isFromSheet: true}
		if slices.ContainsFunc(merged, feed.Cell.IsMerged) {
			r.withMerged = merged
		}
		switch {
		case !hasText(r.text):
		case w.table != nil && w.table.isRepeatedBy(r.cells):
			w.begin(w.table, r)
			headerLine = r.number
		default:
			t := &table{header: newHeader(texts, w.asked)}
			if t.standing = t.header.standing(w.isInTable(), w.rows == 0); t.standing != noHeader {
				w.begin(t, r)
				headerLine = r.number
			} else {
				w.add(r)
			}
		}
	}
	w.flush(false)
	return w.err
}
