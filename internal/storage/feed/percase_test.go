package feed_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/onepart/onepart/internal/storage/feed"
)

func TestUnitsPerCaseColumn(t *testing.T) {
	for _, c := range []struct {
		file, passed string
		// want is each row's count, price and pass-through value.
		want, note string
	}{
		{file: "SKU,Units per case\nA,6\nB,6.0\nC, 12 \nD,\nE,0", want: "6 0|6 0|12 0|0 0|0 0"},
		{file: "SKU;Eaches/Case;Price\nA;6,0;1,50\nB;1.000;2", want: "6 1.5|1000 2"},
		{file: "SKU,Case Qty\nA,1.000", want: "0 0", note: "if that mark parts thousands"},
		{file: "SKU,Case Qty\nA,6\nB,-6\nC,$6\nD,6/16\nE,9999999999\nF,1e999", want: "6 0|0 0|0 0|0 0|0 0|0 0", note: "such a cell: 5"},
		{file: `[{"sku": "A", "unitsPerCase": 6.0}, {"sku": "B", "unitsPerCase": {"n": 6}}, {"sku": "C", "unitsPerCase": true}]`, want: "6 0|0 0|0 0", note: "such a cell: 2"},
		{file: "SKU,Pack Qty,Case Pack\nA,6,6", want: "0 0"},
		{file: "SKU;Case Qty;Price\nA;2.5;1,50\nB;6;1.800", want: "0 1.5|6 1800", note: `"2.5"`},
		{file: "Name,SKU,Case Qty,Price\nKraut,A,6,2\nTotal,,6,2", want: "6 2", note: "holds totals"},
		{file: "SKU,Case Qty,Case Qty\nA,6,40", want: "0 0", note: "units_per_case is not read"},
		{file: "SKU,case_qty\nA,6", passed: "case_qty", want: `6 0"6"`},
		{file: "SKU,unitsPerCase\nA,6", passed: "unitsPerCase", want: `6 0"6"`},
		{file: "SKU,unitsPerCase,units_per_case\nA,six,6", passed: "unitsPerCase", want: `6 0"six"`},
	} {
		catalog, err := feed.OpenCatalog(feed.NewFile("catalog", []byte(c.file)), strings.Fields(c.passed), feed.Options{})
		if err != nil {
			t.Fatalf("%q: %v", c.file, err)
		}
		var rows []string
		for entry, err := range catalog.Entries() {
			if err != nil || entry.Fault != "" {
				t.Fatalf("%q: %+v, %v", c.file, entry, err)
			}
			r := entry.Record
			rows = append(rows, fmt.Sprintf("%d %s%s", r.UnitsPerCase, r.ListPrice, r.Extra[c.passed]))
		}
		got, notes := strings.Join(rows, "|"), strings.Join(catalog.Notes, "\n")
		if got != c.want || !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%q gave %s with the notes %q, want %s and %q", c.file, got, notes, c.want, c.note)
		}
	}
}
