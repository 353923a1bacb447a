package proxy

import (
	"context"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/internal/lookup"
)

// withinPage merges the hits of Typesense's own page, and leaves its totals and facets as they are.
// mergerOf is nil for a hit whose connection does not merge.
func (e *exchange) withinPage(ctx context.Context, own *result, reason inexact, mergerOf func(hit) *merger) string {
	hits := own.allHits()
	shown := make([]string, len(hits))
	places := map[*merger][]int{}
	for i, h := range hits {
		shown[i] = h.raw.Raw
		if m := mergerOf(h); m != nil && h.id != "" {
			places[m] = append(places[m], i)
		}
	}
	reasons := []inexact{reason}
	for m, places := range places {
		if err := m.mergeHits(ctx, hits, places, shown); err != nil && !hasHungUp(ctx) {
			e.Lookups.ReportUnmerged(ctx, m.scope, err)
			reasons = []inexact{reason, errNoTwins}
		}
	}
	return e.withVerdict(ctx, own.withHits(shown), reasons...)
}

// mergeHits replaces the hits at some places with their goods, and with nothing where a good has another place.
func (m *merger) mergeHits(ctx context.Context, all []hit, places []int, shown []string) error {
	if err := m.open(ctx); err != nil {
		return err
	}
	m.fresh = m.nothingKept()
	hits := make([]hit, len(places))
	for i, place := range places {
		hits[i] = all[place]
	}
	m.documents = newDocuments(hits)
	families, err := m.readFamilies(ctx, idsOf(hits))
	if err != nil {
		return err
	}
	rows, err := m.collapse(hits, families)
	if err != nil {
		return err
	}
	if len(m.conditions.kept)+len(m.conditions.live) > 0 {
		doubtful := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !r.isByTwinAlone() })
		passing, _ := m.among(ctx, m.keptFilter(), recordsOn(keptSide, doubtful), m.fresh.search) // Where it fails, none passes.
		for i, r := range rows {
			// The totals count this twin, so it stays as it is where its good would not pass.
			if r.isByTwinAlone() && !passing[r.Kept()] {
				rows[i].Family = &lookup.Family{Members: []string{r.by.id}}
			}
		}
	}
	for _, place := range places {
		shown[place] = ""
	}
	for i, hit := range m.render(ctx, rows) {
		shown[places[rows[i].position]] = hit
	}
	return nil
}

// withHits is the result with other hits in the places of allHits. It drops the empty ones.
func (r *result) withHits(hits []string) string {
	next := func(count int) []string {
		own := slices.DeleteFunc(slices.Clone(hits[:count]), func(hit string) bool { return hit == "" })
		hits = hits[count:]
		return own
	}
	if !r.raw.Get("grouped_hits").Exists() {
		return string(edit(r.raw.Raw).setRaw("hits", jsonArray(next(len(r.hits)))))
	}
	var groups []string
	for _, g := range r.groups {
		if own := next(len(g.hits)); len(own) > 0 {
			groups = append(groups, string(edit(g.raw.Raw).setRaw("hits", jsonArray(own))))
		}
	}
	return string(edit(r.raw.Raw).setRaw("grouped_hits", jsonArray(groups)))
}

// union merges within the one page that all the searches of a union share.
func (e *exchange) union(ctx context.Context, searches []search, raw gjson.Result) (string, error) {
	own := parseResult(raw)
	indexOf := func(h hit) int { return int(h.raw.Get("search_index").Int()) }
	mergers := make([][]*merger, len(searches))
	for i, s := range searches {
		part := &result{hits: slices.DeleteFunc(slices.Clone(own.hits), func(h hit) bool { return indexOf(h) != i })}
		if len(part.hits) > 0 {
			part.collection = part.hits[0].raw.Get("collection").Str
		}
		var err error
		if mergers[i], _, err = e.mergersOf(ctx, s, part); err != nil {
			return "", err
		}
		for _, m := range mergers[i] {
			_ = m.open(ctx) // The view tells a lookalike's hits. A failure is met again, and reported.
		}
	}
	if own.found < 0 || len(slices.Concat(mergers...)) == 0 {
		return raw.Raw, nil
	}
	return e.withinPage(ctx, own, errUnion, func(h hit) *merger {
		if i := indexOf(h); i < len(mergers) {
			return mergerAmong(mergers[i], h)
		}
		return nil
	}), nil
}

func mergerAmong(mergers []*merger, h hit) *merger {
	for _, m := range mergers {
		if m.relationTo(h) != foreign {
			return m
		}
	}
	return nil
}
