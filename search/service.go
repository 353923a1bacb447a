// Package search answers lookups with goods: a page of them for a query, one for an id, and one for
// each line of an order. It is the door to onepart for a Go program, which brings an [Engine] and a [State].
package search

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/trace"

	"github.com/onepart/onepart/internal/jobs/orders"
	"github.com/onepart/onepart/internal/lookup"
	"github.com/onepart/onepart/merge"
)

// Options tune a Service. The zero value suits a command.
type Options struct {
	Logger         *slog.Logger         // nil: slog.Default
	TracerProvider trace.TracerProvider // nil: the global one
	MeterProvider  metric.MeterProvider // nil: the global one

	// IndexWait is how long a search waits for a connection's catalog view before it answers without.
	// Zero waits as long as the context allows.
	IndexWait time.Duration
	// IndexMemory bounds all catalog views together, in bytes. Zero means 256 MiB.
	IndexMemory int64

	// OnShadow hears what the merge would have made of a shadow lookup, off the request's path.
	OnShadow func(ctx context.Context, connection string, outcome ShadowOutcome)
	// OnMiss hears of a search whose first page was empty. It must not block.
	OnMiss func(connection, query string)
	// OnUnmatched hears what the unmatched lines of an order asked for. It must not block.
	OnUnmatched func(connection string, texts []string)
}

// Service is safe for concurrent use.
type Service struct {
	lookups *lookup.Service
}

// New returns a service that loads catalog views as lookups need them. A server also calls Run.
func New(engine Engine, state State, options Options) *Service {
	options.Logger, options.IndexMemory = cmp.Or(options.Logger, slog.Default()), cmp.Or(options.IndexMemory, 256<<20)
	return &Service{lookup.New(engine, state, lookup.Options(options))}
}

// Search answers one page of the goods that a query finds. Where twins cannot be read it answers
// the hits unmerged, with the warning twins_unavailable.
func (s *Service) Search(ctx context.Context, scope Scope, request Request) (*Answer, error) {
	return s.lookups.Search(ctx, scope, request)
}

// Get returns the good that holds a record, or that a reconcile folded it into. The source is only
// needed where ids repeat, and may also be written before the id, as "source:id".
func (s *Service) Get(ctx context.Context, scope Scope, ref merge.Ref) (*Part, error) {
	return s.lookups.Get(ctx, scope, ref)
}

// Match binds each line of an order to a good, or says why not. It needs the catalog view in
// every mode, and without one fails with ErrTwinsUnavailable.
func (s *Service) Match(ctx context.Context, scope Scope, lines []Line) (*MatchAnswer, error) {
	return s.MatchOrder(ctx, scope, Order{Lines: lines})
}

// MatchOrder is Match for an order that may name its customer, whose entries come from a State that is
// a [CustomerBook].
func (s *Service) MatchOrder(ctx context.Context, scope Scope, order Order) (*MatchAnswer, error) {
	return orders.Match(ctx, s.lookups, scope, order)
}

// Run follows what others write to the engine and the store, until ctx ends.
func (s *Service) Run(ctx context.Context) {
	s.lookups.Run(ctx)
}

// Sync reads the store now, so that this process's own links and reported changes count from the next
// lookup on. After a write or a refresh it starts the scan, which a command's next lookup waits for.
func (s *Service) Sync(ctx context.Context) error {
	return s.lookups.Sync(ctx)
}

// AwaitScan waits, for IndexWait at most, for the scan that Sync has started for a connection. Until
// that ends, a server's lookups use the view that they had.
func (s *Service) AwaitScan(ctx context.Context, connection string) error {
	return s.lookups.AwaitScan(ctx, connection)
}

// Warm starts to load the catalog view of a connection that merges, and does not wait for it.
func (s *Service) Warm(scope Scope) {
	s.lookups.Warm(scope)
}

// Close stops the work in the background and waits for it.
func (s *Service) Close() {
	s.lookups.Close()
}
