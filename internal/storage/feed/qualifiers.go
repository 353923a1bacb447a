package feed

import (
	"slices"

	"github.com/onepart/onepart/internal/storage/feed/dialect"
)

// findQualifierColumns looks for the columns of options, statuses and price units. One of them may be a
// pass-through field too.
func (c *Catalog) findQualifierColumns() {
	c.findBulkPriceColumn()
	for _, field := range c.schema {
		if !field.isQualifier || c.settled[field.Name] {
			continue
		}
		var indexes []int
		if slices.Contains(c.extra, field.Name) || !c.isExport() {
			indexes = c.placesOf(field.Name)
		}
		indexes = slices.Concat(indexes, c.qualifierPlaces(field.Name, field.allHeaders()))
		switch field.Name {
		case forSale:
			for _, language := range dialect.Languages() {
				for _, i := range c.qualifierPlaces(forSale, language.Headers[saleStatus]) {
					indexes, c.statuses.inWords = append(indexes, i), append(c.statuses.inWords, c.header[i])
				}
			}
		case pricePer:
			// With no price beside it, a "Price Unit" may be the price itself.
			if !c.hasPrices() {
				continue
			}
			indexes = indexes[:min(len(indexes), 1)]
		case variant:
			if !c.Has("name") {
				continue
			}
			slices.Sort(indexes)
		}
		c.readAlso(field, indexes)
	}
}

func (c *Catalog) qualifierPlaces(field string, headers []string) (indexes []int) {
	if c.isExport() {
		return nil
	}
	for _, header := range headers {
		for _, i := range c.placesOf(header) {
			if c.isFreeFor(field, i) {
				indexes = append(indexes, i)
			}
		}
	}
	return indexes
}

// isFreeFor leaves a status that a connection's only or except names to that setting.
func (c *Catalog) isFreeFor(field string, index int) bool {
	for _, column := range c.columns {
		isRuled := (field == forSale || field == notForSale) && slices.Contains(c.extras.Matched, column.Field)
		if column.Reads(index) && (isRuled || !slices.Contains(c.extra, column.Field)) {
			return false
		}
	}
	return true
}

func (c *Catalog) hasPrices() bool {
	return c.Has("list_price") || c.Has("price1") || slices.ContainsFunc(c.extras.Prices, c.Has)
}
