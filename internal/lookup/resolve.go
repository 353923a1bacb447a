package lookup

import (
	"context"
	"slices"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/lookup/query"
	"github.com/onepart/onepart/internal/lookup/view"
	"github.com/onepart/onepart/merge"
)

const (
	// probesPerQuery share one engine query.
	probesPerQuery = 250
	// A code with more records than this singles out no good, so one more could change nothing.
	mostChecked = 100
)

// Probe asks for all the goods that have a whole code, an id or a name.
type Probe struct {
	// Candidates takes the records that may have it from a view, and Pick chooses the hits among those.
	Candidates func(*view.View) view.Candidates
	Pick       func([]*merge.Record) []Hit

	// Codes asks the engine for the same.
	Codes domain.Codes
}

// Resolved is the answer to a probe.
type Resolved struct {
	Rows
	Hits      []Hit
	Truncated bool
}

// Resolve answers the probes together, with one read of all their groups.
func (l *Lookup) Resolve(ctx context.Context, probes []Probe) ([]Resolved, error) {
	return untilTrue(ctx, l, func() ([]Resolved, error) {
		resolved, err := l.pick(ctx, probes)
		if err != nil {
			return nil, err
		}
		var hits []Hit
		taken := map[string]bool{}
		for i := range resolved {
			for _, hit := range resolved[i].Hits {
				if !taken[hit.Record.Handle] {
					hits, taken[hit.Record.Handle] = append(hits, hit), true
				}
			}
		}
		goods, err := l.goodsOf(ctx, hits, toShow)
		if err != nil {
			return nil, err
		}
		for i := range resolved {
			resolved[i].add(resolved[i].Hits, goods)
		}
		return resolved, nil
	})
}

func pickFrom(v *view.View, probes []Probe) []Resolved {
	resolved := make([]Resolved, len(probes))
	for i, probe := range probes {
		candidates := probe.Candidates(v)
		resolved[i] = Resolved{Hits: probe.Pick(candidates.Records), Truncated: candidates.Truncated}
	}
	return resolved
}

// pick takes the hits from the view. The engine is asked for those codes that the view lacks, and for
// all of an order's, which is booked on them: an update that nothing listed then proves the view stale.
func (l *Lookup) pick(ctx context.Context, probes []Probe) ([]Resolved, error) {
	if l.View == nil {
		return l.pickFromEngine(ctx, probes)
	}
	resolved := pickFrom(l.View, probes)
	var checked []domain.Codes
	for i, probe := range probes {
		hits := resolved[i].Hits
		if len(hits) <= mostChecked && (l.isLatest || !l.IsCurrent || len(hits) == 0 || hits[0].Rank > query.AsTyped) {
			checked = append(checked, probe.Codes)
		}
	}
	_, err := l.readCodes(ctx, checked)
	return resolved, err
}

// pickFromEngine makes a view of just the records that the engine gives for the probes.
func (l *Lookup) pickFromEngine(ctx context.Context, probes []Probe) ([]Resolved, error) {
	var codes []domain.Codes
	for _, probe := range probes {
		codes = append(codes, probe.Codes)
	}
	isCut, err := l.readCodes(ctx, codes)
	if err != nil {
		return nil, err
	}
	partial, err := view.Empty(l.scope.Connection).With(l.reads)
	if err != nil {
		return nil, err
	}
	resolved := pickFrom(partial, probes)
	for i := range resolved {
		resolved[i].Truncated = resolved[i].Truncated || isCut
	}
	return resolved, nil
}

// ranksNone is the check of a stream that is only read for its records.
func ranksNone(*merge.Record) query.Ranking { return query.Ranking{} }

// readCodes reads the records that hold any of the codes, and reports whether there were too many.
func (l *Lookup) readCodes(ctx context.Context, each []domain.Codes) (isCut bool, err error) {
	for chunk := range slices.Chunk(slices.DeleteFunc(each, func(c domain.Codes) bool { return c.IsZero() }), probesPerQuery) {
		var all domain.Codes
		for _, codes := range chunk {
			all.IDs, all.SKUs, all.Barcodes = append(all.IDs, codes.IDs...), append(all.SKUs, codes.SKUs...), append(all.Barcodes, codes.Barcodes...)
		}
		s := engineStream(domain.Query{Codes: all}, ranksNone)
		if err := l.advance(ctx, max(enginePage, 2*len(chunk)), s); err != nil {
			return false, err
		}
		if err := l.drain(ctx, s); err != nil {
			return false, err
		}
		isCut = isCut || s.truncated
	}
	return isCut, nil
}
