package collection

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/merge"
)

// Encode writes a record as a document, each value in the type that the collection declares. With
// clearing, an empty value is written as null, which removes the stored one and leaves the rest.
func (s *Schema) Encode(handle, connection string, record *merge.Record, clearing bool) ([]byte, error) {
	values := [Roles]any{
		Connection: connection, ID: strings.TrimSpace(record.ID), Source: record.Source, RawSource: record.RawSource,
		Name: record.Name, Pack: record.Pack, Description: record.Description, Unit: record.Unit,
		SKU: strings.TrimSpace(record.SKU), UPC: strings.TrimSpace(record.UPC), UPCCase: strings.TrimSpace(record.UPCCase),
		ListPrice: record.ListPrice, Price1: record.Price1, Currency: record.Currency, PriceFrom: record.PriceFrom,
		FormerKeys: record.FormerKeys, Deleted: record.Deleted,
	}
	document := make(map[string]any, Roles)
	document["id"] = handle
	for role := range Roles {
		field := &s.Fields[role]
		value, err := field.encode(role, values[role])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", role, err)
		}
		if field.Name == "id" && value != handle {
			return nil, fmt.Errorf("%s is mapped to the document's id, so only the collection's owner can add records", role)
		}
		if value != nil || clearing {
			s.put(document, field.Name, value)
		}
	}
	for _, name := range s.passThrough {
		if value, ok := record.Extra[name]; ok {
			s.put(document, name, value)
		}
	}
	return json.Marshal(document)
}

// put keeps the first value where two roles share a field.
func (s *Schema) put(object map[string]any, name string, value any) {
	for isNested := !s.flat[name]; isNested; {
		var key, rest string
		if key, rest, isNested = strings.Cut(name, "."); isNested {
			inner, ok := object[key].(map[string]any)
			if !ok {
				inner = map[string]any{}
				object[key] = inner
			}
			object, name = inner, rest
		}
	}
	if object[name] == nil {
		object[name] = value
	}
}

// encode returns nil for a value that is empty and need not be stored.
func (f *Field) encode(role Role, value any) (any, error) {
	switch value := value.(type) {
	case bool:
		return f.encodeFlag(value), nil
	case decimal.Decimal:
		if value.IsZero() && f.Type == "" {
			return nil, nil
		}
		if f.Type == "string" {
			return value.String(), nil
		}
		return json.Number(value.String()), nil
	case []string:
		if len(value) > 0 || f.Required {
			return append([]string{}, value...), nil
		}
	case string:
		if value != "" || f.Required {
			return f.encodeText(role, value)
		}
	}
	return nil, nil
}

func (f *Field) encodeFlag(flag bool) any {
	switch {
	case f.Type == "string":
		return strconv.FormatBool(flag)
	case f.IsNumber() && flag:
		return 1
	case f.IsNumber():
		return 0
	}
	return flag
}

var wholeNumber = regexp.MustCompile(`^(0|[1-9][0-9]*)$`)

func (f *Field) encodeText(role Role, text string) (value any, err error) {
	value = text
	if f.IsNumber() {
		// A barcode means the same without its leading zeros, and as zero it is none. No other code does.
		if role == UPC || role == UPCCase {
			if text = strings.TrimLeft(text, "0"); text == "" {
				text = "0"
			}
		}
		if !wholeNumber.MatchString(text) {
			return nil, fmt.Errorf("the collection's field %s holds numbers, and cannot hold %q", f.Name, text)
		}
		value = json.Number(text)
	}
	if f.IsList {
		value = []any{value}
	}
	return value, nil
}
