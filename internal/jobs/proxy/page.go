package proxy

import (
	"context"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/lookup"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/internal/storage/searchapi"
	"github.com/onepart/onepart/merge"
)

// readPage reads the rows' documents, and gives the rows their families from a live merge. It returns
// errChanging if they are not the goods that they were taken for.
func (m *merger) readPage(ctx context.Context, rows []row, suspects []string) ([]row, error) {
	var kept, matches, others []string
	for i := range rows {
		r := &rows[i]
		kept, others = append(kept, r.Kept()), append(others, r.Handles()...)
		if m.isBrowse() {
			continue
		}
		matches = append(matches, r.by.id)
		if r.keptIsHit {
			matches = append(matches, r.Kept())
		}
	}
	matches = slices.DeleteFunc(m.documents.unmatched(matches), func(id string) bool { return !searchapi.CanFilter(id) })
	isMatch := setOf(matches)
	if !m.readsWholeDocuments() {
		suspects = slices.Concat(kept, suspects)
	}
	if err := m.offerDocuments(ctx); err != nil {
		return nil, err
	}
	// These go side by side, so that mostly nothing is left to read after them.
	err := together(
		func() error { return m.readMatches(ctx, matches) },
		func() error {
			return m.readDocuments(ctx, slices.DeleteFunc(others, func(id string) bool { return isMatch[id] }))
		},
		func() error { _, err := m.lookup.Families(ctx, suspects, true); return err },
	)
	if err != nil {
		return nil, err
	}
	families, err := m.readFamilies(ctx, kept)
	if err != nil {
		return nil, err
	}
	rows, needsPrices := slices.Clone(rows), m.needsPrices()
	for i := range rows {
		taken, live := rows[i].Family, families.Of(kept[i])
		isSame := m.documents.has(kept[i]) && live.Kept() == kept[i] && !live.IsHidden && slices.Equal(distinct(live.Members), distinct(taken.Members))
		if !isSame || needsPrices && live.PriceRecord() != taken.PriceRecord() {
			return nil, errChanging
		}
		rows[i].Family = live
	}
	return rows, nil
}

// readFamilies merges some records live, and reads their goods' documents with the caller's key.
func (m *merger) readFamilies(ctx context.Context, ids []string) (lookup.Families, error) {
	if err := m.offerDocuments(ctx); err != nil {
		return nil, err
	}
	families, err := m.lookup.Families(ctx, ids, true)
	if err != nil {
		return nil, err
	}
	if err := m.readDocuments(ctx, slices.Concat(ids, handlesOf(families))); err != nil {
		return nil, err
	}
	for handle, family := range families {
		if handle == family.Kept() && slices.ContainsFunc(family.Stored, m.isAnotherRecord) {
			return nil, errChanging
		}
	}
	return families.Restrict(m.documents.has), nil
}

// offerDocuments spares the lookup a read of the documents that the caller's key has read.
func (m *merger) offerDocuments(ctx context.Context) error {
	if !m.readsWholeDocuments() {
		return nil
	}
	return m.lookup.Offer(ctx, m.documents.texts())
}

// readsWholeDocuments reports whether the caller's documents are as onepart's own key would read them now.
func (m *merger) readsWholeDocuments() bool {
	p := m.search.Params
	isNarrowed := p["include_fields"] != "" || p["exclude_fields"] != "" || m.search.hasUnreadPreset
	return !isNarrowed && p["use_cache"] == "" && !m.fresh.isRetry && p["collection"] == m.settings.CollectionOf(m.scope.Connection.ID)
}

// isAnotherRecord reports whether the caller and onepart read different records under one id, as they
// may while an alias moves.
func (m *merger) isAnotherRecord(stored *merge.Record) bool {
	document := m.fields.layout.Read(m.documents.get(stored.Handle).document)
	return document.Values[collection.ID].Exists() && strings.TrimSpace(document.Text(collection.ID)) != stored.ID
}

// render gives each row as a hit, and reports the merges.
func (m *merger) render(ctx context.Context, rows []row) []string {
	hits := make([]string, len(rows))
	var shown []lookup.Row
	for i := range rows {
		good := visibleGood(rows[i].Family)
		hits[i] = m.hitOf(&rows[i], good)
		if good != nil {
			shown = append(shown, lookup.Row{Good: good})
		}
	}
	m.lookup.Report(ctx, m.search.Params["q"], shown)
	return hits
}
