package typesense

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/collection"
)

// Search implements search.Engine. It takes one round trip unless a query reads over 250 hits, finds
// only deleted records and goes on to typos, or has prefixes for a server older than version 28.
func (e *Engine) Search(ctx context.Context, connection string, queries []domain.Query) ([]domain.Hits, error) {
	e, err := e.For(connection)
	if err != nil {
		return nil, err
	}
	schema, err := e.schema(ctx)
	if err != nil {
		return nil, err
	}
	hits, err := e.search(ctx, connection, translator{schema: schema}, queries)
	var refusal *collection.Refusal
	if !errors.As(err, &refusal) || refusal.Status != http.StatusBadRequest && refusal.Status != http.StatusNotFound {
		return hits, err
	}
	// Either the schema has changed, or the server folds some text to nothing, as some builds do Chinese.
	if schema, err = e.readSchema(ctx); err != nil {
		return nil, err
	}
	return e.search(ctx, connection, translator{schema: schema, skipsFoldable: strings.Contains(refusal.Message, "cannot be empty")}, queries)
}

func (e *Engine) search(ctx context.Context, connection string, t translator, queries []domain.Query) ([]domain.Hits, error) {
	t.scope = e.scopeOf(t.schema, connection)
	readers := make([]reader, len(queries))
	for i := range queries {
		plan, err := e.planFor(ctx, connection, t, &queries[i])
		if err != nil {
			return nil, err
		}
		start, err := parseCursor(queries[i].Cursor)
		if err != nil {
			return nil, err
		}
		readers[i] = newReader(e, t.schema, connection, plan, start, queries[i].Limit)
	}
	if err := e.read(ctx, readers); err != nil {
		return nil, err
	}
	hits := make([]domain.Hits, len(queries))
	for i := range readers {
		hits[i] = readers[i].hits()
		if hits[i].Remaining > 0 && e.mayHaveLookalike(ctx, t.schema, connection) {
			hits[i].Remaining = 0
		}
	}
	return hits, nil
}

// read runs round trips until every reader has its hits.
func (e *Engine) read(ctx context.Context, readers []reader) error {
	for {
		var searches []collection.Params
		var askers []*reader
		for i := range readers {
			for _, page := range readers[i].pages() {
				searches, askers = append(searches, page), append(askers, &readers[i])
			}
		}
		if len(searches) == 0 {
			return nil
		}
		results, err := e.client.Search(ctx, searches...)
		if err != nil {
			return err
		}
		for i, reader := range askers {
			reader.take(&results[i])
		}
	}
}
