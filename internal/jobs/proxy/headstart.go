package proxy

import (
	"context"
	"sync"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/background"
	"github.com/onepart/onepart/internal/ground/domain"
)

// headStart is the first step of a search's merge, taken while Typesense answers the search itself. It
// is a guess that costs nothing but load if it is wrong, and its failures are left for the merge to meet.
type headStart struct {
	// read ends once the merger's lookup and documents are free to take over.
	read    sync.WaitGroup
	merger  *merger
	hasRead bool
}

// vouch notes that Typesense has accepted a key for a connection. Only such a key gets a head start.
func (e *exchange) vouch(s search, scope domain.Scope) {
	e.memo.note(keyOf("accepted", e.Key))
	e.memo.note(keyOf("accepted", s.Key.Secret, s.Params["collection"], scope.Connection.ID))
}

// startEarly returns a function that ends whatever the merge did not wait for.
func (e *exchange) startEarly(ctx context.Context) (stop func()) {
	if !e.memo.has(keyOf("accepted", e.Key)) {
		return func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	// The later searches of a multi_search mostly share the first one's work.
	if searches := e.searches(ctx); len(searches) > 0 {
		s := &searches[0]
		ids, _ := e.connectionsOf(*s, s.Params["collection"], &result{})
		if len(ids) == 1 && e.memo.has(keyOf("accepted", s.Key.Secret, s.Params["collection"], ids[0])) {
			if scope, isKnown := e.scopeOf(ctx, ids[0]); isKnown && scope.Mode == config.On && e.admit(scope) == nil {
				start := &headStart{merger: e.newMerger(*s, &result{found: -1, pageSize: s.pageSize()}, scope, true)}
				s.headStart = start
				start.read.Add(1)
				running.Go(func() { _ = background.Recover(func() error { return start.take(ctx) }) })
			}
		}
	}
	return func() {
		cancel()
		running.Wait()
	}
}

func (h *headStart) take(ctx context.Context) error {
	m, release := h.merger, sync.OnceFunc(h.read.Done)
	defer release()
	if err := m.prepare(ctx); err != nil {
		return err
	}
	m.fresh = m.anythingKept()
	if ids := m.lookup.HandlesWithCode(m.search.Params["q"]); len(ids) > 0 && !m.isBrowse() {
		h.hasRead = true
		return m.readLikely(ctx, ids)
	}
	release()
	c := &m.conditions
	switch {
	case !m.isBrowse():
		_, err := m.listHits(ctx, m.keptFilter(), false)
		return err
	case len(c.kept) == 0 && len(c.others) == 0 && !isShort(m.records):
		m.own.found = m.records
		s, err := m.selectGoods(ctx)
		if err == nil && s.isAskedAlone() {
			_, err = s.asked(ctx, 0)
		}
		return err
	}
	return nil
}

// readLikely reads the goods of some records, before it is known that they are hits.
func (m *merger) readLikely(ctx context.Context, ids []string) error {
	families, err := m.lookup.Families(ctx, ids, false)
	if err != nil {
		return err
	}
	handles := handlesOf(families)
	if len(handles) == 1 {
		handles = nil // The hit itself is all there is.
	}
	if m.readsWholeDocuments() {
		return m.readDocuments(ctx, handles)
	}
	return together(
		func() error { return m.readDocuments(ctx, handles) },
		func() error { _, err := m.lookup.Families(ctx, ids, true); return err },
	)
}

// takeOver gives a merger what its head start has read.
func (m *merger) takeOver(h *headStart) {
	if h == nil || h.merger.scope != m.scope {
		return
	}
	h.read.Wait()
	if h.hasRead {
		m.lookup, m.documents = h.merger.lookup, h.merger.documents
		m.documents.addMatches(m.own.allHits())
	}
}
