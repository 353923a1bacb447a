package tally

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/store"
)

const maxSampleDecisions = 10

// RecordShadow counts one search that was answered in shadow mode.
func (t *Tally) RecordShadow(_ context.Context, connection string, outcome domain.ShadowOutcome) {
	now := time.Now()
	one := store.Shadow{Since: &now, Searches: 1}
	for _, decision := range outcome.Decisions {
		if decision.Hidden {
			one.Hidden++
			continue
		}
		if len(decision.AbsorbedIDs) == 0 {
			continue
		}
		one.Merged++
		if decision.PriceFrom != nil {
			one.Priced++
		}
		if slices.ContainsFunc(decision.Warnings, func(w domain.Warning) bool { return w.Code == "price_conflict" }) {
			one.Conflicts++
		}
	}
	if one.Merged+one.Hidden > 0 {
		one.Changed = 1
		decisions := slices.Clone(outcome.Decisions[:min(len(outcome.Decisions), maxSampleDecisions)])
		one.Samples = []store.ShadowSample{{At: now, Query: oneLine(outcome.Query), Decisions: decisions}}
	}
	t.addShadow(connection, &one)
}

func (t *Tally) addShadow(connection string, more *store.Shadow) {
	t.mu.Lock()
	defer t.mu.Unlock()
	sum := t.shadows[connection]
	if sum == nil {
		t.shadows[connection] = more
		return
	}
	if more.Since.Before(*sum.Since) {
		sum.Since = more.Since
	}
	sum.Searches += more.Searches
	sum.Changed += more.Changed
	sum.Merged += more.Merged
	sum.Priced += more.Priced
	sum.Hidden += more.Hidden
	sum.Conflicts += more.Conflicts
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
	t.shadows = map[string]*store.Shadow{}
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
