package collection

import (
	"context"
	"strconv"
)

// Everything is a filter that passes every document.
const Everything = "id:*"

// maxFacetValues is the most connections that a facet is asked for.
const maxFacetValues = 100_000

// CountByConnection counts the documents by their connection's id as it is stored. Those with none
// count under the empty id. It takes one search if the field is a facet, and else reads it from every document.
func (c *Client) CountByConnection(ctx context.Context, schema *Schema) (map[string]int, error) {
	field := &schema.Fields[Connection]
	if !field.Facet || field.IsList || field.Type == "float" {
		return c.countByExport(ctx, schema.Layout)
	}
	results, err := c.Search(ctx, Params{
		"q": "*", "per_page": "0", "facet_by": field.Name, "max_facet_values": strconv.Itoa(maxFacetValues),
		"enable_overrides": "false", "enable_curations": "false",
	})
	if err != nil {
		return nil, err
	}
	if len(results[0].Values) == maxFacetValues {
		return c.countByExport(ctx, schema.Layout)
	}
	counts, uncounted := map[string]int{}, results[0].Found
	for _, value := range results[0].Values {
		counts[value.Value] += value.Count
		uncounted -= value.Count
	}
	if uncounted > 0 {
		counts[""] += uncounted
	}
	return counts, nil
}

func (c *Client) countByExport(ctx context.Context, layout *Layout) (map[string]int, error) {
	counts := map[string]int{}
	for raw, err := range c.Export(ctx, Everything, layout.Name(Connection)) {
		if err != nil {
			return nil, err
		}
		document := layout.Read(raw)
		counts[document.Text(Connection)]++
	}
	return counts, nil
}
