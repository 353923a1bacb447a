package proxy

import (
	"context"
	"slices"

	"github.com/onepart/onepart/internal/lookup"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/internal/storage/searchapi"
)

// page is rows whose documents have been read, and whose families come from a live merge.
type page struct {
	*merger
	rows []row
}

// readPage returns errChanging if the rows are not the goods that they were taken for.
func (m *merger) readPage(ctx context.Context, rows []row) (*page, error) {
	var kept, matches, others []string
	for i := range rows {
		r := &rows[i]
		kept, others = append(kept, r.Kept()), append(others, r.Handles()...)
		if m.isBrowse() {
			continue
		}
		if matches = append(matches, r.by.id); r.keptIsHit {
			matches = append(matches, r.Kept())
		}
	}
	matches = slices.DeleteFunc(m.documents.unread(matches), func(id string) bool { return !searchapi.CanFilter(id) })
	families, err := m.readFamilies(ctx, kept, matches, others)
	if err != nil {
		return nil, err
	}
	p := &page{m, slices.Clone(rows)}
	for i := range p.rows {
		taken, live := p.rows[i].Family, families.Of(kept[i])
		isSame := m.documents.has(kept[i]) && live.Kept() == kept[i] && !live.IsHidden && slices.Equal(distinct(live.Members), distinct(taken.Members))
		if !isSame || m.needsPrices() && live.PriceRecord() != taken.PriceRecord() {
			return nil, errChanging
		}
		p.rows[i].Family = live
	}
	return p, nil
}

// readFamilies merges some records live, and reads their goods' documents with the caller's key. The
// matches and the likely ones are read beside the merge, so that mostly nothing is left for after it.
func (m *merger) readFamilies(ctx context.Context, ids, matches, likely []string) (families lookup.Families, err error) {
	if len(ids) == 0 {
		return nil, nil
	}
	isMatch := setOf(matches)
	err = together(
		func() error { return m.readMatches(ctx, matches) },
		func() error {
			return m.readDocuments(ctx, slices.DeleteFunc(likely, func(id string) bool { return isMatch[id] }))
		},
		func() (err error) { families, err = m.mergeLive(ctx, ids, true); return err },
	)
	if err != nil {
		return nil, err
	}
	handles := handlesOf(families)
	if err := m.readDocuments(ctx, slices.Concat(ids, handles)); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(handles, m.isAnotherRecord) {
		return nil, errChanging
	}
	return families.Restrict(m.documents.has), nil
}

// isAnotherRecord reports whether the caller and onepart read different records under one id, as they
// may while an alias moves.
func (m *merger) isAnotherRecord(handle string) bool {
	document := m.fields.layout.Read(m.documents.get(handle).document)
	if !document.Values[collection.ID].Exists() {
		return false
	}
	m.lookingUp.Lock()
	defer m.lookingUp.Unlock()
	return document.Record().ID != m.lookup.Stored(handle).ID
}

// render gives each row as a hit, and reports the merges.
func (p *page) render(ctx context.Context) []string {
	hits := make([]string, len(p.rows))
	var shown []lookup.Row
	for i := range p.rows {
		good := p.visibleGood(p.rows[i].Family)
		if hits[i] = p.hitOf(&p.rows[i], good); good != nil {
			shown = append(shown, lookup.Row{Good: good})
		}
	}
	p.lookup.Report(ctx, p.search.Params["q"], shown)
	return hits
}
