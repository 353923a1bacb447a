package feed

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Extras names the fields that go into a record's Extra.
type Extras struct {
	// PassThrough are kept as the file has them.
	PassThrough []string
	// Prices are read as numbers.
	Prices []string
	// Matched are the search fields and those of only and except. A cell may hold a JSON list of values.
	Matched []string
}

// Names lists each field once.
func (x Extras) Names() (names []string) {
	for _, name := range slices.Concat(x.PassThrough, x.Prices, x.Matched) {
		isNew := !slices.Contains(names, name)
		if isNew && (name != perCase || slices.Contains(x.PassThrough, name)) {
			names = append(names, name)
		}
	}
	return names
}

// shared lists the matched fields that are named like a column of a record's own, such as uom. They read
// that column too, where taking it would leave the records without their unit.
func (x Extras) shared(options Options) []string {
	own := slices.DeleteFunc(recordSchema(nil), func(f Field) bool { return f.isQualifier })
	return slices.DeleteFunc(extraFields(x.Names()), func(name string) bool {
		isName := func(header string) bool { return foldHeader(header) == foldHeader(name) }
		_, isMapped := options.Map[name]
		_, isSet := options.Set[name]
		return isMapped || isSet || slices.Contains(x.PassThrough, name) || slices.Contains(x.Prices, name) ||
			!slices.ContainsFunc(own, func(f Field) bool {
				return isName(f.Name) || slices.ContainsFunc(slices.Concat(f.allHeaders(), f.Fallbacks, f.foreignFallbacks), isName)
			})
	})
}

func (c *Catalog) useExtras(shared []string) {
	for _, name := range c.extra {
		// A system's column is not lost to the field that is named after it either.
		sharesColumn := slices.Contains(shared, name) || c.system != nil && !c.Has(name) && !c.settled[name]
		if places := PlacesOf(c.Header, name); sharesColumn && len(places) > 0 {
			c.columns[name] = Column{Field: name, Header: c.Header[places[0]], Index: places[0]}
		}
	}
	for i := range c.schema {
		c.schema[i].Number = c.schema[i].Number || slices.Contains(c.extras.Prices, c.schema[i].Name)
	}
}

func (c *Catalog) extraValue(e *Entry, name string) json.RawMessage {
	switch cell := e.cell(name); {
	case cell.Text == "" || cell.kind == nested:
	case slices.Contains(c.extras.Prices, name):
		return json.RawMessage(plainPrice(c.price(e, name)))
	case slices.Contains(c.extras.Matched, name) && cell.raw == "" && strings.HasPrefix(cell.Text, "[") && gjson.Valid(cell.Text):
		return appendJSON(nil, json.RawMessage(cell.Text))
	}
	return e.value(name)
}
