package connections_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/control/connections"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

var errStale = errors.New("stale")

func unchangedSince(read *config.Connection) connections.Review {
	return func(_ context.Context, before, _ *config.Connection) (none store.SettingsChange, _ error) {
		if connections.Version(before) != connections.Version(read) {
			return none, errStale
		}
		return none, nil
	}
}

func TestAReviewIsRepeatedIfAnotherReplicaWritesAfterIt(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		first, second := open(t, s, config.Connection{ID: "ck"}), open(t, s, config.Connection{ID: "ck"})
		read, _ := first.Get("ck")
		overtake := sync.OnceFunc(func() {
			if _, err := second.Change(t.Context(), admin, config.Connection{ID: "ck", Currency: "CAD"}); err != nil {
				t.Error(err)
			}
		})
		_, err := first.Change(t.Context(), admin, config.Connection{ID: "ck", Currency: "EUR"}, unchangedSince(read),
			func(context.Context, *config.Connection, *config.Connection) (none store.SettingsChange, _ error) {
				overtake()
				return none, nil
			})
		if stored, _ := first.Get("ck"); !errors.Is(err, errStale) || stored.Currency != "CAD" {
			t.Errorf("the currency is %s, and the error %v", stored.Currency, err)
		}
	})
}

func TestReplicasThatAddSynonymsAtOnceLoseNone(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		const writers = 8
		var group sync.WaitGroup
		for i := range writers {
			replica := open(t, s, config.Connection{ID: "ck"})
			group.Go(func() {
				err := errStale
				for errors.Is(err, errStale) {
					read, _ := replica.Get("ck")
					changed := *read
					changed.Synonyms = append(slices.Clone(read.Synonyms), []string{"kraut", fmt.Sprint("word", i)})
					_, err = replica.Change(t.Context(), admin, changed, unchangedSince(read))
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
		if stored, _ := open(t, s, config.Connection{ID: "ck"}).Get("ck"); len(stored.Synonyms) != writers {
			t.Errorf("stored: %v", stored.Synonyms)
		}
	})
}
