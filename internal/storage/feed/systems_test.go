package feed

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/onepart/onepart/internal/storage/feed/dialect"
)

var update = flag.Bool("update", false, "write what is read into testdata/exports")

// describe gives each entry a line: its id and name, and whatever else it has.
func describe(t *testing.T, file *File, extras Extras, options Options) (system string, lines []string) {
	t.Helper()
	catalog, err := OpenCatalogWith(file, extras, options)
	if err != nil {
		t.Fatal(err)
	}
	defer catalog.Close()
	for entry, err := range catalog.Entries() {
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, describeEntry(entry))
	}
	for _, note := range catalog.Notes {
		lines = append(lines, "note: "+note)
	}
	return catalog.Reading().System, lines
}

func describeEntry(entry *Entry) string {
	if entry.Fault != "" {
		return fmt.Sprintf("line %d: %s", entry.Line, entry.Fault)
	}
	r := &entry.Record
	words := []string{r.ID, r.Name}
	add := func(label, value string) {
		if value != "" {
			words = append(words, label+" "+value)
		}
	}
	if entry.Given&Name == 0 {
		words[1] = "name kept"
	}
	add("or", entry.OtherID)
	add("sku", r.SKU)
	add("upc", strings.TrimSpace(r.UPC+" "+strings.Join(r.MoreUPCs, " ")))
	if !r.ListPrice.IsZero() {
		add("price", strings.TrimSpace(r.ListPrice.String()+" "+string(entry.Mark)))
	}
	add("unit", r.Unit)
	add("pack", r.Pack)
	if entry.Inactive && r.Deleted {
		words = append(words, "inactive")
	}
	return strings.Join(words, " | ")
}

func wantEntries(t *testing.T, text string, options Options, want ...string) {
	t.Helper()
	_, got := describe(t, textFile("items.csv", text), Extras{}, options)
	wantLines(t, got, want...)
}

// Each system has an archive of its name, in which every export is followed by what is read from it.
func TestSystemsExports(t *testing.T) {
	for _, system := range dialect.Systems() {
		t.Run(system.ID, func(t *testing.T) {
			path := "testdata/exports/" + system.ID + ".txtar"
			archive, err := txtar.ParseFile(path)
			if err != nil || len(archive.Files) < 2 {
				t.Fatalf("%s needs an export and what is read from it: %v", path, err)
			}
			for pair := range slices.Chunk(archive.Files, 2) {
				name, lines := describe(t, NewFile(pair[0].Name, pair[0].Data), Extras{}, Options{})
				if name != system.Name {
					t.Errorf("%s is taken for %q", pair[0].Name, name)
				}
				got := strings.Join(lines, "\n") + "\n"
				if *update {
					pair[1].Data = []byte(got)
				} else if diff := cmp.Diff(string(pair[1].Data), got); diff != "" {
					t.Errorf("%s (-want +got):\n%s", pair[0].Name, diff)
				}
			}
			if *update {
				if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

func TestDialectsNameOnlyFieldsAndKindsThatExist(t *testing.T) {
	known := append(ownFields().names(false), spareID, saleStatus)
	check := func(id string, fields ...string) {
		for _, field := range fields {
			if !slices.Contains(known, field) {
				t.Errorf("%s names the field %q", id, field)
			}
		}
	}
	kinds := []dialect.RowKind{dialect.Product, dialect.Variant, dialect.Continuation, dialect.Override, dialect.PriceRule, dialect.Ignored}
	for _, s := range dialect.Systems() {
		check(s.ID, slices.Concat(keysOf(s.Fields), keysOf(s.Tidy), keysOf(s.Variants.Fields), s.Variants.Inherit)...)
		for _, rule := range s.Rows {
			if !slices.Contains(kinds, rule.Kind) {
				t.Errorf("%s has rows of the kind %q", s.ID, rule.Kind)
			}
		}
	}
	for _, l := range dialect.Languages() {
		check(l.ID, slices.Concat(keysOf(l.Headers), keysOf(l.Fallbacks), keysOf(l.LastResorts))...)
	}
}

func keysOf[V any](byName map[string]V) (keys []string) {
	for key := range byName {
		keys = append(keys, key)
	}
	return keys
}

func TestPlainHeadersAreNoSystems(t *testing.T) {
	for _, header := range []string{
		"Item ID,Item Name,Selling Price,Price,Status", "id,handle,title,body_html", "No.,Description,Unit Price",
		"Item Code,Item Name,Item Group", "ID,Type,SKU,Name,Price", "erp_product_id,name,delete_flag,default_code",
		"sku,name,price,Internal Reference", "SKU,Name,Type,Active Status,Price,Description", "SKU,Item,Description,Active Status,Price",
		"No.,Description,Base Unit of Measure,Unit Price,SKU",
	} {
		if system, _ := describe(t, textFile("items.csv", header+"\n"), Extras{}, Options{}); system != "" {
			t.Errorf("%s is taken for %s", header, system)
		}
	}
}

func TestAPlainColumnGoesBeforeASystemsOwn(t *testing.T) {
	wantEntries(t, "Item ID,Item Name,Rate,Price\n1,Kettle,19,10\n", Options{}, "1 | Kettle | price 10")
	wantEntries(t, "Item Code,Item Name,Price List,Rate,Supplier,Price\nK,Kettle,A,19,Mill,10\n", Options{}, "K | Kettle | sku K | price 10")
	wantEntries(t, "Internal ID,Name,Display Name,Item Number\n1,Steel Kettle,Kettle,KT-1\n", Options{}, "1 | Kettle | sku KT-1")
}

func TestAUserOverrulesTheSystem(t *testing.T) {
	const square = "Token,Item Name,Variation Name,SKU,Price,Online Price,Archived\nTK1,Soup,Cup,S-1,variable,4.00,Y\n"
	wantEntries(t, square, Options{Map: map[string]string{"id": "Token", "list_price": "Online Price", "not_for_sale": "", "variant_option": ""}},
		"TK1 | Soup | sku S-1 | price 4")
	wantEntries(t, square, Options{Map: map[string]string{"list_price": "Price"}}, "S-1 | Soup - Cup | or TK1 | sku S-1 | inactive")
	wantEntries(t, square, Options{System: NoSystem}, `line 2: column "Price": "variable" is not a number`)
	wantEntries(t, "Item Name,Price\nSoup,variable\n", Options{System: "Square"}, "Soup | Soup")
	wantError(t, textFile("items.csv", square), Options{System: "sap"}, `--system: "sap" is unknown: use bigcommerce`)
}

func TestAPassThroughFieldSharesASystemsColumn(t *testing.T) {
	file := textFile("items.csv", "Handle,Title,Variant SKU,Status\njug,Clay Jug,J-1,draft\n")
	catalog, err := OpenCatalog(file, []string{"title", "status"}, Options{})
	must(t, err)
	entries, err := catalog.firstEntries(1)
	must(t, err)
	if e := entries[0]; e.Record.Name != "Clay Jug" || !e.Inactive || string(e.Record.Extra["title"]) != `"Clay Jug"` || string(e.Record.Extra["status"]) != `"draft"` {
		t.Errorf("got %+v", e.Record)
	}
}

func TestContinuationsAreBounded(t *testing.T) {
	text := "Item Code,Barcode (Barcodes)\nA,\n" + strings.Repeat(",700000000214\n", maxContinuations+1)
	wantEntries(t, text, Options{}, "line 2: the rows below give it over the limit of 1000 barcodes or options", "note: …")
}

func sampleExports(t testing.TB) (exports []txtar.File) {
	for _, system := range dialect.Systems() {
		archive, err := txtar.ParseFile("testdata/exports/" + system.ID + ".txtar")
		must(t, err)
		exports = append(exports, slices.DeleteFunc(archive.Files, func(file txtar.File) bool { return file.Name == "want" })...)
	}
	return exports
}
