package typesense

import (
	"context"
	"time"

	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/internal/storage/searchapi"
)

// lookalikeLife is how long it is trusted that a connection has, or has not, a lookalike.
const lookalikeLife = 5 * time.Minute

type lookalikeCheck struct {
	hasLookalike bool
	till         time.Time
}

func (e *Engine) noteLookalike(connection string, hasLookalike bool) {
	e.lookalikes.Set(connection, lookalikeCheck{hasLookalike, time.Now().Add(lookalikeLife)})
}

// mayHaveLookalike reports whether Typesense's counts for the connection may include another whose id
// has the same tokens, as "A-11" has those of "a-1-1". A scan shows whether they do, and so does a facet.
func (e *Engine) mayHaveLookalike(ctx context.Context, schema *collection.Schema, connection string) bool {
	if e.owner != "" {
		return false
	}
	if known, ok := e.lookalikes.GetIfPresent(connection); ok && time.Now().Before(known.till) {
		return known.hasLookalike
	}
	field := &schema.Fields[collection.Connection]
	if !field.Facet {
		return !field.IsNumber()
	}
	results, err := e.client.Search(ctx, searchapi.Uncurated(collection.Params{
		"q": "*", "filter_by": connectionFilter(schema, connection), "per_page": "0", "facet_by": field.Name, "max_facet_values": "2",
	}))
	if err != nil {
		return true
	}
	values := results[0].Values
	hasLookalike := len(values) != 1 || values[0].Value != connection
	e.noteLookalike(connection, hasLookalike)
	return hasLookalike
}
