package feed

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
)

// Row is one row of a table.
type Row struct {
	// Line is where the row starts in the file, or its number in the sheet.
	Line int
	// Item counts the objects of a JSON document, which may all be on one line. Elsewhere it is zero.
	Item int
	// Offset is about how many of the file's bytes lie behind the row. In a workbook it is zero.
	Offset int64
	Cells  []Cell
	// Fault says why the row cannot be trusted. Code and Number set it too, if it is the first.
	Fault string

	table *Table
	// replaced are the cells that a variant or an override has in place of its own, by field.
	replaced map[string][]Cell
	// continued are the further cells that the rows below gave, by field.
	continued map[string][]Cell
}

// Text is the field's cell as it stands, or empty if there is none.
func (r *Row) Text(field string) string { return r.cell(field).Text }

// Texts is every cell as it stands.
func (r *Row) Texts() []string {
	texts := make([]string, len(r.Cells))
	for i, cell := range r.Cells {
		texts[i] = cell.Shown()
	}
	return texts
}

func (r *Row) at(index int) Cell {
	if index < 0 || index >= len(r.Cells) {
		return Cell{kind: absent}
	}
	return r.Cells[index]
}

func (r *Row) cell(field string) Cell {
	if cells, isReplaced := r.replaced[field]; isReplaced {
		return cells[0]
	}
	column, has := r.table.columns[field]
	if !has {
		return Cell{kind: absent}
	}
	return column.cell(r)
}

// cells yields every cell of a field that takes several, each with its column's header.
func (r *Row) cells(field string) iter.Seq2[string, Cell] {
	return func(yield func(string, Cell) bool) {
		column, has := r.table.columns[field]
		replaced, isReplaced := r.replaced[field]
		if has && !isReplaced {
			for header, cell := range column.cells(r) {
				if !yield(header, cell) {
					return
				}
			}
		}
		for _, cell := range slices.Concat(replaced, r.continued[field]) {
			if !yield(cmp.Or(column.Header, field), cell) {
				return
			}
		}
	}
}

func (r *Row) isBlank() bool {
	return r.Fault == "" && r.filled() == 0
}

func (r *Row) filled() (cells int) {
	for _, cell := range r.Cells {
		if cell.Text != "" {
			cells++
		}
	}
	return cells
}

// refuse makes the field's cell the row's fault, unless it has one.
func (r *Row) refuse(field, format string, args ...any) {
	r.refuseCell(r.table.columns[field].Header, r.cell(field), fmt.Sprintf(format, args...))
}

// refuseCell does nothing for an empty flaw.
func (r *Row) refuseCell(header string, cell Cell, flaw string) {
	if r.Fault == "" && flaw != "" {
		r.Fault = fmt.Sprintf("column %s: %s %s", quote(header), quote(cell.Text), flaw)
	}
}

// accept makes a cell's flaw the row's fault.
func (r *Row) accept(field, flaw string) bool {
	if flaw != "" {
		r.refuse(field, "%s", flaw)
	}
	return flaw == ""
}

// scalar is the field's cell if it holds one sound value, and else an empty one.
func (r *Row) scalar(field string) Cell {
	if cell := r.cell(field); r.accept(field, cell.Flaw()) {
		return cell
	}
	return Cell{}
}

func (r *Row) words(field string) string { return r.scalar(field).Words() }

func (r *Row) unit(field string) string { return r.scalar(field).Unit() }

// Code reads an id, SKU or barcode as exact text. One that a spreadsheet has damaged is the row's fault.
func (r *Row) Code(field string) string {
	return r.codeIn(field, r.cell(field))
}

func (r *Row) codeIn(field string, cell Cell) string {
	code, flaw := cell.Code()
	r.accept(field, flaw)
	return code
}

func (r *Row) flag(field string) bool {
	switch strings.ToLower(r.scalar(field).Text) {
	case "true", "t", "yes", "y", "1", "1.0", "x":
		return true
	case "false", "f", "no", "n", "0", "0.0", "":
	default:
		r.refuse(field, "is neither true nor false")
	}
	return false
}

// trim also drops what pads a cell unseen: NULs, zero-width spaces and the BOM of a joined file.
func trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == 0 || r == '\u200b' || r == '\ufeff' })
}
