package feed

import (
	"io"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// jsonColumns lays objects out as rows.
type jsonColumns struct {
	header []string
	byKey  map[string]int
	// paths are the wanted columns that may lie in a nested object, such as pricing.list_price.
	paths []string
}

func newJSONColumns(wanted []string) *jsonColumns {
	return &jsonColumns{
		byKey: map[string]int{},
		paths: slices.DeleteFunc(wanted, func(name string) bool { return !strings.Contains(name, ".") }),
	}
}

// members visits an object's values, and the nested ones that are wanted.
func (c *jsonColumns) members(prefix string, object gjson.Result, visit func(key string, value gjson.Result)) {
	object.ForEach(func(key, value gjson.Result) bool {
		name := prefix + key.Str
		visit(name, value)
		if value.IsObject() && slices.ContainsFunc(c.paths, func(path string) bool { return strings.HasPrefix(path, name+".") }) {
			c.members(name+".", value, visit)
		}
		return true
	})
}

// learn adds the keys of one value. It reports false once there are too many.
func (c *jsonColumns) learn(value string) bool {
	if object := gjson.Parse(value); object.IsObject() && gjson.Valid(value) {
		c.members("", object, func(key string, _ gjson.Result) {
			if _, known := c.byKey[key]; known || len(c.byKey) > MaxColumns {
				return
			}
			key = strings.Clone(key)
			c.byKey[key], c.header = len(c.header), append(c.header, key)
		})
	}
	return len(c.byKey) <= MaxColumns
}

// fill gives the row the cells of one value.
func (c *jsonColumns) fill(row *Row, value string) {
	object := gjson.Parse(value)
	switch {
	case !gjson.Valid(value):
		row.Fault = "this is not valid JSON: " + quote(value)
		return
	case !object.IsObject():
		row.Fault = "a JSON object is expected, not " + quote(value)
		return
	}
	row.Cells = slices.Repeat([]Cell{{kind: absent}}, len(c.header))
	c.members("", object, func(key string, value gjson.Result) {
		column, known := c.byKey[key]
		if !known {
			return
		}
		cell := jsonCell(value)
		if before := row.Cells[column]; before.kind != absent && before.Text != cell.Text {
			cell.kind = repeated
		}
		row.Cells[column] = cell
	})
}

func jsonCell(value gjson.Result) Cell {
	switch value.Type {
	case gjson.Null:
		return Cell{raw: value.Raw}
	case gjson.String:
		return Cell{Text: trim(value.Str), raw: value.Raw}
	case gjson.Number:
		return Cell{Text: value.Raw, kind: number, raw: value.Raw}
	case gjson.JSON:
		return Cell{Text: value.Raw, kind: nested, raw: value.Raw}
	}
	return Cell{Text: value.Raw, kind: boolean, raw: value.Raw}
}

// jsonSource reads the file once for its keys, so that a key means the same on every line.
func jsonSource(text func() io.Reader, extension string, wanted []string) (header []string, rows rowSource, err error) {
	values := jsonValues(text, extension)
	columns := newJSONColumns(wanted)
	for value, err := range values {
		if err != nil {
			return nil, nil, err
		}
		if !columns.learn(value.text) {
			return nil, nil, tooManyColumns(value.line)
		}
	}
	return columns.header, func(yield func(Row, error) bool) {
		for value, err := range values {
			row := Row{Line: value.line, Item: value.item, Offset: value.offset}
			columns.fill(&row, value.text)
			if !yield(row, err) {
				return
			}
		}
	}, nil
}
