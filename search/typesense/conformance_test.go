package typesense_test

import (
	"slices"
	"testing"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/internal/storage/collection/collectiontest"
	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search/typesense"
)

func open(t testing.TB, settings config.Typesense, passThrough ...string) *typesense.Engine {
	t.Helper()
	engine, err := typesense.New(settings, append(passThrough, enginetest.PassThrough))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = engine.Close() })
	return engine
}

func TestConformsOnItsOwnCollection(t *testing.T) {
	t.Parallel()
	created := func(t *testing.T) domain.Engine {
		engine := open(t, collectiontest.Missing(t).Typesense)
		if err := engine.EnsureCollection(t.Context()); err != nil {
			t.Fatal(err)
		}
		return engine
	}
	enginetest.Run(t, created)
	t.Run("owned", func(t *testing.T) {
		collectiontest.NeedsVersion(t, 28, "token_separators on a field")
		enginetest.RunOwned(t, created)
	})
}

func TestConformsOnItsOwnCollectionAsVersion27(t *testing.T) {
	t.Parallel()
	enginetest.Run(t, func(t *testing.T) domain.Engine {
		engine := open(t, collectiontest.Missing(t).AsVersion27())
		if err := engine.EnsureCollection(t.Context()); err != nil {
			t.Fatal(err)
		}
		return engine
	})
}

func TestConformsOnAPipelinesCollection(t *testing.T) {
	t.Parallel()
	enginetest.Run(t, func(t *testing.T) domain.Engine {
		return open(t, collectiontest.New(t, collectiontest.Pipeline).Typesense)
	})
}

func TestConformsWithMappedAndNestedFieldsBehindAnAlias(t *testing.T) {
	t.Parallel()
	enginetest.Run(t, func(t *testing.T) domain.Engine {
		c := collectiontest.New(t, `{"enable_nested_fields": true, "fields": [
			{"name": "tenant", "type": "string"},
			{"name": "erp.id", "type": "string"},
			{"name": "title", "type": "string"},
			{"name": "codes.sku", "type": "string", "optional": true},
			{"name": "codes.gtins", "type": "string[]", "optional": true},
			{"name": "upc_case", "type": "string", "optional": true},
			{"name": "pricing.list", "type": "float", "optional": true},
			{"name": "pricing.first", "type": "string", "optional": true}]}`)
		c.Fields = map[string]string{
			"connection_id": "tenant", "erp_product_id": "erp.id", "name": "title", "sku": "codes.sku", "upc": "codes.gtins",
			"list_price": "pricing.list", "price1": "pricing.first", "currency": "pricing.currency", "delete_flag": "state.gone",
		}
		return open(t, c.Alias(c.Collection+"_live"))
	})
}

func TestConformsOnACollectionThatDetectsItsFields(t *testing.T) {
	t.Parallel()
	enginetest.Run(t, func(t *testing.T) domain.Engine {
		return open(t, collectiontest.New(t, `{"fields": [
			{"name": ".*", "type": "auto"}, {"name": "list_price", "type": "float"}, {"name": "price1", "type": "float"}]}`).Typesense)
	})
}

func TestConformsWithACollectionForEachConnection(t *testing.T) {
	t.Parallel()
	enginetest.Run(t, func(t *testing.T) domain.Engine {
		fleet := collectiontest.NewFleet(t)
		for _, connection := range []string{"ck", "other", "a", "a-11", "A11", "a_1-1", "a-11-b", "b"} {
			fleet.New(connection, collectiontest.Own)
		}
		return open(t, fleet.Typesense)
	})
}

// finds checks that the query hits the records of the connection "ck" with these ids, and no others.
func finds(t *testing.T, engine domain.Engine, query domain.Query, want ...string) {
	t.Helper()
	query.Limit = 100
	hits, err := engine.Search(t.Context(), "ck", []domain.Query{query})
	if err != nil {
		t.Fatalf("%+v: %v", query, err)
	}
	if got := ids(hits[0].Records); !slices.Equal(got, want) {
		t.Errorf("%+v found %q, want %q", query, got, want)
	}
}

// ids are sorted.
func ids(records []merge.Record) (list []string) {
	for _, record := range records {
		list = append(list, record.ID)
	}
	slices.Sort(list)
	return list
}

func scan(t testing.TB, engine domain.Engine, connection string) (records []merge.Record, err error) {
	for record, err := range engine.Scan(t.Context(), connection) {
		if err != nil {
			return records, err
		}
		records = append(records, record)
	}
	return records, nil
}

func byPrefixTerm(prefix string) domain.Query {
	return domain.Query{Terms: []domain.Term{{Prefixes: []string{prefix}}}}
}

// asTyped is what the service asks for one typed code.
func asTyped(code string) []domain.Query {
	return []domain.Query{
		{Codes: domain.Codes{SKUs: []string{code}}, Limit: 250},
		{Codes: domain.Codes{SKUPrefixes: []string{code}}, Limit: 45},
		{Words: []string{code}, Limit: 45},
	}
}
