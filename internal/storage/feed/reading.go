package feed

import "slices"

// Reading is how a table is read, for its user to check.
type Reading struct {
	// System is the name of the one that was recognised, if any.
	System string
	Sheet  string
	Header []string
	// Fields are in the order of their columns.
	Fields []FieldReading
	Unread []string
	// IsJSON says that a rival stands in where an object lacks a field's key.
	IsJSON bool
}

// FieldReading is where one field comes from.
type FieldReading struct {
	Field   string
	Columns []string
	// Map is what Options.Map would say for the same. It is empty for a constant, and for several columns
	// that are not one template.
	Map      string
	Constant string
	// Rivals are the columns that could have been meant too.
	Rivals []string
}

// Reading describes the table's columns.
func (t *Table) Reading() Reading {
	reading := Reading{Sheet: t.Sheet, Header: append([]string{}, t.Header...), Fields: []FieldReading{}, Unread: []string{}, IsJSON: t.IsJSON()}
	if t.system != nil {
		reading.System = t.system.Name
	}
	shown := make([]bool, len(t.Header))
	headersAt := func(indexes []int) []string {
		headers := []string{}
		for _, i := range indexes {
			headers, shown[i] = append(headers, t.Header[i]), true
		}
		return headers
	}
	for _, column := range t.Columns {
		field := FieldReading{Field: column.Field, Columns: headersAt(column.indexes()), Rivals: headersAt(column.Rivals)}
		if column.Index < 0 {
			field.Constant = column.from[0].lead
		} else if len(column.from) <= 1 && column.Field != spareID {
			field.Map = column.Header
		}
		reading.Fields = append(reading.Fields, field)
	}
	for i, header := range t.Header {
		if !shown[i] && header != "" {
			reading.Unread = append(reading.Unread, header)
		}
	}
	return reading
}

// Has reports whether the field is read.
func (r *Reading) Has(field string) bool {
	return slices.ContainsFunc(r.Fields, func(f FieldReading) bool { return f.Field == field })
}
