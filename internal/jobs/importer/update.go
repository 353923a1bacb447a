package importer

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/merge"
)

const prices = feed.ListPrice | feed.Price1

// applied is the stored record as a row leaves it. What the row has no value for stays.
func (r *run) applied(stored, row *merge.Record, staged *stagedRow) merge.Record {
	next, policy := stored.Unfolded(), &r.policy
	given := staged.given &^ keyFields(staged.key, row, stored)
	// Without their options, a product's variants would have one name, and merge.
	if staged.lacksOptions && feed.IsVariantOf(stored.Name, row.Name) {
		given &^= feed.Name
	}
	given.Copy(&next, row)
	applyStatus(&next, stored, row, staged.key, given)
	// The record keeps its identity, to which links, folds and customers' lists refer. It remembers the row's.
	if row.Source == policy.Ref(stored).Source {
		next.Source, next.RawSource = row.Source, cmp.Or(row.RawSource, stored.RawSource)
	} else if row.Source != "" {
		next.Imported.Source = row.Source
	}
	if staged.key == byOwnID && !strings.EqualFold(row.ID, stored.ID) && row.Imported.ID != stored.ID {
		next.Imported.ID = row.ID
	}
	next.FormerKeys = union(stored.FormerKeys, row.FormerKeys)
	next.Extra = appliedExtra(stored.Extra, inStoredForm(row.Extra, stored.Extra, r.extras))
	if given&(feed.UPC|feed.MoreUPCs) == feed.UPC {
		next.UPC, next.MoreUPCs = appliedBarcode(stored.UPC, stored.MoreUPCs, row.UPC)
	}
	if given&(feed.UPCCase|feed.MoreUPCCases) == feed.UPCCase {
		next.UPCCase, next.MoreUPCCases = appliedBarcode(stored.UPCCase, stored.MoreUPCCases, row.UPCCase)
	}
	// A reconcile may have taken the count from a twin, which says nothing of another size or pack.
	mayBeBorrowed := stored.UnitsPerCase > 0 && len(stored.FormerKeys) > 0 && given&feed.UnitsPerCase == 0
	if mayBeBorrowed && !policy.Key(stored).SameMeasure(policy.Key(&next)) {
		next.UnitsPerCase, next.Extra = 0, appliedExtra(next.Extra, map[string]json.RawMessage{"units_per_case": json.RawMessage("null")})
	}
	if stored.ListPriceIsBorrowed() && row.PriceFrom == "" {
		keepOrReplaceLoan(&next, stored, row, given, policy)
	} else if _, isPriced := row.Price(); isPriced && given&feed.Reconciled == 0 {
		(feed.PriceFrom | feed.Reconciled).Copy(&next, row) // the marks described the price that it replaces
	}
	settleTiers(&next, stored, row, r.extras.Prices)
	return next
}

// keyFields are those that only served to find the record, which keeps them as they are stored.
func keyFields(key rowKey, row, stored *merge.Record) (fields feed.Fields) {
	isRespelled := row.ID != stored.ID && strings.EqualFold(row.SKU, stored.SKU)
	isID := key == byItemNumber && strings.EqualFold(row.ID, stored.ID) && (differ(row.SKU, stored.SKU) || row.ID != stored.ID)
	if isRespelled || isID || key == byBarcode {
		fields |= feed.SKU
	}
	if key != byBarcode || !holdsBarcode(stored, row.ID, gtin.Equal) {
		return fields
	}
	// An empty cell for the other kind of barcode must not erase the one that was found.
	if len(row.MoreUPCs) == 0 && (row.UPC == row.ID || row.UPC == "") {
		fields |= feed.UPC | feed.MoreUPCs
	}
	if len(row.MoreUPCCases) == 0 && (row.UPCCase == row.ID || row.UPCCase == "") {
		fields |= feed.UPCCase | feed.MoreUPCCases
	}
	return fields
}

// appliedBarcode is for a row that gives one barcode, where the record may have several. One that the
// record has changes nothing, another replaces the first, and a blank says that there is none.
func appliedBarcode(first string, more []string, given string) (string, []string) {
	switch {
	case given == "":
		return "", nil
	case slices.ContainsFunc(more, func(other string) bool { return gtin.Canonical(other) == gtin.Canonical(given) }):
		return first, more
	}
	return given, more
}

// keepOrReplaceLoan keeps a borrowed price, of which the ERP knows nothing, while the ERP goes on
// sending 0. A price of the record's own replaces the loan in both price fields.
func keepOrReplaceLoan(next, stored, row *merge.Record, given feed.Fields, policy *merge.Policy) {
	_, hasOwn := row.Price()
	if hasOwn || given&feed.PriceFrom != 0 || !policy.Key(stored).SameMeasure(policy.Key(next)) {
		(prices | feed.PriceFrom | feed.Reconciled).Copy(next, row)
	} else {
		prices.Copy(next, stored)
	}
}

func union(stored, given []string) []string {
	if len(stored) == 0 {
		return given
	}
	if !slices.ContainsFunc(given, func(key string) bool { return !slices.Contains(stored, key) }) {
		return stored
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(stored, given))))
}

// appliedExtra empties a stored field with a null, since an engine may keep one that is left out. A
// cell is always text, so one that spells the stored number or list leaves it as it is.
func appliedExtra(stored, given map[string]json.RawMessage) map[string]json.RawMessage {
	if len(given) == 0 {
		return stored
	}
	next := make(map[string]json.RawMessage, len(stored)+len(given))
	maps.Copy(next, stored)
	for name, value := range given {
		switch old, has := stored[name]; {
		case !has && isNull(name, value):
		case !has || value[0] != '"' || feed.ValueText(old) != feed.ValueText(value):
			next[name] = value
		}
	}
	return next
}

func isNull(_ string, value json.RawMessage) bool { return string(value) == "null" }

// sameContent compares all but the handles.
func sameContent(a, b *merge.Record) bool {
	return a.SameValues(b) && maps.EqualFunc(a.Extra, b.Extra, sameValue)
}

// sameValue sees past spelling, since Typesense orders keys and writes numbers in its own way.
func sameValue(a, b json.RawMessage) bool {
	respelled := func(value json.RawMessage) []byte {
		text, _ := json.Marshal(gjson.ParseBytes(value).Value()) // what was parsed can be written
		return text
	}
	x, y := gjson.ParseBytes(a), gjson.ParseBytes(b)
	return bytes.Equal(a, b) || x.Int() == y.Int() && bytes.Equal(respelled(a), respelled(b))
}

// differences names each field that differs, with both values, as in: list_price (18 -> 19.5).
func differences(before, after *merge.Record) []string {
	return describe(changedFields(before, after))
}

func describe(changes []FieldChange) (texts []string) {
	for _, change := range changes {
		texts = append(texts, fmt.Sprintf("%s (%s -> %s)", change.Field, change.Old, change.New))
	}
	return texts
}

func changedFields(before, after *merge.Record) []FieldChange {
	if sameContent(before, after) {
		return nil
	}
	fields := func(r *merge.Record) map[string]gjson.Result {
		return gjson.ParseBytes(feed.AppendRecord(nil, r)).Map()
	}
	old, next := fields(before), fields(after)
	names := slices.AppendSeq(slices.Collect(maps.Keys(old)), maps.Keys(next))
	slices.Sort(names)
	var found []FieldChange
	for _, name := range slices.Compact(names) {
		if old[name].Raw != next[name].Raw {
			found = append(found, FieldChange{name, brief(old[name]), brief(next[name])})
		}
	}
	return found
}

func brief(value gjson.Result) string {
	if !value.Exists() {
		return `""`
	}
	if short := fmt.Sprintf("%.60s", value.Raw); len(short) < len(value.Raw) {
		return short + "…"
	}
	return value.Raw
}
