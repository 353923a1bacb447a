package proxy

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/internal/storage/searchapi"
)

// side is the record of a good that has its value of a field.
type side int

const (
	keptSide side = iota
	// priceSide is the record that gives the good its price, which may be the kept one.
	priceSide
	// anySide is for a code: a good is found by those of all its records.
	anySide
	// mixedSides is for a filter that asks of more than one side.
	mixedSides
)

// fields are the collection's names for what the merge cares about.
type fields struct {
	layout *collection.Layout
	// connection is empty where each has a collection of its own.
	connection, deleted string
	prices, codes       []string
}

func newFields(settings *config.Config) fields {
	layout := collection.NewLayout(settings.Typesense.Fields, nil)
	f := fields{
		layout: layout, deleted: layout.Name(collection.Deleted), codes: []string{"id"},
		prices: layout.PriceFields(settings.PriceFields),
	}
	if !settings.Typesense.HasCollectionPerConnection() {
		f.connection = layout.Name(collection.Connection)
	}
	for _, role := range []collection.Role{collection.ID, collection.SKU, collection.UPC, collection.UPCCase, collection.MoreUPCs, collection.MoreUPCCases} {
		f.codes = append(f.codes, layout.Name(role))
	}
	return f
}

// sideOfField takes an object that holds a price for a price.
func (f *fields) sideOfField(field string) side {
	if slices.ContainsFunc(f.prices, func(price string) bool { return searchapi.Covers(price, field) || strings.HasPrefix(price, field+".") }) {
		return priceSide
	}
	return keptSide
}

func (f *fields) sideOf(filter *searchapi.Filter) side {
	switch {
	case filter.Clause == "":
		if left := f.sideOf(filter.Left); left == f.sideOf(filter.Right) && (left != anySide || filter.Operator == "||") {
			return left
		}
		return mixedSides
	case slices.Contains(f.codes, filter.Field()) && !filter.IsNegated():
		return anySide
	}
	return f.sideOfField(filter.Field())
}

func (f *fields) asksOfPrices(filter *searchapi.Filter) bool {
	return slices.ContainsFunc(filter.Clauses(), func(clause *searchapi.Filter) bool { return f.sideOf(clause) == priceSide })
}

// conditions are the parts of a filter that must all hold, by what can evaluate them.
type conditions struct {
	// connection and live are the same for all of a good's records.
	connection, live []*searchapi.Filter
	kept             []*searchapi.Filter
	// others ask of a price or a code, so a kept record cannot answer them.
	others []*searchapi.Filter
}

func (f *fields) conditionsOf(filter *searchapi.Filter) (c conditions) {
	for _, part := range filter.Conjuncts() {
		switch {
		case part.Clause != "" && part.Field() == f.connection:
			c.connection = append(c.connection, part)
		case part.Clause != "" && part.Field() == f.deleted:
			c.live = append(c.live, part)
		case f.sideOf(part) == keptSide:
			c.kept = append(c.kept, part)
		default:
			c.others = append(c.others, part)
		}
	}
	return c
}

func (c *conditions) shared() []*searchapi.Filter { return slices.Concat(c.connection, c.live) }

// namedConnection is the one connection that a filter passes, or nothing.
func (f *fields) namedConnection(filter string) string {
	tree, _ := searchapi.ParseFilter(filter) // One that cannot be read names none.
	for _, clause := range f.conditionsOf(tree).connection {
		if id, isOne := clause.Value(); isOne {
			return id
		}
	}
	return ""
}

// connectionOf is empty for a hit that does not show its connection.
func (f *fields) connectionOf(h hit) string {
	if f.connection == "" {
		return ""
	}
	value, _ := valueOf(h.document, f.connection)
	return value.String()
}

// valueOf reads a field whose dots are part of its key or lead into objects. It also gives the path.
func valueOf(document gjson.Result, field string) (value gjson.Result, path string) {
	path = gjson.Escape(field)
	value = document.Get(path)
	if value.Exists() || !strings.Contains(field, ".") {
		return value, path
	}
	path = strings.ReplaceAll(path, `\.`, ".")
	return document.Get(path), path
}
