package config

import (
	"cmp"
	"slices"
)

func (c *Config) validateExtraFields() error {
	return cmp.Or(
		require(!slices.Contains(c.PassThrough, ""), "pass_through: a field's name cannot be blank"),
		require(!slices.Contains(c.SearchFields, ""), "search_fields: a field's name cannot be blank"),
		require(!slices.Contains(c.PriceFields, ""), "price_fields: a field's name cannot be blank"),
	)
}
