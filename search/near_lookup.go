package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/onepart/onepart/merge"
)

const (
	nearMissesKept = 60
	// A hit that explains less than this share of what the best one does is noise.
	nearMissFloor = 0.34
)

// nearMisses finds each query's best near misses, all in one engine call.
func (l *lookup) nearMisses(ctx context.Context, keep int, queries ...*nearQuery) ([][]hit, error) {
	var all []Query
	var named []ordinal
	ends := make([]int, len(queries))
	for i, q := range queries {
		all = append(all, q.queries()...)
		ends[i] = len(all)
		named = append(named, l.indexed(byID, q.loneCode)...)
		for _, word := range q.words {
			if word.code != nil {
				named = append(named, l.indexed(byCode, word.code.indexKeys()...)...)
			}
		}
	}
	answers, err := l.askPastWaste(ctx, all)
	if err != nil {
		return nil, err
	}
	var indexed []merge.Record
	for _, at := range l.fetch(ctx, named) {
		indexed = append(indexed, l.records[at])
	}

	hits, start := make([][]hit, len(queries)), 0
	for i, q := range queries {
		for _, candidate := range l.best(q, append(answers[start:ends[i]:ends[i]], Hits{Records: indexed}), keep) {
			hits[i] = append(hits[i], hit{l.open(l.hold(*candidate.record)), match{nearMiss, candidate.by}})
		}
		start = ends[i]
	}
	return hits, nil
}

// askPastWaste reads on where nearly all of a read went on records that will not be shown: deleted,
// a lookalike connection's, or hidden. They would otherwise crowd out the goods behind them.
func (l *lookup) askPastWaste(ctx context.Context, queries []Query) ([]Hits, error) {
	const usefulShare, growth = 5, 8
	answers, err := l.ask(ctx, queries)
	for limit := longRead * growth; err == nil && limit < maxWholeHits; limit *= growth {
		var again []Query
		var places []int
		for i, answer := range answers {
			if answer.Next != "" && usefulShare*l.countShowable(answer.Records) < queries[i].Limit {
				query := queries[i]
				query.Cursor, query.Limit = answer.Next, min(limit, maxRead)
				again, places = append(again, query), append(places, i)
			}
		}
		var more []Hits
		more, err = l.ask(ctx, again)
		for j, hits := range more {
			hits.Records = slices.Concat(answers[places[j]].Records, hits.Records)
			answers[places[j]] = hits
		}
	}
	return answers, err
}

// mayBeHidden reports whether the record is an intermediate, unless a twin turns out to price it.
func (l *lookup) mayBeHidden(record *merge.Record) bool {
	_, priced := record.Price()
	return l.twins != nil && !priced && l.policy.Intermediates.Action != merge.Keep && l.policy.Intermediates.Matches(record)
}

func (l *lookup) countShowable(records []merge.Record) (count int) {
	for i := range records {
		if !l.mayBeHidden(&records[i]) {
			count++
		}
	}
	return count
}

// best scores the answers' records. Those that may be hidden neither set the bar nor take a place.
func (l *lookup) best(q *nearQuery, answers []Hits, keep int) []nearScore {
	var scores []nearScore
	seen := map[string]bool{}
	for _, answer := range answers {
		q.capped = q.capped || answer.Next != ""
		for i := range answer.Records {
			if record := &answer.Records[i]; !seen[record.Handle] {
				seen[record.Handle] = true
				if score := q.score(record); score.by != "" {
					scores = append(scores, score)
				}
			}
		}
	}
	slices.SortFunc(scores, func(a, b nearScore) int {
		if order := cmp.Or(cmp.Compare(b.explained, a.explained), cmp.Compare(a.unexplained, b.unexplained)); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(a.record.Name, b.record.Name), strings.Compare(a.record.Handle, b.record.Handle))
	})
	bar := 0.0
	for i, score := range scores {
		if score.explained < bar || keep == 0 {
			q.capped = q.capped || score.explained >= bar
			return scores[:i]
		}
		if !l.mayBeHidden(score.record) {
			bar, keep = max(bar, nearMissFloor*score.explained), keep-1
		}
	}
	return scores
}
