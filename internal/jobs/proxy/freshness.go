package proxy

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/onepart/onepart/internal/storage/searchapi"
)

// freshness says how old the work may be that a search reuses. Typesense has no change feed, so it goes
// by the signs that there are.
type freshness struct {
	// edition is the view's, which changes with every write that onepart knows of.
	edition string
	// search is the time since which Typesense's own answer to this search has been the same.
	search time.Time
	// unseen is for work on documents that the caller's own search does not find, and so shows no change of.
	unseen time.Time
	// prices is the time since which no price has changed, for work that a price takes part in.
	prices func() time.Time
	// notePrices takes the sign that prices goes by, for the searches to come.
	notePrices func()
	// lasting is for work that is too much to do for each search. The page is checked against it.
	lasting time.Time
	isRetry bool
}

func (m *merger) freshness(ctx context.Context) freshness {
	anyPage := m.search.Params.With(params{"page": "", "offset": ""})
	unchanged := func(what string, evidence ...string) time.Time {
		return m.memo.unchangedSince(m.keyOfSearch(anyPage, what), keyOf(evidence...), m.began)
	}
	since := unchanged("totals", strconv.Itoa(m.own.found), m.own.facets.Raw)
	if from, _ := m.window(); from == 0 {
		since = later(since, unchanged("first page", m.own.raw.Get("hits").Raw))
	}
	prices := sync.OnceValue(func() time.Time { return later(since, m.pricesUnchangedSince(ctx)) })
	f := freshness{edition: m.edition(), search: since, unseen: m.began, prices: prices, notePrices: func() { prices() }, lasting: m.began.Add(-memoLife)}
	switch {
	case !m.needsPrices() || !m.isBrowse() && isShort(m.own.found):
		// The sign would cost more than the work that it might save.
		f.prices, f.notePrices = func() time.Time { return m.began }, func() {}
	case !since.Before(m.began):
		f.prices = func() time.Time { return since } // Nothing is reused, so nothing need wait for the sign.
	}
	return f
}

// anythingKept is for a head start, which only does the work of which there is none yet.
func (m *merger) anythingKept() freshness {
	return m.keptSince(m.began.Add(-memoLife))
}

// nothingKept is for another attempt, after kept work has turned out wrong.
func (m *merger) nothingKept() freshness {
	f := m.keptSince(time.Now())
	f.isRetry = true
	return f
}

func (m *merger) keptSince(since time.Time) freshness {
	return freshness{edition: m.edition(), search: since, unseen: since, prices: func() time.Time { return since }, notePrices: func() {}, lasting: since}
}

func (m *merger) edition() string {
	return fmt.Sprint(m.scope.Connection.ID, m.lookup.Edition, m.scope.Connection.Intermediates)
}

// pricesUnchangedSince goes by the sum of the connection's prices, which Typesense only gives for a facet.
func (m *merger) pricesUnchangedSince(ctx context.Context) time.Time {
	p := m.search.Params
	asked := strings.Join([]string{p["filter_by"], p["sort_by"], p["facet_by"], m.schema.defaultSort}, " ")
	fields := slices.DeleteFunc(slices.Clone(m.fields.prices), func(field string) bool { return !strings.Contains(asked, field) })
	if len(fields) == 0 || slices.ContainsFunc(fields, func(field string) bool { return !slices.Contains(m.schema.facets, field) }) {
		return m.began
	}
	// One range spares Typesense a count of each price.
	const oneRange = "(all:[0,1000000000])"
	probe := stretch(m.plain(searchapi.Join(m.conditions.connection)), 0, 0).
		With(params{"facet_by": strings.Join(fields, oneRange+",") + oneRange, "facet_strategy": "exhaustive"})
	sums, err := m.recallSearch(ctx, probe, m.began, "")
	if err != nil {
		return m.began
	}
	return m.memo.unchangedSince(m.keyOfSearch(probe, "prices"), keyOf(sums.facets.Get("#.stats").Raw), m.began)
}

// since is how old a search's answer may be, by whether it asks of a price.
func (f *freshness) since(asksOfPrices bool) time.Time {
	if asksOfPrices {
		return f.prices()
	}
	return f.search
}
