package orderfile

import (
	"maps"
	"slices"

	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/feed/dialect"
)

// catalogRoles are the fields that an order has in common with a catalog, and so its headers too.
var catalogRoles = map[string]role{
	"sku": sku, "name": name, "upc": upc, "upc_case": caseUPC, "unit_of_measure": unit, "list_price": price, "price_per": pricePer,
	"pack": pack, "currency": currency,
}

// addOtherLanguages adds each header with its accents and without.
func addOtherLanguages(add addHeaders) {
	addBoth := func(m meaning, headers []string) {
		for _, header := range headers {
			add(m, []string{header, feed.HeaderKey(header)})
		}
	}
	for _, language := range dialect.Languages() {
		if language.ID == dialect.English {
			continue
		}
		for _, field := range slices.Sorted(maps.Keys(catalogRoles)) {
			addBoth(meaning{role: catalogRoles[field]}, language.Headers[field])
		}
		for _, column := range slices.Sorted(maps.Keys(language.Orders)) {
			addBoth(meaning{role: role(column)}, language.Orders[column])
		}
		addBoth(meaning{role: sku, mayNumberLines: true}, language.Fallbacks["sku"])
		addBoth(meaning{role: name, orElse: sku}, language.Fallbacks["name"])
	}
}
