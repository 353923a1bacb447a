package store_test

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

func wantRevision(t *testing.T, s *store.Store, want domain.Revision) {
	t.Helper()
	revisions, err := s.Revisions(t.Context())
	if err != nil || revisions["ck"] != want {
		t.Errorf("got %+v and %v, want %+v", revisions["ck"], err, want)
	}
}

func wantHandles(t *testing.T, s *store.Store, after, upTo int64, want ...string) {
	t.Helper()
	got, whole, err := s.ChangedHandles(t.Context(), "ck", after, upTo)
	if err != nil || !whole || !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("from %d to %d: got %.20q, whole %t and %v", after, upTo, got[:min(len(got), 20)], whole, err)
	}
}

func wantNotWhole(t *testing.T, s *store.Store, after, upTo int64) {
	t.Helper()
	if got, whole, err := s.ChangedHandles(t.Context(), "ck", after, upTo); err != nil || whole {
		t.Errorf("from %d to %d: got %d handles, whole %t and %v", after, upTo, len(got), whole, err)
	}
}

func numbered(count int) []string {
	handles := make([]string, count)
	for i := range handles {
		handles[i] = strconv.Itoa(i)
	}
	return handles
}

func TestReportsAreReadBackBySpan(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		for _, handles := range [][]string{{"a", "b"}, {}, {"b", "c"}, {"d"}} {
			mustSucceed(t, s.ReportChanges(t.Context(), "ck", handles))
			mustSucceed(t, s.ReportChanges(t.Context(), "other", []string{"theirs"}))
		}
		wantRevision(t, s, domain.Revision{Changes: 3})
		wantHandles(t, s, 0, 3, "a", "b", "c", "d")
		wantHandles(t, s, 1, 2, "b", "c")
		wantHandles(t, s, 3, 3)
		// A database that was restored from a backup is behind its readers.
		wantNotWhole(t, s, 5, 3)
		wantNotWhole(t, s, 2, 4)
	})
}

func TestHandlesComeBackExactly(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		odd := []string{"a\x00b", "\xff\xfe", "\uFFFD", "a\nb", "\r", `"`, `\n`, "'", " a ", "a,b", "007", "7", "1e3", "\u00e9", "e\u0301", "泡菜🥬", "\u2028"}
		mustSucceed(t, s.ReportChanges(t.Context(), "ck", odd))
		wantHandles(t, s, 0, 1, odd...)
	})
}

func TestReportsFromSeveralProcessesLeaveNoGap(t *testing.T) {
	eachPlace(t, func(t *testing.T, p place) {
		stores, handles := []*store.Store{p.open(t), p.open(t)}, numbered(20)
		var group sync.WaitGroup
		for i, handle := range handles {
			group.Go(func() {
				if err := stores[i%2].ReportChanges(t.Context(), "ck", []string{handle}); err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
		wantHandles(t, stores[0], 0, 20, handles...)
	})
}

func TestASpanOfTooManyHandlesIsNotWhole(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		most := numbered(50_000)
		mustSucceed(t, s.ReportChanges(t.Context(), "ck", most))
		mustSucceed(t, s.ReportChanges(t.Context(), "ck", []string{"one more"}))
		wantHandles(t, s, 0, 1, most...)
		wantNotWhole(t, s, 0, 2)
	})
}

func TestOldReportsArePruned(t *testing.T) {
	for name, test := range map[string]struct {
		kept    int64
		handles []string
	}{
		"by reports": {1000, []string{"a"}},
		"by handles": {10, numbered(10_000)},
		"by bytes":   {16, []string{strings.Repeat("a", 1_000_000)}},
	} {
		t.Run(name, func(t *testing.T) {
			storetest.Each(t, func(t *testing.T, s *store.Store) {
				mustSucceed(t, s.ReportChanges(t.Context(), "other", []string{"theirs"}))
				for range test.kept + 1 {
					mustSucceed(t, s.ReportChanges(t.Context(), "ck", test.handles))
				}
				wantNotWhole(t, s, 0, 1)
				wantNotWhole(t, s, 0, 2)
				wantHandles(t, s, 1, 2, test.handles...)
				if _, whole, err := s.ChangedHandles(t.Context(), "other", 0, 1); err != nil || !whole {
					t.Errorf("another connection lost its report: %v", err)
				}
			})
		})
	}
}
