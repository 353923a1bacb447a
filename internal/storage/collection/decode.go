package collection

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"
	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/merge"
)

// Document is a stored document, read in one pass.
type Document struct {
	Handle string
	Values [Roles]gjson.Result
	Extra  map[string]json.RawMessage
	// UpdatedAt is the owner's timestamp, or zero.
	UpdatedAt int64
}

// Read picks the layout's values out of a document. Its text is shared with the result.
func (l *Layout) Read(raw gjson.Result) (document Document) {
	l.root.read(raw, &document)
	return document
}

func (p *place) read(object gjson.Result, into *Document) {
	for key, value := range object.ForEach {
		place := p.within[key.Str]
		if place == nil || value.Type == gjson.Null {
			continue
		}
		if place.isID {
			// Handles are kept for long, and must not keep whole documents with them.
			into.Handle = strings.Clone(value.Str)
		}
		if place.isUpdatedAt {
			into.UpdatedAt = value.Int()
		}
		for _, role := range place.roles {
			into.Values[role] = value
		}
		for _, name := range place.extras {
			if into.Extra == nil {
				into.Extra = map[string]json.RawMessage{}
			}
			into.Extra[name] = json.RawMessage(value.Raw)
		}
		if place.within != nil && value.IsObject() {
			place.read(value, into)
		}
	}
}

// Text is the role's value as text. Of a list it is the first item, but a list names no connection.
func (d *Document) Text(role Role) string {
	value := &d.Values[role]
	if value.Type == gjson.JSON && value.IsArray() && role != Connection {
		return text(new(value.Get("0")))
	}
	return text(value)
}

func text(value *gjson.Result) string {
	switch {
	case value.Type != gjson.Number:
		return value.Str
	case strings.ContainsAny(value.Raw, ".eE"):
		// Typesense holds such a number as a float64, and may print more digits than it was given.
		return strconv.FormatFloat(value.Num, 'f', -1, 64)
	}
	return value.Raw
}

// Price reports false for a value that is there and is no plain number, such as "$18" or "1,200".
// Such a record has no price, which is better than a wrong one.
func (d *Document) Price(role Role) (decimal.Decimal, bool) {
	if d.Values[role].Type == gjson.JSON {
		return decimal.Decimal{}, false
	}
	number := strings.TrimSpace(d.Text(role))
	if number == "" || number == "0" {
		return decimal.Decimal{}, true
	}
	price, err := decimal.NewFromString(number)
	// Comparing decimals of far-apart exponents takes memory in proportion to the gap.
	if err != nil || price.Exponent() < -400 || price.Exponent() > 400 {
		return decimal.Decimal{}, false
	}
	return price, true
}

// Record is the document as the merge sees it.
func (d *Document) Record() merge.Record {
	code := func(role Role) string { return strings.TrimSpace(d.Text(role)) }
	record := merge.Record{
		Handle: d.Handle, ID: code(ID), Source: d.Text(Source), RawSource: d.Text(RawSource),
		Name: d.Text(Name), Pack: d.Text(Pack), Description: d.Text(Description),
		SKU: code(SKU), UPC: code(UPC), UPCCase: code(UPCCase), Unit: d.Text(Unit),
		Currency: d.Text(Currency), PriceFrom: d.Text(PriceFrom), Deleted: d.isDeleted(), Extra: d.Extra,
	}
	record.ListPrice, _ = d.Price(ListPrice)
	record.Price1, _ = d.Price(Price1)
	for _, key := range d.Values[FormerKeys].Array() {
		if key := text(&key); key != "" {
			record.FormerKeys = append(record.FormerKeys, key)
		}
	}
	return record
}

func (d *Document) isDeleted() bool {
	flag := &d.Values[Deleted]
	if flag.Type != gjson.String {
		return flag.Bool()
	}
	switch strings.ToLower(strings.TrimSpace(flag.Str)) {
	case "true", "t", "yes", "y", "1":
		return true
	}
	return false
}
