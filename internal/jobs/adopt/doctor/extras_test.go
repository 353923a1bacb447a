package doctor

import (
	"strings"
	"testing"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/internal/storage/collection/collectiontest"
	"github.com/onepart/onepart/merge"
)

func TestExtraFields(t *testing.T) {
	c := collectiontest.New(t, strings.Replace(soundSchema(t), "[", `[{"name": "brand", "type": "string"},`, 1))
	c.Put(strings.Replace(kraut, "{", `{"brand": "Hill Farm", "maker": "Acme", "price2": 17, "is_active": true, `, 1))
	settings := config.Config{
		Typesense: c.Typesense, SearchFields: []string{"brand"}, PriceFields: []string{"price2"},
		ConnectionDefaults: &config.Connection{Only: config.Conditions{"is_active": true}},
	}
	finds(t, settings, []string{"ck"})

	settings.SearchFields, settings.PriceFields = []string{"maker", "brnd"}, []string{"price3"}
	settings.ConnectionDefaults.Only = config.Conditions{"active": true}
	finds(t, settings, []string{"ck"},
		"^warning field maker is in search_fields but is no indexed text",
		"^warning field brnd is in search_fields, but in none",
		"^warning field price3 is in price_fields, but in none",
		"^warning field active is in only or except, but in none",
		"^fault connection ck only and except leave out every record")
}

func TestAnOnlyThatLeavesNoEmbeddedRecord(t *testing.T) {
	settings := config.Config{Connections: []config.Connection{
		{ID: "all", Only: config.Conditions{"is_active": true}},
		{ID: "some", Except: config.Conditions{"name": "Dill"}},
	}}
	engine, connections := enginetest.EmbeddedWith(t, settings.ExtraFields()), settings.ExtraFields().Connections.List()
	for _, connection := range connections {
		if err := engine.Write(t.Context(), connection.ID, []merge.Record{{ID: "1", Name: "Dill"}, {ID: "2", Name: "Kraut"}}); err != nil {
			t.Fatal(err)
		}
	}
	var report Report
	report.CheckEmbeddedConditions(t.Context(), engine, connections)
	if len(report.Checks) != 1 || report.Faults != 1 || report.Checks[0].Subject != "connection all" {
		t.Errorf("found %+v, want a fault in the connection all", report.Checks)
	}
}
