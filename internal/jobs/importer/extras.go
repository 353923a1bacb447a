package importer

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/storage/extra"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/merge"
)

// Extras names all the fields that the connection's records have in their Extra.
func (im *Importer) Extras() feed.Extras {
	isOwn := func(name string) bool { return slices.Contains(im.OwnFields, name) }
	return feed.Extras{
		PassThrough: im.PassThrough,
		Prices:      slices.DeleteFunc(slices.Clone(im.PriceFields), isOwn),
		Matched:     slices.DeleteFunc(slices.Concat(im.SearchFields, im.Connection.ConditionFields()), isOwn),
	}
}

// noteAbsentConditions tells of a file whose new records would all be hidden.
func (r *run) noteAbsentConditions(file *feed.File, catalog *feed.Catalog) {
	for _, name := range slices.Sorted(maps.Keys(r.Connection.Only)) {
		if slices.Contains(r.extras.Matched, name) && !catalog.Has(name) && !hasObjectAround(catalog, name) && !slices.Contains(r.Connection.Only.Values(name), "") {
			r.notef("%s has no column %s, and under the connection's only a record without it counts as deleted", file.Name, name)
		}
	}
}

func hasObjectAround(catalog *feed.Catalog, name string) bool {
	outer, _, isNested := strings.Cut(name, ".")
	return isNested && catalog.Has(outer)
}

// inStoredForm is a row's Extra, with the values that an engine may respell as the record stores them.
func inStoredForm(given, stored map[string]json.RawMessage, extras feed.Extras) map[string]json.RawMessage {
	if len(extras.Matched)+len(extras.Prices) == 0 {
		return given
	}
	given = maps.Clone(given)
	for _, name := range extras.Prices {
		if isNull(name, given[name]) && merge.IsBlankExtra(stored[name]) {
			delete(given, name)
		}
	}
	for _, name := range extras.Matched {
		if value, has := given[name]; has {
			given[name] = extra.InFormOf(stored[name], value)
		}
	}
	return given
}

// settleTiers keeps the tier prices of a loan with its price: they stay while it does, and go with it.
func settleTiers(next, stored, row *merge.Record, tiers []string) {
	if len(tiers) == 0 || !stored.PriceIsBorrowed() || row.PriceFrom != "" {
		return
	}
	if next.PriceFrom != "" {
		*next = next.WithExtraOf(stored, tiers)
		return
	}
	emptied := map[string]json.RawMessage{}
	for _, name := range tiers {
		if row.Extra[name] == nil && !merge.IsBlankExtra(stored.Extra[name]) {
			emptied[name] = json.RawMessage("null")
		}
	}
	next.Extra = appliedExtra(next.Extra, emptied)
}
