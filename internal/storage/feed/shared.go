package feed

import (
	"encoding/json"
)

// Words reads a name or the like.
func (r *Row) Words(field string) string { return r.words(field) }

// Unit reads a unit of measure.
func (r *Row) Unit(field string) string { return r.unit(field) }

// JSON is the field's cell as a JSON value, or nil if the row has none.
func (r *Row) JSON(field string) json.RawMessage {
	if cell := r.cell(field); cell.Text == "" && cell.raw == "" {
		return nil
	}
	return r.value(field)
}

// DecodeRow reads one JSON object of a request as a row. One that is malformed has a Fault.
func DecodeRow(value json.RawMessage, schema Schema) Row {
	keys := newJSONColumns(nil)
	keys.learn(string(value))
	layout := (&mapper{schema: schema, keyed: true}).layout(keys.header)
	row := Row{table: &Table{format: jsonObjects, layout: layout, marksKnown: true, numbers: Numbers{isUpload: true}}}
	keys.fill(&row, string(value))
	return row
}

// SheetNumber spells a plain number for CSV, so that it reads back as the same.
func SheetNumber(plain string) string { return sheetNumber(plain) }

// FoldHeader is a column's name in the form in which names are compared.
func FoldHeader(text string) string { return foldHeader(text) }

// HeaderKey is FoldHeader without accents.
func HeaderKey(text string) string { return headerKey(text) }

// Trim drops the white space and the unseen characters around a text.
func Trim(text string) string { return trim(text) }

// Quote shows a file's text in a message: short, and with nothing that a terminal would act on.
func Quote(text string) string { return quote(text) }

// OrBlank is an optional value as a cell.
func OrBlank[T ~string](optional *T) string {
	if optional == nil {
		return ""
	}
	return string(*optional)
}
