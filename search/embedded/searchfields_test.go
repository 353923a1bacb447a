package embedded_test

import (
	"encoding/json"
	"os"
	"strconv"
	"testing"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search/embedded"
)

func openSearching(t *testing.T, dataDir string, fields ...string) *embedded.Engine {
	t.Helper()
	engine, err := embedded.OpenWith(t.Context(), dataDir, config.ExtraFields{Search: fields})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = engine.Close() })
	return engine
}

func TestANewSearchFieldFindsWhatTheFirstReleaseStored(t *testing.T) {
	dataDir := t.TempDir()
	if err := os.CopyFS(dataDir, os.DirFS("testdata/format-1")); err != nil {
		t.Fatal(err)
	}
	wantHits(t, open(t, dataDir), "hill farm")
	engine := openSearching(t, dataDir, "brand")
	wantHits(t, engine, "hill farm", "775252")
	for _, word := range []string{"garlic", "dozen", "brulee"} {
		wantHits(t, engine, word, "775252")
	}
}

func TestTheIndexFollowsTheSearchFields(t *testing.T) {
	dataDir := t.TempDir()
	made := func(id, maker string) merge.Record {
		return merge.Record{ID: id, Name: "Kraut", Extra: map[string]json.RawMessage{"maker": json.RawMessage(maker)}}
	}
	plain := open(t, dataDir)
	write(t, plain, made("1", `{"name": "Hillcrest", "town": "Akron"}`))
	// More than is indexed at a time, so that the last is in a later stretch.
	others := make([]merge.Record, 5001)
	for i := range others {
		others[i] = merge.Record{ID: strconv.Itoa(i), Name: "Dill"}
	}
	if err := plain.Write(t.Context(), "other", append(others, made("last", `{"name": "Acme"}`))); err != nil {
		t.Fatal(err)
	}

	byName := openSearching(t, dataDir, "maker.name")
	wantHits(t, byName, "hillcrest", "1")
	wantHits(t, byName, "akron")
	hits, err := byName.Search(t.Context(), "other", []domain.Query{{Words: []string{"acme"}, Limit: 5}, {Limit: 1}})
	if err != nil || len(hits[0].Records) != 1 || hits[1].Remaining != len(others) {
		t.Errorf("the other connection gave %+v, %v", hits, err)
	}

	// A command that lacks the setting neither drops the index nor writes past it.
	write(t, open(t, dataDir), made("1", `{"name": "Zhiguli", "town": "Akron"}`))
	wantHits(t, byName, "zhiguli", "1")
	wantHits(t, byName, "hillcrest")

	byTown := openSearching(t, dataDir, "maker.town")
	wantHits(t, byTown, "akron", "1")
	wantHits(t, byTown, "zhiguli")
}
