package search

import (
	"context"
	"time"

	"go.opentelemetry.io/otel/trace"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/merge"
)

const (
	// Past this many at once, shadow lookups are dropped: they must never slow a real one.
	maxShadowLookups = 16
	shadowTimeout    = 30 * time.Second
)

// report records the rows of an answer: their merges, or in shadow mode those that they would have had.
func (l *lookup) report(ctx context.Context, query string, answered []row) {
	l.service.telemetry.answered(ctx, l, answered)
	if l.scope.Mode != config.Shadow || len(answered) == 0 {
		return
	}
	s := l.service
	select {
	case s.shadows <- struct{}{}:
	default:
		s.telemetry.shadowsDropped.Add(ctx, 1, connectionLabel(l.scope))
		return
	}
	records := make([]merge.Record, len(answered))
	for i, r := range answered {
		records[i] = *r.good.Kept
	}
	request, connection := trace.SpanContextFromContext(ctx), l.scope.Connection
	s.tasks.start(func(ctx context.Context) {
		defer func() { <-s.shadows }()
		ctx, cancel := context.WithTimeout(trace.ContextWithSpanContext(ctx, request), shadowTimeout)
		defer cancel()
		s.shadow(ctx, connection, query, records)
	})
}

func (s *Service) shadow(ctx context.Context, connection *config.Connection, query string, records []merge.Record) {
	l := s.newLookup(ctx, Scope{Connection: connection, Mode: config.On})
	l.scope.Mode = config.Shadow
	hits := make([]hit, len(records))
	for i, record := range records {
		hits[i].at = l.open(l.hold(record))
	}
	if l.settle(ctx); l.failure != nil {
		s.telemetry.shadowsDropped.Add(ctx, 1, connectionLabel(l.scope))
		return
	}
	found := l.rowsOf(hits)
	s.telemetry.merged(ctx, l, found.visible())
	if s.options.OnShadow == nil {
		return
	}
	outcome := ShadowOutcome{Query: query}
	for _, r := range append(found.visible(), found.hidden...) {
		if len(r.good.Absorbed) > 0 || r.good.Intermediate == merge.Hide {
			outcome.Decisions = append(outcome.Decisions, domain.DecisionOf(r.good, &l.policy))
		}
	}
	s.options.OnShadow(ctx, connection.ID, outcome)
}
