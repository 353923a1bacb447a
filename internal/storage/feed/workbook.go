package feed

import (
	"errors"
	"io/fs"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/storage/xlsx"
)

const (
	zipMagic = "PK\x03\x04"
	oleMagic = "\xd0\xcf\x11\xe0" // an .xls file, or a workbook with a password
)

// workbookLimits say what a workbook may expand to. An upload's grow with each whole MiB of its size,
// which only an admin's routes take, so that a small request is always cheap.
func workbookLimits(size int64, isUpload bool) xlsx.Limits {
	limits := xlsx.Limits{
		Bytes: MaxWorkbookBytes, Text: 4 << 30, Cells: 200_000_000, TopCells: 2_000_000, Entries: 2_000_000,
		Columns: MaxColumns, RowBytes: MaxRowBytes,
	}
	if mebibytes := max(1, size>>20); isUpload {
		limits.Bytes = min(mebibytes*MaxUploadBytes, MaxWorkbookBytes)
		limits.Text = min(max(2, mebibytes), 16) * (8 << 20)
		limits.Cells = min(mebibytes, 20) * 1_000_000
		limits.TopCells, limits.Entries = 300_000, 100_000
	}
	return limits
}

// IsWorkbook reports whether the file is a spreadsheet program's, be it one that can be read or not.
func (f *File) IsWorkbook() bool { return f.startsWith(zipMagic) || f.startsWith(oleMagic) }

// Workbook gives a workbook's rows to a reader that finds the tables in them itself.
type Workbook struct {
	// Sheets are the one that the options name, or else those that are not hidden. There is at least one.
	Sheets []string

	book     *xlsx.Book
	isUpload bool
}

// OpenWorkbook opens the file. Closing the workbook leaves the file open.
func OpenWorkbook(file *File, options Options) (*Workbook, error) {
	if file.startsWith(oleMagic) {
		return nil, errorAt(0, "this is an old .xls workbook, or one with a password: save it as XLSX with none, or as CSV")
	}
	book, err := xlsx.Open(file.content, file.Size, xlsx.Options{
		Limits: workbookLimits(file.Size, options.IsUpload), Currency: formatCurrency,
		NewScratch: func() (xlsx.Scratch, error) { return NewScratch() },
	})
	if err != nil {
		return nil, explainWorkbook("the workbook", err)
	}
	w := &Workbook{book: book, isUpload: options.IsUpload}
	if w.Sheets, err = w.sheetNames(options.Sheet); err != nil {
		_ = w.Close() // the first error says more
		return nil, err
	}
	return w, nil
}

// explainWorkbook words a fault of the subject. One of the machine, such as a full disk, is left as it is.
func explainWorkbook(subject string, err error) error {
	if limit, is := errors.AsType[*xlsx.LimitError](err); is && limit.Line > 0 {
		return errorAt(limit.Line, "%s", limit.Reason)
	} else if is {
		return errorAt(0, "%s: save the sheet as CSV", limit.Reason)
	}
	switch {
	case errors.Is(err, xlsx.ErrNoWorkbook):
		return errorAt(0, "this archive is no XLSX workbook: unpack it, or save the sheet as XLSX or CSV")
	case errors.As(err, new(*fs.PathError)):
		return err
	}
	return errorAt(0, "%s %v", subject, err)
}

// sheetNames lists the sheet that was asked for, or else those that are not hidden.
func (w *Workbook) sheetNames(asked string) ([]string, error) {
	var all, visible []string
	for _, sheet := range w.book.Sheets {
		if asked != "" && strings.EqualFold(trim(sheet.Name), trim(asked)) {
			return []string{sheet.Name}, nil
		}
		if all = append(all, sheet.Name); !sheet.IsHidden {
			visible = append(visible, sheet.Name)
		}
	}
	switch {
	case asked != "":
		return nil, valueError(0, "sheet", "", "there is no sheet "+quote(asked)+", only "+QuoteAll(all))
	case len(visible) == 0:
		return nil, errHiddenSheets
	}
	return visible, nil
}

// Close releases the workbook.
func (w *Workbook) Close() error { return w.book.Close() }

// sheet takes a name from Sheets.
func (w *Workbook) sheet(name string) *xlsx.Sheet {
	return w.book.Sheets[slices.IndexFunc(w.book.Sheets, func(sheet *xlsx.Sheet) bool { return sheet.Name == name })]
}

// Preview is for a look at a sheet's top. It reads no further than it is ranged over, so it knows nothing of merged cells.
func (w *Workbook) Preview(sheet string) iter.Seq2[Row, error] {
	return sheetRows(sheet, w.sheet(sheet).Top())
}

// Rows yields the sheet's rows that are not empty, from the first each time that it is ranged over.
// A cell that is merged over several rows is in each of them that also has something of its own.
func (w *Workbook) Rows(sheet string) (iter.Seq2[Row, error], error) {
	rows, err := w.sheet(sheet).Rows()
	if err == nil && w.isUpload {
		// An upload that is over a limit is refused before any work is spent on its rows.
		for _, err = range rows { //nolint:revive // an error is the last item
		}
	}
	if err != nil {
		return nil, explainWorkbook("sheet "+quote(sheet), err)
	}
	return sheetRows(sheet, rows), nil
}

func sheetRows(sheet string, rows iter.Seq2[xlsx.Row, error]) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for row, err := range rows {
			if err != nil {
				err = explainWorkbook("sheet "+quote(sheet), err)
			}
			cells := make([]Cell, len(row.Cells))
			for i := range cells {
				cells[i] = sheetCell(&row.Cells[i])
			}
			if !yield(Row{Line: row.Line, Cells: cells}, err) {
				return
			}
		}
	}
}

var (
	sheetKinds = [...]kind{xlsx.Text: plainText, xlsx.Number: number, xlsx.Boolean: boolean, xlsx.Date: date, xlsx.Uncalculated: uncalculated}
	// storedNumber is how a sheet spells a number that it stores.
	storedNumber = regexp.MustCompile(`^-?(?:0|[1-9]\d*)(?:\.\d*[1-9])?$`)
)

func sheetCell(from *xlsx.Cell) Cell {
	cell := Cell{
		Text: from.Text, kind: sheetKinds[from.Kind], shown: from.Code, mayBeLabel: from.MayBeLabel, currency: from.Currency,
		mergedFrom: int32(from.MergedFrom), //nolint:gosec // a sheet has about a million lines
	}
	if cell.kind == plainText && cell.Text != "" {
		if cell.Text = unguard(trim(cell.Text)); len(cell.Text) <= xlsx.Digits && storedNumber.MatchString(cell.Text) {
			cell.kind = numberAsText
		}
	}
	return cell
}

// Unmerged is the row without what it has from cells that are merged over it from the line or above, as
// a header or a title may be.
func (r Row) Unmerged(line int) Row {
	isFromAbove := func(cell Cell) bool { return cell.IsMerged() && int(cell.mergedFrom) <= line }
	if !slices.ContainsFunc(r.Cells, isFromAbove) {
		return r
	}
	r.Cells = slices.Clone(r.Cells)
	for i, cell := range r.Cells {
		if isFromAbove(cell) {
			r.Cells[i] = Cell{}
		}
	}
	for len(r.Cells) > 0 && r.Cells[len(r.Cells)-1] == (Cell{}) {
		r.Cells = r.Cells[:len(r.Cells)-1]
	}
	return r
}
