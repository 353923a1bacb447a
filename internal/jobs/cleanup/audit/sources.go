package audit

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/onepart/onepart/internal/jobs/cleanup/catalog"
	"github.com/onepart/onepart/merge"
)

func aliasSources(c *catalog.Catalog, note note) {
	if len(c.Policy.Sources) == 0 {
		return
	}
	bySpelling := map[string][]*merge.Record{}
	for r := range c.Records() {
		spelling := r.RawSource
		if spelling == "" {
			spelling = r.Source
		}
		if _, canonical := c.Policy.Sources[spelling]; !canonical && !r.Deleted {
			bySpelling[spelling] = append(bySpelling[spelling], r)
		}
	}
	for spelling, records := range bySpelling {
		if source, listed := c.Policy.CanonicalSource(spelling); listed {
			note(sorted(records), spelling, " is read as ", source, " in ", strconv.Itoa(len(records)), " of the records")
		}
	}
}

func collidingSKUs(c *catalog.Catalog, note note) {
	if len(c.Policy.Sources) == 0 {
		return // one market
	}
	bySKU := make(map[string][]*merge.Record, len(c.Goods))
	for r := range c.Records() {
		if sku := strings.ToUpper(strings.TrimSpace(r.SKU)); sku != "" && !r.Deleted {
			bySKU[sku] = append(bySKU[sku], r)
		}
	}
	for _, records := range bySKU {
		if len(records) == 1 {
			continue
		}
		markets := map[string]bool{}
		for _, r := range records {
			markets[c.Policy.Scope(r).Market] = true
		}
		if len(markets) > 1 {
			note(sorted(records), "The SKU ", records[0].SKU, ` is used in the markets "`, strings.Join(slices.Sorted(maps.Keys(markets)), `", "`), `"`)
		}
	}
}
