package feed

import (
	"errors"
	"fmt"
	"slices"
)

// Preview is the top of a catalog, as it stands and as it is read.
type Preview struct {
	Reading
	// Sheets are those that could be chosen.
	Sheets []string
	// Mappable are the fields that a user may give a column, likeliest first.
	Mappable []string
	// Rows are the first rows' cells under the header, each cut short.
	Rows    [][]string
	Entries []*Entry
	Notes   []string
	// Problem says why the file cannot be imported as it is read, or only without names.
	Problem *Error
}

var usualFields = []string{
	"erp_product_id", "sku", "name", "list_price", "upc", "unit_of_measure", "pack", variant, forSale, notForSale,
	pricePer, perCase, "upc_case", "currency", "description", "source", "price1", "delete_flag",
}

// PreviewCatalog reads up to so many rows. What is wrong with the file or the options is the preview's
// Problem, beside all that could be found.
func PreviewCatalog(file *File, extras Extras, options Options, rows int) (*Preview, error) {
	catalog, err := openCatalog(file, extras, options)
	defer catalog.Close() //nolint:staticcheck // there is a catalog beside an error too
	preview := &Preview{Reading: catalog.Reading(), Mappable: slices.Clone(usualFields), Rows: catalog.sample(rows)}
	for _, name := range catalog.extra {
		if !slices.Contains(preview.Mappable, name) {
			preview.Mappable = append(preview.Mappable, name)
		}
	}
	if file.IsWorkbook() {
		preview.Sheets = visibleSheets(file, options)
	}
	if err == nil && rows > 0 {
		preview.Entries, err = catalog.firstEntries(rows)
	}
	if preview.Notes = catalog.Notes; err == nil && rows > 0 {
		err = catalog.MissingNames()
	}
	if err != nil && !errors.As(err, &preview.Problem) {
		return nil, err
	}
	return preview, nil
}

// visibleSheets is empty for a workbook that cannot be opened, which is then the preview's problem.
func visibleSheets(file *File, options Options) []string {
	options.Sheet = ""
	book, err := OpenWorkbook(file, options)
	if err != nil {
		return nil
	}
	defer book.Close()
	return book.Sheets
}

func (t *Table) sample(most int) [][]string {
	const longest = 200
	sample := [][]string{}
	for _, row := range t.firstRows(most) {
		cells := make([]string, len(t.Header))
		for i := range cells {
			cells[i] = fmt.Sprintf("%.*s", longest, row.at(i).Shown())
		}
		sample = append(sample, cells)
	}
	return sample
}

// firstRows stops at a fault, which whoever reads the table meets too.
func (t *Table) firstRows(most int) (rows []Row) {
	if t.source == nil || most == 0 {
		return nil
	}
	for row, err := range t.Rows() {
		if err != nil || len(rows) == most {
			break
		}
		rows = append(rows, row)
	}
	return rows
}

func (c *Catalog) firstEntries(most int) (entries []*Entry, err error) {
	for entry, err := range c.Entries() {
		if err != nil || len(entries) == most {
			return entries, err
		}
		entries = append(entries, entry)
	}
	return entries, nil
}
