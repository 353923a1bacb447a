package feed

import (
	"cmp"
	"fmt"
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

func (r *Row) cell(field string) Cell {
	column, has := r.table.columns[field]
	if !has || column.Index >= len(r.Cells) {
		return Cell{kind: absent}
	}
	cell := r.Cells[column.Index]
	for _, rival := range column.Rivals {
		if cell.kind == absent {
			cell = r.Cells[rival]
		}
	}
	return cell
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
	if r.Fault == "" {
		r.Fault = fmt.Sprintf("column %s: %s ", quote(r.table.columns[field].Header), quote(r.Text(field))) + fmt.Sprintf(format, args...)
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

// barcode reads the first of a JSON list.
func (r *Row) barcode(field string) string {
	if r.holdsList(field) {
		return cmp.Or(r.barcodeList(field)...)
	}
	code, flaw := r.cell(field).Barcode()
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
