package feed

import (
	"fmt"
	"iter"
	"slices"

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
	isUpload     bool
	floatColumns map[string]bool
	odd          oddCounts
	statuses     statusColumns
	// per is nil until a cell needs it.
	per *perColumn
	// rows is nil unless the file is a known system's.
	rows *systemRows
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
	// IDIsSKU says that the row has no id of its own, and IDIsBarcode that it has no SKU either.
	IDIsSKU, IDIsBarcode bool
	// OtherID is the id that the row had while it had no SKU of its own, if its system has such ids.
	OtherID string
	// LacksOptions says that the file has no column for the options that its system's variants have.
	LacksOptions bool
	// Inactive says that a status takes the record off sale. It is then Deleted too.
	Inactive bool
}

// OpenCatalog opens a table of records. Extra names the pass-through fields.
func OpenCatalog(file *File, extra []string, options Options) (*Catalog, error) {
	return OpenCatalogWith(file, Extras{PassThrough: extra}, options)
}

// OpenCatalogWith is OpenCatalog for all the kinds of extra fields.
func OpenCatalogWith(file *File, extras Extras, options Options) (*Catalog, error) {
	catalog, err := openCatalog(file, extras, options)
	if err != nil {
		_ = catalog.Close() // the first error says more
		return nil, err
	}
	return catalog, nil
}

// openCatalog gives a catalog beside an error too, with what header was found. The caller closes it.
func openCatalog(file *File, extras Extras, options Options) (*Catalog, error) {
	extra, shared := extraFields(extras.Names()), extras.shared(options)
	unshared := slices.DeleteFunc(slices.Clone(extra), func(name string) bool { return slices.Contains(shared, name) })
	table, err := openRecordTable(file, unshared, options)
	// A file in onepart's own field names means them, so its description is never the name.
	ownNames := table.columns["erp_product_id"].Header == "erp_product_id"
	if err == nil && ownNames && table.columns["name"].Header == "description" && len(options.Map) == 0 {
		options.Map = map[string]string{"description": "description"}
		_ = table.Close() // nothing was written to it
		return openCatalog(file, extras, options)
	}
	catalog := &Catalog{Table: table, extras: extras, extra: extra, isUpload: options.IsUpload, floatColumns: map[string]bool{}}
	if table.headerRow == nil {
		return catalog, err
	}
	catalog.useExtras(shared)
	catalog.sharePerCaseColumn()
	catalog.findBarcodeColumns()
	catalog.findQualifierColumns()
	table.Columns = table.sortedColumns()
	if table.system != nil {
		catalog.rows = newSystemRows(catalog)
		table.Columns = append(table.Columns, catalog.rows.columnsOfVariants()...)
	}
	return catalog, err
}

// extraFields drops the pass-through names that are a record's own fields, but for the count, which may be both.
func extraFields(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return slices.Contains(recordHeader, name) || slices.Contains(rareHeader, name) || name == "reconciled_into"
	})
}

// Entries yields an entry for each of the table's rows that stands for a record, or is bad.
func (c *Catalog) Entries() iter.Seq2[*Entry, error] {
	return func(yield func(*Entry, error) bool) {
		c.odd, c.statuses.unknown = oddCounts{}, nil
		defer c.noteUnknownStatuses()
		defer c.noteOddCounts()
		entries := c.unreadEntries
		if c.rows != nil {
			entries = c.rows.unreadEntries
		}
		for entry, err := range entries {
			if err == nil && entry.Fault == "" {
				c.read(entry)
			}
			if !yield(entry, err) {
				return
			}
		}
	}
}

// unreadEntries yields each row as an entry that has no record yet.
func (c *Catalog) unreadEntries(yield func(*Entry, error) bool) {
	fewest := c.fewestCells()
	for row, err := range c.Rows() {
		if err != nil {
			yield(nil, err)
			return
		}
		// A short row is what a cut file ends in, and what a lost separator leaves.
		if c.format == delimited && len(row.Cells) < fewest && row.Fault == "" {
			row.Fault = fmt.Sprintf("the row has %d cells and the header %d: is it cut short, or no record at all?", len(row.Cells), len(c.Header))
		}
		if !yield(&Entry{Row: row}, nil) {
			return
		}
	}
}

// fewestCells lets a system's ragged row end early, but only after all the cells that its record needs.
func (c *Catalog) fewestCells() int {
	if c.system == nil || !c.system.Ragged {
		return len(c.Header)
	}
	last := 0
	for _, column := range c.columns {
		if column.Field != variant {
			last = max(last, column.Index)
		}
	}
	return min(last+2, len(c.Header))
}
