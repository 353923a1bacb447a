package feed

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/merge"
)

// perCase is the field for how many eaches a case holds. It may be a pass-through field as well, and
// its column never costs a row: what is no count there is only noted.
const perCase = "units_per_case"

// perCaseHeaders leave out "Pack qty" and "Case pack", which as often count what is inside one each.
var perCaseHeaders = []string{
	"eaches per case", "each per case", "ea per case", "pieces per case", "pcs per case", "items per case", "bottles per case",
	"qty per case", "quantity per case", "units/case", "eaches/case", "ea/case", "ea/cs", "pcs/case", "qty/case", "case qty", "case quantity",
}

// openRecordTable does not let two columns that could both be the count keep a file out. It takes the
// one in the field's own spelling, or else neither. Beside an error, the table has what header was found.
func openRecordTable(file *File, extra []string, options Options) (*Table, error) {
	table, err := tryRecordTable(file, extra, options)
	_, isMapped := options.Map[perCase]
	if err == nil || isMapped || !table.Has(perCase) {
		return table, err
	}
	options.Map = maps.Collect(maps.All(options.Map))
	for _, column := range []string{perCase, ""} {
		options.Map[perCase] = column
		retried, retryErr := tryRecordTable(file, extra, options)
		if retryErr != nil {
			_ = retried.Close() // the first error says more
			continue
		}
		if column == "" {
			retried.note("%s is not read: %v", perCase, err)
		}
		return retried, table.Close()
	}
	return table, err
}

func tryRecordTable(file *File, extra []string, options Options) (*Table, error) {
	table := &Table{}
	m, err := newMapper(recordSchema(extra), options)
	if err != nil {
		return table, err
	}
	if err := m.allowSystems(options.System); err != nil {
		return table, err
	}
	return table, table.open(file, m, options)
}

// sharePerCaseColumn lets one column be both the count and a pass-through field such as case_qty.
func (c *Catalog) sharePerCaseColumn() {
	isMapped := c.settled[perCase]
	for _, name := range c.extra {
		isName := func(header string) bool { return foldHeader(header) == foldHeader(name) }
		switch {
		case c.Has(perCase) && !c.Has(name) && isName(c.columns[perCase].Header):
			c.columns[name] = c.columns[perCase]
		case !c.Has(perCase) && c.Has(name) && !isMapped && slices.ContainsFunc(perCaseHeaders, isName):
			c.columns[perCase] = c.columns[name]
		}
	}
	// The column has no say in which decimal mark the prices have, or in whether a row holds totals.
	c.schema = slices.DeleteFunc(c.schema, func(field Field) bool { return field.Name == perCase })
}

// unitsPerCase reports false for a cell that is neither a count, blank nor zero. It works on a copy of
// the row, so that such a cell is not the row's fault.
func unitsPerCase(row Row) (count int, isSound bool) {
	if row.Text(perCase) == "" {
		return 0, true
	}
	value, currency, isNumber := row.Number(perCase)
	if !isNumber || currency != "" {
		return 0, false
	}
	count = domain.ParseUnitsPerCase(value.String())
	return count, count > 0 || value.IsZero()
}

// oddCounts are the cells of the count's column that hold something else.
type oddCounts struct {
	rows, firstLine int
	firstText       string
}

func (o *oddCounts) add(row *Row) {
	if o.rows++; o.rows == 1 {
		o.firstLine, o.firstText = row.Line, row.Text(perCase)
	}
}

func (c *Catalog) noteOddCounts() {
	if c.odd.rows == 0 {
		return
	}
	ending := ""
	if c.odd.rows > 1 {
		ending = "; rows with such a cell: " + strconv.Itoa(c.odd.rows)
	}
	if a := parseAmount(c.odd.firstText); a.marks() == either && a.byPoint != a.byComma {
		ending += "; if that mark parts thousands, leave it out or pass --decimal"
	}
	c.note("column %s: %s on line %d is not a plain whole number above zero, so that row has no %s%s",
		quote(c.columns[perCase].Header), quote(c.odd.firstText), c.odd.firstLine, perCase, ending)
}

// exportedCount is the one value that a file has for the count and for its pass-through copy. The copy keeps
// its spelling unless the count has left it behind. It is nil where the record has neither.
func exportedCount(r *merge.Record) json.RawMessage {
	passed := r.Extra[perCase]
	if r.UnitsPerCase == 0 || domain.ParseUnitsPerCase(ValueText(passed)) == r.UnitsPerCase {
		return passed
	}
	return strconv.AppendInt(nil, int64(r.UnitsPerCase), 10)
}
