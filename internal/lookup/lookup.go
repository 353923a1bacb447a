package lookup

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	"go.opentelemetry.io/otel/attribute"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/lookup/view"
	"github.com/onepart/onepart/internal/lookup/viewcache"
	"github.com/onepart/onepart/merge"
)

// Lookup is one request's work in one connection. Its errors wrap domain.ErrEngine where the engine
// could not search, and domain.ErrTwinsUnavailable where a lookup with no view might still answer.
type Lookup struct {
	service *Service
	scope   domain.Scope
	Policy  merge.Policy

	// Without a View, every hit comes from the engine, and nothing merges.
	viewcache.Snapshot
	merges   bool
	isLatest bool // see viewcache.Need

	// reads are the records that were read live. With a view, they all agree with it.
	reads    view.Reads
	mergedAt time.Time
}

func (s *Service) withoutView(scope domain.Scope) *Lookup {
	return &Lookup{service: s, scope: scope, Policy: scope.Connection.Policy(), reads: view.Reads{}}
}

func (s *Service) withView(ctx context.Context, scope domain.Scope, isLatest bool) (*Lookup, error) {
	l := s.withoutView(scope)
	l.merges, l.isLatest = scope.Mode == config.On, isLatest
	ctx, cancel := WithHalfTheTime(ctx)
	defer cancel()
	var err error
	if l.Snapshot, err = s.views.Acquire(ctx, scope.Connection, l.need()); err != nil {
		return nil, twinsUnavailable(err)
	}
	return l, nil
}

func (l *Lookup) need() viewcache.Need {
	need := viewcache.Need{Wait: l.service.options.IndexWait, Latest: l.isLatest}
	if l.isLatest {
		// Nobody watches an order as they do a search box, and its only other answer is a failure.
		const patience = 8
		need.Wait *= patience
	}
	return need
}

// needsView reports whether answers are wrong without a view: where records merge, and where onepart
// has written former keys or anything else that an engine may not index.
func (s *Service) needsView(ctx context.Context, scope domain.Scope) (bool, error) {
	if scope.Mode == config.On {
		return true, nil
	}
	ctx, cancel := WithHalfTheTime(ctx)
	defer cancel()
	revision, err := s.views.Revision(ctx, scope.Connection.ID)
	if err != nil {
		return false, twinsUnavailable(err)
	}
	return revision.FormerKeys, nil
}

// outcome is a step's result, with the lookup that gave it.
type outcome[T any] struct {
	*Lookup
	value T
	// unmerged says why there was no view, where the step needed one.
	unmerged error
}

// runOrFallBack runs a step with a view if the connection needs one, and without where none can be had.
func runOrFallBack[T any](ctx context.Context, s *Service, scope domain.Scope, step func(*Lookup) (T, error)) (o outcome[T], err error) {
	needsView, err := s.needsView(ctx, scope)
	if needsView {
		if o.Lookup, err = s.withView(ctx, scope, false); err == nil {
			o.value, err = step(o.Lookup)
		}
		if !errors.Is(err, domain.ErrTwinsUnavailable) {
			return o, err
		}
	}
	o.Lookup, o.unmerged = s.withoutView(scope), err
	o.value, err = step(o.Lookup)
	return o, err
}

// ForOrder runs an order's step on the latest view. It needs one in every mode, since only a view
// knows which good a description fits best and which record is a twin.
func ForOrder[T any](ctx context.Context, s *Service, scope domain.Scope, step func(*Lookup) (T, error)) (value T, err error) {
	l, err := s.withView(ctx, scope, true)
	if err != nil {
		return value, err
	}
	return step(l)
}

func twinsUnavailable(cause error) error {
	return fmt.Errorf("%w: %w", domain.ErrTwinsUnavailable, cause)
}

// WithHalfTheTime bounds a call that may stall, which leaves time to answer without it.
func WithHalfTheTime(ctx context.Context) (context.Context, context.CancelFunc) {
	if deadline, isBounded := ctx.Deadline(); isBounded {
		return context.WithTimeout(ctx, time.Until(deadline)/2)
	}
	return ctx, func() {}
}

// staleView holds the records that prove the view stale.
type staleView struct{ differing view.Reads }

func (s staleView) Error() string {
	return fmt.Sprintf("%d records differ from the catalog view", len(s.differing))
}

// untilTrue repeats a step for as long as it proves the view stale, and mends the view in between.
func untilTrue[T any](ctx context.Context, l *Lookup, step func() (T, error)) (T, error) {
	// Each mend only covers what was read. After so many, too much has changed for anything but a scan.
	const mostMends = 6
	began := time.Now()
	for mends := 0; ; mends++ {
		value, err := step()
		stale, isStale := errors.AsType[staleView](err)
		switch {
		case !isStale:
			return value, err
		case mends < mostMends:
			err = l.mend(ctx, stale.differing)
		case mends == mostMends:
			err = l.rescan(ctx, began)
		}
		if err != nil {
			return value, twinsUnavailable(err)
		}
	}
}

func (l *Lookup) mend(ctx context.Context, differing view.Reads) error {
	ctx, cancel := WithHalfTheTime(ctx)
	defer cancel()
	ctx, done := l.service.telemetry.engineCall(ctx, "search.mend", l.scope, attribute.Int("onepart.search.stale", len(differing)))
	mended, err := l.service.views.Mend(ctx, l.scope.Connection, l.need(), differing)
	done(err)
	if err == nil {
		maps.Copy(l.reads, mended.Reads)
		l.use(mended.Snapshot)
	}
	return err
}

func (l *Lookup) rescan(ctx context.Context, after time.Time) error {
	ctx, cancel := WithHalfTheTime(ctx)
	defer cancel()
	need := l.need()
	need.ScannedAfter = after
	snapshot, err := l.service.views.Acquire(ctx, l.scope.Connection, need)
	if err == nil {
		l.use(snapshot)
	}
	return err
}

// use moves to a newer view, and forgets the reads that it has overtaken.
func (l *Lookup) use(snapshot viewcache.Snapshot) {
	l.Snapshot = snapshot
	for handle := range l.View.Differing(l.reads) {
		delete(l.reads, handle)
	}
}

// keep takes in live reads, or returns a staleView. Of a record that was read before, the first reading stands.
func (l *Lookup) keep(reads view.Reads) error {
	differing := view.Reads{}
	for handle, record := range reads {
		if _, isRead := l.reads[handle]; isRead {
			continue
		}
		if l.View != nil && l.View.Compare(handle, record) != view.Same {
			differing[handle] = record
		} else {
			l.reads[handle] = record
		}
	}
	if len(differing) > 0 {
		return staleView{differing}
	}
	return nil
}

// readLive reads, in one call, those of the records that have not been read yet.
func (l *Lookup) readLive(ctx context.Context, outlines []*merge.Record) error {
	var handles []string
	for _, outline := range outlines {
		if _, isRead := l.reads[outline.Handle]; !isRead {
			handles = append(handles, outline.Handle)
		}
	}
	if len(handles) == 0 {
		return nil
	}
	ctx, cancel := WithHalfTheTime(ctx)
	defer cancel()
	ctx, done := l.service.telemetry.engineCall(ctx, "search.twins", l.scope, attribute.Int("onepart.search.twins", len(handles)))
	records, err := l.service.engine.Get(ctx, l.scope.Connection.ID, handles)
	done(err)
	if err != nil {
		return twinsUnavailable(err)
	}
	return l.keep(view.NewReads(handles, records))
}

// ask makes one search call to the engine. It changes nothing, so the lookup may go on beside it.
func (l *Lookup) ask(ctx context.Context, queries []domain.Query) ([]domain.Hits, error) {
	if len(queries) == 0 {
		return nil, nil
	}
	ctx, done := l.service.telemetry.engineCall(ctx, "search.engine", l.scope, attribute.Int("onepart.search.queries", len(queries)))
	answers, err := l.service.engine.Search(ctx, l.scope.Connection.ID, queries)
	done(err)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", domain.ErrEngine, err)
	}
	return answers, nil
}
