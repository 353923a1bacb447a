package tally

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/store"
)

const (
	maxSampleDecisions = 10
	// maxPendingGoods keeps a batch small enough to be stored in time after an outage. A good that does not
	// fit is counted when it is next found.
	maxPendingGoods = 5000
)

// RecordShadow counts one search that was answered in shadow mode.
func (t *Tally) RecordShadow(_ context.Context, connection string, outcome domain.ShadowOutcome) {
	one := &store.ShadowBatch{Since: time.Now(), Searches: 1, Goods: map[string]domain.Decision{}}
	var conflicting, others []domain.Decision
	for _, decision := range outcome.Decisions {
		switch {
		case store.HasPriceConflict(&decision):
			conflicting = append(conflicting, decision)
		case decision.Hidden || len(decision.AbsorbedIDs) > 0:
			others = append(others, decision)
		default:
			continue
		}
		one.Goods[store.GoodOf(&decision)] = decision
	}
	// Conflicts come first, so that a sample of a long answer does not leave them out.
	if decisions := slices.Concat(conflicting, others); len(decisions) > 0 {
		one.Changed = 1
		sampled := slices.Clone(decisions[:min(len(decisions), maxSampleDecisions)])
		one.Samples = []store.ShadowSample{{At: one.Since, Query: oneLine(outcome.Query), Decisions: sampled}}
	}
	t.addShadow(connection, one)
}

func (t *Tally) addShadow(connection string, more *store.ShadowBatch) {
	t.mu.Lock()
	defer t.mu.Unlock()
	sum := t.shadows[connection]
	if sum == nil {
		t.shadows[connection] = more
		return
	}
	if more.Since.Before(sum.Since) {
		// The later batch is added to the earlier, so that its decisions replace that one's.
		sum, more = more, sum
		t.shadows[connection] = sum
	}
	sum.Searches += more.Searches
	sum.Changed += more.Changed
	for good, decision := range more.Goods {
		if _, isPending := sum.Goods[good]; isPending || len(sum.Goods) < maxPendingGoods {
			sum.Goods[good] = decision
		}
	}
	if sum.Samples = append(sum.Samples, more.Samples...); len(sum.Samples) > 2*store.MaxShadowSamples {
		sum.Samples = latestOfEachGood(sum.Samples)
	}
}

func latestOfEachGood(samples []store.ShadowSample) []store.ShadowSample {
	slices.Reverse(samples) // of two at one instant, the one that was added later stays
	slices.SortStableFunc(samples, func(a, b store.ShadowSample) int { return b.At.Compare(a.At) })
	seen := map[string]bool{}
	samples = slices.DeleteFunc(samples, func(sample store.ShadowSample) bool {
		good := sample.Good()
		if seen[good] || len(seen) == store.MaxShadowSamples {
			return true
		}
		seen[good] = true
		return false
	})
	slices.Reverse(samples)
	return samples
}

func (t *Tally) flushShadows(ctx context.Context) (failures error) {
	t.mu.Lock()
	shadows := t.shadows
	t.shadows = map[string]*store.ShadowBatch{}
	t.mu.Unlock()
	for connection, shadow := range shadows {
		shadow.Samples = latestOfEachGood(shadow.Samples)
		if err := t.store.AddShadow(ctx, connection, shadow); err != nil {
			t.addShadow(connection, shadow)
			failures = errors.Join(failures, err)
		}
	}
	return failures
}

// Shadow returns the connection's counts and samples over all processes, this one's up to now.
func (t *Tally) Shadow(ctx context.Context, connection string) (*store.Shadow, error) {
	t.flushing.Lock()
	defer t.flushing.Unlock()
	if err := t.flushShadows(ctx); err != nil {
		return nil, err
	}
	return t.store.Shadow(ctx, connection)
}

// ResetShadow starts the connection's counts and samples afresh.
func (t *Tally) ResetShadow(ctx context.Context, connection string) error {
	t.flushing.Lock()
	defer t.flushing.Unlock()
	t.mu.Lock()
	delete(t.shadows, connection)
	t.mu.Unlock()
	return t.store.ResetShadow(ctx, connection)
}
