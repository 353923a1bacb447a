package typesense

import (
	"context"
	"maps"
	"slices"

	"github.com/onepart/onepart/internal/ground/domain"
)

var _ domain.ConnectionLister = (*Engine)(nil)

// Connections implements search.ConnectionLister. A connection that has a collection or an alias of its
// own is listed even if that is empty.
func (e *Engine) Connections(ctx context.Context) ([]string, error) {
	if e.fleet != nil {
		counts, err := e.client.CountByCollection(ctx, &e.fleet.pattern)
		return slices.Collect(maps.Keys(counts)), err
	}
	schema, err := e.readSchema(ctx)
	if err != nil {
		return nil, err
	}
	return e.client.Connections(ctx, schema)
}
