package orderfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/feed"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func textFile(name, text string) *feed.File { return feed.NewFile(name, []byte(text)) }

// workbookOf has a sheet for each table.
func workbookOf(t *testing.T, tables ...[][]any) *feed.File {
	book := excelize.NewFile()
	for i, rows := range tables {
		sheet := fmt.Sprint("Sheet", i+1)
		_, err := book.NewSheet(sheet)
		must(t, err)
		for j, row := range rows {
			must(t, book.SetSheetRow(sheet, fmt.Sprint("A", j+1), &row))
		}
	}
	content, err := book.WriteToBuffer()
	must(t, err)
	return feed.NewFile("po.xlsx", content.Bytes())
}

func TestDecodeLine(t *testing.T) {
	for text, want := range map[string]domain.Line{
		`{"sku": 12.500, "upc": 123456789012345678901, "price": 18.50, "quantity": "2", "ref": {"po": 7}}`: {
			SKU: "12.500", UPC: "123456789012345678901", Price: "18.5", Quantity: "2", Ref: json.RawMessage(`{"po":7}`),
		},
		`{"Name": " Kraut ", "unit": "CS", "price": "$1,800.00", "upc": null}`: {Name: "Kraut", Unit: "CS", Price: "1800", Currency: "$"},
		`{"sku": "A", "price": 1.125}`:                                         {SKU: "A", Price: "1.125"},
		`{}`:                                                                   {},
		`{"sku": "A", "quantity": "some", "ref": 3}`:                           {Ref: json.RawMessage("3"), Fault: `column "quantity": "some" is not a number`},
		`{"sku": {"a": 1}}`:                                                    {Fault: `column "sku": "{\"a\": 1}" is a list or an object, where one value is expected`},
		`null`:                                                                 {Fault: `a JSON object is expected, not "null"`},
		`{"sku"`:                                                               {Fault: `this is not valid JSON: "{\"sku\""`},
	} {
		if diff := cmp.Diff(want, DecodeLine(json.RawMessage(text))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", text, diff)
		}
	}
}

func TestOrdersReadAlikeInEveryFormat(t *testing.T) {
	want := []domain.Line{
		{SKU: "0031", Name: "Kraut", Unit: "CS", Price: "18.5", Quantity: "1500", Ref: json.RawMessage(`"a"`)},
		{UPC: "869982000053"},
	}
	const first = `{"ref": "a", "sku": "0031", "name": "Kraut", "unit": "CS", "price": 18.5, "quantity": 1500}`
	for _, file := range []*feed.File{
		textFile("po.csv", "PO 4471\nLine;Barcode;Item;Description;UOM;Unit Cost;Qty\na;;0031;Kraut;CS;18,50;1.500\n;869982000053\n"),
		textFile("", first+"\n"+`{"upc": 869982000053}`),
		textFile("", `{"connectionId": "c", "lines": [`+first+`, {"upc": "869982000053"}]}`),
		workbookOf(t, [][]any{
			{"Ref", "SKU", "Name", "Unit", "Price", "Quantity", "UPC"}, {"a", "0031", "Kraut", "CS", 18.5, 1500}, {6: 869982000053},
		}),
	} {
		order, err := Read(t.Context(), file, feed.Options{})
		must(t, err)
		if diff := cmp.Diff(want, order.ToMatch("").Lines); diff != "" {
			t.Errorf("%s (-want +got):\n%s", file.Name, diff)
		}
	}
}

func TestOnlyAnUploadIsBoundInLength(t *testing.T) {
	orderOf := func(lines int) *feed.File { return textFile("po.csv", "sku\n"+strings.Repeat("A\n", lines)) }
	if order, err := Read(t.Context(), orderOf(domain.MaxLines), feed.Options{}); err != nil || len(order.Lines) != domain.MaxLines {
		t.Errorf("an order at the limit: %v", err)
	}
	if _, err := Read(t.Context(), orderOf(domain.MaxLines+1), feed.Options{}); !errors.Is(err, ErrTooManyLines) {
		t.Errorf("an order past the limit: %v", err)
	}
	table, err := Open(t.Context(), orderOf(2*domain.MaxLines+1), feed.Options{})
	must(t, err)
	var sizes []int
	for batch, err := range table.Batches() {
		must(t, err)
		sizes = append(sizes, len(batch.Lines))
	}
	if diff := cmp.Diff([]int{domain.MaxLines, domain.MaxLines, 1}, sizes); diff != "" {
		t.Error(diff)
	}
}

func TestAnOrderIsWrittenBackWithItsResults(t *testing.T) {
	order, err := Read(t.Context(), textFile("po.csv", "SKU,Note\n0031,=1+1\nB\nC,one,two\n"), feed.Options{})
	must(t, err)
	kraut := domain.Part{ID: "7", Name: "@Kraut", SKU: new("0031"), Price: new(json.Number("18")), MatchedBy: new(domain.BySKU)}
	var got strings.Builder
	must(t, order.WriteCSV(&got, []domain.LineResult{
		{Status: domain.Matched, Part: &kraut},
		{Status: domain.Ambiguous, NeedsReview: true, Candidates: []domain.Part{kraut, {ID: "8", Name: "Beets"}}},
		{Status: domain.Unmatched, NeedsReview: true, Warnings: []domain.Warning{{Code: "invalid_line", Message: "why"}}},
	}))
	want := "SKU,Note," + strings.Join(resultHeader, ",") + `
0031,'=1+1,matched,false,7,,0031,,'@Kraut,,18,,sku,,,,,
B,,ambiguous,true,,,,,,,,,,0031 (@Kraut) | 8 (Beets),,,,
C,"one, two",unmatched,true,,,,,,,,,,,invalid_line: why,,,
`
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
