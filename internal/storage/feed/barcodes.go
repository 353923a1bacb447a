package feed

import (
	"regexp"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/text/gtin"
)

// A barcode that lost a leading zero has this many digits at least.
const shortestBarcode = 7

// furtherBarcodeHeader fits the key of a header such as "Barcode 2" or "Alternate UPC".
var furtherBarcodeHeader = regexp.MustCompile(
	`^(?:(?:alt|alternate|alternative|additional|other|second|secondary|extra)(?:upc|ean|gtin|barcode)s?\d?|(?:upc|ean|gtin|barcode)(?:s|[1-8]))$`)

// findBarcodeColumns has every column of barcodes read, unless the user chose.
func (c *Catalog) findBarcodeColumns() {
	for _, field := range c.schema {
		if field.Name != "upc" && field.Name != "upc_case" || c.isAsked[field.Name] {
			continue
		}
		var indexes []int
		for _, name := range append([]string{field.Name}, field.Headers...) {
			indexes = append(indexes, c.free(name)...)
		}
		for i, header := range c.Header {
			if field.Name == "upc" && !c.taken[i] && furtherBarcodeHeader.MatchString(headerKey(header)) {
				indexes = append(indexes, i)
			}
		}
		c.readAlso(field, indexes)
	}
}

// readAlso adds columns to those of a field that takes several.
func (l *layout) readAlso(field Field, indexes []int) {
	if len(indexes) == 0 {
		return
	}
	column, has := l.columns[field.Name]
	if !has {
		column = l.columnAt(field, indexes[0])
	}
	if column.from == nil {
		column.from, column.Rivals = []template{columnTemplate(l.header, column.Index)}, nil
	}
	for _, i := range indexes {
		if l.taken[i] = true; !column.Reads(i) {
			column.from = append(column.from, columnTemplate(l.header, i))
		}
	}
	l.columns[field.Name] = column
}

// readBarcodes adds the list in the field for more to those of the barcode's own field.
func (c *Catalog) readBarcodes(e *Entry, field, moreField string, more Fields) (first string, rest []string) {
	first, rest, isList := e.barcodes(field)
	if isList {
		e.Given |= more
	}
	if c.gives(&e.Row, moreField) {
		rest, e.Given = append(rest, e.list(c.columns[moreField].Header, e.cell(moreField), Cell.Code)...), e.Given|more
	}
	return first, rest
}

// Barcode is Code for a barcode. Of several it gives the first.
func (r *Row) Barcode(field string) string {
	first, _, _ := r.barcodes(field)
	return first
}

// barcodes reads all of the field's cells. IsList says that the row had room for several, so that it
// speaks for all of a record's.
func (r *Row) barcodes(field string) (first string, rest []string, isList bool) {
	var all []string
	cells := 0
	for header, cell := range r.cells(field) {
		var codes []string
		switch {
		case cell.kind == absent && r.table.format == jsonObjects:
			continue
		case cell.kind == nested && strings.HasPrefix(cell.Text, "["):
			codes, isList = r.list(header, cell, Cell.Code), true
		default:
			codes = r.barcodesIn(header, cell)
		}
		cells++
		all = withBarcodes(all, codes)
	}
	if len(all) == 0 {
		return "", nil, isList || cells > 1
	}
	return all[0], append(rest, all[1:]...), isList || cells > 1 || len(all) > 1
}

func (r *Row) barcodesIn(header string, cell Cell) []string {
	if several := splitBarcodes(cell.Text); several != nil && cell.Flaw() == "" {
		return several
	}
	code, flaw := cell.Barcode()
	if r.refuseCell(header, cell, flaw); code == "" {
		return nil
	}
	return []string{code}
}

// withBarcodes adds a later column's barcodes. A placeholder such as 0 or N/A stands only while there is nothing else.
func withBarcodes(have, more []string) []string {
	if len(have) == 0 {
		return more
	}
	for _, code := range more {
		switch {
		case gtin.Canonical(code) == "":
		case len(have) == 1 && gtin.Canonical(have[0]) == "":
			have = []string{code}
		case gtin.CountDigits(code) < shortestBarcode:
		case !slices.ContainsFunc(have, func(other string) bool { return gtin.Canonical(other) == gtin.Canonical(code) }):
			have = append(have, code)
		}
	}
	return have
}

// splitBarcodes is nil unless the text is several whole barcodes. So "0 12345 67890 5" stays one, and so
// does a barcode with its add-on.
func splitBarcodes(text string) (codes []string) {
	if gtin.IsDigits(text) {
		return nil
	}
	isWhole := func(code string) bool {
		digits := strings.NewReplacer(" ", "", "-", "").Replace(code)
		return gtin.IsDigits(digits) && len(digits) >= shortestBarcode && len(digits) <= gtin.MaxLength
	}
	pieces := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",;|/\n\r\t、", r) })
	for _, piece := range pieces {
		if piece = unguard(trim(piece)); isWhole(piece) {
			codes = withBarcodes(codes, []string{piece})
		} else if words := strings.Fields(piece); slices.ContainsFunc(words, func(word string) bool { return !isWhole(word) }) {
			return nil
		} else {
			codes = withBarcodes(codes, words)
		}
	}
	if len(pieces) < 2 && len(codes) < 2 {
		return nil
	}
	return codes
}
