package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/collection/collectiontest"
)

func TestAFirstImportMakesAConnectionOnlyInAnEmptyTypesense(t *testing.T) {
	const theirs = `{"id": "1", "connection_id": "theirs", "erp_product_id": "1", "name": "Kraut", "list_price": 99, "delete_flag": false}`
	for name, c := range map[string]struct {
		open      func(*testing.T) config.Typesense
		hasOthers bool
	}{
		"no collection":       {open: func(t *testing.T) config.Typesense { return collectiontest.Missing(t).Typesense }},
		"an empty collection": {open: func(t *testing.T) config.Typesense { return collectiontest.New(t, collectiontest.Pipeline).Typesense }},
		"an empty fleet":      {open: func(t *testing.T) config.Typesense { return collectiontest.NewFleet(t).Typesense }},
		"a shared collection": {hasOthers: true, open: func(t *testing.T) config.Typesense {
			shared := collectiontest.New(t, collectiontest.Pipeline)
			shared.Put(theirs)
			return shared.Typesense
		}},
		"a fleet": {hasOthers: true, open: func(t *testing.T) config.Typesense {
			fleet := collectiontest.NewFleet(t)
			fleet.New("theirs", collectiontest.Own, theirs)
			return fleet.Typesense
		}},
	} {
		t.Run(name, func(t *testing.T) {
			engine, s := c.open(t), newImportSite(t, nil)
			settings := fmt.Sprintf("typesense: {nodes: [%q], api_key: %q, collection: %q}\n", engine.Nodes[0], engine.APIKey, engine.Collection)
			s.must(os.WriteFile(filepath.Join(s.dir, "onepart.yaml"), []byte(settings), 0o600))
			s.must(os.WriteFile(filepath.Join(s.dir, "items.csv"), []byte("id,name,price\n1,Kraut,18\n"), 0o600))

			s.run("import", "--create", "--dry-run", "items.csv")
			output, err := s.command("import", "items.csv").CombinedOutput()
			if (err != nil) != c.hasOthers || strings.Contains(string(output), "there is data of theirs") != c.hasOthers {
				t.Fatalf("%v: %s", err, output)
			}
			if c.hasOthers {
				s.run("import", "--create", "items.csv")
			}
			if stored, _ := s.run("export"); strings.Count(string(stored), "\n") != 1 || !strings.Contains(string(stored), `"list_price":18`) {
				t.Errorf("stored %s", stored)
			}
		})
	}
}
