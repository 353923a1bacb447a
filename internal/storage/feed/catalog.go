package feed

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/shopspring/decimal"
	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/merge"
)

// Catalog is a table of records.
type Catalog struct {
	*Table
	// Whole says that the file holds whole records, so a key that one JSON object leaves out and
	// another has is an empty value. Otherwise it is no value at all.
	Whole bool

	extras       Extras
	extra        []string
	floatColumns map[string]bool
	odd          oddCounts
}

// Entry is one row of a catalog.
type Entry struct {
	Row
	// Record holds the source as the row gave it, and null for a pass-through field that is empty.
	// Beside a Fault, only its ID and Source count, and the ID is empty if that is not known either.
	Record merge.Record
	// Given are the fields that the row has a value for, if only an empty one.
	Given Fields
	Mark  Mark
	// IDIsSKU says that the row has no id of its own.
	IDIsSKU bool
}

// OpenCatalog opens a table of records. Extra names the pass-through fields.
func OpenCatalog(file *File, extra []string, options Options) (*Catalog, error) {
	return OpenCatalogWith(file, Extras{PassThrough: extra}, options)
}

// OpenCatalogWith is OpenCatalog for all the kinds of extra fields.
func OpenCatalogWith(file *File, extras Extras, options Options) (*Catalog, error) {
	extra, shared := extraFields(extras.Names()), extras.shared(options)
	unshared := slices.DeleteFunc(slices.Clone(extra), func(name string) bool { return slices.Contains(shared, name) })
	table, err := openRecordTable(file, unshared, options)
	if err != nil {
		return nil, err
	}
	// A file in onepart's own field names means them, so its description is never the name.
	ownNames := table.columns["erp_product_id"].Header == "erp_product_id"
	if ownNames && table.columns["name"].Header == "description" && len(options.Map) == 0 {
		options.Map = map[string]string{"description": "description"}
		_ = table.Close() // nothing was written to it
		return OpenCatalogWith(file, extras, options)
	}
	catalog := &Catalog{Table: table, extras: extras, extra: extra, floatColumns: map[string]bool{}}
	catalog.useExtras(shared)
	catalog.sharePerCaseColumn(options)
	return catalog, nil
}

// extraFields drops the pass-through names that are a record's own fields, but for the count, which may be both.
func extraFields(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return slices.Contains(recordHeader, name) || slices.Contains(rareHeader, name) || name == "reconciled_into"
	})
}

// Entries yields an entry for each of the table's rows.
func (c *Catalog) Entries() iter.Seq2[*Entry, error] {
	return func(yield func(*Entry, error) bool) {
		c.odd = oddCounts{}
		defer c.noteOddCounts()
		for row, err := range c.Rows() {
			if err != nil {
				yield(nil, err)
				return
			}
			entry := &Entry{Row: row}
			// A short row is what a cut file ends in, and what a lost separator leaves.
			if c.format == delimited && len(row.Cells) < len(c.Header) && row.Fault == "" {
				entry.Fault = fmt.Sprintf("the row has %d cells and the header %d: is it cut short, or no record at all?", len(row.Cells), len(c.Header))
			}
			if entry.Fault == "" {
				c.read(entry)
			}
			if !yield(entry, nil) {
				return
			}
		}
	}
}

func (c *Catalog) gives(row *Row, field string) bool {
	return c.Has(field) && (c.Whole || c.format != jsonObjects || row.cell(field).kind != absent)
}

func (c *Catalog) read(e *Entry) {
	row, record := &e.Row, &e.Record
	if record.ID = c.code(row, "erp_product_id"); record.ID == "" && row.Fault == "" {
		record.ID, e.IDIsSKU = c.code(row, "sku"), true
	}
	if record.ID == "" && row.Fault == "" {
		row.Fault = "the row has neither an id nor a SKU: fill one in, or name the id's column with --map erp_product_id=COLUMN"
	}
	if record.Source = row.Code("source"); row.Fault != "" {
		record.ID = ""
	}
	record.RawSource = row.Code("raw_source")
	for _, text := range textFields {
		if c.gives(row, text.name) {
			*text.in(record) = text.read(row, text.name)
			e.Given |= text.field
		}
	}
	record.SKU = c.code(row, "sku")
	if c.gives(row, "list_price") {
		record.ListPrice, e.Given = e.price("list_price"), e.Given|ListPrice
	}
	if c.gives(row, "price1") {
		record.Price1, e.Given = e.price("price1"), e.Given|Price1
	}
	if c.gives(row, "reconciled_price") {
		record.ReconciledPrice, _, _ = row.Number("reconciled_price")
		record.ReconciledConflicts, e.Given = row.keyList("reconciled_conflicts"), e.Given|Reconciled
	}
	if c.gives(row, perCase) {
		count, isSound := unitsPerCase(*row)
		record.UnitsPerCase, e.Given = count, e.Given|UnitsPerCase
		if !isSound {
			c.odd.add(row)
		}
	}
	record.Deleted = row.flag("delete_flag")
	record.FormerKeys = row.keyList("former_keys")
	record.MoreUPCs = c.moreBarcodes(e, "upc", "more_upcs", MoreUPCs)
	record.MoreUPCCases = c.moreBarcodes(e, "upc_case", "more_upc_cases", MoreUPCCases)
	for _, name := range c.extra {
		if c.gives(row, name) {
			if record.Extra == nil {
				record.Extra = make(map[string]json.RawMessage, len(c.extra))
			}
			record.Extra[name] = c.extraValue(e, name)
		}
	}
}

// moreBarcodes reads those after the first of a JSON list in the barcode's own field, and then those
// in the field for more.
func (c *Catalog) moreBarcodes(e *Entry, field, moreField string, more Fields) (barcodes []string) {
	if e.holdsList(field) {
		all := e.barcodeList(field)
		barcodes, e.Given = append(barcodes, all[min(1, len(all)):]...), e.Given|more
	}
	if c.gives(&e.Row, moreField) {
		barcodes, e.Given = append(barcodes, e.barcodeList(moreField)...), e.Given|more
	}
	return barcodes
}

// code reads 109031.0 as 109031 where the whole column is written so. As text it would be a new record
// beside the old.
func (c *Catalog) code(row *Row, field string) string {
	code := row.Code(field)
	whole, is := cutZeroFraction(code)
	if !is {
		return code
	}
	if _, known := c.floatColumns[field]; !known {
		c.floatColumns[field] = c.isFloatColumn(field)
	}
	if !c.floatColumns[field] {
		return code
	}
	return whole
}

// isFloatColumn wants two codes at least and a long one among them: 1.0 and 2.0 may well be versions.
func (c *Catalog) isFloatColumn(field string) bool {
	codes, longest := 0, ""
	for row, err := range c.Rows() {
		if err != nil || row.Text(field) == "" {
			continue
		}
		whole, is := cutZeroFraction(row.Text(field))
		if !is {
			return false
		}
		if codes++; len(whole) > len(longest) {
			longest = whole
		}
	}
	if codes < 2 || len(longest) < 3 {
		return false
	}
	c.note("every code in column %s has a decimal point and a zero, which are dropped, as in %s", quote(c.columns[field].Header), longest)
	return true
}

func (e *Entry) price(field string) decimal.Decimal {
	price, mark, _ := e.Number(field)
	if e.Mark != "" && mark != "" && !fits(mark, string(e.Mark)) && !e.Mark.Fits(mark) {
		e.refuse(field, "is in another currency than the row's other price")
	}
	e.Mark = cmp.Or(e.Mark, Mark(mark))
	return price
}

func (r *Row) currency(field string) string {
	text := r.scalar(field).Text
	if code, known := currencyOf(text); known && Mark(code).Code() != "" {
		return code
	}
	if text != "" && (len(text) != 3 || strings.Trim(strings.ToUpper(text), "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != "") {
		r.refuse(field, "is not a three-letter currency code, such as USD")
	}
	return strings.ToUpper(text)
}

// keyList reads a list of keys as they are. They only say what records were once called, damaged or not.
func (r *Row) keyList(field string) []string {
	return r.list(field, func(_ string, cell Cell) string { return cell.Text })
}

func (r *Row) barcodeList(field string) []string {
	return r.list(field, r.codeIn)
}

// list reads a JSON list of codes, which in a CSV file or a sheet is the cell's text.
func (r *Row) list(field string, read func(field string, cell Cell) string) []string {
	text := r.Text(field)
	if text == "" {
		return nil
	}
	list := gjson.Parse(text)
	sound := gjson.Valid(text) && list.IsArray()
	var codes []string
	for _, item := range list.Array() {
		cell := jsonCell(item)
		if sound = sound && (cell.kind == plainText || cell.kind == number); sound && cell.Text != "" {
			codes = append(codes, read(field, cell))
		}
	}
	if !sound {
		r.refuse(field, `is not a list of codes, such as ["109031", "1616RG"]`)
	}
	return codes
}

func (r *Row) holdsList(field string) bool {
	cell := r.cell(field)
	return cell.kind == nested && strings.HasPrefix(cell.Text, "[")
}

// value is the cell as JSON: as the file has it if that is JSON, else as text, and null if empty.
func (r *Row) value(field string) json.RawMessage {
	cell := r.cell(field)
	var value bytes.Buffer
	switch {
	case cell.raw != "" && json.Compact(&value, []byte(cell.raw)) == nil:
		return value.Bytes()
	case cell.Text == "":
		return json.RawMessage("null")
	case cell.shown != "":
		return appendJSON(nil, shownCode(cell.Text, cell.shown))
	}
	return appendJSON(nil, cell.Text)
}
