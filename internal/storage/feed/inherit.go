package feed

// inherit completes a variant. With no parent in the file, what it would have had from that is left as it is stored.
func (s *systemRows) inherit(e *Entry, parent *product) {
	s.readAsVariant(&e.Row)
	for _, field := range append([]string{"name"}, s.system.Variants.Inherit...) {
		if s.Has(field) && e.Text(field) == "" {
			e.replaced[field] = []Cell{s.inherited(field, parent, &e.Row)}
		}
	}
	if parent != nil && parent.hasStatus {
		e.Inactive, e.Given = parent.isInactive, Status
	}
}

func (s *systemRows) readAsVariant(row *Row) {
	replaced := map[string][]Cell{}
	for field, column := range s.variantColumns {
		if column.from != nil {
			for _, cell := range column.cells(row) {
				replaced[field] = append(replaced[field], cell)
			}
		} else if s.Has(field) {
			replaced[field] = []Cell{{}}
		}
	}
	row.replaced = replaced
}

func (s *systemRows) inherited(field string, parent *product, row *Row) Cell {
	switch {
	case parent != nil && field == "name":
		return parent.name
	case parent == nil || parent.row == nil:
		return Cell{kind: absent}
	case field == "list_price":
		return s.underRules(parent.row.cell(field), s.outline.priceRules[parent.row.Line], row)
	}
	return parent.row.cell(field)
}
