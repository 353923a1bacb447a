package lookup

import (
	"context"
	"maps"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/lookup/nearmiss"
	"github.com/onepart/onepart/internal/lookup/query"
	"github.com/onepart/onepart/merge"
)

// LooseHits lists the first records that a search for the text would find, from the view alone.
func (l *Lookup) LooseHits(reading *query.Reading, count int) (hits []Hit) {
	f := newFinding(reading, l.streamsOnView(reading)...)
	for hit, isReady := f.next(); isReady && len(hits) < count; hit, isReady = f.next() {
		hits, f.open[0].ready = append(hits, hit), f.open[0].ready[1:]
	}
	if len(hits) > 0 {
		return hits
	}
	near, _ := nearmiss.New(reading, l.scope.Connection).Find(l.View, l.mayBeHidden)
	return nearHits(near[:min(len(near), count)])
}

// GoodsOf reads the groups of some hits in one call, and returns the goods by the handles of their
// records. A record that has gone meanwhile has none.
func (l *Lookup) GoodsOf(ctx context.Context, hits []Hit) (map[string]*merge.Good, error) {
	goods, err := untilTrue(ctx, l, func() (map[string]*merge.Good, error) { return l.goodsOf(ctx, hits, toShow) })
	maps.DeleteFunc(goods, func(handle string, _ *merge.Good) bool { return l.reads[handle] == nil || l.reads[handle].Deleted })
	return goods, err
}

// GoodsIfMerged is GoodsOf as if the merge were on.
func (l *Lookup) GoodsIfMerged(ctx context.Context, hits []Hit) (map[string]*merge.Good, error) {
	merging := *l
	merging.merges = true
	goods, err := merging.GoodsOf(ctx, hits)
	l.Snapshot = merging.Snapshot // the two share their reads, which must agree with the view
	return goods, err
}

// ReportOrder counts an order's lines, and passes on what those that matched nothing asked for.
func (s *Service) ReportOrder(ctx context.Context, scope domain.Scope, results []domain.LineResult, unmatched []string) {
	lines := map[string]int64{}
	for i := range results {
		lines[outcomeOf(&results[i])]++
	}
	connection := connectionKey.String(scope.Connection.ID)
	for outcome, count := range lines {
		s.telemetry.orderLines.Add(ctx, count, metric.WithAttributes(connection, attribute.String("onepart.orders.outcome", outcome)))
	}
	s.telemetry.unseenShare.Record(ctx, float64(lines[unseen])/float64(len(results)), metric.WithAttributes(connection))
	if len(unmatched) > 0 && s.options.OnUnmatched != nil {
		s.options.OnUnmatched(scope.Connection.ID, unmatched)
	}
}

const unseen = "unseen"

func outcomeOf(result *domain.LineResult) string {
	isPicked := result.Part != nil && result.Part.MatchedBy != nil && *result.Part.MatchedBy == domain.ByPick
	switch {
	case isPicked || domain.HasWarning(result.Warnings, domain.LeftOut):
		return "picked"
	case !result.NeedsReview:
		return unseen
	case domain.HasWarning(result.Warnings, domain.InvalidLine):
		return "invalid"
	case result.Status == domain.Matched:
		return "review"
	}
	return string(result.Status)
}
