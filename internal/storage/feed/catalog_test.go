package feed

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// readCatalog gives each row as "id|name|sku|upc|price", or as "line: fault".
func readCatalog(file *File, options Options) ([]string, error) {
	catalog, err := OpenCatalog(file, nil, options)
	if err != nil {
		return nil, err
	}
	defer catalog.Close()
	var rows []string
	for entry, err := range catalog.Entries() {
		if err != nil {
			return rows, err
		}
		if r := &entry.Record; entry.Fault == "" {
			rows = append(rows, strings.Join([]string{r.ID, r.Name, r.SKU, r.UPC, r.ListPrice.String()}, "|"))
		} else {
			rows = append(rows, fmt.Sprintf("%d: %s", entry.Line, entry.Fault))
		}
	}
	return rows, nil
}

func textFile(name, content string) *File { return NewFile(name, []byte(content)) }

func wantRows(t *testing.T, file *File, options Options, want ...string) {
	t.Helper()
	got, err := readCatalog(file, options)
	if err != nil {
		t.Fatal(err)
	}
	wantLines(t, got, want...)
}

// wantLines takes a line that ends in "…" for the start of one.
func wantLines(t *testing.T, got []string, want ...string) {
	t.Helper()
	for i := range min(len(got), len(want)) {
		if start, open := strings.CutSuffix(want[i], "…"); open && strings.HasPrefix(got[i], start) {
			got[i] = want[i]
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("rows (-want +got):\n%s", diff)
	}
}

func wantError(t *testing.T, file *File, options Options, want string) {
	t.Helper()
	if rows, err := readCatalog(file, options); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %d rows and the error %v, want one with %q", len(rows), err, want)
	}
}

var cleanRows = []string{`1|Crème Kraut, 12" tub|0031|012345678905|1234.5`, `2|Beets|12.500||1800`}

const cleanCSV = "ID,Name,SKU,UPC,Price\n1,\"Crème Kraut, 12\"\" tub\",0031,012345678905,1234.50\n2,Beets,12.500,,1800\n"

func TestFilesAsPeopleSaveThemReadAsTheCleanOne(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(cleanCSV)
	const (
		first  = `{"erp_product_id": 1, "name": "Crème Kraut, 12\" tub", "sku": "0031", "upc": "012345678905", "list_price": 1234.50}`
		second = `{"ERP Product ID": "2", "Name": "Beets", "sku": 12.500, "upc": null, "price": 1.8e3}`
	)
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanCSV) }
	for name, content := range map[string]string{
		"clean.csv":            cleanCSV,
		"no extension":         cleanCSV,
		"BOM.CSV":              "\ufeff" + cleanCSV,
		"utf-16.txt":           utf16,
		"crlf.csv":             replace("\n", "\r\n"),
		"macintosh.csv":        replace("\n", "\r"),
		"decomposed.csv":       replace("è", "e\u0300", "Kraut, ", "Kraut,\u00a0"),
		"titles.csv":           "[Price list]\nSource,ERP\nCurrency,USD\n\n" + cleanCSV,
		"empty rows.csv":       replace("\n", "\n,,,,\n   \n\n"),
		"usual names.csv":      replace("ID,Name,SKU,UPC,Price", "ITEM ID, product_name ,Item Number,Barcode,Unit Price ($)"),
		"item number id.csv":   replace("ID,Name", "Item Number,Description"),
		"padded.csv":           replace("1,\"", " 1 , \"", "\",0031", "\" , 0031\x00"),
		"kept as text.csv":     replace("0031", `="0031"`, ",012", ",'012"),
		"thousands.csv":        replace("1234.50", `"$1,234.50"`, "1800", `"1,800"`),
		"totals.csv":           cleanCSV + "Total,,,,3034.50\n",
		"joined pages.csv":     replace("\n2,", "\n\ufeffID,Name,SKU,UPC,Price\n2,"),
		"ending separator.csv": replace("50\n", "50,\n", "1800", "1800,"),
		"semicolons.csv":       "sep=;\nID;Name;SKU;UPC;Price\n2;Beets;12.500;;1.800\n1;Crème Kraut, 12\" tub;0031;012345678905;1.234,50 €\n",
		"tabs.tsv":             "Price\tUPC\tSKU\tName\tID\n1 234,5\t012345678905\t0031\tCrème Kraut, 12\" tub\t1\n1800,-\t\t12.500\tBeets\t2",
		"lines.jsonl":          first + "\n\n" + second,
		"lines.json":           first + "\r\n" + second + "\r\n",
		"list.jsonl":           "[" + first + "," + second + "]",
		"wrapped":              "{\"count\": 2, \"items\": [\n" + first + ",\n" + second + "\n], \"next\": {}}",
		"indented.jsonl":       strings.ReplaceAll(first+"\n"+second, "{", "{\n  "),
	} {
		t.Run(name, func(t *testing.T) {
			want := cleanRows
			if name == "semicolons.csv" { // the number that settles 1.800 comes after it
				want = []string{cleanRows[1], cleanRows[0]}
			}
			wantRows(t, textFile(name, content), Options{}, want...)
		})
	}
}

func TestABadRowIsNamedAndTheRestFollow(t *testing.T) {
	for row, fault := range map[string]string{
		`1,A,7.12345E+11,,5`:   `column "SKU": "7.12345E+11" is in scientific notation`,
		`1,A,,"7,12E+11",5`:    `column "UPC": "7,12E+11" is in scientific notation`,
		`1,A,#N/A,,5`:          `column "SKU": "#N/A" is a spreadsheet's error`,
		`1,A,,,call us`:        `column "Price": "call us" is not a number`,
		`1,A,,,"1,800"`:        `column "Price": "1,800" could be 1800 or 1.800`,
		`1,A,,,250.000`:        `column "Price": "250.000" could be 250.000 or 250000`,
		`1,A,,,1e999`:          `column "Price": "1e999" is over the limit`,
		`1,A,,,1,800`:          `the row has 6 cells and the header 5`,
		`1,A, B,S,5,`:          `the row has 6 cells and the header 5`,
		`1,A`:                  `the row has 2 cells and the header 5`,
		`,A,,,5`:               `the row has neither an id nor a SKU`,
		`1,"A,,,5`:             `cell 2 opens a quote that does not close`,
		`1,"12" pipe",,,5`:     `cell 2 opens a quote that does not close`,
		"1,A\x00B,,,5":         `column "Name": "A\x00B" holds a NUL`,
		"1,A,,,\x1b[2J":        `column "Price": "\x1b[2J" is not a number`,
		"1,A," + x(257) + ",,": `column "SKU": "` + x(60) + `…" is over the limit of 256 characters`,
	} {
		file := textFile("a.csv", "ID,Name,SKU,UPC,Price\n0,\"Two\nlines\",,,1\n"+row+"\n2,B,,,2\n3,\"C\",,,3\n")
		wantRows(t, file, Options{}, "0|Two\nlines|||1", "4: "+fault+"…", "2|B|||2", "3|C|||3")
	}
	for line, fault := range map[string]string{
		`{"sku": "A",`:                        "this is not valid JSON",
		`[1]`:                                 "a JSON object is expected",
		`{"sku": ["A"]}`:                      `column "sku": "[\"A\"]" is a list or an object`,
		`{"sku": true}`:                       `column "sku": "true" is not a code`,
		`{"sku": 7e11}`:                       `column "sku": "7e11" is in scientific notation`,
		`{"sku": "A", "sku": "B"}`:            `column "sku": "B" is the second value`,
		`{"sku": "A", "deleted": 2}`:          `column "deleted": "2" is neither true nor false`,
		`{"sku": "A", "currency": "dollars"}`: `column "currency": "dollars" is not a three-letter`,
		`{"sku": "A", "former_keys": "B"}`:    `column "former_keys": "B" is not a list`,
		`{"sku": "A", "price": 1e999999999}`:  `column "price": "1e999999999" is over the limit`,
	} {
		wantRows(t, textFile("a.jsonl", line+"\n"+`{"sku": "Z"}`), Options{}, "1: "+fault+"…", "Z||Z||0")
	}
}

func x(n int) string { return strings.Repeat("x", n) }

func TestCodesStayText(t *testing.T) {
	wantRows(t, textFile("a.csv", "SKU,UPC\n1E5,\n12E34,\nNULL,\n1616.0,869982000053.0\nTOTAL,\n'67,"), Options{},
		"1E5||1E5||0", "12E34||12E34||0", "NULL||NULL||0", "1616.0||1616.0|869982000053|0", "TOTAL||TOTAL||0", "'67||'67||0")
	wantRows(t, textFile("versions.csv", "SKU\n1.0\n2.0"), Options{}, "1.0||1.0||0", "2.0||2.0||0")
	wantRows(t, textFile("data frame.csv", "ID,SKU\n7.0,1616.0\n109031.0,\n8.0,17.0"), Options{}, "7||1616||0", "109031||||0", "8||17||0")
	wantRows(t, textFile("toothpaste.csv", "Name,SKU,Price\nTotal,4417,3.99"), Options{}, "4417|Total|4417||3.99")
	wantRows(t, textFile("unquoted.tsv", "SKU\tName\n1\t\"Big\" Kraut\n2\t\"Open\n3\tEnd"), Options{}, `1|"Big" Kraut|1||0`, `2|"Open|2||0`, "3|End|3||0")
}

func TestOptions(t *testing.T) {
	latin, _ := charmap.Windows1252.NewEncoder().String(cleanCSV)
	wantError(t, textFile("a.csv", latin), Options{}, "line 2: the text is not UTF-8")
	wantError(t, textFile("a.csv", latin), Options{Encoding: "utf-8"}, "line 2: the text is not UTF-8")
	wantError(t, textFile("a.csv", latin), Options{Encoding: "klingon"}, `the encoding "klingon" is unknown`)
	wantRows(t, textFile("a.csv", latin), Options{Encoding: "windows-1252"}, cleanRows...)

	open := textFile("a.csv", "SKU;Price\nA;1,800\n")
	wantRows(t, open, Options{Decimal: "point"}, "A||A||1800")
	wantRows(t, open, Options{Decimal: "comma"}, "A||A||1.8")
	wantRows(t, textFile("mixed.csv", "SKU;Price\nA;1,5\nB;1.5\nC;1,800"), Options{}, "A||A||1.5", "B||B||1.5", `4: column "Price": "1,800" could be…`)

	foreign := textFile("a.csv", "Liste\nArtikel;Text;Price;Netto\nA;Kraut;9;7\n")
	wantError(t, foreign, Options{}, `no header names a column for sku or erp_product_id among "Artikel", "Text"`)
	wantRows(t, foreign, Options{Map: map[string]string{"sku": "artikel", "name": "Text", "price": "Netto"}}, "A|Kraut|A||7")
	wantRows(t, foreign, Options{Map: map[string]string{"id": "Artikel", "list_price": ""}}, "A||||0")
	wantError(t, foreign, Options{Map: map[string]string{"sku": "Artikel", "name": "Nom"}}, `line 2: --map name: there is no column "Nom"`)
	wantError(t, foreign, Options{Map: map[string]string{"colour": "Text"}}, `"colour" is no field`)
	nested := textFile("a.jsonl", `{"_id": 9, "id": 1, "pricing": {"list": 4.5}}`)
	wantRows(t, nested, Options{Map: map[string]string{"list_price": "pricing.list"}}, "1||||4.5")

	wantRows(t, textFile("a.jsonl", `{"id": 1, "price_usd": 5}`+"\n"+`{"id": 2, "price_eur": 6}`), Options{}, "1||||5", "2||||0")
	wantRows(t, textFile("a.jsonl", `{"erp_product_id": "1", "description": "Long text"}`), Options{}, "1||||0")
}

func TestAFaultOfTheWholeFileNamesItsCause(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"a.csv", " \n", "the file is empty"},
		{"a.json", "", "the file is empty"},
		{"a.csv", "Material,Text,Blocked\n1,Kraut,No\n2,Beets,Yes", `line 1: no header names a column for sku or erp_product_id among "Material"`},
		{"a.csv", "Material,Text,Country\n1,Kraut,ID\n2,Beets,MY", "line 1: no header names a column"},
		{"a.csv", "SKU,Price,PRICE\nA,1,2", `columns 2 ("Price") and 3 ("PRICE") could both be list_price`},
		{"a.csv", "SKU,Name\nA," + x(MaxRowBytes+9), "line 2: the row is over the limit of 1 MiB"},
		{"a.csv", "SKU,Name\nA,\"" + strings.Repeat("open\n", MaxRowBytes/4), "line 2: the row is over the limit of 1 MiB: is a quote left open?"},
		{"a.csv", "SKU,Name\nA" + strings.Repeat(",", MaxColumns), "line 2: there are more columns than the limit"},
		{"a.json", "[\n{\"sku\": \"" + x(3*MaxRowBytes) + "\"}]", "the row is over the limit of 1 MiB"},
		{"a.json", "[\n{\"sku\": \"A\"},\n{\"sku\": \"B\"}", "line 3: the JSON stops before its end"},
		{"a.json", `{"items": [{"sku": "A"}]`, "the JSON stops before its end"},
		{"a.json", `[{"sku": "A"}] [{"sku": "B"}]`, "more follows the end"},
		{"a.json", "[\n{\"sku\": \"\xe9\"}]", "line 2: the text is not UTF-8"},
		{"a.xls", oleMagic + x(9), "an old .xls workbook"},
		{"a.xlsx", zipMagic + x(99), "the workbook is damaged or cut short"},
	} {
		wantError(t, textFile(c.name, c.content), Options{}, c.want)
	}
	wantRows(t, textFile("a.csv", "SKU,Name\nA,"+x(MaxCellBytes+1)), Options{}, "2: cell 2 is over the limit of 128 KiB")
	wantRows(t, textFile("empty export.jsonl", ""), Options{})
}

func FuzzCatalog(f *testing.F) {
	f.Add(cleanCSV)
	f.Add("sep=;\nSKU;Price\n\"A\"\"\n\";(1.234,5 €)\nTotal;1")
	f.Add("{\"lines\": [\n{\"sku\": 1.0, \"SKU\": {\"a\": 1}, \"former_keys\": [1]}]}")
	f.Fuzz(func(t *testing.T, content string) {
		rows, _ := readCatalog(textFile("", content), Options{})
		for _, row := range rows {
			if strings.HasPrefix(row, "|") && !strings.Contains(content, "|") {
				t.Errorf("a row with no id was accepted: %q", row)
			}
		}
	})
}

func TestFormerKeysAreReadAsTheyAre(t *testing.T) {
	keys := []string{"7.12345E+11", strings.Repeat("k", MaxCodeLength+1)}
	catalog, err := OpenCatalog(textFile("a.jsonl", fmt.Sprintf(`{"id": "1", "name": "A", "former_keys": [%q, %q]}`, keys[0], keys[1])), nil, Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer catalog.Close()
	var got []string
	for entry, err := range catalog.Entries() {
		if err != nil || entry.Fault != "" {
			t.Fatal(err, entry.Fault)
		}
		got = entry.Record.FormerKeys
	}
	if diff := cmp.Diff(keys, got); diff != "" {
		t.Error(diff)
	}
}
