package tally

import (
	"strconv"
	"testing"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

func TestAGoodCountsOnceByItsLatestDecision(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		const goods = 120
		var long domain.ShadowOutcome
		for i := range goods {
			long.Decisions = append(long.Decisions, merged("", strconv.Itoa(i)).Decisions...)
		}
		last := &long.Decisions[goods-1]
		last.Warnings = []domain.Warning{domain.NewWarning("price_conflict")}
		replicas := []*Tally{newTally(s), newTally(s)}
		for _, replica := range replicas {
			replica.RecordShadow(t.Context(), "ck", long)
			replica.RecordShadow(t.Context(), "ck", long)
			stop(replica)
		}
		got, err := replicas[0].Shadow(t.Context(), "ck")
		if err != nil || got.Merged != goods || got.Conflicts != 1 || got.Samples[0].Decisions[0].KeptID != last.KeptID {
			t.Fatal(got, err)
		}

		replicas[1].RecordShadow(t.Context(), "ck", merged("settled", last.KeptID))
		replicas[1].RecordShadow(t.Context(), "ck", domain.ShadowOutcome{Decisions: []domain.Decision{
			{KeptID: "0", Source: new("eu"), AbsorbedIDs: []string{"twin"}},
		}})
		got, err = replicas[1].Shadow(t.Context(), "ck")
		if err != nil || got.Merged != goods+1 || got.Conflicts != 0 || len(got.Conflicting) != 0 {
			t.Error(got, err)
		}
	})
}

func TestAnEarlierReleasesCountsAreKeptAndMarked(t *testing.T) {
	url := storetest.PostgresURL(t)
	tally := newTally(storetest.Open(t, url))
	if _, err := storetest.Connect(t, url).ExecContext(t.Context(), `INSERT INTO shadow_counts VALUES ('ck', 1, 9, 7, 7, 5, 0, 2)`); err != nil {
		t.Fatal(err)
	}
	tally.RecordShadow(t.Context(), "ck", merged("kraut", "1"))
	if got, err := tally.Shadow(t.Context(), "ck"); err != nil || !got.HasRepeats || got.Searches != 10 || got.Merged != 8 || got.Conflicts != 2 {
		t.Error(got, err)
	}
}
