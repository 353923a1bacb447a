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
	tops := []sheetTop{{name: book.Sheets[0]}}
	if len(book.Sheets) > 1 {
		tops = nil
		for _, name := range book.Sheets {
			tops = append(tops, r.topOf(book, name))
		}
	}
	chosen, err := chooseSheet(tops)
	if err != nil {
		return source{}, err
	}
	rows, err := book.Rows(chosen)
	return source{sheet: chosen, isTable: true, walk: func(w *walker) error {
		for _, top := range tops {
			if top.name != chosen && top.hasText {
				w.emit(entry{skipped: &Skipped{Row: 1, Text: top.name, Reason: "This other sheet was not read.", NeedsReview: top.lines > 0}})
			}
		}
		return w.scanSheet(rows)
	}}, err
}

func (r *Reader) topOf(book *feed.Workbook, name string) sheetTop {
	const deepest, mostRows = 100, 1100
	top := sheetTop{name: name}
	w := r.newWalker(&feed.Numbers{IsLearning: true}, func(e entry) error {
		if top.hasText = true; e.line != nil {
			top.lines++
		}
		return nil
	})
	// A fault shows again if this sheet is the one to be read.
	_ = w.scanSheet(func(yield func(feed.Row, error) bool) {
		for row, err := range book.Preview(name) {
			if w.rows == deepest || row.Line > mostRows || !yield(row, err) {
				return
			}
		}
	})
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
	for source, err := range rows {
		if w.err = cmp.Or(w.err, err); w.err != nil {
			return w.err
		}
		texts := source.Texts()
		r := row{number: source.Line, last: source.Line, text: strings.Join(filled(source.Cells), "\t"), cells: source.Cells, isFromSheet: true}
		switch {
		case !hasText(r.text):
		case w.table != nil && w.table.isRepeatedBy(r.cells):
			w.begin(w.table, r)
		default:
			t := &table{header: newHeader(texts, w.asked)}
			if t.standing = t.header.standing(w.isInTable(), w.rows == 0); t.standing != noHeader {
				w.begin(t, r)
			} else {
				w.add(r)
			}
		}
	}
	w.flush(false)
	return w.err
}
