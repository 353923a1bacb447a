package collection

import (
	"slices"
	"strings"

	"github.com/typesense/typesense-go/v3/typesense/api"
)

// newCollection declares the fields that are searched, and the prices. The rest are only stored.
func (l *Layout) newCollection(name string) api.CollectionSchema {
	schema := api.CollectionSchema{Name: name}
	declare := func(field api.Field) {
		if strings.Contains(field.Name, ".") {
			schema.EnableNestedFields = new(true)
		}
		isDeclared := slices.ContainsFunc(schema.Fields, func(other api.Field) bool { return other.Name == field.Name })
		if !isDeclared && field.Name != "id" {
			schema.Fields = append(schema.Fields, field)
		}
	}
	// So that "puree" finds "Kraut-Puree". Codes keep their separators out, and so are one token.
	separators := new(strings.Split(`-/\,;:&+_|()[]*`, ""))
	for role := range Source {
		field := api.Field{Name: l.names[role], Type: "string", Optional: new(true)}
		switch role {
		case Connection:
			field.Facet, field.Optional = new(true), nil
		case ID:
			field.Optional = nil
		case Name, Pack, Description:
			field.TokenSeparators = separators
		case ListPrice, Price1:
			field.Type = "float"
		case Deleted:
			field.Type, field.Optional = "bool", nil
		}
		declare(field)
	}
	for _, name := range l.fields.Search {
		// The first value decides between text and a list of text, but Typesense never indexes a nested field so.
		field := api.Field{Name: name, Type: "string*", Optional: new(true), TokenSeparators: separators}
		if strings.Contains(name, ".") {
			field.Type = "string"
		}
		declare(field)
	}
	for _, name := range l.fields.Prices {
		declare(api.Field{Name: name, Type: "float", Optional: new(true)})
	}
	return schema
}
