package search

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/merge"
)

// Get returns the good that holds a record, or that a reconcile folded it into. The source is only
// needed where ids repeat, and may also be written before the id, as "source:id".
func (s *Service) Get(ctx context.Context, scope Scope, ref merge.Ref) (*Part, error) {
	ref.ID = strings.TrimSpace(ref.ID)
	if ref.ID == "" || !utf8.ValidString(ref.ID) || utf8.RuneCountInString(ref.ID) > MaxQueryLength {
		return nil, &InputError{Parameter: "id", Reason: fmt.Sprintf("must be UTF-8 text of 1 to %d characters", MaxQueryLength)}
	}
	l := s.newLookup(ctx, scope)
	hits, err := l.findByID(ctx, ref)
	if err != nil {
		return nil, err
	}
	l.settle(ctx)
	found := l.rowsOf(hits).visible()
	switch sources := l.sourcesOf(hits); {
	case len(found) == 0 && l.failure != nil:
		return nil, fmt.Errorf("%w: %w", ErrTwinsUnavailable, l.failure)
	case len(found) == 0:
		return nil, ErrNotFound
	case len(found) > 1 && len(sources) > 1:
		return nil, &InputError{Parameter: "source", Reason: "is needed, since this id is in " + strings.Join(sources, " and ")}
	}

	only := row{good: found[0].good}
	part := l.part(only)
	for _, record := range only.good.Records() {
		part.Records = append(part.Records, StoredRecordOf(record, l.policy))
	}
	domain.WarnIf(&part.Warnings, l.failure != nil, domain.TwinsUnavailable)
	l.report(ctx, ref.String(), []row{only})
	return &part, nil
}

// findByID returns the hits of the best reading that has any: the id as given, as source:id, or as
// a former key.
func (l *lookup) findByID(ctx context.Context, ref merge.Ref) ([]hit, error) {
	refs, ids := []merge.Ref{ref}, []string{ref.ID}
	if source, id, qualified := strings.Cut(ref.ID, ":"); qualified && ref.Source == "" && id != "" {
		refs, ids = append(refs, merge.Ref{Source: source, ID: id}), append(ids, id)
	}
	check := func(record *merge.Record) match {
		var best match
		for i, ref := range refs {
			source, _ := l.policy.CanonicalSource(ref.Source)
			switch stored := l.policy.Ref(record); {
			case source != "" && source != stored.Source:
				if l.hasFormerRef(record, merge.Ref{Source: source, ID: ref.ID}) {
					best = best.or(match{rank: drifted})
				}
			case stored.ID == ref.ID:
				best = best.or(match{rank: asTyped + rank(i)})
			case slices.Contains(record.FormerKeys, ref.ID):
				best = best.or(match{rank: drifted})
			}
		}
		return best
	}
	live := &stream{query: Query{Codes: Codes{IDs: ids}, Limit: wholeCodeRead}}
	if err := l.drain(ctx, func(_ *stream, record *merge.Record) match { return check(record) }, live); err != nil {
		return nil, err
	}
	named := l.indexed(byID, ids...)
	for _, id := range ids {
		named = append(named, l.indexed(byCode, newCode(id).folded)...)
	}
	return l.bestHits(slices.Concat(live.hits, l.fetchHits(ctx, named, check))), nil
}

// hasFormerRef reports whether the record absorbed one of another source, whose key is "source:id".
func (l *lookup) hasFormerRef(record *merge.Record, ref merge.Ref) bool {
	return slices.ContainsFunc(record.FormerKeys, func(key string) bool {
		source, qualified := strings.CutSuffix(key, ":"+ref.ID)
		source, _ = l.policy.CanonicalSource(source)
		return qualified && source == ref.Source
	})
}

func (l *lookup) sourcesOf(hits []hit) []string {
	var sources []string
	for _, h := range hits {
		sources = append(sources, fmt.Sprintf("%q", l.policy.Ref(&l.records[h.at]).Source))
	}
	slices.Sort(sources)
	return slices.Compact(sources)
}
