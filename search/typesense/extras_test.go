package typesense_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/internal/storage/collection/collectiontest"
	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search/typesense"
)

func openWith(t *testing.T, server config.Typesense, settings config.Config) *typesense.Engine {
	t.Helper()
	engine, err := typesense.NewWith(server, settings.ExtraFields())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = engine.Close() })
	return engine
}

func declaring(fields string) string {
	return strings.Replace(pipelineWith(`"enable_nested_fields": true`), "[", "["+fields+",", 1)
}

func TestOnlyIndexedTextIsAskedFor(t *testing.T) {
	c := collectiontest.New(t, declaring(`{"name": "tags", "type": "object[]", "optional": true}, {"name": "maker", "type": "object", "optional": true},
		{"name": "year", "type": "int32", "optional": true}, {"name": "note", "type": "string", "optional": true, "index": false}`))
	c.Put(document("a", `"name": "Kraut", "tags": [{"text": "vegan"}, {"text": "raw"}], "maker": {"name": "Hill", "id": 7}, "year": 2020, "note": "cold", "brand": "Acme"`),
		document("b", `"name": "Dill"`))
	engine := openWith(t, c.Typesense, config.Config{SearchFields: []string{"tags.text", "maker", "year", "note", "brand", "name"}})
	finds(t, engine, enginetest.Words("raw", "hill", "kraut"), "a")
	finds(t, engine, enginetest.Words("acme"))

	// The catalog view finds the rest by this.
	records, err := engine.Get(t.Context(), "ck", []string{"a"})
	if want := "vegan; raw; 7; Hill; 2020; cold; Acme; Kraut"; err != nil || records[0].SearchText != want {
		t.Errorf("read %+v, %v, want the search text %q", records, err, want)
	}
}

func TestANewCollectionIndexesTheSearchFields(t *testing.T) {
	engine := enginetest.TypesenseWith(t, config.ExtraFields{Search: []string{"brand", "maker.name"}})
	extra := map[string]json.RawMessage{"brand": json.RawMessage(`"Hill-Crest"`), "maker.name": json.RawMessage(`"Zhiguli"`)}
	if err := engine.Write(t.Context(), "ck", []merge.Record{{ID: "a", Name: "Kraut", Extra: extra}}); err != nil {
		t.Fatal(err)
	}
	finds(t, engine, enginetest.Words("crest"), "a")
	finds(t, engine, enginetest.Words("zhiguli"), "a")
}

func TestConditionsInACollectionOfTheConnectionsOwn(t *testing.T) {
	fleet := collectiontest.NewFleet(t)
	fleet.New("ck", collectiontest.Own)
	engine := openWith(t, fleet.Typesense, config.Config{ConnectionDefaults: &config.Connection{Except: config.Conditions{"status": "old"}}})
	old := map[string]json.RawMessage{"status": json.RawMessage(`"Old"`)}
	if err := engine.Write(t.Context(), "ck", []merge.Record{{ID: "a", Name: "Kraut"}, {ID: "b", Name: "Kraut", Extra: old}}); err != nil {
		t.Fatal(err)
	}
	finds(t, engine, enginetest.Words("kraut"), "a")
}

func TestExtraFieldsAreReadBesideAVector(t *testing.T) {
	c := collectiontest.New(t, declaring(`{"name": "embedding", "type": "float[]", "num_dim": 2, "optional": true}, {"name": "brand", "type": "string"}`))
	c.Put(document("a", `"name": "Kraut", "brand": "Hill", "price2": 3, "item": {"active": true}`),
		document("b", `"name": "Kraut", "brand": "Hill", "item": {"active": false}`))
	engine := openWith(t, c.Typesense, config.Config{
		SearchFields: []string{"brand"}, PriceFields: []string{"price2"},
		ConnectionDefaults: &config.Connection{Only: config.Conditions{"item.active": true}},
	})
	finds(t, engine, enginetest.Words("hill"), "a")
	records, err := scan(t, engine, "ck")
	if err != nil || len(records) != 2 {
		t.Fatalf("scanned %+v, %v", records, err)
	}
	for _, r := range records {
		if isActive := r.ID == "a"; r.Deleted == isActive || r.SearchText != "Hill" || isActive && string(r.Extra["price2"]) != "3" {
			t.Errorf("scanned %+v", r)
		}
	}
}
