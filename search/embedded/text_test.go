package embedded_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/merge"
)

func named(names ...string) []merge.Record {
	records := make([]merge.Record, len(names))
	for i, name := range names {
		records[i] = merge.Record{ID: name, Name: name}
	}
	return records
}

func write(t testing.TB, engine domain.Engine, records ...merge.Record) {
	t.Helper()
	if err := engine.Write(t.Context(), "ck", records); err != nil {
		t.Fatal(err)
	}
}

func ask(t testing.TB, engine domain.Engine, query domain.Query) domain.Hits {
	t.Helper()
	hits, err := engine.Search(t.Context(), "ck", []domain.Query{query})
	if err != nil {
		t.Fatal(err)
	}
	return hits[0]
}

// wantHits checks the ids that the typed words find, and their order.
func wantHits(t *testing.T, engine domain.Engine, typed string, want ...string) {
	t.Helper()
	var got []string
	for _, record := range ask(t, engine, domain.Query{Words: strings.Fields(typed), Limit: 20}).Records {
		got = append(got, record.ID)
	}
	if !slices.Equal(got, want) {
		t.Errorf("%q found %q, want %q", typed, got, want)
	}
}

func TestTokens(t *testing.T) {
	engine := enginetest.Embedded(t)
	write(t, engine, named(
		"Kraut-Puree", "Baker's Yeast", "Baker’s Cocoa Mix", "Flour 2.5 lb", "Flour 25 lb", "Dill 6/16 oz", "Dill 616", "Salt 16oz",
		"PX20B Valve", "Crème Brûlée", "Weißkohl", "ＦＵＬＬ Width", "Ξινό Λάχανο", "韩式泡菜", "辛口キムチ 500g", "배추 김치", "आम का अचार",
	)...)
	for typed, want := range map[string][]string{
		"puree": {"Kraut-Puree"}, "krautpuree": {"Kraut-Puree"}, "kraut/puree": {"Kraut-Puree"}, "kraut-yeast": nil,
		"bakers": {"Baker's Yeast", "Baker’s Cocoa Mix"}, "baker’s yeast": {"Baker's Yeast"},
		"2.5 flour": {"Flour 2.5 lb"}, "25 flour": {"Flour 25 lb"}, "5 flour": nil,
		"6/16 dill": {"Dill 6/16 oz"}, "16 dill": {"Dill 6/16 oz"}, "616": {"Dill 616"}, "16/6": nil,
		"16OZ": {"Salt 16oz"}, "px-20-b": {"PX20B Valve"},
		"creme brulee": {"Crème Brûlée"}, "cre\u0300me": {"Crème Brûlée"}, "WEISSKOHL": {"Weißkohl"}, "full": {"ＦＵＬＬ Width"},
		"λαχανο": {"Ξινό Λάχανο"}, "泡菜": {"韩式泡菜"}, "菜泡": nil, "ｷﾑﾁ 500g": {"辛口キムチ 500g"}, "김치": {"배추 김치"}, "अचार": {"आम का अचार"},
	} {
		wantHits(t, engine, typed, want...)
	}
}

func TestRanking(t *testing.T) {
	engine := enginetest.Embedded(t)
	write(t, engine,
		merge.Record{ID: "description prefix", Name: "A", Description: "jarred"},
		merge.Record{ID: "description", Name: "Ab", Description: "in a jar"},
		merge.Record{ID: "pack prefix", Name: "Abc", Pack: "jars"},
		merge.Record{ID: "pack", Name: "Abcd", Pack: "jar"},
		merge.Record{ID: "name prefix", Name: "Jars"},
		merge.Record{ID: "long name", Name: "Wide Mouth Canning Jar"},
		merge.Record{ID: "short name, written first", Name: "Red Jar", Pack: "jar"},
		merge.Record{ID: "short name, written later", Name: "Big Jar"},
	)
	wantHits(t, engine, "jar", "short name, written first", "short name, written later", "long name", "name prefix",
		"pack", "pack prefix", "description", "description prefix")
}

func TestCorrections(t *testing.T) {
	engine := enginetest.Embedded(t)
	write(t, engine, named("Horseradish Jar", "Mustard Seed", "Custard Powder", "Valve A2200", "Kraut-4417", "Квашеная капуста")...)
	for typed, want := range map[string][]string{
		"jar hrosera":    {"Horseradish Jar"}, // the last word is a prefix too
		"hrosera jar":    nil,
		"mustarf":        {"Mustard Seed"},   // one typo away, so two are not tried
		"mustarf powder": {"Custard Powder"}, // until one finds nothing
		"mustard powder": nil,                // a word that some record has is no typo
		"valve a2201":    nil,
		"kruat-4417":     nil,
		"mus-p":          nil,
		"капутса":        {"Квашеная капуста"},
	} {
		wantHits(t, engine, typed, want...)
	}
}

func TestWholeCodesComeBeforePrefixes(t *testing.T) {
	engine := enginetest.Embedded(t)
	write(t, engine, merge.Record{ID: "1", SKU: "A1"}, merge.Record{ID: "2", SKU: "A2"}, merge.Record{ID: "3", SKU: "A3"})
	hits := ask(t, engine, domain.Query{Codes: domain.Codes{SKUs: []string{"A3"}, SKUPrefixes: []string{"A"}}, Limit: 1})
	if len(hits.Records) != 1 || hits.Records[0].ID != "3" || hits.Remaining != 2 {
		t.Errorf("got %+v, want record 3 with two more to come", hits)
	}
}
