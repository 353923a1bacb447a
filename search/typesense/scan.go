package typesense

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/onepart/onepart/merge"
)

// Scan implements search.Engine.
func (e *Engine) Scan(ctx context.Context, connection string) iter.Seq2[merge.Record, error] {
	return func(yield func(merge.Record, error) bool) {
		if err := e.scan(ctx, connection, func(record merge.Record) bool { return yield(record, nil) }); err != nil {
			yield(merge.Record{}, err)
		}
	}
}

func (e *Engine) scan(ctx context.Context, connection string, each func(merge.Record) bool) error {
	e, err := e.For(connection)
	if err != nil {
		return err
	}
	schema, err := e.readSchema(ctx)
	if err != nil {
		return err
	}
	l := lister{client: e.client, schema: schema, filter: e.scopeOf(schema, connection)}
	if l.filter == "" {
		return nil
	}
	before, err := l.byInsertion(ctx, 0, 0)
	if err != nil {
		return err
	}
	exported, hasLookalike := 0, false
	for document, err := range e.client.Export(ctx, l.filter, schema.Selection()...) {
		if err != nil {
			return err
		}
		record, isOwn := e.recordOf(connection, document)
		exported, hasLookalike = exported+1, hasLookalike || !isOwn
		if isOwn && !each(record) {
			return nil
		}
	}
	if err := e.checkWhole(ctx, l, before.found, exported); err != nil {
		return err
	}
	e.noteLookalike(connection, hasLookalike)
	return nil
}

// checkWhole makes up for an export that skips the documents that it can no longer read, and then
// ends as if it were whole.
func (e *Engine) checkWhole(ctx context.Context, l lister, counted, exported int) error {
	after, err := e.readSchema(ctx)
	if err != nil {
		return err
	}
	if after.Generation != l.schema.Generation {
		return errors.New("the Typesense collection was replaced during the scan, which may have missed records")
	}
	// A pipeline that removes and inserts a few documents meanwhile must not fail every scan.
	isShort := func(count int) bool { return exported < count-count/10 }
	if !isShort(counted) {
		return nil
	}
	now, err := l.byInsertion(ctx, 0, 0)
	if err == nil && isShort(now.found) {
		err = fmt.Errorf("the scan gave %d of %d documents: the Typesense collection may have been loaded anew meanwhile", exported, now.found)
	}
	return err
}
