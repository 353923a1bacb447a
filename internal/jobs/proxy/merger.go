package proxy

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/lookup"
	"github.com/onepart/onepart/internal/storage/searchapi"
)

// merger is the work on one search in one connection.
type merger struct {
	*exchange
	search search
	// own is Typesense's answer to the search as it came.
	own   *result
	scope domain.Scope
	// isNamed says that the collection's name or a filter holds the search to the connection.
	isNamed bool

	conditions    conditions
	filterErr     error
	hasJoinFilter bool
	// keyMayHide says that the key's filter may pass some of a good's records and not others.
	keyMayHide bool

	schema schema
	// records is the size of the connection, once its view is open.
	records int
	// A lookup is for one goroutine, so the page has one and the listing another.
	lookup, lister *lookup.Lookup
	documents      *documents
	fresh          freshness
	// leftOut has the hits that a listing dropped on the view's word, as records of a good that fails.
	leftOut []string
	// doubted has the records of a page that turned out to be other goods than they were taken for.
	doubted []string
}

func (e *exchange) newMerger(s search, own *result, scope domain.Scope, isNamed bool) *merger {
	m := &merger{exchange: e, search: s, own: own, scope: scope, isNamed: isNamed, documents: newDocuments(own.allHits())}
	m.search.Params = s.Params.With(searchapi.Params{"collection": cmp.Or(s.Params["collection"], own.collection)})
	filter, err := searchapi.ParseFilter(s.Params["filter_by"])
	keyFilter, keyErr := searchapi.ParseFilter(s.Key.Filter)
	if err != nil || keyErr != nil {
		m.filterErr = errFilterSyntax
	}
	m.conditions = e.fields.conditionsOf(filter)
	m.hasJoinFilter = slices.ContainsFunc(slices.Concat(filter.Clauses(), keyFilter.Clauses()), (*searchapi.Filter).IsJoin)
	m.keyMayHide = len(keyFilter.Conjuncts()) > len(e.fields.conditionsOf(keyFilter).connection)
	return m
}

// merged is a search's result with the merge on: exact if it can be, else merged within its page, else
// as Typesense gave it.
func (e *exchange) merged(ctx context.Context, mergers []*merger, isAlone bool) string {
	first, asSent := mergers[0], mergers[0].own
	own, err := first.ownWithIDs(ctx)
	if err != nil {
		return e.withVerdict(ctx, asSent.raw.Raw, reasonOf(err))
	}
	err = errConnections
	if isAlone {
		first.own = own
		first.documents.addMatches(own.allHits())
		first.takeOver(first.search.headStart)
		var answer string
		if answer, err = first.exact(ctx); err == nil {
			return e.withVerdict(ctx, answer)
		}
	}
	if hasHungUp(ctx) {
		return asSent.raw.Raw
	}
	if errors.Is(err, domain.ErrTwinsUnavailable) && first.lookup == nil {
		e.Lookups.ReportUnmerged(ctx, first.scope, err)
		return e.withVerdict(ctx, asSent.raw.Raw, errNoTwins)
	}
	if !errors.As(err, new(inexact)) {
		e.Logger.WarnContext(ctx, "merged only within the page", "connection", first.scope.Connection.ID, "error", err)
	}
	return e.withinPage(ctx, own, reasonOf(err), func(h hit) *merger { return mergerAmong(mergers, h) })
}

// hasHungUp reports whether the caller has gone, as a search box does at each keystroke. That is no failure.
func hasHungUp(ctx context.Context) bool { return errors.Is(ctx.Err(), context.Canceled) }

// open gets the catalog view.
func (m *merger) open(ctx context.Context) (err error) {
	if m.lookup == nil {
		if m.lookup, err = m.Lookups.Open(ctx, m.scope); err != nil {
			return err
		}
	}
	m.records = m.lookup.View.Records()
	return nil
}

// prepare gets the view and the schema, and says what keeps the search from being exact.
func (m *merger) prepare(ctx context.Context) (err error) {
	if err := m.open(ctx); err != nil {
		return err
	}
	if m.schema, err = m.schemaOf(ctx, m.scope.Connection.ID); err != nil {
		return err
	}
	if !m.isNamed && m.own.outOf != m.records {
		return errConnections
	}
	return cmp.Or(m.filterErr, m.obstacle())
}

// exact leaves half of the time for the answer that is given if it fails.
func (m *merger) exact(ctx context.Context) (string, error) {
	if err := m.prepare(ctx); err != nil {
		return "", err
	}
	ctx, cancel := lookup.WithHalfTheTime(ctx)
	defer cancel()
	o, err := m.attemptUntilTrue(ctx)
	if err != nil {
		return "", err
	}
	answer := edit(m.own.raw.Raw).set("found", o.found).setRaw("hits", jsonArray(m.render(ctx, o.rows)))
	if o.facets != "" {
		answer = answer.setRaw("facet_counts", o.facets)
	}
	return string(answer), nil
}

// outcome is what an exact answer changes.
type outcome struct {
	found  int
	rows   []row
	facets string
	// read has the kept records that the page was to show.
	read []string
}

func (m *merger) attemptUntilTrue(ctx context.Context) (outcome, error) {
	const mostAttempts = 3
	m.fresh = m.freshness(ctx)
	for attempts := 1; ; attempts++ {
		o, err := m.attempt(ctx)
		// A mend may have brought back a twin that was left out. Beside a busy pipeline there is always another.
		wasMended := attempts == 1 && err == nil && m.edition() != m.fresh.edition
		if attempts == mostAttempts || !wasMended && !errors.Is(err, errChanging) {
			return o, err
		}
		m.fresh, m.documents, m.leftOut, m.doubted = m.nothingKept(), newDocuments(m.own.hits), nil, o.read
	}
}

func (m *merger) attempt(ctx context.Context) (o outcome, err error) {
	m.lister = m.lookup.Fork()
	selection, err := m.selectGoods(ctx)
	if err != nil {
		return o, err
	}
	err = together(
		func() (err error) {
			if o.rows, o.found, err = selection.page(ctx); err == nil {
				o.read = recordsOn(keptSide, o.rows)
				o.rows, err = m.readPage(ctx, o.rows, selection.suspects())
			}
			return err
		},
		func() (err error) { o.facets, err = selection.facets(ctx); return err },
		func() error { m.fresh.notePrices(); return nil },
	)
	return o, err
}

func (m *merger) isBrowse() bool {
	q := strings.TrimSpace(m.search.Params["q"])
	return q == "*" || q == ""
}

// window is the rows of the page: from is the first, and to the one after the last.
func (m *merger) window() (from, to int) {
	p := m.search.Params
	from = p.Number("offset")
	if p.Number("page") > 0 {
		from = (p.Number("page") - 1) * m.own.pageSize
	}
	to = from + m.own.pageSize
	if p["limit_hits"] != "" {
		to = min(to, p.Number("limit_hits"))
	}
	return min(from, to), to
}

// relation is whose a hit is.
type relation int

const (
	ours relation = iota
	// lookalike is a connection whose id Typesense cannot tell from the one in the filter.
	lookalike
	foreign
)

func (m *merger) relationTo(h hit) relation {
	switch id := m.fields.connectionOf(h); {
	case id == "" || id == m.scope.Connection.ID:
		return ours
	// Without records of its own, the connection is only the filter's way of writing the other.
	case m.isNamed && config.FoldID(id) == config.FoldID(m.scope.Connection.ID) && m.records > 0:
		return lookalike
	}
	return foreign
}
