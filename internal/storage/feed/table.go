package feed

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

type format int

const (
	delimited format = iota
	workbook
	jsonObjects
)

// Table is a CSV, TSV, XLSX, JSON or JSON Lines file whose columns have been recognised.
// It is not safe for concurrent use.
type Table struct {
	// Header is every column's name as the file has it. In JSON those are the keys of all its objects.
	Header []string
	// Columns are those that are read, in the file's order.
	Columns []Column
	// Sheet is empty unless the file is a workbook.
	Sheet string
	// Notes tell of the lines that were passed over. They are complete once the rows have been read.
	Notes []string

	layout
	schema     Schema
	format     format
	source     rowSource
	book       *Workbook // nil unless the file is a workbook
	headerLine int
	widestRow  int
	numbers    Numbers
	marksKnown bool
}

// OpenTable tells the file's format, finds its header under any titles, and recognises the schema's
// columns. Closing the table leaves the file open.
func OpenTable(file *File, schema Schema, options Options) (*Table, error) {
	m, err := newMapper(schema, options)
	if err != nil {
		return nil, err
	}
	t := &Table{}
	if err := t.open(file, m, options); err != nil {
		_ = t.Close() // the first error says more
		return nil, err
	}
	return t, nil
}

// open leaves the table with the likeliest header, if it finds one, also where that cannot be used.
func (t *Table) open(file *File, m *mapper, options Options) (err error) {
	if t.numbers, err = NewNumbers(options); err != nil {
		return err
	}
	t.schema, t.marksKnown = slices.Clone(m.schema), t.numbers.isGiven
	candidates, err := t.candidates(file, m, options)
	if err != nil {
		return err
	}
	best, err := choose(candidates)
	if best.line > 0 {
		t.use(best)
	}
	if err = cmp.Or(err, best.check(t.schema, m.keyed)); err == nil && t.book != nil {
		t.source, err = t.book.Rows(t.Sheet)
	}
	return err
}

func (t *Table) candidates(file *File, m *mapper, options Options) (candidates []candidate, err error) {
	if file.IsWorkbook() {
		if t.book, err = OpenWorkbook(file, options); err != nil {
			return nil, err
		}
		t.format = workbook
		for _, sheet := range t.book.Sheets {
			c := survey(t.book.Preview(sheet), m)
			c.sheet = sheet
			candidates = append(candidates, c)
		}
		return candidates, nil
	}
	text, err := file.text(options.Encoding)
	if err != nil {
		return nil, err
	}
	if !IsJSON(startOf(text()), file.extension()) {
		for _, source := range csvSources(text, file.extension()) {
			candidates = append(candidates, survey(source, m))
		}
		return candidates, nil
	}
	t.format, m.keyed = jsonObjects, true
	header, rows, err := jsonSource(text, file.extension(), m.wanted())
	return []candidate{{layout: m.layout(header), rows: rows, line: 1}}, err
}

func (t *Table) use(c candidate) {
	t.layout, t.Header, t.Sheet, t.source, t.widestRow = c.layout, c.header, c.sheet, c.rows, c.widestRow()
	t.Columns = t.sortedColumns()
	for len(t.Header) > 0 && t.Header[len(t.Header)-1] == "" && t.format != jsonObjects {
		t.Header = t.Header[:len(t.Header)-1]
	}
	if t.format != jsonObjects {
		t.headerLine = c.line
	}
	if c.titles > 0 {
		t.note("the header is on line %d; what is above it is not read", c.line)
	}
}

func (l *layout) sortedColumns() []Column {
	return slices.SortedFunc(maps.Values(l.columns), func(a, b Column) int {
		return cmp.Or(cmp.Compare(a.Index, b.Index), cmp.Compare(a.Field, b.Field))
	})
}

// Close releases the table.
func (t *Table) Close() error {
	if t.book == nil {
		return nil
	}
	return t.book.Close()
}

// IsJSON reports whether the rows are JSON objects.
func (t *Table) IsJSON() bool { return t.format == jsonObjects }

// Has reports whether the field has a column.
func (t *Table) Has(field string) bool {
	_, has := t.columns[field]
	return has
}

// Rows yields the rows under the header, from the first each time that it is ranged over. It passes
// over empty rows, repeats of the header and a last row of totals. A row that is malformed has a
// Fault, and the rest follow. An error ends the rows.
func (t *Table) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		var totals *Row // held back until it is known whether it is the last
		headerLine := t.headerLine
		for row, err := range t.source {
			if err != nil {
				yield(Row{}, err)
				return
			}
			if row = row.Unmerged(headerLine); t.format != jsonObjects && t.repeatsHeader(&row) {
				headerLine = max(headerLine, row.Line)
			}
			if t.format != jsonObjects && (row.Line <= headerLine || row.isBlank()) {
				continue
			}
			if totals != nil && !yield(*totals, nil) {
				return
			}
			row.table, totals = t, nil
			row.Fault = cmp.Or(row.Fault, t.shapeFault(&row))
			if own := row.Unmerged(row.Line); t.isTotals(&own) {
				totals = new(row)
			} else if !yield(row, nil) {
				return
			}
		}
		if totals != nil {
			t.note("line %d holds totals and is not read", totals.Line)
		}
	}
}

func (t *Table) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(t.Notes, note) {
		t.Notes = append(t.Notes, note)
	}
}

// repeatsHeader is true at the joins of a file that was put together from pages.
func (t *Table) repeatsHeader(row *Row) bool {
	return len(row.Cells) >= len(t.Header) && slices.EqualFunc(row.Cells[:len(t.Header)], t.Header,
		func(cell Cell, name string) bool { return cell.Text == name })
}

func (t *Table) shapeFault(row *Row) string {
	if t.format != delimited {
		return row.ShapeFault(MaxColumns, MaxColumns)
	}
	return row.ShapeFault(len(t.Header), t.widestRow)
}

// ShapeFault says why the row cannot stand under a header of so many named columns, where a row
// may have up to widest cells.
func (r *Row) ShapeFault(named, widest int) string {
	if len(r.Cells) > widest {
		return fmt.Sprintf("the row has %d cells and the header %d: put quotes around a cell that holds the separator", len(r.Cells), named)
	}
	for i, cell := range r.Cells {
		if len(cell.Text) > MaxCellBytes {
			return fmt.Sprintf("cell %d is over the limit of %d KiB", i+1, MaxCellBytes>>10)
		}
		if i >= named && cell.Text != "" {
			return fmt.Sprintf("cell %d, %s, has no header: put quotes around a cell that holds the separator", i+1, quote(cell.Text))
		}
	}
	return ""
}

var totalsLabel = regexp.MustCompile(`(?i)^(grand |sub-? ?|order )?(totals?|sum):?$`)

// isTotals tells a row of totals from a product that is called Total, which has a code or a unit.
func (t *Table) isTotals(row *Row) bool {
	label := slices.IndexFunc(row.Cells, func(cell Cell) bool { return cell.Text != "" })
	if t.format == jsonObjects || label < 0 || !totalsLabel.MatchString(row.Cells[label].Text) {
		return false
	}
	name, hasName := t.columns["name"]
	isName := hasName && name.Index == label
	return !slices.ContainsFunc(t.schema, func(field Field) bool {
		text := row.Text(field.Name)
		if index := t.columns[field.Name].Index; field.Number || field.isQualifier || text == "" || index == label || index < 0 {
			return false
		}
		return isName || strings.ContainsFunc(text, unicode.IsLetter)
	})
}
