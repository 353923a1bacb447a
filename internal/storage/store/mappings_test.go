package store_test

import (
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

func TestAMappingIsReplacedByNameAndStaysWithItsConnection(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx := t.Context()
		save := func(connection, name, settings string, at int64) store.Mapping {
			m := store.Mapping{Name: name, Settings: settings, SavedBy: "ana", SavedAt: time.UnixMicro(at)}
			if err := s.SaveMapping(ctx, connection, m, 2); err != nil {
				t.Fatal(err)
			}
			return m
		}
		save("ck", "weekly", `{"sheet":"old"}`, 1)
		daily := save("ck", "daily", `{}`, 2)
		weekly := save("ck", "weekly", `{"sheet":"new"}`, 3)
		others := save("other", "weekly", `{"sheet":"theirs"}`, 4)

		listed, err := s.Mappings(ctx, "ck")
		if diff := cmp.Diff([]store.Mapping{weekly, daily}, listed); err != nil || diff != "" {
			t.Error(err, diff)
		}
		if _, err := s.Mapping(ctx, "other", "daily"); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("reading it through another connection: %v", err)
		}
		if err := s.RemoveMapping(ctx, "other", "daily"); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("removing it through another connection: %v", err)
		}
		if err := s.RemoveMapping(ctx, "ck", "weekly"); err != nil {
			t.Error(err)
		}
		if _, err := s.Mapping(ctx, "ck", "weekly"); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("after it was removed: %v", err)
		}
		kept, err := s.Mapping(ctx, "other", "weekly")
		if diff := cmp.Diff(others, kept); err != nil || diff != "" {
			t.Error(err, diff)
		}
	})
}

func TestMappingsSavedAtOnceStayWithinTheLimit(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		var savers sync.WaitGroup
		for i := range 8 {
			savers.Go(func() {
				err := s.SaveMapping(t.Context(), "ck", store.Mapping{Name: fmt.Sprint(i), Settings: "{}", SavedAt: time.Now()}, 3)
				if err != nil && !errors.Is(err, store.ErrTooManyMappings) {
					t.Error(err)
				}
			})
		}
		savers.Wait()
		if stored, err := s.Mappings(t.Context(), "ck"); err != nil || len(stored) != 3 {
			t.Errorf("stored %v, %v, want three", stored, err)
		}
	})
}
