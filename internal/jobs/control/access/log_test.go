package access

import (
	"errors"
	"strconv"
	"testing"
	"time"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

func TestPagesHoldEachEntryOnceWhileMoreArrive(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		g, _ := newGuard(t, s) // its clock stands still, so only the ids give the order
		for i := range 6 {
			must(t, g.Record(t.Context(), ada, Attempt{Query: strconv.Itoa(i)}))
		}
		got := ""
		for cursor := ""; got == "" || cursor != ""; got += "|" {
			page, err := g.Log(t.Context(), LogFilter{}, cursor, 2)
			must(t, err)
			for _, entry := range page.Entries {
				got += entry.Query
			}
			cursor = page.Next
			must(t, g.Record(t.Context(), ada, Attempt{Query: "new"}))
		}
		if got != "54|32|10|" {
			t.Errorf("got %s", got)
		}
	})
}

func TestFiltersAndRetention(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		g, clock := newGuard(t, s)
		start := *clock
		wantLookup(t, g, ada, "ck", nil)
		*clock = start.Add(time.Hour)
		wantLookup(t, g, ann, "other", ErrForbidden)
		*clock = start.Add(2 * time.Hour)
		wantLookup(t, g, ada, "other", nil)
		first, second, third := "ada search ck kraut", "ann refused other kraut", "ada search other kraut"

		wantLog(t, g, LogFilter{ConnectionID: "other"}, second, third)
		wantLog(t, g, LogFilter{Subject: "ada"}, first, third)
		wantLog(t, g, LogFilter{Subject: "ada", ConnectionID: "other", Action: ActionSearch}, third)
		wantLog(t, g, LogFilter{Since: start.Add(time.Hour), Until: start.Add(2 * time.Hour)}, second)

		*clock = start.Add(25 * time.Hour)
		must(t, g.prune(t.Context()))
		wantLog(t, g, LogFilter{}, second, third)
		g.retention = 0
		must(t, g.prune(t.Context()))
		wantLog(t, g, LogFilter{}, second, third)
	})
}

func TestExportAndPruningPassTheirBatchSize(t *testing.T) {
	s := storetest.Open(t, "")
	g, clock := newGuard(t, s)
	for range maxPageSize + 1 {
		must(t, g.Record(t.Context(), ada, Attempt{}))
	}
	seen := map[string]bool{}
	for entry, err := range g.Export(t.Context(), LogFilter{}) {
		must(t, err)
		seen[entry.ID] = true
	}
	if len(seen) != maxPageSize+1 {
		t.Errorf("exported %d", len(seen))
	}

	*clock = clock.Add(48 * time.Hour)
	must(t, g.prune(t.Context()))
	wantLog(t, g, LogFilter{})

	must(t, s.Close())
	var last error
	for _, err := range g.Export(t.Context(), LogFilter{}) {
		last = err
	}
	if !errors.Is(last, ErrUnavailable) {
		t.Errorf("with the store down, the export ended in %v", last)
	}
}

func TestABadPageNamesItsParameter(t *testing.T) {
	g, _ := newGuard(t, storetest.Open(t, ""))
	for _, c := range []struct {
		cursor    string
		limit     int
		parameter string
	}{{"", -1, "limit"}, {"", 1001, "limit"}, {"12", 0, "cursor"}, {"12.\x00", 0, "cursor"}} {
		_, err := g.Log(t.Context(), LogFilter{}, c.cursor, c.limit)
		if input, ok := errors.AsType[*domain.InputError](err); !ok || input.Parameter != c.parameter {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}
