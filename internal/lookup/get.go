package lookup

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/lookup/query"
	"github.com/onepart/onepart/internal/lookup/view"
	"github.com/onepart/onepart/merge"
)

// Get returns the good that holds a record, or that a reconcile folded it into.
func (s *Service) Get(ctx context.Context, scope domain.Scope, ref merge.Ref) (*domain.Part, error) {
	ref.ID = strings.TrimSpace(ref.ID)
	if ref.ID == "" || !utf8.ValidString(ref.ID) || utf8.RuneCountInString(ref.ID) > domain.MaxQueryLength {
		return nil, &domain.InputError{Parameter: "id", Reason: fmt.Sprintf("must be UTF-8 text of 1 to %d characters", domain.MaxQueryLength)}
	}
	o, err := runOrFallBack(ctx, s, scope, func(l *Lookup) ([]Resolved, error) { return l.Resolve(ctx, []Probe{l.ByID(ref)}) })
	if err != nil {
		return nil, err
	}
	found := o.value[0].Visible()
	switch sources := o.sourcesOf(o.value[0].Hits); {
	case len(found) == 0 && o.unmerged != nil:
		return nil, o.unmerged
	case len(found) == 0:
		return nil, domain.ErrNotFound
	case len(found) > 1 && len(sources) > 1:
		return nil, &domain.InputError{Parameter: "source", Reason: "is needed, since this id is in " + strings.Join(sources, " and ")}
	}

	good := found[0].Good
	part := domain.PartOf(good, "", &o.Policy)
	for _, record := range good.Records() {
		part.Records = append(part.Records, domain.StoredRecordOf(record, o.Policy))
	}
	domain.WarnIf(&part.Warnings, o.unmerged != nil, domain.TwinsUnavailable)
	o.report(ctx, ref.String(), found[:1])
	return &part, nil
}

// ByID finds the best reading that has any hits: the id as given, as source:id, or as a former key.
func (l *Lookup) ByID(ref merge.Ref) Probe {
	refs, ids := []merge.Ref{ref}, []string{ref.ID}
	if source, id, qualified := strings.Cut(ref.ID, ":"); qualified && ref.Source == "" && id != "" {
		refs, ids = append(refs, merge.Ref{Source: source, ID: id}), append(ids, id)
	}
	check := func(record *merge.Record) (best query.Ranking) {
		for i, ref := range refs {
			source, _ := l.Policy.CanonicalSource(ref.Source)
			switch stored := l.Policy.Ref(record); {
			case source != "" && source != stored.Source:
				if l.hasFormerRef(record, merge.Ref{Source: source, ID: ref.ID}) {
					best = best.Or(query.Ranking{Rank: query.Drifted})
				}
			case stored.ID == ref.ID:
				best = best.Or(query.Ranking{Rank: query.AsTyped + query.Rank(i)})
			case slices.Contains(record.FormerKeys, ref.ID):
				best = best.Or(query.Ranking{Rank: query.Drifted})
			}
		}
		return best
	}
	return Probe{
		Candidates: func(v *view.View) view.Candidates { return v.ByID(ids...) },
		Pick:       func(records []*merge.Record) []Hit { return BestAmong(records, check) },
		Codes:      domain.Codes{IDs: ids},
	}
}

// hasFormerRef reports whether the record absorbed one of another source, whose key is "source:id".
func (l *Lookup) hasFormerRef(record *merge.Record, ref merge.Ref) bool {
	return slices.ContainsFunc(record.FormerKeys, func(key string) bool {
		source, qualified := strings.CutSuffix(key, ":"+ref.ID)
		source, _ = l.Policy.CanonicalSource(source)
		return qualified && source == ref.Source
	})
}

func (l *Lookup) sourcesOf(hits []Hit) []string {
	var sources []string
	for _, hit := range hits {
		sources = append(sources, fmt.Sprintf("%q", l.Policy.Ref(hit.Record).Source))
	}
	slices.Sort(sources)
	return slices.Compact(sources)
}
