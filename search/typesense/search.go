package typesense

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/collection"
)

// Search implements search.Engine. It takes one round trip unless a query reads over 250 hits, or
// finds only deleted records and goes on to typos.
func (e *Engine) Search(ctx context.Context, connection string, queries []domain.Query) ([]domain.Hits, error) {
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
	return e.search(ctx, connection, translator{schema: schema, isWary: strings.Contains(refusal.Message, "cannot be empty")}, queries)
}

func (e *Engine) search(ctx context.Context, connection string, t translator, queries []domain.Query) ([]domain.Hits, error) {
	t.scope = connectionFilter(t.schema, connection)
	readers := make([]reader, len(queries))
	for i := range queries {
		lookup, err := t.translate(&queries[i])
		if err != nil {
			return nil, err
		}
		start, err := parseCursor(queries[i].Cursor)
		if err != nil {
			return nil, err
		}
		readers[i] = newReader(e, t.schema, connection, lookup, start, queries[i].Limit)
	}
	shared := t.share(queries, readers)
	if err := e.read(ctx, shared, readers); err != nil {
		return nil, err
	}
	shared.sort()
	hits := make([]domain.Hits, len(queries))
	for i := range readers {
		if hits[i] = readers[i].hits(); hits[i].Remaining > 0 && !e.isAlone(ctx, t.schema, connection) {
			hits[i].Remaining = 0
		}
	}
	return hits, nil
}

// read runs round trips until every reader has its hits.
func (e *Engine) read(ctx context.Context, shared *sharedSearch, readers []reader) error {
	for ; ; shared = nil {
		var searches []collection.Params
		var takers []func(*collection.Result)
		if shared != nil {
			searches, takers = append(searches, shared.params), append(takers, shared.take)
		}
		for i := range readers {
			if reader := &readers[i]; !shared.answers(reader) {
				for _, page := range reader.pages() {
					searches, takers = append(searches, page), append(takers, reader.take)
				}
			}
		}
		if len(searches) == 0 {
			return nil
		}
		results, err := e.client.Search(ctx, searches...)
		if shared.gaveUp(ctx, err) {
			continue
		} else if err != nil {
			return err
		}
		for i, take := range takers {
			take(&results[i])
		}
	}
}
