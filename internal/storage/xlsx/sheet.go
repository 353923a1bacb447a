package xlsx

import (
	"cmp"
	"errors"
	"io"
	"iter"
	"slices"
)

// Sheet is one of a workbook's.
type Sheet struct {
	Name     string
	IsHidden bool

	book    *Book
	part    string
	charged usage

	// These are known once the sheet is loaded.
	isLoaded       bool
	loadErr        error
	start, end     int64 // of its rows in the workbook's spool
	merges         []area
	isUncalculated bool
}

var errStopped = errors.New("the caller wants no more rows")

// Top is for a look at the first rows, and parses no further than it is ranged over. It has the empty
// rows that the sheet spells out. It knows nothing of merged cells, which are listed after the rows.
func (s *Sheet) Top() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		_, err := s.parse(s.pass(merger{}, meter{sheet: s, isTop: true}, yield))
		if err != nil && !errors.Is(err, errStopped) {
			yield(Row{}, err)
		}
	}
}

// Rows parses the whole sheet, the first time that it is called. The sequence has the rows that are not
// empty, from the first each time that it is ranged over. An error is its last item.
func (s *Sheet) Rows() (iter.Seq2[Row, error], error) {
	if !s.isLoaded {
		s.isLoaded, s.loadErr = true, s.load()
	}
	if s.loadErr != nil {
		return nil, s.loadErr
	}
	return func(yield func(Row, error) bool) {
		visit := s.pass(merger{waiting: s.merges}, meter{sheet: s}, func(row Row, _ error) bool { return len(row.Cells) == 0 || yield(row, nil) })
		if err := replay(io.NewSectionReader(&s.book.rows, s.start, s.end-s.start), visit); err != nil && !errors.Is(err, errStopped) {
			yield(Row{}, err)
		}
	}, nil
}

func (s *Sheet) parse(visit func(storedRow) error) (*sheetParser, error) {
	p := &sheetParser{limits: &s.book.options.Limits}
	return p, s.book.parts.scan(s.part, func(xml *scanner) {
		p.scanner = xml
		p.parse(visit)
	})
}

func (s *Sheet) load() error {
	s.start = s.book.rows.size()
	p, err := s.parse(func(row storedRow) error {
		if row.isEmpty() {
			return nil
		}
		return row.writeTo(&s.book.rows)
	})
	s.end, s.merges = s.book.rows.size(), p.merges
	s.isUncalculated = p.isUncalculated || !p.hasResults && !s.book.hasCalculator
	slices.SortFunc(s.merges, func(a, b area) int { return cmp.Compare(a.top, b.top) })
	return err
}

// pass returns what turns each stored row of one pass into a Row, and yields it.
func (s *Sheet) pass(m merger, used meter, yield func(Row, error) bool) func(storedRow) error {
	var stored []storedCell
	var cells []Cell
	return func(next storedRow) (err error) {
		var row Row
		row.Line, stored = next.read(stored)
		if cells, err = s.cells(row.Line, stored, cells[:0]); err != nil {
			return err
		}
		// A row that a merge hides has been work all the same.
		if row.Cells = m.fill(row.Line, cells); row.Cells == nil {
			err = used.add(Row{Line: row.Line, Cells: cells})
		} else {
			cells, err = row.Cells, used.add(row)
		}
		if err == nil && !yield(row, nil) {
			return errStopped
		}
		return err
	}
}

// cells puts each stored cell in its column.
func (s *Sheet) cells(line int, stored []storedCell, cells []Cell) ([]Cell, error) {
	size := 0
	for _, next := range stored {
		cell, err := s.cell(next)
		if err != nil {
			return nil, err
		}
		if size += len(cell.Text); size > s.book.options.RowBytes {
			return nil, s.book.options.rowTooLong(line)
		}
		if !cell.isBlank() {
			cells = append(append(cells, make([]Cell, next.column-len(cells))...), cell)
		}
	}
	return cells, nil
}
