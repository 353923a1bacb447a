package typesense

import (
	"context"
	"time"

	"github.com/onepart/onepart/internal/storage/collection"
)

// aloneLife is how long it is trusted that a connection has, or has not, a lookalike.
const aloneLife = 5 * time.Minute

type aloneness struct {
	isAlone bool
	till    time.Time
}

func (e *Engine) noteAlone(connection string, isAlone bool) {
	e.alone.Set(connection, aloneness{isAlone, time.Now().Add(aloneLife)})
}

// isAlone reports whether Typesense's counts for the connection are of its own documents only. They
// also count a connection whose id has the same tokens, as "A-11" has those of "a-1-1". A scan shows
// which it is, and so does a facet. In doubt it reports false.
func (e *Engine) isAlone(ctx context.Context, schema *collection.Schema, connection string) bool {
	if known, ok := e.alone.GetIfPresent(connection); ok && time.Now().Before(known.till) {
		return known.isAlone
	}
	field := &schema.Fields[collection.Connection]
	if !field.Facet {
		return field.IsNumber()
	}
	results, err := e.client.Search(ctx, collection.Params{
		"q": "*", "filter_by": connectionFilter(schema, connection), "per_page": "0", "facet_by": field.Name, "max_facet_values": "2",
	})
	if err != nil {
		return false
	}
	values := results[0].Values
	isAlone := len(values) == 1 && values[0].Value == connection
	e.noteAlone(connection, isAlone)
	return isAlone
}
