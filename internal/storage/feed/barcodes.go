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
		for _, name := range append([]string{field.Name}, field.allHeaders()...) {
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
		l.taken[i] = true
		if !column.Reads(i) {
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
	cells, hasGap := 0, false
	for header, cell := range r.cells(field) {
		several := splitBarcodes(cell.Text)
		switch code, flaw := cell.Barcode(); {
		case cell.kind == absent && r.table.format == jsonObjects:
			continue
		case cell.kind == nested && strings.HasPrefix(cell.Text, "["):
			all, isList = append(all, r.list(header, cell, Cell.Code)...), true
		case cell.Flaw() == "" && several != nil:
			all, isList = append(all, distinctBarcodes(several)...), true
		// A row that has a sound barcode is worth more than its second one.
		case flaw != "" && len(all) > 0 && gtin.Canonical(all[0]) != "":
			r.table.note("column %s has barcodes that are damaged, as by scientific notation, and are left out", quote(header))
			hasGap = true
		case flaw != "":
			r.refuseCell(header, cell, flaw)
		case code != "":
			all = append(all, code)
		}
		cells++
	}
	if cells > 1 {
		all, isList = distinctBarcodes(all), !hasGap || len(all) > 1
	}
	if len(all) == 0 {
		return "", nil, isList
	}
	return all[0], append(rest, all[1:]...), isList
}

// distinctBarcodes drops repeats, and notes such as "see 2". A placeholder such as 0 or N/A stands only
// where there is nothing else.
func distinctBarcodes(codes []string) (distinct []string) {
	seen := map[string]bool{"": true}
	for _, code := range codes {
		if canonical := gtin.Canonical(code); !seen[canonical] && (len(distinct) == 0 || gtin.CountDigits(code) >= shortestBarcode) {
			distinct, seen[canonical] = append(distinct, code), true
		}
	}
	if len(distinct) == 0 {
		return codes[:min(len(codes), 1)]
	}
	return distinct
}

// splitBarcodes is nil unless the text is several whole barcodes. So "0 12345 67890 5" stays one, and so
// does a barcode with its add-on.
func splitBarcodes(text string) (codes []string) {
	if text == "" || gtin.IsDigits(text) {
		return nil
	}
	isWhole := func(code string) bool {
		digits := strings.ReplaceAll(strings.ReplaceAll(code, " ", ""), "-", "")
		return gtin.IsDigits(digits) && len(digits) >= shortestBarcode && len(digits) <= gtin.MaxLength
	}
	pieces := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",;|/\n\r\t、", r) })
	for _, piece := range pieces {
		if piece = unguard(trim(piece)); isWhole(piece) {
			codes = append(codes, piece)
		} else if words := strings.Fields(piece); slices.ContainsFunc(words, func(word string) bool { return !isWhole(word) }) {
			return nil
		} else {
			codes = append(codes, words...)
		}
	}
	if len(pieces) < 2 && len(codes) < 2 {
		return nil
	}
	return codes
}
