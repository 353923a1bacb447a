package collection

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/merge"
)

// UnitsPerCase is zero where the document has no count, or something else in its place.
func (d *Document) UnitsPerCase() int {
	return countIn(d.Values[UnitsPerCase])
}

// countIn reads a number, a numeric string, or a list of just one of them.
func countIn(value gjson.Result) int {
	if value.IsArray() && len(value.Array()) == 1 {
		value = value.Array()[0]
	}
	return domain.ParseUnitsPerCase(text(&value))
}

// spellCount writes a number, unless the field or the value that it replaces is text.
func (f *Field) spellCount(count int, old gjson.Result) any {
	var value any = count
	switch {
	case count == 0 && !f.Required:
		return nil
	case count == 0 && f.IsList:
		return []any{}
	case count == 0 && f.Type == "string":
		return ""
	case f.Type == "string" || f.Type == "" && old.Type == gjson.String:
		value = strconv.Itoa(count)
	}
	if f.holdsList(old) {
		return []any{value}
	}
	return value
}

// passedCount is the record's pass-through value for the count's own field, where that is the one to store:
// it says the same count, or it is all that the record says. A field of numbers takes the count as a number.
func (e *Encoder) passedCount(record *merge.Record) (json.RawMessage, bool) {
	field := &e.Fields[UnitsPerCase]
	passed := record.Extra[field.Name]
	value := gjson.ParseBytes(passed)
	if value.Type == gjson.Null || !slices.Contains(e.fields.PassThrough, field.Name) {
		return nil, false
	}
	return passed, record.UnitsPerCase == 0 || field.Type == "" && countIn(value) == record.UnitsPerCase
}
