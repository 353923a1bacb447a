package search_test

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"sync"
	"testing"

	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search"
	"github.com/onepart/onepart/search/embedded"
)

// removable is the embedded engine with two things that only Typesense has: documents that are
// removed for good, and a collection that is replaced. It tests what the service makes of those. What
// Typesense itself reports is tested on a real one.
type removable struct {
	*embedded.Engine
	mu         sync.Mutex
	removed    []string
	generation int
}

func newRemovable(t testing.TB) *removable {
	return &removable{Engine: enginetest.Embedded(t)}
}

func (e *removable) remove(handles ...string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.removed = append(e.removed, handles...)
}

func (e *removable) replace() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.generation++
}

func (e *removable) isRemoved(record merge.Record) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.Contains(e.removed, record.Handle)
}

func (e *removable) Search(ctx context.Context, connection string, queries []search.Query) ([]search.Hits, error) {
	answers, err := e.Engine.Search(ctx, connection, queries)
	for i := range answers {
		answers[i].Records = slices.DeleteFunc(answers[i].Records, e.isRemoved)
	}
	return answers, err
}

func (e *removable) Get(ctx context.Context, connection string, handles []string) ([]merge.Record, error) {
	records, err := e.Engine.Get(ctx, connection, handles)
	return slices.DeleteFunc(records, e.isRemoved), err
}

func (e *removable) Scan(ctx context.Context, connection string) iter.Seq2[merge.Record, error] {
	return func(yield func(merge.Record, error) bool) {
		for record, err := range e.Engine.Scan(ctx, connection) {
			if !e.isRemoved(record) && !yield(record, err) {
				return
			}
		}
	}
}

func (e *removable) Version(ctx context.Context) (search.Version, error) {
	version, err := e.Engine.Version(ctx)
	e.mu.Lock()
	defer e.mu.Unlock()
	return search.Version{Generation: fmt.Sprint(e.generation), Writes: fmt.Sprint(version.Writes, " ", len(e.removed))}, err
}

func (e *removable) Changes(ctx context.Context, connection string, since search.Position) (search.Changes, error) {
	type position struct {
		search.Position
		removals int
	}
	before, isFollowing := since.(position)
	e.mu.Lock()
	defer e.mu.Unlock()
	changes, err := e.Engine.Changes(ctx, connection, before.Position)
	changes.Records = slices.DeleteFunc(changes.Records, func(r merge.Record) bool { return slices.Contains(e.removed, r.Handle) })
	changes.Position, changes.Removed = position{changes.Position, len(e.removed)}, isFollowing && len(e.removed) > before.removals
	return changes, err
}
