package search

import (
	"context"
	"slices"
	"time"

	"github.com/onepart/onepart/merge"
)

const (
	candidatesOffered = 5
	candidateHits     = 12
	// Candidates are found for this many lines at a time, so that the search can stop between two.
	linesPerCandidateCall = 15
)

// timeBudget is the part of a request's time that the search for candidates may use.
type timeBudget time.Time

func newTimeBudget(ctx context.Context) timeBudget {
	return timeBudget(time.Now().Add(share(ctx, 2)))
}

func (b timeBudget) spent() bool { return time.Now().After(time.Time(b)) }

// offerCandidates searches ranks 4 and 5 for the lines that found nothing.
func (b *orderBatch) offerCandidates(ctx context.Context, budget timeBudget) error {
	open := slices.DeleteFunc(slices.Clone(b.lines), func(line *orderLine) bool {
		return line.Fault != "" || len(line.skuHits)+len(line.upcHits)+len(line.nameHits) > 0
	})
	for lines := range slices.Chunk(open, linesPerCandidateCall) {
		if budget.spent() {
			for _, line := range lines {
				line.skipped = true
			}
		} else if err := b.searchCandidates(ctx, lines); err != nil {
			return err
		}
	}
	b.settle(ctx)
	return nil
}

func (b *orderBatch) searchCandidates(ctx context.Context, lines []*orderLine) error {
	type origin struct {
		line    *orderLine
		reading *reading
	}
	var readings []origin
	var streams []*stream
	origins := map[*stream]origin{}
	for _, line := range lines {
		for _, r := range []*reading{line.sku, line.upc, read(line.Name, b.scope.Connection)} {
			if r == nil || r.listsAll() || r.findsNothing() {
				continue
			}
			readings = append(readings, origin{line, r})
			for _, query := range r.partialQueries() {
				query.Limit = candidateHits
				s := &stream{query: query}
				streams, origins[s] = append(streams, s), origin{line, r}
			}
		}
	}
	if err := b.advance(ctx, func(s *stream, record *merge.Record) match { return origins[s].reading.match(record) }, streams...); err != nil {
		return err
	}
	for _, s := range streams {
		origins[s].line.candidates = append(origins[s].line.candidates, s.hits...)
	}

	readings = slices.DeleteFunc(readings, func(o origin) bool { return len(o.line.candidates) > 0 })
	queries := make([]*nearQuery, len(readings))
	for i, o := range readings {
		queries[i] = newNearQuery(o.reading, b.scope.Connection)
	}
	near, err := b.nearMisses(ctx, candidateHits, queries...)
	for i, hits := range near {
		readings[i].line.candidates = append(readings[i].line.candidates, hits...)
	}
	return err
}
