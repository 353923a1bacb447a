package proxy

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/onepart/onepart/internal/storage/searchapi"
)

// documents holds the hits that the caller's key has read for one search, with the caller's fields.
// They are never kept for another, so that every price is live.
type documents struct {
	mu   sync.Mutex
	hits map[string]hit
	// asked has the ids that were read, or found to be out of the key's sight.
	asked map[string]bool
	// matched has those that were read as hits of the caller's words.
	matched map[string]bool
}

func newDocuments(own []hit) *documents {
	d := &documents{hits: map[string]hit{}, asked: map[string]bool{}, matched: map[string]bool{}}
	d.addMatches(own)
	return d
}

func (d *documents) add(asked []string, hits []hit) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, id := range asked {
		d.asked[id] = true
	}
	for _, h := range hits {
		if !d.matched[h.id] {
			d.hits[h.id] = h
		}
	}
}

func (d *documents) addMatches(hits []hit) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, h := range hits {
		d.hits[h.id], d.asked[h.id], d.matched[h.id] = h, true, true
	}
}

func (d *documents) unmatched(ids []string) []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.DeleteFunc(distinct(ids), func(id string) bool { return d.matched[id] })
}

func (d *documents) get(id string) hit {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.hits[id]
}

func (d *documents) texts() map[string]string {
	d.mu.Lock()
	defer d.mu.Unlock()
	texts := make(map[string]string, len(d.hits))
	for id, h := range d.hits {
		texts[id] = h.document.Raw
	}
	return texts
}

func (d *documents) has(id string) bool { return d.get(id).id != "" }

func (d *documents) unread(ids []string) []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.DeleteFunc(distinct(ids), func(id string) bool { return d.asked[id] })
}

// readDocuments reads those of the documents that have not been read.
func (m *merger) readDocuments(ctx context.Context, ids []string) error {
	ids = m.documents.unread(ids)
	p := m.plain("").With(m.projection()).With(params{"enable_highlight_v1": m.search.Params["enable_highlight_v1"], "sort_by": m.sortShownInHits()})
	hits, err := m.inChunks(slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !searchapi.CanFilter(id) }), func(chunk []string) (*result, error) {
		return m.ask(ctx, stretch(p, 0, len(chunk)).With(params{"filter_by": searchapi.IDs(chunk)}))
	})
	if err != nil {
		return err
	}
	odd, err := m.readByPins(ctx, p, slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return searchapi.CanFilter(id) || !searchapi.CanList(id) }))
	if err == nil {
		m.documents.add(ids, append(hits, odd...))
	}
	return err
}

// readByPins is for ids that a filter cannot hold. A pin that fails the key's filter gives way to some
// other document.
func (m *merger) readByPins(ctx context.Context, p params, ids []string) ([]hit, error) {
	if m.search.Key.Fixed["filter_curated_hits"] != "" {
		return nil, nil
	}
	hits, err := m.inChunks(ids, func(chunk []string) (*result, error) {
		return m.ask(ctx, stretch(p, 0, len(chunk)).With(params{"pinned_hits": pins(chunk, 1), "filter_curated_hits": "true"}))
	})
	return slices.DeleteFunc(hits, func(h hit) bool { return !slices.Contains(ids, h.id) }), err
}

// readMatches reads documents as hits of the caller's words, with their highlights.
func (m *merger) readMatches(ctx context.Context, ids []string) error {
	hits, err := m.inChunks(ids, func(chunk []string) (*result, error) {
		return m.ask(ctx, stretch(m.matching(), 0, len(chunk)).With(params{"filter_by": searchapi.IDs(chunk), "pinned_hits": "", "filter_curated_hits": "true"}))
	})
	m.documents.addMatches(hits)
	return err
}

// ownWithIDs is the caller's own answer, asked again if its choice of fields left out the ids.
func (m *merger) ownWithIDs(ctx context.Context) (*result, error) {
	hits := m.own.allHits()
	switch {
	case !m.search.Key.Fixed.Shows("id"):
		return nil, errIDsHidden
	case len(idsOf(hits)) == len(hits):
		return m.own, nil
	case m.search.hasUnreadPreset:
		return nil, errPreset
	}
	return m.ask(ctx, m.search.Params.With(m.projection()).With(params{"preset": "", "use_cache": ""}))
}

// sortShownInHits is the keys of the caller's sort that add a value to a hit, as a distance does.
func (m *merger) sortShownInHits() string {
	return strings.Join(slices.DeleteFunc(searchapi.SplitList(m.search.Params["sort_by"]), func(text string) bool {
		key := searchapi.Item(text)
		return key.Field() != textMatch && (key.Options() == "" || strings.ContainsAny(text[:1], "$_"))
	}), ",")
}
