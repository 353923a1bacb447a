package feed

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
)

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
	return r.list(r.table.columns[field].Header, r.cell(field), func(cell Cell) (string, string) { return cell.Text, "" })
}

// list reads a JSON list of codes, which in a CSV file or a sheet is the cell's text.
func (r *Row) list(header string, whole Cell, read func(Cell) (code, flaw string)) (codes []string) {
	if whole.Text == "" {
		return nil
	}
	list := gjson.Parse(whole.Text)
	sound := gjson.Valid(whole.Text) && list.IsArray()
	for _, item := range list.Array() {
		cell := jsonCell(item)
		if sound = sound && (cell.kind == plainText || cell.kind == number); sound && cell.Text != "" {
			code, flaw := read(cell)
			r.refuseCell(header, whole, flaw)
			codes = append(codes, code)
		}
	}
	if !sound {
		r.refuseCell(header, whole, `is not a list of codes, such as ["109031", "1616RG"]`)
	}
	return codes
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
	}
	return appendJSON(nil, cell.Shown())
}
