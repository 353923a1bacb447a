package feed

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"

	"github.com/shopspring/decimal"
	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/merge"
)

// recordHeader is the fields of a record, in the order in which they are written.
var recordHeader = []string{
	"erp_product_id", "name", "sku", "upc", "upc_case", "unit_of_measure", "list_price", "price1", "delete_flag",
	"pack", "description", "source", "raw_source", "currency", "price_from", "former_keys",
}

// rareHeader is the columns that a table has, after all others, only if some record needs one of them.
var rareHeader = []string{"more_upcs", "more_upc_cases", "reconciled_price", "reconciled_conflicts"}

type jsonRecord struct {
	ID          string      `json:"erp_product_id"`
	Name        string      `json:"name"`
	SKU         string      `json:"sku"`
	UPC         string      `json:"upc"`
	UPCCase     string      `json:"upc_case"`
	Unit        string      `json:"unit_of_measure"`
	ListPrice   json.Number `json:"list_price"`
	Price1      json.Number `json:"price1"`
	Deleted     bool        `json:"delete_flag"`
	Pack        string      `json:"pack,omitempty"`
	Description string      `json:"description,omitempty"`
	Source      string      `json:"source,omitempty"`
	RawSource   string      `json:"raw_source,omitempty"`
	Currency    string      `json:"currency,omitempty"`
	PriceFrom   string      `json:"price_from,omitempty"`
	FormerKeys  []string    `json:"former_keys,omitempty"`

	MoreUPCs            []string    `json:"more_upcs,omitempty"`
	MoreUPCCases        []string    `json:"more_upc_cases,omitempty"`
	ReconciledPrice     json.Number `json:"reconciled_price,omitempty"`
	ReconciledConflicts []string    `json:"reconciled_conflicts,omitempty"`
	ReconciledInto      string      `json:"reconciled_into,omitempty"`

	ImportedInactive bool   `json:"onepart_inactive,omitempty"`
	ImportedID       string `json:"onepart_other_id,omitempty"`
	ImportedSource   string `json:"onepart_other_source,omitempty"`

	UnitsPerCase json.RawMessage `json:"units_per_case,omitempty"`
	// PassedCount is the pass-through field units_per_case, which need not be a count.
	PassedCount json.RawMessage `json:"extra.units_per_case,omitempty"`
}

// AppendRecord appends the record as one JSON object, with its pass-through fields and without its
// Handle. Equal records give equal bytes.
func AppendRecord(line []byte, r *merge.Record) []byte {
	var count json.RawMessage
	if r.UnitsPerCase > 0 {
		count = strconv.AppendInt(nil, int64(r.UnitsPerCase), 10)
	}
	return appendRecord(line, r, count, r.Extra[perCase])
}

func appendRecord(line []byte, r *merge.Record, count, passedCount json.RawMessage) []byte {
	line = appendJSON(line, &jsonRecord{
		ID: r.ID, Name: r.Name, SKU: r.SKU, UPC: r.UPC, UPCCase: r.UPCCase, Unit: r.Unit,
		ListPrice: json.Number(plainPrice(r.ListPrice)), Price1: json.Number(plainPrice(r.Price1)), Deleted: r.Deleted,
		Pack: r.Pack, Description: r.Description, Source: r.Source, RawSource: r.RawSource,
		Currency: r.Currency, PriceFrom: r.PriceFrom, FormerKeys: r.FormerKeys, MoreUPCs: r.MoreUPCs, MoreUPCCases: r.MoreUPCCases,
		ReconciledPrice: json.Number(priceOrNothing(r.ReconciledPrice)), ReconciledConflicts: r.ReconciledConflicts, ReconciledInto: r.ReconciledInto,
		ImportedInactive: r.Imported.Inactive, ImportedID: r.Imported.ID, ImportedSource: r.Imported.Source,
		UnitsPerCase: count, PassedCount: passedCount,
	})
	if len(r.Extra) == 0 {
		return line
	}
	line = line[:len(line)-1]
	for _, name := range extraFields(slices.Sorted(maps.Keys(r.Extra))) {
		if name != perCase {
			line = appendJSON(append(line, ','), name)
			line = appendJSON(append(line, ':'), r.Extra[name])
		}
	}
	return append(line, '}')
}

func plainPrice(price decimal.Decimal) string {
	return cmp.Or(priceOrNothing(price), "0")
}

func priceOrNothing(price decimal.Decimal) string {
	if price.IsZero() {
		return ""
	}
	return price.String()
}

// appendJSON leaves < and & readable. Only raw JSON that is malformed can fail, and becomes null.
func appendJSON(line []byte, value any) []byte {
	buffer := bytes.NewBuffer(line)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil {
		return append(line, "null"...)
	}
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
}

// ParseRecord is the exact inverse of AppendRecord. What people wrote is for OpenCatalog.
func ParseRecord(line []byte) (merge.Record, error) {
	var r merge.Record
	object := gjson.ParseBytes(line)
	if !object.IsObject() || !gjson.ValidBytes(line) {
		return r, errors.New("a record is not a JSON object")
	}
	var err error
	object.ForEach(func(key, value gjson.Result) bool {
		err = setField(&r, key.Str, value)
		return err == nil
	})
	return r, err
}

func setField(r *merge.Record, name string, value gjson.Result) (err error) {
	switch name {
	case "erp_product_id":
		r.ID = value.Str
	case "source":
		r.Source = value.Str
	case "raw_source":
		r.RawSource = value.Str
	case "list_price":
		r.ListPrice, err = parsePrice(value.Raw)
	case "price1":
		r.Price1, err = parsePrice(value.Raw)
	case "delete_flag":
		r.Deleted = value.Bool()
	case "former_keys":
		r.FormerKeys = parseList(value)
	case "more_upcs":
		r.MoreUPCs = parseList(value)
	case "more_upc_cases":
		r.MoreUPCCases = parseList(value)
	case "reconciled_price":
		r.ReconciledPrice, err = parsePrice(value.Raw)
	case "reconciled_conflicts":
		r.ReconciledConflicts = parseList(value)
	case "reconciled_into":
		r.ReconciledInto = value.Str
	case "onepart_inactive":
		r.Imported.Inactive = value.Bool()
	case "onepart_other_id":
		r.Imported.ID = value.Str
	case "onepart_other_source":
		r.Imported.Source = value.Str
	case perCase:
		r.UnitsPerCase = int(value.Int())
	case "extra." + perCase:
		setExtra(r, perCase, value)
	default:
		for _, text := range textFields {
			if text.name == name {
				*text.in(r) = value.Str
				return nil
			}
		}
		setExtra(r, name, value)
	}
	return err
}

func setExtra(r *merge.Record, name string, value gjson.Result) {
	if r.Extra == nil {
		r.Extra = map[string]json.RawMessage{}
	}
	r.Extra[name] = json.RawMessage(value.Raw)
}

func parseList(list gjson.Result) (items []string) {
	for _, item := range list.Array() {
		items = append(items, item.Str)
	}
	return items
}

func parsePrice(plain string) (decimal.Decimal, error) {
	if plain == "0" {
		return decimal.Decimal{}, nil
	}
	return decimal.NewFromString(plain)
}

// ValueText is a JSON value as a cell: a string without its quotes, null as nothing, the rest as JSON.
func ValueText(value json.RawMessage) string {
	if parsed := gjson.ParseBytes(value); parsed.Type == gjson.String || parsed.Type == gjson.Null {
		return parsed.Str
	}
	return string(appendJSON(nil, value))
}
