package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/internal/storage/collection/collectiontest"
)

func TestCommandsWorkOnACollectionForEachConnection(t *testing.T) {
	fleet := collectiontest.NewFleet(t)
	other := fleet.New("other", collectiontest.Own, `{"id": "1", "erp_product_id": "1", "name": "Garlic Kraut", "list_price": 99, "delete_flag": false}`)
	untouched := other.Document("1")
	s := newImportSite(t, &collectiontest.Collection{Typesense: fleet.Typesense})
	t.Setenv("ONEPART_CONNECTION_DEFAULTS", "{}")
	catalog := filepath.Join(s.dir, "catalog.csv")
	s.must(os.WriteFile(catalog, []byte("id,name,sku,price\n1,Garlic Kraut,,18\n2,Garlic Kraut,1616RG,\n"), 0o600))

	s.run("import", catalog)
	imported, _ := s.run("export")
	s.run("reconcile", "--into", "sandbox")
	if copied := fleet.Of("sandbox").Call("GET", "/collections/"+fleet.CollectionOf("sandbox")+"/documents/export", ""); gjson.Get(copied, "list_price").Int() != 18 || strings.Contains(copied, "\n") {
		t.Errorf("the sandbox holds %s", copied)
	}

	applied, _ := s.run("reconcile", "--apply", "--json")
	if found, _ := s.run("search", "--json", "1616RG"); gjson.GetBytes(found, "parts.#.price").Raw != "[18]" {
		t.Errorf("after the reconcile: %s", found)
	}
	s.run("undo", gjson.GetBytes(applied, "run").Str)
	if restored, _ := s.run("export"); string(restored) != string(imported) || other.Document("1") != untouched {
		t.Errorf("the undo left\n%swant\n%sand the other connection has %s", restored, imported, other.Document("1"))
	}
}
