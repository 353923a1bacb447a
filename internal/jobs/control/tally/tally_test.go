package tally

import (
	"context"
	"fmt"
	"log/slog"
	"strconv"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

func newTally(s *store.Store) *Tally {
	return New(s, slog.New(slog.DiscardHandler))
}

// stop does what a server's exit does.
func stop(tally *Tally) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	tally.Run(ctx)
}

func missCounts(t *testing.T, tally *Tally, connection string) map[string]int64 {
	t.Helper()
	misses, err := tally.Misses(t.Context(), connection, 10*store.MaxMisses)
	if err != nil {
		t.Fatal(err)
	}
	counts := map[string]int64{}
	for _, miss := range misses {
		counts[miss.Query] = miss.Count
	}
	return counts
}

func TestKeystrokesCountAsOneMiss(t *testing.T) {
	s := storetest.Open(t, "")
	for name, test := range map[string]struct {
		typed []string
		want  map[string]int64
	}{
		"typing":        {[]string{"za", "zaa", "zaat", "zaatar"}, map[string]int64{"zaatar": 1}},
		"backspacing":   {[]string{"zaatar", "zaata", "zaa"}, map[string]int64{"zaatar": 1}},
		"two at once":   {[]string{"za", "yu", "zaa", "yuz", "zaatar", "yuzu"}, map[string]int64{"zaatar": 1, "yuzu": 1}},
		"two in step":   {[]string{"yu", "yu", "yuzu"}, map[string]int64{"yu": 1, "yuzu": 1}},
		"two spellings": {[]string{" Yuzu\tKosho ", "yuzu  kosho"}, map[string]int64{"yuzu kosho": 2}},
		"no words":      {[]string{"", "***", "\x00"}, map[string]int64{}},
	} {
		tally := newTally(s)
		for _, query := range test.typed {
			tally.RecordMiss(name, query)
		}
		if diff := cmp.Diff(test.want, missCounts(t, tally, name)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestUnmatchedLinesEachCount(t *testing.T) {
	tally := newTally(storetest.Open(t, ""))
	tally.RecordUnmatched("ck", []string{"100", "1001", "Yuzu", "yuzu"})
	tally.RecordMiss("ck", "10012")
	if diff := cmp.Diff(map[string]int64{"100": 1, "1001": 1, "10012": 1, "yuzu": 2}, missCounts(t, tally, "ck")); diff != "" {
		t.Error(diff)
	}
}

func TestAMissWaitsForTheNextKeystroke(t *testing.T) {
	tally := newTally(storetest.Open(t, ""))
	before := time.Now().Add(-time.Millisecond)
	tally.RecordMiss("ck", "zaa")
	if err := tally.flush(t.Context(), before); err != nil {
		t.Fatal(err)
	}
	tally.RecordMiss("ck", "zaatar")
	if diff := cmp.Diff(map[string]int64{"zaatar": 1}, missCounts(t, tally, "ck")); diff != "" {
		t.Error(diff)
	}
}

func TestMissesAddUpOverReplicas(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		gone, live := newTally(s), newTally(s)
		gone.RecordMiss("ck", "yuzu")
		gone.RecordMiss("ck", "bad\x00\xffbytes")
		gone.RecordMiss("other", "secret")
		stop(gone)
		live.RecordMiss("ck", "yuzu")
		if diff := cmp.Diff(map[string]int64{"yuzu": 2, "bad bytes": 1}, missCounts(t, live, "ck")); diff != "" {
			t.Error(diff)
		}

		live.RecordMiss("ck", "yuzu")
		if err := live.DismissMiss(t.Context(), "ck", "Yuzu"); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(map[string]int64{"bad bytes": 1}, missCounts(t, live, "ck")); diff != "" {
			t.Error(diff)
		}
	})
}

func TestAFloodKeepsTheFrequentAndTheLatestMisses(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		tally := newTally(s)
		tally.RecordMiss("ck", "yuzu")
		tally.RecordMiss("ck", "yuzu")
		for batch := range 5 {
			for i := range 2 * maxPendingMisses {
				tally.RecordMiss("ck", fmt.Sprintf("%d-%04d", batch, i))
			}
			if held := len(tally.misses["ck"]); held > maxPendingMisses {
				t.Fatalf("%d misses in memory", held)
			}
			stop(tally)
		}
		tally.RecordMiss("ck", "latest")
		counts := missCounts(t, tally, "ck")
		if len(counts) > store.MaxMisses || counts["yuzu"] != 2 || counts["latest"] != 1 {
			t.Errorf("%d misses, with yuzu %d and latest %d", len(counts), counts["yuzu"], counts["latest"])
		}
	})
}

func merged(query, id string) domain.ShadowOutcome {
	return domain.ShadowOutcome{Query: query, Decisions: []domain.Decision{{KeptID: id, AbsorbedIDs: []string{"twin"}}}}
}

func TestShadowAddsUpOverReplicas(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		gone, live := newTally(s), newTally(s)
		gone.RecordShadow(t.Context(), "ck", merged("kra", "1"))
		gone.RecordShadow(t.Context(), "ck", domain.ShadowOutcome{Query: "plain"})
		gone.RecordShadow(t.Context(), "other", merged("secret", "9"))
		stop(gone)
		live.RecordShadow(t.Context(), "ck", merged("kraut", "1"))
		pail := domain.ShadowOutcome{Query: "pail", Decisions: []domain.Decision{
			{KeptID: "2", AbsorbedIDs: []string{"3"}, PriceFrom: new("3"), Warnings: []domain.Warning{domain.NewWarning("price_conflict")}},
			{KeptID: "4", Hidden: true},
		}}
		time.Sleep(time.Microsecond) // the store's times are no finer
		live.RecordShadow(t.Context(), "ck", pail)

		got, err := live.Shadow(t.Context(), "ck")
		if err != nil || got.Since == nil {
			t.Fatal(got, err)
		}
		want := &store.Shadow{
			Since: got.Since, Searches: 4, Changed: 3, Merged: 2, Priced: 1, Hidden: 1, Conflicts: 1, Conflicting: pail.Decisions[:1],
			Samples: []store.ShadowSample{{Query: "pail", Decisions: pail.Decisions}, {Query: "kraut", Decisions: merged("", "1").Decisions}},
		}
		if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(store.ShadowSample{}, "At")); diff != "" {
			t.Error(diff)
		}

		live.RecordShadow(t.Context(), "ck", pail)
		if err := live.ResetShadow(t.Context(), "ck"); err != nil {
			t.Fatal(err)
		}
		got, err = live.Shadow(t.Context(), "ck")
		if diff := cmp.Diff(&store.Shadow{Conflicting: []domain.Decision{}, Samples: []store.ShadowSample{}}, got); err != nil || diff != "" {
			t.Error(err, diff)
		}
	})
}

func TestOnlyTheLatestSamplesAreKept(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		const searches = 10 * store.MaxShadowSamples
		tally := newTally(s)
		for i := range searches {
			tally.RecordShadow(t.Context(), "ck", merged(strconv.Itoa(i), strconv.Itoa(i)))
			if held := len(tally.shadows["ck"].Samples); held > 2*store.MaxShadowSamples {
				t.Fatalf("%d samples in memory", held)
			}
			if i == searches/2 || i == searches-2 {
				stop(tally)
			}
		}
		got, err := tally.Shadow(t.Context(), "ck")
		if err != nil {
			t.Fatal(err)
		}
		if got.Searches != searches || len(got.Samples) != store.MaxShadowSamples || got.Samples[0].Query != strconv.Itoa(searches-1) {
			t.Errorf("%d searches and %d samples, first %+v", got.Searches, len(got.Samples), got.Samples[0])
		}
	})
}

func TestCountsOutlastAFailedFlush(t *testing.T) {
	tally := newTally(storetest.Open(t, ""))
	tally.RecordShadow(t.Context(), "ck", merged("kraut", "1"))
	tally.RecordMiss("ck", "yuzu")
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if err := tally.flush(ended, time.Now()); err == nil {
		t.Fatal("the flush did not fail")
	}
	shadow, err := tally.Shadow(t.Context(), "ck")
	if misses := missCounts(t, tally, "ck"); err != nil || shadow.Merged != 1 || len(shadow.Samples) != 1 || misses["yuzu"] != 1 {
		t.Error(shadow, misses, err)
	}
}
