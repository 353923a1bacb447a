package typesense_test

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/internal/storage/collection/collectiontest"
	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search/typesense"
)

// krautOf is a document with the same document id in every collection.
func krautOf(id string, more ...string) string {
	return fmt.Sprintf(`{%s"id": "1", "erp_product_id": %q, "name": "Kraut", "sku": "K1", "delete_flag": false}`, strings.Join(more, ""), id)
}

func wantConnections(t *testing.T, engine *typesense.Engine, want ...string) {
	t.Helper()
	got, err := engine.Connections(t.Context())
	if slices.Sort(got); err != nil || !slices.Equal(got, want) {
		t.Errorf("the connections are %q, want %q: %v", got, want, err)
	}
}

// readEveryWay gives the ids that a search by words, one by code, a fetch and a scan find, or their errors.
func readEveryWay(t *testing.T, engine domain.Engine, connection string) (found []string, failures []error) {
	hits, searchErr := engine.Search(t.Context(), connection, []domain.Query{enginetest.Words("kraut"), enginetest.BySKU("K1")})
	fetched, getErr := engine.Get(t.Context(), connection, []string{"1"})
	scanned, scanErr := scan(t, engine, connection)
	for _, each := range hits {
		found = append(found, ids(each.Records)...)
	}
	return slices.Concat(found, ids(fetched), ids(scanned)), []error{searchErr, getErr, scanErr}
}

func wantOnly(t *testing.T, engine domain.Engine, connection, id string) {
	t.Helper()
	if found, failures := readEveryWay(t, engine, connection); !slices.Equal(found, slices.Repeat([]string{id}, 4)) || errors.Join(failures...) != nil {
		t.Errorf("%s finds %q, want only %s: %v", connection, found, id, errors.Join(failures...))
	}
}

func wantAbsent(t *testing.T, engine domain.Engine, connection string) {
	t.Helper()
	if found, failures := readEveryWay(t, engine, connection); len(found) > 0 || slices.ContainsFunc(failures, func(err error) bool { return !collection.IsAbsent(err) }) {
		t.Errorf("%s finds %q: %v", connection, found, failures)
	}
}

func TestTheConnectionsOfASharedCollectionAreListedAsStored(t *testing.T) {
	t.Parallel()
	for field, want := range map[string][]string{
		`"type": "string", "facet": true`: {"7", "A-11", "a-1-1"}, `"type": "string"`: {"7", "A-11", "a-1-1"},
		`"type": "int64", "facet": true`: {"7", "9007199254740993"},
	} {
		c := collectiontest.New(t, `{"fields": [{"name": "connection_id", "optional": true, `+field+`}]}`)
		engine := open(t, c.Typesense)
		wantConnections(t, engine)
		for _, id := range append(want, "7", "8") {
			if strings.Contains(field, "string") {
				id = `"` + id + `"`
			}
			c.Put(`{"connection_id": `+id+`}`, `{"name": "Orphan"}`)
		}
		c.Call(http.MethodDelete, "/collections/"+c.Collection+"/documents?filter_by=connection_id:8", "")
		wantConnections(t, engine, want...)
	}
}

func TestTheCollectionsNameIsTheBoundary(t *testing.T) {
	t.Parallel()
	fleet := collectiontest.NewFleet(t)
	fleet.New("a-1", collectiontest.Own, krautOf("first"))
	fleet.New("A1", `{"fields": [{"name": ".*", "type": "auto"}]}`, krautOf("second"))
	fleet.New("named", collectiontest.Pipeline, krautOf("third", `"connection_id": "a-1",`))
	elsewhere := collectiontest.New(t, collectiontest.Own)
	elsewhere.Put(krautOf("fourth"))
	elsewhere.Alias(fleet.CollectionOf("aliased"))
	fleet.Of("gone_v1").Alias(fleet.CollectionOf("gone"))

	engine := open(t, fleet.Typesense)
	wantAbsent(t, engine, "missing")
	wantAbsent(t, engine, "gone")
	for connection, id := range map[string]string{"a-1": "first", "A1": "second", "named": "third", "aliased": "fourth"} {
		wantOnly(t, engine, connection, id)
	}
	wantConnections(t, engine, "A1", "a-1", "aliased", "gone", "named")
	for _, id := range []string{"", "a-1/documents", "../a-1", "{connection}"} {
		if found, failures := readEveryWay(t, engine, id); len(found) > 0 || slices.Contains(failures, nil) {
			t.Errorf("%q finds %q: %v", id, found, failures)
		}
	}
}

func TestTheBuildsBehindAnAliasAreNoConnections(t *testing.T) {
	t.Parallel()
	fleet := collectiontest.NewFleet(t)
	fleet.New("acme_v1", collectiontest.Own, krautOf("old"))
	fleet.New("acme_v2", collectiontest.Own, krautOf("new")).Alias(fleet.CollectionOf("acme"))
	fleet.New("acme_east", collectiontest.Own, krautOf("east"))
	engine := open(t, fleet.Typesense)
	wantConnections(t, engine, "acme", "acme_east")
	wantOnly(t, engine, "acme", "new")
	wantOnly(t, engine, "acme_east", "east")
	wantAbsent(t, engine, "acme_v1")
	wantAbsent(t, engine, "acme_v2")
}

func TestAFleetIsReadyWithNoCollectionButNotWithAWrongKey(t *testing.T) {
	t.Parallel()
	fleet := collectiontest.NewFleet(t)
	engine := open(t, fleet.WithKey("collections:get", "documents:search", "documents:get", "documents:export"))
	if err := engine.Ping(t.Context()); err != nil {
		t.Error(err)
	}
	fleet.New("ck", collectiontest.Own, krautOf("own"))
	wantOnly(t, engine, "ck", "own")
	if _, err := engine.Connections(t.Context()); err == nil || !strings.Contains(err.Error(), "collections:list") {
		t.Errorf("listing with that key: %v", err)
	}
	wrong := fleet.Typesense
	wrong.APIKey = "wrong"
	if err := open(t, wrong).Ping(t.Context()); !collection.Refused(err, http.StatusUnauthorized) {
		t.Errorf("with a wrong key: %v", err)
	}
}

func TestANewDocumentNamesItsConnectionOnlyWhereTheCollectionDeclaresThat(t *testing.T) {
	t.Parallel()
	fleet := collectiontest.NewFleet(t)
	fleet.New("declared", collectiontest.Pipeline)
	engine := open(t, fleet.Typesense)
	if err := engine.EnsureCollection(t.Context()); err == nil {
		t.Error("a collection was created for no connection")
	}
	for connection, want := range map[string]string{"declared": `"declared"`, "created": ""} {
		own, err := engine.For(connection)
		if err == nil {
			err = errors.Join(own.EnsureCollection(t.Context()), own.Write(t.Context(), connection, []merge.Record{{ID: "1", Name: "Kraut"}}))
		}
		if err != nil {
			t.Fatal(err)
		}
		if stored := fleet.Of(connection).Document(domain.NewHandle(connection, "", "1")); gjson.Get(stored, "connection_id").Raw != want {
			t.Errorf("%s has %s", connection, stored)
		}
	}
	wantConnections(t, engine, "created", "declared")
}
