package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/onepart/onepart/internal/storage/collection/collectiontest"
)

const pantryFolder = moduleRoot + "/examples/instantsearch"

func pantryFile(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(pantryFolder, name))
	check(t, err)
	return strings.TrimSpace(string(text))
}

// newPantry is a collection with the InstantSearch example's schema.
func newPantry(t *testing.T, documents []string) *collectiontest.Collection {
	t.Helper()
	schema, err := sjson.Delete(pantryFile(t, "schema.json"), "name")
	check(t, err)
	c := collectiontest.New(t, schema)
	c.Put(documents...)
	return c
}

func splitPantry(t *testing.T) []string { return strings.Split(pantryFile(t, "catalog.jsonl"), "\n") }

// cleanPantry has one document for each good that is for sale: its SKU record, with the price that its name has.
func cleanPantry(t *testing.T) (documents []string) {
	split := splitPantry(t)
	for _, document := range split {
		priced := slices.IndexFunc(split, func(other string) bool {
			return gjson.Get(other, "name").Str == gjson.Get(document, "name").Str && gjson.Get(other, "list_price").Num > 0
		})
		if priced >= 0 && gjson.Get(document, "sku").Exists() {
			document, err := sjson.SetRaw(document, "list_price", gjson.Get(split[priced], "list_price").Raw)
			check(t, err)
			documents = append(documents, document)
		}
	}
	return documents
}

// servePantry runs onepart with the example's config, in front of the example's catalog.
func servePantry(t *testing.T) (*server, *collectiontest.Collection) {
	t.Helper()
	c := newPantry(t, splitPantry(t))
	srv := newSite(t, typesense, pantryFile(t, "onepart.yaml")).with("ONEPART_TYPESENSE_COLLECTION=" + c.Collection).serve()
	eventually(t, func() error {
		return srv.get(srv.admin, "/api/erp/parts?connectionId=pantry&q=KRGK-06").is(200, "parts.0.priceFrom", "1001")
	})
	return srv, c
}
