package merge

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/shopspring/decimal"
	"github.com/tidwall/gjson"
)

// Uses says what the fields in a record's Extra are for. Records share one, so it is never changed.
type Uses struct {
	// Shown are the fields that a part shows.
	Shown []string
	// Prices are tier prices. A good takes them all from the record that gave its price.
	Prices []string
	// Searched are the fields whose words find a good, whichever of its records has them.
	Searched []string
	// Own are those of Prices and Searched that are also among a record's own fields, such as price1.
	Own []string
}

// Carried names the fields that a reconcile may give the kept record. Uses may be nil.
func (u *Uses) Carried() []string {
	if u == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Concat(u.Prices, u.Searched), func(name string) bool { return slices.Contains(u.Own, name) })
}

func (u *Uses) prices() []string {
	if u == nil {
		return nil
	}
	return u.Prices
}

// Extra is the fields that the good shows: its kept record's, with the tier prices that go with its price.
// The caller must not change it.
func (g *Good) Extra() map[string]json.RawMessage {
	uses := g.Kept.Uses
	if uses == nil {
		return g.Kept.Extra
	}
	var shown map[string]json.RawMessage
	for name, value := range g.pricedExtra() {
		if slices.Contains(uses.Shown, name) && string(value) != "null" {
			shown = withValue(shown, name, value)
		}
	}
	return shown
}

// pricedExtra is the kept record's Extra, with the tier prices of the record that gave the price.
func (g *Good) pricedExtra() map[string]json.RawMessage {
	giver := cmp.Or(g.Lender, g.Kept)
	return copyFields(g.Kept.Extra, giver.withoutOldLoan(g.Absorbed), g.Kept.Uses.prices())
}

// withTiersOfLoan is a kept record's Extra, with the tier prices that the lender of its price has now.
// Only a record that still fits lends, but any that was folded may have left tier prices behind.
func (r *Record) withTiersOfLoan(fitting, folded []*Record) map[string]json.RawMessage {
	at := slices.IndexFunc(fitting, func(f *Record) bool { return r.borrowedFrom(f) && comparePrices(r, f) == 0 })
	if at >= 0 && r.PriceIsBorrowed() {
		return copyFields(r.Extra, fitting[at].Extra, r.Uses.prices())
	}
	return r.withoutOldLoan(folded)
}

// withoutOldLoan is the record's Extra, less the tier prices that came with a price that it no longer
// has. A pipeline that sets only the price leaves those behind.
func (r *Record) withoutOldLoan(others []*Record) map[string]json.RawMessage {
	if _, isPriced := r.Price(); r.PriceFrom == "" || isPriced && r.PriceIsBorrowed() {
		return r.Extra
	}
	at := slices.IndexFunc(others, r.borrowedFrom)
	if at < 0 {
		return r.Extra
	}
	left := slices.DeleteFunc(slices.Clone(r.Uses.prices()), func(name string) bool {
		return IsBlankExtra(r.Extra[name]) || !SameExtra(r.Extra[name], others[at].Extra[name])
	})
	return copyFields(r.Extra, nil, left)
}

// borrowedFrom reports whether the record's PriceFrom names the other.
func (r *Record) borrowedFrom(other *Record) bool {
	return r.PriceFrom == other.id() || strings.HasSuffix(r.PriceFrom, ":"+other.id())
}

// withSearchedOf fills each searched field that the record lacks from the first of the others that has it.
func (r *Record) withSearchedOf(others []*Record) map[string]json.RawMessage {
	extra := r.Extra
	if r.Uses == nil {
		return extra
	}
	for _, name := range r.Uses.Searched {
		at := slices.IndexFunc(others, func(other *Record) bool { return !IsBlankExtra(other.Extra[name]) })
		if at >= 0 && IsBlankExtra(extra[name]) && !slices.Contains(r.Uses.Own, name) {
			extra = copyFields(extra, others[at].Extra, []string{name})
		}
	}
	return extra
}

// copyFields gives the named fields the values that from has, or none. It copies before it changes anything.
func copyFields(into, from map[string]json.RawMessage, names []string) map[string]json.RawMessage {
	isCopied := false
	for _, name := range names {
		if slices.Equal(into[name], from[name]) {
			continue
		}
		if !isCopied {
			into, isCopied = maps.Clone(into), true
		}
		if value, has := from[name]; has {
			into = withValue(into, name, value)
		} else {
			delete(into, name)
		}
	}
	return into
}

// WithExtraOf is a copy of the record in which the named fields of Extra are as the other has them.
func (r *Record) WithExtraOf(other *Record, names []string) Record {
	changed := *r
	changed.Extra = copyFields(r.Extra, other.Extra, names)
	return changed
}

func withValue(fields map[string]json.RawMessage, name string, value json.RawMessage) map[string]json.RawMessage {
	if fields == nil {
		fields = map[string]json.RawMessage{}
	}
	fields[name] = value
	return fields
}

// IsBlankExtra reports whether a value of Extra says nothing: it is missing, null, empty or zero.
func IsBlankExtra(value json.RawMessage) bool {
	parsed := gjson.ParseBytes(value)
	if number, isNumber := numberIn(parsed); isNumber {
		return number.IsZero()
	}
	return strings.TrimSpace(parsed.String()) == "" || parsed.IsArray() && len(parsed.Array()) == 0
}

// SameExtra sees past spelling, since an engine may order keys and write numbers in its own way.
func SameExtra(a, b json.RawMessage) bool {
	if IsBlankExtra(a) || IsBlankExtra(b) {
		return IsBlankExtra(a) && IsBlankExtra(b)
	}
	return reflect.DeepEqual(gjson.ParseBytes(a).Value(), gjson.ParseBytes(b).Value())
}

func numberIn(value gjson.Result) (decimal.Decimal, bool) {
	number, err := decimal.NewFromString(strings.TrimSpace(value.String()))
	return number, err == nil
}
