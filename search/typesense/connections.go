package typesense

import (
	"context"
	"maps"
	"slices"

	"github.com/onepart/onepart/internal/ground/domain"
)

var _ domain.ConnectionLister = (*Engine)(nil)

// Connections implements search.ConnectionLister.
func (e *Engine) Connections(ctx context.Context) ([]string, error) {
	schema, err := e.readSchema(ctx)
	if err != nil {
		return nil, err
	}
	counts, err := e.client.CountByConnection(ctx, schema)
	maps.DeleteFunc(counts, func(id string, documents int) bool { return id == "" || documents == 0 })
	return slices.Collect(maps.Keys(counts)), err
}
