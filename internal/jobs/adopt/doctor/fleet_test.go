package doctor

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/internal/storage/collection/collectiontest"
)

var readActions = []string{"collections:get", "documents:search", "documents:get", "documents:export"}

func TestUnlistedConnectionsAreCheckedToo(t *testing.T) {
	c := soundCollection(t)
	c.Put(strings.Replace(kraut, "ck", "a-1", 1))
	// The facet shows a lookalike that the sample does not reach.
	for _, id := range []string{"A1", "not valid"} {
		c.Put(strings.Repeat(strings.Replace(kraut, "ck", id, 1)+"\n", collection.MaxHits))
	}
	finds(t, config.Config{Typesense: c.Typesense, ConnectionDefaults: &config.Connection{}}, nil,
		`^warning connection A1 .* like "a-1"`, `^warning connection a-1 .* like "A1"`)
}

func TestSynonymsAndOverrides(t *testing.T) {
	c, ck := soundCollection(t), []string{"ck"}
	c.AddSynonyms("kraut", "cabbage")
	c.Curate(`{"id": "hide", "rule": {"query": "kraut", "match": "exact"}, "excludes": [{"id": "0"}]}`)
	want := []string{`^warning synonyms the collection has 1.* not on /api/erp/parts.*typesense.proxy`, `^warning overrides the collection has 1`}
	finds(t, config.Config{Typesense: c.WithKey(append(readActions, "synonyms:get", "overrides:get")...)}, ck, want...)
	if collectiontest.Version(t) < 30 {
		says(t, c.WithKey(readActions...), "synonyms", `^ok were not looked for, since the key lacks synonyms:get`)
	}
	c.Proxy = true
	finds(t, config.Config{Typesense: c.Typesense}, ck)
	says(t, c.Typesense, "overrides", `^ok the collection has 1.* apply on the Typesense routes`)
}

func TestPresetsMatterOnlyToTheTypesenseRoutes(t *testing.T) {
	c, ck := soundCollection(t), []string{"ck"}
	finds(t, config.Config{Typesense: c.WithKey(readActions...)}, ck)
	c.Proxy = true
	finds(t, config.Config{Typesense: c.WithKey(readActions...)}, ck, `^warning presets .* lacks presets:get, .* only merged within its page`)
	finds(t, config.Config{Typesense: c.WithKey(append(readActions, "presets:get")...)}, ck)
}

func TestACollectionForEachConnection(t *testing.T) {
	schema := strings.Replace(soundSchema(t), `{"name": "connection_id", "type": "string", "facet": true},`, "", 1)
	own, fleet := strings.Replace(kraut, `"connection_id": "ck", `, "", 1), collectiontest.NewFleet(t)
	build := fleet.New("ck_v1", schema, own)
	build.Alias(fleet.CollectionOf("ck"))
	settings := config.Config{Typesense: fleet.Typesense, ConnectionDefaults: &config.Connection{}}
	finds(t, settings, nil)

	build.Alias(fleet.CollectionOf("twice"))
	fleet.New("empty", schema)
	fleet.Of("gone_v1").Alias(fleet.CollectionOf("gone"))
	fleet.New("mixed", schema, kraut)
	fleet.New("unsplit", collectiontest.Own, own)
	finds(t, settings, []string{"ck_v1", "missing"},
		`^fault collection .*_ck_v1" counts as a build of the alias`, `^fault collection ".*_missing" does not exist`,
		`^warning connection empty has no records`, `^fault collection ".*_gone" is an alias of`, `^warning connection mixed .* some name "ck"`,
		`^warning field name is not split`, `^warning connection twice reads the collection ".*_ck_v1", as "ck" does`)

	settings.Typesense = fleet.WithKey(readActions...)
	finds(t, settings, []string{"ck"}, `^warning aliases .* lacks aliases:list`, `^warning connections that are unlisted .*Add collections:list`)
	settings.Typesense.APIKey = fleet.Of("ck").WithKey(readActions...).APIKey
	finds(t, settings, []string{"ck"}, `^fault key is wrong, .* on the collections test_\w+_\.\*,`)
}

func TestConditionsAreTriedOnAConnectionsOwnCollection(t *testing.T) {
	fleet := collectiontest.NewFleet(t)
	fleet.New("ck", soundSchema(t), strings.Replace(kraut, `"ck",`, `"erp-7", "status": "Active",`, 1))
	var connection config.Connection
	if err := json.Unmarshal([]byte(`{"id": "ck", "only": {"status": ["Live"]}}`), &connection); err != nil {
		t.Fatal(err)
	}
	finds(t, config.Config{Typesense: fleet.Typesense, Connections: []config.Connection{connection}}, []string{"ck"},
		`^warning connection ck only and except leave out every record`)
}
