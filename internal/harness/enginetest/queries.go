package enginetest

import (
	"slices"
	"strings"
	"testing"

	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search"
)

func testCodes(t *testing.T, c catalog) {
	c.write(t,
		merge.Record{ID: "A-1", Name: "Anchor", SKU: "PX-20-B", UPC: "869982000053", UPCCase: "10869982000050"},
		merge.Record{ID: "2", Name: "Same SKU", SKU: "px20b"},
		merge.Record{ID: "3", Name: "Longer SKU", SKU: "PX-20-BR"},
		merge.Record{ID: "4", Name: "Near SKU", SKU: "KRAUT-4417"},
		merge.Record{ID: "11", Name: "Unpadded", UPC: "86998200005"},
		merge.Record{ID: "12", Name: "Padded", UPC: "086998200005"},
		merge.Record{ID: "14", Name: "Padded case", UPCCase: "00086998200005"},
		merge.Record{ID: "15", Name: "Dashes", UPC: "0-12345-67890-5"},
		merge.Record{ID: "16", Name: "PX20B 869982000053 in a name"},
	)
	c.finds(t, ByID("a1"), "A-1")
	c.finds(t, ByID("2", "11", "99"), "2", "11")
	for _, sku := range []string{"PX-20-B", "px20b", "Px.20/b"} {
		c.finds(t, BySKU(sku), "A-1", "2")
	}
	c.finds(t, BySKU("KRAUT-4418"))
	c.finds(t, BySKUPrefix("px-2"), "A-1", "2", "3")
	c.finds(t, BySKUPrefix("PX20BR", "kr"), "3", "4")
	c.finds(t, BySKUPrefix("20"))

	c.finds(t, ByBarcode("86998200005"), "11", "12", "14")
	c.finds(t, ByBarcode("869982000053", "10869982000050"), "A-1")
	c.finds(t, ByBarcode("12345678905"), "15")
	c.finds(t, ByBarcode("869982000054"))
	c.finds(t, ByBarcodePrefix("869982"), "A-1", "11")
	c.finds(t, ByBarcodePrefix("086998", "000869"), "12", "14")

	c.finds(t, search.Query{Codes: search.Codes{
		IDs: []string{"16"}, SKUs: []string{"kraut4417"}, Barcodes: []string{"869982000053"},
		SKUPrefixes: []string{"PX20"}, BarcodePrefixes: []string{"012345"},
	}}, "16", "4", "A-1", "2", "3", "15")
}

// A whole order goes into one query.
func testManyCodes(t *testing.T, c catalog) {
	records := numbered(700)
	c.write(t, records...)
	query := search.Query{Limit: 2000}
	for i := range 300 {
		query.Codes.SKUs = append(query.Codes.SKUs, records[i].SKU)
		query.Codes.Barcodes = append(query.Codes.Barcodes, strings.TrimLeft(records[300+i].UPC, "0"))
	}
	if got := ids(c.hits(t, query)); !sameSet(got, ids(records[:600])) {
		t.Errorf("600 codes found %d records, want each of 600 once", len(got))
	}
}

func writeNames(t *testing.T, c catalog, names ...string) {
	t.Helper()
	records := make([]merge.Record, len(names))
	for i, name := range names {
		records[i] = merge.Record{ID: name, Name: name}
	}
	c.write(t, records...)
}

func testWords(t *testing.T, c catalog) {
	const garlic, dill, pail, sack, tea = "Roasted Garlic Kraut 6/16 oz", "Dill Kraut 16oz", "Flour 2.5 lb", "Baker's Flour 50 lb", "Зелёный чай"
	writeNames(t, c, garlic, dill, pail, sack, tea, "Jalapeño Relish")
	c.finds(t, Words("KRAUT"), garlic, dill)
	c.finds(t, Words("kraut", "garlic"), garlic)
	c.finds(t, Words("roasted", "kr"), garlic)
	c.finds(t, Words("ro", "kraut"))
	c.finds(t, Words("garlic", "kraut", "flour"))
	c.finds(t, Words("6/16", "kraut"), garlic)
	c.finds(t, Words("16oz", "kraut"), dill)
	c.finds(t, Words("2.5", "flour"), pail)
	c.finds(t, Words("baker's", "flour"), sack)
	c.finds(t, Words("jalapeno", "relish"), "Jalapeño Relish")
	c.finds(t, Words("ЧАЙ"), tea)
}

func testTypos(t *testing.T, c catalog) {
	writeNames(t, c, "Garlic Kraut", "Horseradish Jar", "Beet Relish", "Beef Relish", "Valve 4417")
	for _, typed := range []string{"garlik", "garic", "garllic", "gralic"} {
		c.finds(t, Words(typed, "kraut"), "Garlic Kraut")
		c.finds(t, Words("kraut", typed), "Garlic Kraut")
	}
	c.finds(t, Words("horsaradesh", "jar"), "Horseradish Jar")
	c.finds(t, Words("gorlik", "kraut"))
	c.finds(t, Words("jor", "horseradish"))
	c.finds(t, Words("beet", "relish"), "Beet Relish")
	c.finds(t, Words("valve", "4418"))

	// The typo is a real word, but only where it does not count.
	c.write(t, merge.Record{ID: "gone", Name: "Garlik Kraut", Deleted: true})
	writeNames(t, c.of("other"), "Garlic Kraot")
	c.finds(t, Words("garlik", "kraut"), "Garlic Kraut")
	c.finds(t, Words("garlic", "kraot"), "Garlic Kraut")
}

func testTerms(t *testing.T, c catalog) {
	const garlic, sauer, pail = "Roasted Garlic Kraut 16 oz", "Garlic Sauerkraut 16oz", "Kraut 5 gallon"
	writeNames(t, c, garlic, sauer, pail)
	c.finds(t, terms(start("kra"), start("roas"), start("garl")), garlic)
	c.finds(t, terms(whole("kraut", "sauerkraut"), whole("garlic")), garlic, sauer)
	c.finds(t, terms(search.Term{Whole: []string{"16oz"}, Prefixes: []string{"gal"}}), sauer, pail)
	c.finds(t, terms(whole("garl")))
	c.finds(t, terms(whole("garlik")))
	c.finds(t, terms(start("garlik")))
	c.finds(t, terms(whole("kraut"), whole("pickle")))
}

func testPaging(t *testing.T, c catalog) {
	records := numbered(330)
	var live []string
	for i := range records {
		if records[i].Deleted = i%11 == 0; !records[i].Deleted {
			live = append(live, records[i].ID)
		}
	}
	c.write(t, records...)
	for name, query := range map[string]search.Query{
		"list": {}, "words": Words("kraut"), "typo": Words("kruat", "bat"), "terms": terms(start("kra")), "prefix": BySKUPrefix("KR"),
	} {
		query.Limit = 3000
		all := ids(c.hits(t, query))
		if !sameSet(all, live) && !c.search(t, query)[0].Truncated {
			t.Errorf("%s: %d hits, want each of %d once, or Truncated", name, len(all), len(live))
		}
		for _, query.Limit = range []int{23, 100, 260} {
			if paged := ids(c.hits(t, query)); !slices.Equal(paged, all) {
				t.Errorf("%s: with a limit of %d the hits are\n%q, but in one read\n%q", name, query.Limit, paged, all)
			}
		}
		query.Limit = 10
		if hits := c.search(t, query)[0]; hits.Remaining < 0 || hits.Remaining > len(records) {
			t.Errorf("%s: %d hits remain of %d records", name, hits.Remaining, len(records))
		}
	}
}

func testManyQueries(t *testing.T, c catalog) {
	records := numbered(120)
	c.write(t, records...)
	queries := make([]search.Query, len(records))
	for i, record := range records {
		queries[i] = []search.Query{BySKU(record.SKU), Words(record.ID, "batch")}[i%2]
		queries[i].Limit = 10
	}
	for i, hits := range c.search(t, queries...) {
		if got := ids(hits.Records); !slices.Equal(got, []string{records[i].ID}) {
			t.Errorf("query %d found %q", i, got)
		}
	}
}

func testPackAndDescription(t *testing.T, c catalog) {
	c.write(t,
		merge.Record{ID: "description", Name: "Beets", Description: "Packed in a crock"},
		merge.Record{ID: "name", Name: "Large Stoneware Fermenting Crock With Lid"},
		merge.Record{ID: "pack", Name: "Kraut", Pack: "crock"},
	)
	if got := ids(c.hits(t, Words("crock"))); len(got) != 3 || got[0] != "name" {
		t.Errorf("found %q, want three hits with the name first", got)
	}
	c.finds(t, Words("kraut", "crock"), "pack")
	c.finds(t, terms(whole("beets"), start("cro")), "description")
}

func testSplitWords(t *testing.T, c catalog) {
	const puree, pack = "Kraut-Puree", "Dill Kraut 6/16 oz"
	writeNames(t, c, puree, pack, "Beet Puree")
	c.finds(t, Words("puree"), puree, "Beet Puree")
	c.finds(t, Words("kraut-puree"), puree)
	c.finds(t, Words("16", "kraut"), pack)
	c.finds(t, terms(start("pur"), whole("kraut")), puree)
}
