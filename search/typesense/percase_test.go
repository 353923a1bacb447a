package typesense_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/collection/collectiontest"
)

func TestAPipelinesUnitsPerCase(t *testing.T) {
	for _, c := range []struct {
		declared, stored string
		count            int
		// twelve and none are what is stored for those counts.
		twelve, none string
	}{
		{"", `6`, 6, `12`, ``},
		{"", `" 6.0"`, 6, `"12"`, ``},
		{"", `2.5`, 0, `12`, ``},
		{"", `-6`, 0, `12`, ``},
		{"", `1e+30`, 0, `12`, ``},
		{"", `{"each":6}`, 0, `12`, ``},
		{"", `[6,12]`, 0, `[12]`, ``},
		{`"type": "int32"`, `6`, 6, `12`, `0`},
		{`"type": "int64", "optional": true`, `6`, 6, `12`, ``},
		{`"type": "float", "optional": true`, `6.0`, 6, `12`, ``},
		{`"type": "string"`, `"6/16 oz"`, 0, `"12"`, `""`},
		{`"type": "int32[]"`, `[6]`, 6, `[12]`, `[]`},
	} {
		t.Run(c.declared+" "+c.stored, func(t *testing.T) {
			schema := collectiontest.Pipeline
			if c.declared != "" {
				schema = strings.Replace(schema, "[", fmt.Sprintf(`[{"name": "case_qty", %s},`, c.declared), 1)
			}
			owner := collectiontest.New(t, schema)
			owner.Fields = map[string]string{"units_per_case": "case_qty"}
			owner.Put(document("1", `"name": "Kraut", "case_qty": `+c.stored))
			engine := open(t, owner.Typesense)
			records, err := scan(t, engine, "ck")
			if err != nil || len(records) != 1 || records[0].UnitsPerCase != c.count {
				t.Fatalf("read %+v, %v, want the count %d", records, err, c.count)
			}
			record := records[0]
			stores := func(edit domain.Edit, want string) {
				t.Helper()
				err := engine.Edit(t.Context(), "ck", []domain.Edit{edit})
				if got := gjson.Get(owner.Document("1"), "case_qty").Raw; err != nil || got != want {
					t.Errorf("stored %s, %v, want %s", got, err, want)
				}
			}
			record.Name = "Red Kraut"
			stores(domain.Edit{Before: &records[0], After: &record}, c.stored)
			stores(domain.Edit{After: &record}, c.stored)
			record.UnitsPerCase = 12
			stores(domain.Edit{Before: &records[0], After: &record}, c.twelve)
			record.UnitsPerCase = 0
			stores(domain.Edit{After: &record}, c.none)
		})
	}
}
