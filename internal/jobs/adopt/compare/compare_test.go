package compare

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/internal/jobs/cleanup/catalog"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search"
)

// listedSearch is a plain search whose hits are given.
type listedSearch struct {
	EngineSearch
	handles map[string][]string
	err     error
}

func (s *listedSearch) firstPage(_ context.Context, query string, _ int) (hits []hit, err error) {
	for _, handle := range s.handles[query] {
		hits = append(hits, hit{handle: handle})
	}
	return hits, s.err
}

func comparisonWith(t *testing.T, plain Plain) *Comparison {
	t.Helper()
	engine := enginetest.Embedded(t)
	records := []merge.Record{
		{ID: "109031", Name: "Garlic Kraut", UPC: "086998200005", ListPrice: decimal.NewFromInt(18)},
		{ID: "775252", Name: "Garlic Kraut", SKU: "1616RG", UPC: "869982000053"},
		{ID: "puree", Name: "Kraut-Puree", SKU: "RG-P"},
		{ID: "relish", Name: "Beet Relish", SKU: "BR-4417", ListPrice: decimal.NewFromInt(9)},
		{ID: "dear", Name: "Beet Relish", ListPrice: decimal.RequireFromString("9.50")},
	}
	for i := range 130 {
		records = append(records, merge.Record{ID: fmt.Sprint("jar", i), Name: fmt.Sprint("Jar size ", i), SKU: fmt.Sprint("J", i)})
	}
	for i := range records {
		records[i].Handle = records[i].ID
	}
	state, err := store.Open(t.Context(), t.TempDir(), "")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = state.Close() })
	if err := engine.Write(t.Context(), "ck", records); err != nil {
		t.Fatal(err)
	}
	service := search.New(engine, state, search.Options{})
	t.Cleanup(service.Close)
	route := &PartsRoute{Service: service, Connection: &config.Connection{ID: "ck"}}
	return &Comparison{Catalog: catalog.New(records, merge.Policy{}), Plain: plain, Route: route, Limit: 20}
}

func changesOf(t *testing.T, c *Comparison, queries ...string) (*Report, []string) {
	t.Helper()
	report, err := c.Run(t.Context(), queries)
	if err != nil {
		t.Fatal(err)
	}
	var changes []string
	for _, change := range report.Changes {
		changes = append(changes, fmt.Sprintf("%s: %s %s", change.Query, change.Kind, change.ID))
	}
	return report, changes
}

func TestEachPlainRowIsAccountedFor(t *testing.T) {
	plain := map[string][]string{
		"kraut":   {"109031", "775252", "puree", "another connection's"},
		"relish":  {"relish", "dear"},
		"BR-4418": {"relish"},
		"8699":    {"775252"},
	}
	for i := range 130 {
		plain["jar"] = append(plain["jar"], fmt.Sprint("jar", i))
	}
	c := comparisonWith(t, &listedSearch{handles: plain})

	report, changes := changesOf(t, c, "kraut", "relish", "BR-4418", "8699", "1616RG", "wrench")
	want := []string{
		"kraut: merged 775252", "kraut: price_gained 775252", "kraut: hidden puree", "relish: merged relish", "relish: price_changed relish",
		"BR-4418: guess relish", "8699: lost 775252",
	}
	if diff := cmp.Diff(want, changes); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	counts := []int{report.Queries, report.NewlyAnswered, report.Unanswered, report.RowsMerged, report.PricesGained, report.PricesChanged, report.Hidden, report.Guesses, report.Lost}
	if !slices.Equal(counts, []int{6, 1, 1, 2, 1, 1, 1, 1, 1}) || report.Changes[4].Detail != "was 9.5, is 9" || report.Latency.Onepart.Median <= 0 {
		t.Errorf("report %+v", report)
	}
	if report, _ = changesOf(t, c, "jar"); report.LaterPage != 110 || report.Lost != 0 {
		t.Errorf("of 130 goods, %d are on a later page and %d lost", report.LaterPage, report.Lost)
	}
}

func TestIsGuess(t *testing.T) {
	record := &merge.Record{Name: "Garlic Kraut-Puree 6/1750 ml 16 oz", SKU: "KR-4417"}
	for query, want := range map[string]bool{
		"garlik kraut": false, "krautpuree 16oz": false, "kr44": false, "puree": false,
		"kraut 750ml": true, "KR-4418": true, "kraut wrench": true, "*": true,
	} {
		if isGuess(query, record, "") != want {
			t.Errorf("isGuess(%q) is not %t", query, want)
		}
	}
}

// countingSearcher counts the searches that have a query.
type countingSearcher struct {
	Searcher
	queries int
}

func (c *countingSearcher) Search(ctx context.Context, scope search.Scope, request search.Request) (*search.Answer, error) {
	if request.Query != "" {
		c.queries++
	}
	return c.Searcher.Search(ctx, scope, request)
}

func TestASideThatFailsIsNotFollowedByTheOther(t *testing.T) {
	stalled := errors.New("stalled")
	c := comparisonWith(t, &listedSearch{err: stalled})
	route := c.Route.(*PartsRoute)
	own := &countingSearcher{Searcher: route.Service}
	route.Service = own
	if _, err := c.Run(t.Context(), []string{"kraut", "beet"}); !errors.Is(err, stalled) || own.queries > 0 {
		t.Errorf("error %v, after %d more searches", err, own.queries)
	}
}
