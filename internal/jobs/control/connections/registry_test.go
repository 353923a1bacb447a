package connections_test

import (
	"errors"
	"log/slog"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/jobs/control/connections"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

var admin = store.Actor{Subject: "ada", Role: "admin"}

func open(t *testing.T, s *store.Store, file ...config.Connection) *connections.Registry {
	t.Helper()
	registry, err := connections.Open(t.Context(), s, file, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	return registry
}

func create(t *testing.T, r *connections.Registry, connection config.Connection) *config.Connection {
	t.Helper()
	created, err := r.Create(t.Context(), admin, connection)
	if err != nil {
		t.Fatal(err)
	}
	return created
}

func change(t *testing.T, r *connections.Registry, connection config.Connection) {
	t.Helper()
	if _, err := r.Change(t.Context(), admin, connection); err != nil {
		t.Fatal(err)
	}
}

func wantList(t *testing.T, r *connections.Registry, want ...*config.Connection) {
	t.Helper()
	if diff := cmp.Diff(want, r.List()); diff != "" {
		t.Error(diff)
	}
}

func TestACreatedConnectionSurvivesARestart(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		file := config.Connection{ID: "file"}
		want := config.Connection{
			ID: "ck", Type: "wherefour", Synonyms: [][]string{{"kraut", "sauerkraut"}},
			Sources: map[string]config.Source{"a": {Market: "ID"}},
			// An empty list turns the default suffixes off, so it must not come back as no list.
			Intermediates: config.Intermediates{NameSuffixes: []string{}},
		}
		create(t, open(t, s, file), want)
		restarted := open(t, s, file)
		wantList(t, restarted, &want, &file)
		if _, found := restarted.Get("CK"); found {
			t.Error("an id was found in another letter case")
		}

		want.Type, want.Currency = "", "EUR"
		change(t, restarted, want)
		wantList(t, open(t, s, file), &want, &file)
		entries, err := s.Log(t.Context(), store.LogFilter{ConnectionID: "ck"}, nil, 10)
		if err != nil || len(entries) != 2 || entries[0].Detail != `{"currency":"EUR","type":null}` || entries[1].Action != "create_connection" || entries[1].Actor != admin {
			t.Errorf("the log holds %+v, %v", entries, err)
		}
	})
}

func TestRefusals(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		registry, unaware := open(t, s, config.Connection{ID: "a-1"}), open(t, s, config.Connection{ID: "a-1"})
		create(t, registry, config.Connection{ID: "b-1"})
		for _, id := range []string{"a-1", "A1", "b-1", "B_1"} {
			if _, err := unaware.Create(t.Context(), admin, config.Connection{ID: id}); !errors.Is(err, connections.ErrExists) {
				t.Errorf("create %s: %v", id, err)
			}
		}
		for _, id := range []string{"A1", "B_1", "c"} {
			if _, err := registry.Change(t.Context(), admin, config.Connection{ID: id}); !errors.Is(err, connections.ErrNotFound) {
				t.Errorf("change %s: %v", id, err)
			}
		}
		_, createErr := registry.Create(t.Context(), admin, config.Connection{ID: "c", Currency: "dollars"})
		_, changeErr := registry.Change(t.Context(), admin, config.Connection{ID: "a-1", Currency: "dollars"})
		for _, err := range []error{createErr, changeErr} {
			if input, ok := errors.AsType[*domain.InputError](err); !ok || input.Parameter != "currency" {
				t.Errorf("got %v", err)
			}
		}
		wantList(t, open(t, s, config.Connection{ID: "a-1"}), &config.Connection{ID: "a-1"}, &config.Connection{ID: "b-1"})
	})
}

func TestAChangeOverridesOnlyItsOwnKeysOfTheFile(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		synonyms := [][]string{{"kraut", "sauerkraut"}}
		file := config.Connection{ID: "ck", Currency: "USD", SKUSuffixes: []string{"AB"}}
		change(t, open(t, s, file), config.Connection{ID: "ck", Currency: "USD", Synonyms: synonyms})

		file.Currency, file.Synonyms = "CAD", [][]string{{"chile", "chili"}}
		edited := open(t, s, file)
		wantList(t, edited, &config.Connection{ID: "ck", Currency: "CAD", Synonyms: synonyms})
		if diff := cmp.Diff([]string{"sku_suffixes", "synonyms"}, edited.Overridden("ck")); diff != "" {
			t.Error(diff)
		}

		// Set back to the file's values, it follows the file again.
		change(t, edited, file)
		file.Synonyms = synonyms
		wantList(t, open(t, s, file), &file)
	})
}

func TestAPriceToleranceSurvivesTheOverlay(t *testing.T) {
	s, file := storetest.Open(t, ""), config.Connection{ID: "ck", PriceTolerance: "1%"}
	for _, changed := range []config.Connection{{ID: "ck", PriceTolerance: "1%", Currency: "USD"}, {ID: "ck", PriceTolerance: "0.05"}, {ID: "ck"}} {
		change(t, open(t, s, file), changed)
		wantList(t, open(t, s, file), &changed)
	}
}

func TestAChangedConnectionLeavesWithTheFile(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		change(t, open(t, s, config.Connection{ID: "ck"}), config.Connection{ID: "ck", Currency: "USD"})
		without := open(t, s)
		wantList(t, without)
		create(t, without, config.Connection{ID: "CK"})
		wantList(t, without, &config.Connection{ID: "CK"})
	})
}

func TestAFileThatClashesWithACreatedConnectionStopsTheStart(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		file := []config.Connection{{ID: "A11"}}
		running := open(t, s, file...)
		create(t, open(t, s), config.Connection{ID: "a-1-1"})
		if _, err := connections.Open(t.Context(), s, file, slog.New(slog.DiscardHandler)); err == nil || !strings.Contains(err.Error(), `"a-1-1"`) {
			t.Errorf("got %v", err)
		}
		create(t, running, config.Connection{ID: "b"})
		wantList(t, running, &file[0], &config.Connection{ID: "b"})
	})
}

func TestAPointerLastsUntilItsSettingsChange(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		registry := open(t, s, config.Connection{ID: "file"})
		file, _ := registry.Get("file")
		first, second := create(t, registry, config.Connection{ID: "first"}), create(t, registry, config.Connection{ID: "second"})
		change(t, registry, config.Connection{ID: "second", Currency: "USD"})
		if now := registry.List(); now[0] != file || now[1] != first || now[2] == second || second.Currency != "" {
			t.Errorf("got %v after %v", now, []*config.Connection{file, first, second})
		}
	})
}
