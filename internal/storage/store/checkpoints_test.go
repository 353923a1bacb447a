package store_test

import (
	"errors"
	"strconv"
	"testing"
	"time"

	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

func TestCheckpointsKeepTheUnfinishedAndTheLatest(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		at := func(second int) time.Time { return time.Unix(int64(second), 0).UTC() }
		unfinished := store.Checkpoint{Connection: "a", Digest: "open", Written: 5, SavedAt: at(0)}
		saved := []store.Checkpoint{{Connection: "a", Digest: "open"}, unfinished, {Connection: "b", Digest: "0", Finished: true, SavedAt: at(0)}}
		for i := range 101 {
			saved = append(saved, store.Checkpoint{Connection: "a", Digest: strconv.Itoa(i), Finished: true, SavedAt: at(i)})
		}
		for _, checkpoint := range saved {
			if err := s.SaveCheckpoint(t.Context(), checkpoint); err != nil {
				t.Fatal(err)
			}
		}
		for _, want := range []store.Checkpoint{unfinished, saved[2], saved[4]} {
			if got, err := s.Checkpoint(t.Context(), want.Connection, want.Digest); err != nil || got != want {
				t.Errorf("got %+v, %v, want %+v", got, err, want)
			}
		}
		if _, err := s.Checkpoint(t.Context(), "a", "0"); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("the oldest finished checkpoint: %v", err)
		}
	})
}
