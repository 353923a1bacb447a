package collection

import (
	"context"
	"strconv"

	"github.com/onepart/onepart/internal/storage/searchapi"
)

// Everything is a filter that passes every document.
const Everything = "id:*"

// maxFacetValues is the most connections that a facet is asked for.
const maxFacetValues = 100_000

// Connections lists the ids in a collection that connections share, as they are stored. It takes one
// search if the field is a facet, and else an export.
func (c *Client) Connections(ctx context.Context, schema *Schema) (ids []string, err error) {
	if field := &schema.Fields[Connection]; field.Facet && !field.IsList && field.Type != "float" {
		results, err := c.Search(ctx, searchapi.Uncurated(Params{
			"q": "*", "per_page": "0", "facet_by": field.Name, "max_facet_values": strconv.Itoa(maxFacetValues),
		}))
		if err != nil {
			return nil, err
		}
		if values := results[0].Values; len(values) < maxFacetValues {
			for _, value := range values {
				ids = append(ids, value.Value)
			}
			return ids, nil
		}
	}
	counts, err := c.CountByConnection(ctx, schema.Layout)
	for id := range counts {
		if id != "" {
			ids = append(ids, id)
		}
	}
	return ids, err
}

// CountByConnection reads every document, and counts them by their connection's id as it is stored.
// Those with none count under the empty id.
func (c *Client) CountByConnection(ctx context.Context, layout *Layout) (map[string]int, error) {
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

// OfOneConnection marks the schema as that of a collection which is one connection's. A new document
// then names its connection only if the collection declares the field.
func (s *Schema) OfOneConnection() {
	if field := &s.Fields[Connection]; field.Type == "" {
		field.Name = ""
	}
}
