// Package search answers lookups with goods. Search, get by id and order matching all take one path:
// read the query, ask the engine, fetch the twins that were not hit, merge.
package search

import (
	"cmp"
	"context"
	"hash/maphash"
	"log/slog"
	"time"

	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/trace"

	"github.com/onepart/onepart/config"
)

const (
	pollInterval       = 500 * time.Millisecond
	defaultIndexMemory = 256 << 20
)

// Options tune a Service. The zero value suits a command.
type Options struct {
	Logger         *slog.Logger         // nil: slog.Default
	TracerProvider trace.TracerProvider // nil: the global one
	MeterProvider  metric.MeterProvider // nil: the global one

	// IndexWait is how long a lookup waits for a twin index before it answers without. Zero waits
	// as long as the context allows.
	IndexWait time.Duration
	// IndexMemory bounds all twin indexes together, in bytes. Zero means 256 MiB.
	IndexMemory int64

	// OnShadow hears what the merge would have made of a shadow lookup, off the request's path.
	OnShadow func(ctx context.Context, connection string, outcome ShadowOutcome)
	// OnMiss hears of a search whose first page was empty. It must not block.
	OnMiss func(connection, query string)
}

// Service is safe for concurrent use.
type Service struct {
	engine    Engine
	options   Options
	indexes   *indexCache
	telemetry *telemetry
	tasks     *tasks
	shadows   chan struct{}
}

// New returns a service that loads twin indexes as lookups need them. A server also calls Run.
func New(engine Engine, state State, options Options) *Service {
	options.Logger = cmp.Or(options.Logger, slog.Default())
	s := &Service{engine: engine, options: options, tasks: newTasks(), shadows: make(chan struct{}, maxShadowLookups)}
	s.indexes = &indexCache{
		engine: engine, state: state, logger: options.Logger, tasks: s.tasks, seed: maphash.MakeSeed(),
		maxBytes: cmp.Or(options.IndexMemory, defaultIndexMemory), entries: map[string]*indexEntry{},
		slots: make(chan struct{}, backgroundScans), syncing: make(chan struct{}, 1),
	}
	s.telemetry = newTelemetry(options, s.indexes)
	return s
}

// Run follows other processes' writes and keeps the indexes fresh, until ctx ends.
func (s *Service) Run(ctx context.Context) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for failing := false; ; {
		err := s.Sync(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			s.options.Logger.Warn("store not read; the last known links stand", "error", err)
		}
		failing = err != nil
		s.indexes.maintain()
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}

// Sync makes this process's own writes and links count from the next lookup on.
func (s *Service) Sync(ctx context.Context) error {
	return s.indexes.sync(ctx)
}

// Warm starts to load the twin index of a connection that merges, and does not wait for it.
func (s *Service) Warm(scope Scope) {
	if scope.Mode != config.Off {
		s.indexes.warm(scope.Connection)
	}
}

// Close stops the work in the background and waits for it.
func (s *Service) Close() {
	s.tasks.stop()
	s.telemetry.close()
}
