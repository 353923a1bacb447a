package embedded

import (
	"encoding/json"
	"maps"
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/internal/storage/extra"
	"github.com/onepart/onepart/merge"
)

const flagField = "delete_flag"

// ownFields gives a record's own values by the names that the settings may call them.
var ownFields = map[string]func(*merge.Record) any{
	"erp_product_id":  func(r *merge.Record) any { return r.ID },
	"name":            func(r *merge.Record) any { return r.Name },
	"sku":             func(r *merge.Record) any { return r.SKU },
	"upc":             func(r *merge.Record) any { return append([]string{r.UPC}, r.MoreUPCs...) },
	"upc_case":        func(r *merge.Record) any { return append([]string{r.UPCCase}, r.MoreUPCCases...) },
	"unit_of_measure": func(r *merge.Record) any { return r.Unit },
	"list_price":      func(r *merge.Record) any { return json.Number(r.ListPrice.String()) },
	"price1":          func(r *merge.Record) any { return json.Number(r.Price1.String()) },
	flagField:         func(r *merge.Record) any { return r.Deleted },
	"pack":            func(r *merge.Record) any { return r.Pack },
	"description":     func(r *merge.Record) any { return r.Description },
	"source":          func(r *merge.Record) any { return r.Source },
	"raw_source":      func(r *merge.Record) any { return r.RawSource },
	"currency":        func(r *merge.Record) any { return r.Currency },
	"units_per_case": func(r *merge.Record) any {
		if r.UnitsPerCase == 0 {
			return nil
		}
		return json.Number(strconv.Itoa(r.UnitsPerCase))
	},
}

func isOwnField(name string) bool { return ownFields[name] != nil }

func ownValue(r *merge.Record, name string) json.RawMessage {
	value, _ := json.Marshal(ownFields[name](r)) // text, numbers and bools always encode
	return value
}

// finderOf looks in a record's own fields and in its Extra.
func finderOf(r *merge.Record) extra.Finder {
	return func(field string) (values []gjson.Result) {
		if isOwnField(field) {
			return extra.ValuesIn(gjson.ParseBytes(ownValue(r, field)), "")
		}
		if value, has := r.Extra[field]; has {
			return extra.ValuesIn(gjson.ParseBytes(value), "")
		}
		// The field may have been imported as part of an object. The shortest name decides, so that order cannot.
		for at, character := range field {
			if value, has := r.Extra[field[:at]]; has && character == '.' {
				return extra.ValuesIn(gjson.ParseBytes(value), field[at+1:])
			}
		}
		return nil
	}
}

// completer returns what gives each of a connection's records its part of the settings.
func (e *Engine) completer(connection string) func(*merge.Record) {
	conditioned := e.extras.Conditioned(connection)
	if e.extras.IsIdle(conditioned) {
		return func(*merge.Record) {}
	}
	return func(r *merge.Record) {
		e.extras.Complete(r, conditioned, finderOf(r))
		for _, name := range r.Uses.Own {
			if isOwnPrice(name) {
				if r.Extra == nil {
					r.Extra = map[string]json.RawMessage{}
				}
				r.Extra[name] = ownValue(r, name)
			}
		}
	}
}

// isOwnPrice reports whether a tier price is one of a record's own, which is in Extra only to be shown.
func isOwnPrice(name string) bool { return name == "list_price" || name == "price1" }

func storedExtra(r *merge.Record) map[string]json.RawMessage {
	if r.Uses == nil || len(r.Uses.Own) == 0 {
		return r.Extra
	}
	stored := maps.Clone(r.Extra)
	maps.DeleteFunc(stored, func(name string, _ json.RawMessage) bool { return isOwnPrice(name) })
	return stored
}
