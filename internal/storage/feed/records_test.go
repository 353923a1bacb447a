package feed

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/merge"
)

var awkwardRecords = []merge.Record{
	{
		ID: "0031", Source: "shop", RawSource: "shop_v2", Name: `=HYPERLINK("x") <b> & "Kraut", 2`, Pack: "+6", Description: "two\nlines",
		SKU: "-12.500", UPC: "012345678905", UPCCase: "'10869982000050", Unit: "@case", Currency: "EUR",
		ListPrice: decimal.RequireFromString("4.125"), Price1: decimal.RequireFromString("-1234567.000001"),
		PriceFrom: "'=7", FormerKeys: []string{"a,b", `c"d`}, Deleted: true,
		Extra: map[string]json.RawMessage{"brand": json.RawMessage(`"=\"Hill\""`)},
	},
	{ID: "2", Name: `="0031"`, Extra: map[string]json.RawMessage{"brand": json.RawMessage(`"Dale"`)}},
	{
		ID: "3", UPC: "012", MoreUPCs: []string{"034", "056"}, MoreUPCCases: []string{"078"},
		ReconciledPrice: decimal.RequireFromString("4.125"), ReconciledConflicts: []string{"0031"},
		Extra: map[string]json.RawMessage{"brand": json.RawMessage(`"Dale"`)},
	},
}

func TestWrittenRecordsReadBack(t *testing.T) {
	for _, name := range []string{"out.jsonl", "out.csv", "out.xlsx"} {
		var content bytes.Buffer
		out := NewRecordWriter(&content, name, []string{"brand", "name"})
		for i := range awkwardRecords {
			out.Expect(&awkwardRecords[i])
		}
		for i := range awkwardRecords {
			must(t, out.Write(&awkwardRecords[i]))
		}
		must(t, out.Flush())
		catalog, err := OpenCatalog(NewFile(name, content.Bytes()), []string{"brand", "name"}, Options{})
		must(t, err)
		var got []merge.Record
		for entry, err := range catalog.Entries() {
			if must(t, err); entry.Fault != "" {
				t.Fatalf("%s: %s", name, entry.Fault)
			}
			got = append(got, entry.Record)
		}
		must(t, catalog.Close())
		if diff := cmp.Diff(awkwardRecords, got); diff != "" {
			t.Errorf("%s (-written +read):\n%s", name, diff)
		}
	}
}

func TestParseRecordUndoesAppendRecord(t *testing.T) {
	padded := merge.Record{ID: " 1 ", ReconciledInto: "2", Imported: merge.ImportMarks{Inactive: true, ID: "7", Source: "shop"}, Name: "\x00 \u2028", ListPrice: decimal.RequireFromString("12345678901234567890.000000001")}
	for _, record := range append(slices.Clone(awkwardRecords), padded) {
		got, err := ParseRecord(AppendRecord(nil, &record))
		must(t, err)
		if diff := cmp.Diff(record, got); diff != "" {
			t.Errorf("(-written +read):\n%s", diff)
		}
	}
	if _, err := ParseRecord([]byte(`{"name": "cut`)); err == nil {
		t.Error("half a record was accepted")
	}
}

func ownRows(content string) (rows [][]string) {
	for row := range csvSources(func() io.Reader { return strings.NewReader(content) }, ".csv")[0] {
		rows = append(rows, row.Texts())
	}
	return rows
}

func TestNoCellIsWrittenAsAFormulaAndEachReadsBack(t *testing.T) {
	random, alphabet := rand.New(rand.NewPCG(1, 2)), []rune("=+-@＝''\",;\t\n 012aé")
	cell := func() string {
		text := make([]rune, random.IntN(7))
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		return trim(string(text))
	}
	for range 2000 {
		rows := [][]string{{cell(), cell(), cell()}, {cell(), cell(), cell()}}
		var content strings.Builder
		out := NewCSVWriter(&content)
		for _, row := range rows {
			_ = out.Write(row)
		}
		_ = out.Flush()
		seen, err := csv.NewReader(strings.NewReader(content.String())).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		for _, cell := range slices.Concat(seen...) {
			if strings.IndexAny(cell, "=+-@＝") == 0 {
				t.Fatalf("a spreadsheet would run %q", cell)
			}
		}
		if diff := cmp.Diff(rows, ownRows(content.String())); diff != "" {
			t.Fatalf("(-written +read):\n%s", diff)
		}
	}
}

// Whatever encoding/csv accepts must be split in the same way.
func FuzzCSVAgreesWithTheStandardLibrary(f *testing.F) {
	f.Add("a,\"b\"\"\n,c\",\r\n\n\"\",d")
	f.Fuzz(func(t *testing.T, content string) {
		standard := csv.NewReader(strings.NewReader(content))
		standard.FieldsPerRecord = -1
		want, err := standard.ReadAll()
		loneCR := strings.Contains(strings.ReplaceAll(content, "\r\n", ""), "\r")
		if err != nil || loneCR || content != strings.ToValidUTF8(content, "") || strings.HasPrefix(content, "sep=") || len(content) > MaxColumns {
			t.Skip()
		}
		for _, row := range want {
			for i := range row {
				row[i] = unguard(trim(row[i]))
			}
		}
		isEmpty := func(row []string) bool { return len(row) == 1 && row[0] == "" }
		if diff := cmp.Diff(slices.DeleteFunc(want, isEmpty), slices.DeleteFunc(ownRows(content), isEmpty), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("(-encoding/csv +ours):\n%s", diff)
		}
	})
}
