package connections_test

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/control/connections"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

// engineIDs is what an engine answers when it is asked for its connections.
type engineIDs struct {
	ids []string
	err error
}

func (e *engineIDs) list(context.Context) ([]string, error) { return e.ids, e.err }

func openFleet(t *testing.T, s *store.Store, engine *engineIDs, file ...config.Connection) *connections.Registry {
	t.Helper()
	defaults := connections.WithDefaults(withDefaults(""), engine.list)
	registry, err := connections.Open(t.Context(), s, file, slog.New(slog.DiscardHandler), defaults)
	if err == nil {
		err = registry.Discover(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	return registry
}

func withDefaults(id string) *config.Connection {
	return &config.Connection{ID: id, Merge: config.Shadow, Currency: "EUR"}
}

func TestWhichIDsTakeTheDefaults(t *testing.T) {
	r := openFleet(t, storetest.Open(t, ""), &engineIDs{}, config.Connection{ID: "a-11"})
	create(t, r, config.Connection{ID: "Made"})
	for id, want := range map[string]*config.Connection{
		"new": withDefaults("new"), "a-12": withDefaults("a-12"), "a-11": {ID: "a-11"}, "Made": {ID: "Made"},
		"A11": nil, "a_1-1": nil, "made": nil, "": nil, "--": nil, "a b": nil, "new\n": nil, strings.Repeat("x", 65): nil,
	} {
		got, found := r.Get(id)
		if again, _ := r.Get(id); !cmp.Equal(got, want) || found != (want != nil) || again != got {
			t.Errorf("%q gives %+v, %t and then %p for %p", id, got, found, again, got)
		}
	}
	wantList(t, r, &config.Connection{ID: "Made"}, &config.Connection{ID: "a-11"})
}

func TestWithoutDefaultsNothingIsDiscovered(t *testing.T) {
	engine := &engineIDs{ids: []string{"new"}, err: errors.New("was asked")}
	r, err := connections.Open(t.Context(), storetest.Open(t, ""), nil, slog.New(slog.DiscardHandler), connections.WithDefaults(nil, engine.list))
	if err == nil {
		err = r.Discover(t.Context())
	}
	if _, found := r.Get("new"); found || err != nil || len(r.List()) > 0 {
		t.Errorf("found: %t, list: %v, error: %v", found, r.List(), err)
	}
}

func TestTheListFollowsTheEngine(t *testing.T) {
	engine, listed := &engineIDs{ids: []string{"z", "m", "M", "not valid", "b"}}, &config.Connection{ID: "m"}
	r := openFleet(t, storetest.Open(t, ""), engine, *listed)
	wantList(t, r, withDefaults("b"), listed, withDefaults("z"))
	if b, _ := r.Get("b"); b != r.List()[0] || r.IsListed("b") || !r.IsListed("m") || len(r.Listed()) != 1 {
		t.Errorf("b is %p and %p, and the listed are %v", b, r.List()[0], r.Listed())
	}

	engine.ids, engine.err = nil, errors.New("down")
	if err := r.Discover(t.Context()); !errors.Is(err, engine.err) {
		t.Errorf("got %v", err)
	}
	wantList(t, r, withDefaults("b"), listed, withDefaults("z"))

	engine.ids, engine.err = []string{"z", "c"}, nil
	if err := r.Discover(t.Context()); err != nil {
		t.Fatal(err)
	}
	wantList(t, r, withDefaults("c"), listed, withDefaults("z"))
}

func TestAChangeStoresAnUnlistedConnection(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		r, want := openFleet(t, s, &engineIDs{ids: []string{"new"}}), config.Connection{ID: "new", Currency: "EUR"}
		change(t, r, want)
		wantList(t, r, &want)
		wantList(t, open(t, s), &want)
		if _, found := r.Get("NEW"); found {
			t.Error("a lookalike of the stored one still takes the defaults")
		}
	})
}

func TestStoringALookalikeCannotShutOutAConnectionWithRecords(t *testing.T) {
	r := openFleet(t, storetest.Open(t, ""), &engineIDs{ids: []string{"acme"}})
	_, createErr := r.Create(t.Context(), admin, config.Connection{ID: "ACME"})
	_, changeErr := r.Change(t.Context(), admin, config.Connection{ID: "ac-me"})
	if !errors.Is(createErr, connections.ErrExists) || !errors.Is(changeErr, connections.ErrExists) {
		t.Errorf("got %v and %v", createErr, changeErr)
	}
	wantList(t, r, withDefaults("acme"))
}
