package lookup

import (
	"context"
	"slices"
	"time"

	"go.opentelemetry.io/otel/trace"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/lookup/view"
	"github.com/onepart/onepart/merge"
)

const (
	// Past this many at once, shadow lookups are dropped: they must never slow a real one.
	maxShadowLookups = 16
	shadowTimeout    = 30 * time.Second
)

// report is Report for an answer that may have gone out unmerged.
func (o *outcome[T]) report(ctx context.Context, query string, answered []Row) {
	if o.unmerged != nil {
		o.service.telemetry.answeredUnmerged(ctx, o.scope, o.unmerged)
	}
	o.Report(ctx, query, answered)
}

// Report records the rows of an answer: their merges, or in shadow mode those that they would have had.
func (l *Lookup) Report(ctx context.Context, query string, answered []Row) {
	s, scope := l.service, l.scope
	s.telemetry.answered(ctx, l, answered)
	if scope.Mode != config.Shadow || len(answered) == 0 {
		return
	}
	select {
	case s.shadows <- struct{}{}:
	default:
		s.telemetry.shadowsDropped.Add(ctx, 1, connectionLabel(scope))
		return
	}
	// A kept record may be a restored copy, so the shadow lookup starts from what was read.
	hits, reads := make([]Hit, len(answered)), view.Reads{}
	for i, row := range answered {
		hits[i] = Hit{Record: row.Good.Kept}
		if read, isRead := l.reads[row.Good.Kept.Handle]; isRead {
			reads[row.Good.Kept.Handle] = read
		}
	}
	request := trace.SpanContextFromContext(ctx)
	s.tasks.Start("shadow lookup", func(ctx context.Context) {
		defer func() { <-s.shadows }()
		ctx, cancel := context.WithTimeout(trace.ContextWithSpanContext(ctx, request), shadowTimeout)
		defer cancel()
		if err := s.shadow(ctx, scope, query, hits, reads); err != nil {
			s.telemetry.shadowsDropped.Add(ctx, 1, connectionLabel(scope))
		}
	})
}

// ReportShadow counts what the merge would have made of an answer with these records.
func (s *Service) ReportShadow(ctx context.Context, scope domain.Scope, text string, handles []string) {
	rows := make([]Row, len(handles))
	for i, handle := range handles {
		rows[i].Good = &merge.Good{Kept: &merge.Record{Handle: handle}}
	}
	s.withoutView(scope).Report(ctx, text, rows)
}

// ReportUnmerged records an answer that went out without its twins.
func (s *Service) ReportUnmerged(ctx context.Context, scope domain.Scope, cause error) {
	s.telemetry.answeredUnmerged(ctx, scope, cause)
}

func (s *Service) shadow(ctx context.Context, scope domain.Scope, query string, hits []Hit, reads view.Reads) error {
	l, err := s.withView(ctx, scope, false)
	if err != nil {
		return err
	}
	l.merges = true
	goods, err := untilTrue(ctx, l, func() (map[string]*merge.Good, error) {
		if err := l.keep(reads); err != nil {
			return nil, err
		}
		return l.goodsOf(ctx, hits, toShow)
	})
	if err != nil {
		return err
	}
	var found Rows
	// A record that was deleted since the answer has no good.
	found.add(slices.DeleteFunc(hits, func(hit Hit) bool { return goods[hit.Record.Handle] == nil }), goods)
	s.telemetry.merged(ctx, l, found.Visible())
	if s.options.OnShadow == nil {
		return nil
	}
	outcome := domain.ShadowOutcome{Query: query}
	for _, row := range append(found.Visible(), found.hidden...) {
		if len(row.Good.Absorbed) > 0 || row.Good.Intermediate == merge.Hide {
			outcome.Decisions = append(outcome.Decisions, domain.DecisionOf(row.Good, &l.Policy))
		}
	}
	s.options.OnShadow(ctx, scope.Connection.ID, outcome)
	return nil
}
