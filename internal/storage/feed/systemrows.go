package feed

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/storage/feed/dialect"
)

// maxContinuations bounds the rows that add to one record.
const maxContinuations = 1000

// systemRows makes one entry of each record in a system's export, whose rows may be variants, or no records at all.
type systemRows struct {
	*Catalog
	rules []rowRule
	// variantColumns replace the table's in a variant's row. One with no templates is not read there.
	variantColumns map[string]Column
	// parentName and parentKeys are empty where a row's parent is the product above it.
	parentName, parentKeys Column
	// lacksOptions says that the system has columns for them, and the file does not.
	lacksOptions bool
	// outline is nil until the rows are first read.
	outline *outline
	// namesakes counts, by hash, the rows so far that go by each name.
	namesakes map[uint64]uint32
}

func newSystemRows(c *Catalog) *systemRows {
	s := &systemRows{Catalog: c, variantColumns: map[string]Column{}}
	for _, rule := range c.system.Rows {
		if bound, applies := bindRule(c.headerRow, rule); applies {
			s.rules = append(s.rules, bound)
		}
	}
	for _, field := range c.schema {
		if texts, differs := c.system.Variants.Fields[field.Name]; differs && !c.isAsked[field.Name] {
			if column, has := c.systemColumn(field, texts); has || len(texts) == 0 {
				s.variantColumns[field.Name] = column
			}
		}
	}
	hasOptions := c.Has(variant) || s.variantColumns[variant].from != nil
	s.lacksOptions = !hasOptions && !c.isAsked[variant] && len(c.system.Fields[variant])+len(c.system.Variants.Fields[variant]) > 0
	s.parentName, _ = c.systemColumn(Field{}, c.system.Parent.NamedIn)
	s.parentKeys, _ = c.systemColumn(Field{}, c.system.Parent.Keys)
	return s
}

// columnsOfVariants are those for the fields that only a variant's row has.
func (s *systemRows) columnsOfVariants() (columns []Column) {
	for _, field := range s.schema {
		if column := s.variantColumns[field.Name]; column.from != nil && !s.Has(field.Name) {
			// No mapping could ask for that, so it is not described as one.
			column.Header = ""
			columns = append(columns, column)
		}
	}
	return columns
}

// placedRow is an entry that has no record yet, and its place among the others.
type placedRow struct {
	*Entry
	kind dialect.RowKind
	// parent is the row of its product if that is the last one above it, and else nil.
	parent *Row
	// keys are those by which other rows may name a product.
	keys []string
}

func (r *placedRow) needsParent() bool {
	return r.kind == dialect.Variant || r.kind == dialect.Override
}

// placedRows yields every row. A malformed one counts as a product, so that it is reported.
func (s *systemRows) placedRows(yield func(placedRow, error) bool) {
	var above placedRow
	for entry, err := range s.Catalog.unreadEntries {
		if err != nil {
			yield(placedRow{}, err)
			return
		}
		placed := placedRow{Entry: entry, kind: dialect.Product}
		if above.Entry != nil && (s.parentKeys.from == nil || slices.Contains(above.keys, s.parentNamedBy(&entry.Row))) {
			placed.parent = &above.Row
		}
		namesParent := placed.parent != nil && s.parentKeys.from != nil
		if i := slices.IndexFunc(s.rules, func(rule rowRule) bool { return rule.fits(&entry.Row, namesParent) }); i >= 0 {
			// A rule that goes by what a row holds, and not by what it lacks, is right about a short row too.
			if rule := s.rules[i]; entry.Fault == "" || rule.kind == dialect.Ignored && rule.blank == nil && s.system.Ragged && len(entry.Cells) < len(s.Header) {
				placed.kind = rule.kind
			}
		}
		if placed.kind == dialect.Product {
			placed.keys = s.keysOf(&entry.Row)
			above = placed
		}
		if !yield(placed, nil) {
			return
		}
	}
}

func (s *systemRows) parentNamedBy(row *Row) string {
	if s.parentName.from == nil {
		return ""
	}
	return s.parentName.cell(row).Shown()
}

func (s *systemRows) keysOf(product *Row) (keys []string) {
	for i := range s.parentKeys.from {
		if key := s.parentKeys.from[i].cell(product, false).Shown(); key != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

// unreadEntries holds each entry back until it is known that no row continues it.
func (s *systemRows) unreadEntries(yield func(*Entry, error) bool) {
	if err := s.drawOutline(); err != nil {
		yield(nil, err)
		return
	}
	s.namesakes = map[uint64]uint32{}
	var held *Entry
	passed := 0
	for row, err := range s.placedRows {
		if err != nil {
			yield(nil, err)
			return
		}
		switch parent := s.parentOf(row); {
		case row.kind == dialect.Ignored, row.kind == dialect.PriceRule, row.kind == dialect.Override && parent != nil:
			passed++
			continue
		case row.kind == dialect.Continuation && held != nil:
			held.continueWith(&row.Row)
			passed++
			continue
		case row.kind == dialect.Override:
			row.omitEmptyCells()
			s.note("some rows are for one store view or price level, and are read as the record's own, since the file has no other row for it")
		case row.kind == dialect.Variant:
			s.inherit(row.Entry, parent)
		}
		if held != nil && !yield(held, nil) {
			return
		}
		held = row.Entry
	}
	if passed > 0 {
		s.note("rows that are no records of their own, such as those for images or store views: %d", passed)
	}
	if held != nil {
		yield(held, nil)
	}
}

func (r *Row) continueWith(below *Row) {
	if r.continued == nil {
		r.continued = map[string][]Cell{}
	}
	for _, field := range []string{"upc", variant} {
		for _, cell := range below.cells(field) {
			if len(r.continued[field]) == maxContinuations {
				r.Fault = cmp.Or(r.Fault, fmt.Sprintf("the rows below give it over the limit of %d barcodes or options", maxContinuations))
			} else if cell.Text != "" {
				cell.Text = strings.Clone(cell.Text)
				r.continued[field] = append(r.continued[field], cell)
			}
		}
	}
}

// omitEmptyCells is for a row in which an empty cell means what is stored.
func (r *Row) omitEmptyCells() {
	replaced := map[string][]Cell{}
	for field := range r.table.columns {
		if r.Text(field) == "" {
			replaced[field] = []Cell{{kind: absent}}
		}
	}
	r.replaced = replaced
}
