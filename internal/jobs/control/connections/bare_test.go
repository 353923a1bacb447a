package connections_test

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/control/connections"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

func TestOfFirstConnectionsMadeAtOnceOneIsMade(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ids := []string{"shop", "shpo", "Shop", "shop", "shpo", "Shop"}
		registries, errs := make([]*connections.Registry, len(ids)), make([]error, len(ids))
		for i := range ids {
			registries[i] = open(t, s)
		}
		var imports sync.WaitGroup
		var made atomic.Int32
		for i, id := range ids {
			imports.Go(func() {
				var created bool
				if created, errs[i] = registries[i].CreateBare(t.Context(), admin, id, true); created {
					made.Add(1)
				}
			})
		}
		imports.Wait()
		listed := open(t, s).List()
		if len(listed) != 1 || made.Load() != 1 {
			t.Fatalf("%d say that they made one, and there are %v", made.Load(), listed)
		}
		for i, id := range ids {
			if id == listed[0].ID && errs[i] != nil || id != listed[0].ID && !errors.Is(errs[i], store.ErrNotFirstConnection) {
				t.Errorf("%s was made, and %s got %v", listed[0].ID, id, errs[i])
			}
		}
	})
}

func TestABareConnectionDoesNotPassForOneWithSettings(t *testing.T) {
	s := storetest.Open(t, "")
	late := open(t, s)
	create(t, open(t, s), config.Connection{ID: "shop", Currency: "EUR"})
	if _, err := late.CreateBare(t.Context(), admin, "shop", true); !errors.Is(err, connections.ErrExists) {
		t.Errorf("got %v", err)
	}
	wantList(t, late, &config.Connection{ID: "shop", Currency: "EUR"})
}

func TestConnectionsOfAConfigThatWasNotReadLeaveTraces(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		change(t, open(t, s, config.Connection{ID: "changed"}), config.Connection{ID: "changed", Currency: "EUR"})
		if err := s.RaiseCatalog(t.Context(), "written", false); err != nil {
			t.Fatal(err)
		}
		if traces, err := open(t, s).Traces(t.Context()); err != nil || !slices.Equal(traces, []string{"changed", "written"}) {
			t.Errorf("got %v, %v", traces, err)
		}
	})
}
