package collection

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/extra"
)

// NewLayoutWith is NewLayout for all the kinds of extra fields.
func NewLayoutWith(mapped map[string]string, fields config.ExtraFields) *Layout {
	l := NewLayout(mapped, fields.PassThrough)
	l.fields = fields
	for _, name := range slices.Concat(fields.Search, fields.Prices) {
		l.addExtra(name)
		if !l.IsOwn(name) && !slices.Contains(l.written, name) {
			l.written = append(l.written, name)
		}
	}
	return l
}

// IsOwn reports whether a field holds one of the roles, or is the owner's alone to write.
func (l *Layout) IsOwn(name string) bool {
	return name == "id" || name == l.updatedAt || slices.ContainsFunc(l.names[:], func(own string) bool {
		_, holdsIt := extra.Inside(own, name)
		return holdsIt
	})
}

// Writing is the schema of a layout that reads and writes these fields too.
func (s *Schema) Writing(names []string) *Schema {
	fields, wider := s.fields, *s
	fields.PassThrough = slices.Concat(fields.PassThrough, slices.DeleteFunc(slices.Clone(names), s.IsOwn))
	wider.Layout = NewLayoutWith(s.mapped, fields)
	return &wider
}

// ValueOf is a field of a document, as Read would put it in Extra. It is nil where there is none.
func ValueOf(document gjson.Result, name string) json.RawMessage {
	value := child(document, name)
	if !value.Exists() && strings.Contains(name, ".") {
		value = find(document, strings.Split(name, "."))
	}
	if value.Type == gjson.Null {
		return nil
	}
	return json.RawMessage(value.Raw)
}

// conditionFields names what any connection's only or except looks at.
func (l *Layout) conditionFields() []string {
	if l.fields.Connections == nil {
		return nil
	}
	names := map[string]bool{}
	for _, connection := range l.fields.Connections.List() {
		for _, name := range connection.ConditionFields() {
			names[name] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// Searchable names the indexed text that a field is, or has within it.
func (s *Schema) Searchable(name string) (names []string) {
	for _, field := range s.declared {
		if _, isInside := extra.Inside(field.Name, name); isInside && field.IsText() && !strings.Contains(field.Name, ".*") {
			names = append(names, field.Name)
		}
	}
	return names
}

// SearchFields names those of the search fields that the collection can search.
func (s *Schema) SearchFields() (names []string) {
	for _, name := range s.fields.Search {
		names = append(names, s.Searchable(name)...)
	}
	return names
}

// extraField is how the collection declares a field or, for a search field of its own making, will declare it.
func (e *Encoder) extraField(name string) Field {
	if at := slices.IndexFunc(e.declared, func(field Field) bool { return field.Name == name }); at >= 0 {
		return e.declared[at]
	}
	if slices.Contains(e.detectedText, name) {
		return Field{Name: name, Type: "string", IsList: e.Lists[name]}
	}
	return Field{Name: name}
}

// spellExtra fits a value to its field's declared type, where that loses nothing. A file's cells are all
// text, and Typesense refuses text for a number or a bool. It returns nil to remove the field.
func (e *Encoder) spellExtra(name string, value json.RawMessage) any {
	field, parsed := e.extraField(name), gjson.ParseBytes(value)
	items := parsed.Array()
	switch {
	case parsed.Type == gjson.Null:
		return field.blank()
	case field.Type == "" || !field.IsList && len(items) != 1:
		return value
	case !field.IsList:
		return field.spellExtraItem(items[0])
	}
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = field.spellExtraItem(item)
	}
	return list
}

func (f *Field) spellExtraItem(item gjson.Result) any {
	flag, isFlag := extra.FlagOf(item.String())
	switch {
	case f.Type == "bool" && isFlag:
		return flag
	case f.IsNumber() && extra.IsPlainNumber(item.Str):
		return json.Number(item.Str)
	case f.Type == "string" && (item.Type == gjson.Number || item.IsBool()):
		return item.Raw
	}
	return json.RawMessage(item.Raw)
}

// blank is nil but for a required field, which cannot be removed. No value stands for a missing bool.
func (f *Field) blank() any {
	switch {
	case !f.Required:
	case f.IsList:
		return []any{}
	case f.IsNumber():
		return 0
	case f.Type == "string":
		return ""
	}
	return nil
}
