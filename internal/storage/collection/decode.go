package collection

import (
	"encoding/json"
	"slices"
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
	record := merge.Record{
		Handle: d.Handle, ID: d.code(ID), Source: d.Text(Source), RawSource: d.Text(RawSource),
		Name: d.Text(Name), Pack: d.Text(Pack), Description: d.Text(Description),
		SKU: d.code(SKU), Unit: d.Text(Unit), Currency: d.Text(Currency), Deleted: d.isDeleted(), Extra: d.Extra,
		PriceFrom: d.Text(PriceFrom), FormerKeys: d.list(FormerKeys),
		ReconciledInto: d.Text(ReconciledInto), ReconciledConflicts: d.list(ReconciledConflicts), UnitsPerCase: d.UnitsPerCase(),
		Imported: merge.ImportMarks{Inactive: d.Text(ImportedInactive) == "true", ID: d.Text(ImportedID), Source: d.Text(ImportedSource)},
	}
	record.UPC, record.MoreUPCs = d.barcodes(UPC, MoreUPCs)
	record.UPCCase, record.MoreUPCCases = d.barcodes(UPCCase, MoreUPCCases)
	record.ListPrice, _ = d.Price(ListPrice)
	record.Price1, _ = d.Price(Price1)
	record.ReconciledPrice, _ = d.Price(ReconciledPrice)
	return record
}

func (d *Document) code(role Role) string {
	return strings.TrimSpace(d.Text(role))
}

// list is the role's items that are not empty. A single value is a list of one.
func (d *Document) list(role Role) (items []string) {
	if d.Values[role].Type == gjson.Null {
		return nil
	}
	for _, item := range d.Values[role].Array() {
		if item := text(&item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// barcodes are those in the role's field, and then those that had no room there.
func (d *Document) barcodes(role, overflow Role) (first string, more []string) {
	if d.Values[role].Type != gjson.JSON && d.Values[overflow].Type == gjson.Null {
		return d.code(role), nil
	}
	for _, code := range append(d.list(role), d.list(overflow)...) {
		if code = strings.TrimSpace(code); first == "" {
			first = code
		} else if code != "" {
			more = append(more, code)
		}
	}
	return first, more
}

func (d *Document) isDeleted() bool {
	flag := &d.Values[Deleted]
	if flag.Type != gjson.String {
		return flag.Bool()
	}
	word := strings.ToLower(strings.TrimSpace(flag.Str))
	return slices.ContainsFunc(flagWords, func(pair [2]string) bool { return pair[1] == word })
}
