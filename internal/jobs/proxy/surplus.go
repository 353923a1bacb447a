package proxy

import (
	"context"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/storage/searchapi"
)

// surplus is some documents, as the parameters that leave them out of a search.
type surplus struct {
	ids                []string
	hiddenHits, filter string
	err                error
}

func newSurplus(ids []string) surplus {
	// Unlike a filter, hidden_hits leaves an override that goes by the caller's filter in force.
	listed := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !searchapi.CanList(id) })
	filtered, err := filterable(slices.DeleteFunc(slices.Clone(ids), searchapi.CanList))
	return surplus{ids, strings.Join(listed, ","), searchapi.NotIDs(filtered), err}
}

// narrowed leaves out the documents that the filter cannot pass, for want of a field that it asks for.
// Twins often have no category or brand, and Typesense takes time for each id that it hides.
func (m *merger) narrowed(ctx context.Context, all surplus) (surplus, error) {
	at := slices.IndexFunc(m.conditions.kept, func(part *searchapi.Filter) bool {
		field := part.Field()
		isUnstored := slices.ContainsFunc(m.schema.unstored, func(name string) bool { return searchapi.Covers(name, field) || searchapi.Covers(field, name) })
		return part.Clause != "" && !part.IsNegated() && !isUnstored && m.search.Key.Fixed.Shows(field)
	})
	hasOddID := slices.ContainsFunc(all.ids, func(id string) bool { return !searchapi.CanFilter(id) })
	if at < 0 || hasOddID || m.fresh.isRetry || m.search.Params["validate_field_names"] == "false" {
		return all, nil
	}
	field := m.conditions.kept[at].Field()
	// It outlives an edition, since a document that it does not know is hidden anyway.
	key := m.keyOfSearch(nil, "lacking", m.scope.Connection.ID, field)
	lacking, err := recall(ctx, m.memo, key, m.fresh.lasting, func() (map[string]bool, int, error) {
		const bytesPerID = 80
		p := m.plain("").With(params{"include_fields": "id," + field, "enable_highlight_v1": "false"})
		hits, err := m.inChunks(all.ids, func(chunk []string) (*result, error) {
			return m.ask(ctx, stretch(p, 0, len(chunk)).With(params{"filter_by": searchapi.IDs(chunk)}))
		})
		lacking := map[string]bool{}
		outermost, _, _ := strings.Cut(field, ".")
		for _, h := range hits {
			if value, _ := valueOf(h.document, field); !value.Exists() && !h.document.Get(outermost).Exists() {
				lacking[strings.Clone(h.id)] = true
			}
		}
		return lacking, bytesPerID * len(lacking), err
	})
	if err != nil || len(lacking) == 0 {
		return all, err
	}
	return newSurplus(slices.DeleteFunc(slices.Clone(all.ids), func(id string) bool { return lacking[id] })), nil
}
