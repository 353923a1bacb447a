package poll

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// syncInterval leaves most of a second for a change to reach every process.
	syncInterval = 250 * time.Millisecond
	syncTimeout  = 5 * time.Second
)

// Mirror is a copy in memory of something in the store, reloaded when its revision changes. Readers
// never wait, and keep the last copy while the store is down.
type Mirror[T any] struct {
	revision func(context.Context) (int64, error)
	load     func(ctx context.Context, previous *T) (*T, error)

	current atomic.Pointer[T]
	// syncing keeps a slow load from replacing a later one, and guards loaded.
	syncing *semaphore.Weighted
	loaded  int64
}

// NewMirror loads the first copy, for which previous is nil.
func NewMirror[T any](ctx context.Context, revision func(context.Context) (int64, error), load func(ctx context.Context, previous *T) (*T, error)) (*Mirror[T], error) {
	m := &Mirror[T]{revision: revision, load: load, syncing: semaphore.NewWeighted(1)}
	return m, m.Sync(ctx)
}

// Current is the last copy. It must not be changed.
func (m *Mirror[T]) Current() *T {
	return m.current.Load()
}

// Sync brings the copy up to date now.
func (m *Mirror[T]) Sync(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, syncTimeout)
	defer cancel()
	if err := m.syncing.Acquire(ctx, 1); err != nil {
		return err
	}
	defer m.syncing.Release(1)
	revision, err := m.revision(ctx)
	if err != nil || (revision == m.loaded && m.Current() != nil) {
		return err
	}
	next, err := m.load(ctx, m.Current())
	if err != nil {
		return err
	}
	m.current.Store(next)
	m.loaded = revision
	return nil
}

// Run keeps the copy up to date until ctx ends.
func (m *Mirror[T]) Run(ctx context.Context, logger *slog.Logger, name string) {
	Every(ctx, syncInterval, logger, name, m.Sync)
}
