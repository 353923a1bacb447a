package xlsx

import (
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"
)

// Limits bound what a workbook expands to.
type Limits struct {
	// Bytes bounds the parts once they are unpacked.
	Bytes int64
	// Text and Cells bound what the rows of all sheets give. A shared string or a merged cell counts each
	// time that it is given, and a row has as many cells as lie up to its last value.
	Text, Cells int64
	// TopCells bounds the cells that Top gives, since a caller may keep those of every sheet to choose among them.
	TopCells int64
	// Entries bounds the styles of a workbook, and the merged ranges of a sheet.
	Entries int
	// Columns and RowBytes bound one row.
	Columns, RowBytes int
}

// The limits that no sound workbook comes near, or that are the format's own.
const (
	// Real sheets pack to between a fifth and a fiftieth of their size. Small ones are let off.
	maxPackingRatio = 200
	smallBytes      = 32 << 20

	maxParts          = 20_000
	maxDirectoryBytes = 4 << 20
	maxSheets         = 2000
	maxNameBytes      = 1 << 10 // of a sheet's name, a part's, or a number format
	maxFormatBytes    = 256 << 10
	maxDepth          = 100
	maxTextBytes      = 1 << 20 // of one string or tag
	maxRows           = 1 << 20
	maxSheetColumns   = 1 << 14
)

// The faults of a file that are no limit.
var (
	ErrDamaged    = errors.New("is damaged or cut short")
	ErrMissing    = errors.New("is missing from the workbook")
	ErrNoWorkbook = errors.New("is no XLSX workbook")
)

var errLongText = overLimit(0, "a cell is over the limit of %d MiB", maxTextBytes>>20)

// LimitError names the limit that a workbook is over. Line is zero where no one row is to blame.
type LimitError struct {
	Line   int
	Reason string
}

func (e *LimitError) Error() string { return e.Reason }

func overLimit(line int, format string, args ...any) error {
	return &LimitError{Line: line, Reason: fmt.Sprintf(format, args...)}
}

func tooMany[T int | int64](things string, limit T) error {
	return overLimit(0, "the workbook has more %s than the limit of %s", things, humanize.Comma(int64(limit)))
}

// usage is how much rows have given.
type usage struct{ text, cells, topCells int64 }

func (u *usage) add(more usage) {
	*u = usage{u.text + more.text, u.cells + more.cells, u.topCells + more.topCells}
}

// meter counts one pass over a sheet. The workbook is charged for the longest pass over each sheet,
// so a second pass is free, and many sheets get no more than one.
type meter struct {
	sheet *Sheet
	isTop bool
	usage
}

func (m *meter) add(row Row) error {
	text, book, charged := 0, m.sheet.book, &m.sheet.charged
	for i := range row.Cells {
		text += max(len(row.Cells[i].Text), len(row.Cells[i].Code))
	}
	limits := &book.options.Limits
	if text > limits.RowBytes {
		return limits.rowTooLong(row.Line)
	}
	m.text, m.cells = m.text+int64(text), m.cells+int64(len(row.Cells))
	if m.isTop {
		m.topCells = m.cells
	}
	more := usage{max(0, m.text-charged.text), max(0, m.cells-charged.cells), max(0, m.topCells-charged.topCells)}
	charged.add(more)
	// A workbook that is over a limit stays so. A sheet that was cut short may have been the one to read.
	switch book.charged.add(more); {
	case book.charged.text > limits.Text:
		return overLimit(0, "the workbook's text is over the limit of %d MiB, counting a shared or merged cell each time that it is used", limits.Text>>20)
	case book.charged.topCells > limits.TopCells:
		return tooMany("cells in its sheets' first rows", limits.TopCells)
	case book.charged.cells > limits.Cells:
		return tooMany("cells", limits.Cells)
	}
	return nil
}

func (l *Limits) rowTooLong(line int) error {
	return overLimit(line, "the row is over the limit of %d MiB", l.RowBytes>>20)
}
