package feed

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAPreviewOfAFileThatCannotBeImportedYet(t *testing.T) {
	file := textFile("items.csv", "Hinnasto\nKoodi;Tuote\nA;"+strings.Repeat("x", 300)+"\nB;Kahvi\nC;Tee\n")
	preview, err := PreviewCatalog(file, Extras{}, Options{}, 2)
	must(t, err)
	if diff := cmp.Diff([][]string{{"A", strings.Repeat("x", 200)}, {"B", "Kahvi"}}, preview.Rows); diff != "" || preview.Problem.Option != "map" {
		t.Errorf("the problem is %+v; rows (-want +got):\n%s", preview.Problem, diff)
	}

	options := Options{Map: map[string]string{"sku": "Koodi", "name": "{Tuote} {Koodi}"}, Set: map[string]string{"currency": "EUR"}}
	preview, err = PreviewCatalog(file, Extras{}, options, 2)
	must(t, err)
	want := []FieldReading{
		{Field: "currency", Columns: []string{}, Constant: "EUR", Rivals: []string{}},
		{Field: "sku", Columns: []string{"Koodi"}, Map: "Koodi", Rivals: []string{}},
		{Field: "name", Columns: []string{"Tuote", "Koodi"}, Map: "{Tuote} {Koodi}", Rivals: []string{}},
	}
	if diff := cmp.Diff(want, preview.Fields); diff != "" || preview.Problem != nil || preview.Entries[1].Record.Name != "Kahvi B" {
		t.Errorf("the problem is %v, the second record %+v; fields (-want +got):\n%s", preview.Problem, preview.Entries[1].Record, diff)
	}
}

// FuzzExports holds every entry to having an id or a fault, whatever the system makes of its rows.
func FuzzExports(f *testing.F) {
	for _, export := range sampleExports(f) {
		f.Add(export.Data)
	}
	f.Add([]byte("sku,price,per,status,upc,ean\nA,1.000,M,0,1234567;7654321,x\n"))
	f.Fuzz(func(t *testing.T, content []byte) {
		preview, err := PreviewCatalog(NewFile("items", content), Extras{PassThrough: []string{"status"}}, Options{IsUpload: true}, 100)
		must(t, err)
		for _, entry := range preview.Entries {
			if entry.Fault == "" && entry.Record.ID == "" {
				t.Errorf("line %d has no id", entry.Line)
			}
		}
	})
}
