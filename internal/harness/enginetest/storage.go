package enginetest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search"
)

func testEmptyConnection(t *testing.T, c catalog) {
	if err := c.engine.Ping(t.Context()); err != nil {
		t.Errorf("Ping: %v", err)
	}
	c.write(t)
	c.search(t)
	for _, query := range []search.Query{{}, Words("kraut"), BySKU("A1"), terms(whole("kraut"))} {
		c.finds(t, query)
	}
	if found := len(c.scan(t)) + len(c.get(t)) + len(c.get(t, "missing")); found > 0 {
		t.Errorf("Scan and Get found %d records", found)
	}
}

func testRoundTrip(t *testing.T, c catalog) {
	want := merge.Record{
		ID: "775252", Source: "shop_id", RawSource: "shop_id_new",
		Name: `Kräuter "Kraut" <6/16> 泡菜`, Pack: "6 x 16 oz", Description: "Two\nlines \\ one", Unit: "case", UnitsPerCase: 6,
		SKU: "1616-RG", UPC: "086998200005", UPCCase: "10869982000050",
		MoreUPCs: []string{"041200000353", "712345000125"}, MoreUPCCases: []string{"20869982000057"},
		ReconciledPrice: decimal.RequireFromString("0.1"), ReconciledConflicts: []string{"109031"},
		ListPrice: decimal.RequireFromString("1234567.891"), Price1: decimal.RequireFromString("0.1"), Currency: "USD",
		PriceFrom: "109031", FormerKeys: []string{"109031", "old, \"key\""},
		Extra: map[string]json.RawMessage{PassThrough: json.RawMessage(`"Hill Farm"`)},
	}
	want.Handle = search.NewHandle(c.connection, want.Source, want.ID)
	padded := want
	padded.ID, padded.SKU, padded.UPC, padded.UPCCase = " 775252 ", "1616-RG ", " 086998200005", "10869982000050 "
	padded.MoreUPCs = []string{" 041200000353", "712345000125 "}
	bare := merge.Record{ID: "2", Name: "Bare"}
	c.write(t, padded, bare)
	bare.Handle = search.NewHandle(c.connection, "", "2")

	byID := cmpopts.SortSlices(func(a, b merge.Record) bool { return a.ID < b.ID })
	for way, got := range map[string][]merge.Record{
		"Scan": c.scan(t), "Get": c.get(t, want.Handle, "missing", bare.Handle), "Search": c.hits(t, search.Query{}),
	} {
		if diff := cmp.Diff([]merge.Record{want, bare}, got, byID, cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%s (-want +got):\n%s", way, diff)
		}
	}
}

// A pipeline chooses its own handles, and may store one identity under several.
func testHandles(t *testing.T, c catalog) {
	handles := []string{"ck_1", "CK_1", "ck-1", "a,b", "a b", "a`b", `a\`, "a/b?c#d%", "*", "ü"}
	records := make([]merge.Record, len(handles))
	for i, handle := range handles {
		records[i] = merge.Record{Handle: handle, ID: "1", Name: "Kraut"}
	}
	c.write(t, records...)
	for _, handle := range handles {
		if got := c.get(t, handle); len(got) != 1 || got[0].Handle != handle {
			t.Errorf("Get(%q) = %+v", handle, got)
		}
	}
	for way, got := range map[string][]merge.Record{"Scan": c.scan(t), "Get": c.get(t, handles...), "Search": c.hits(t, ByID("1"))} {
		if len(got) != len(handles) {
			t.Errorf("%s gave %d records, want %d", way, len(got), len(handles))
		}
	}
}

func testRewriting(t *testing.T, c catalog) {
	c.write(t,
		merge.Record{
			ID: "1", Name: "Garlic Kraut", SKU: "OLD1", UPC: "111111111117", Pack: "jar", UnitsPerCase: 12,
			Price1: decimal.NewFromInt(18), PriceFrom: "2", FormerKeys: []string{"2"}, MoreUPCs: []string{"222222222224"},
			ReconciledPrice: decimal.NewFromInt(18), ReconciledConflicts: []string{"2"}, ReconciledInto: "3",
			Imported: merge.ImportMarks{Inactive: true, ID: "7", Source: "shop"},
		},
		merge.Record{ID: "1", Source: "other", Name: "Dill Pickles"},
	)
	want := merge.Record{Handle: search.NewHandle(c.connection, "", "1"), ID: "1", Name: "Ginger Beets", SKU: "NEW1"}
	c.write(t, merge.Record{ID: "1", Name: "Overwritten"}, want)

	if diff := cmp.Diff([]merge.Record{want}, c.get(t, want.Handle), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("a rewritten record keeps none of its old values (-want +got):\n%s", diff)
	}
	c.finds(t, search.Query{}, "1", "1")
	for _, query := range []search.Query{Words("garlic"), Words("overwritten"), BySKU("OLD1"), ByBarcode("111111111117")} {
		c.finds(t, query)
	}
	for _, query := range []search.Query{Words("ginger"), Words("pickles"), BySKU("NEW1")} {
		c.finds(t, query, "1")
	}
}

func testDeleted(t *testing.T, c catalog) {
	record := merge.Record{Handle: "h1", ID: "1", Name: "Garlic Kraut", SKU: "GK1", UPC: "086998200005", ReconciledInto: "shop:2"}
	queries := []search.Query{
		{}, Words("garlic"), Words("garlik"), terms(start("gar")),
		ByID("1"), BySKU("GK1"), BySKUPrefix("GK"), ByBarcode("86998200005"), ByBarcodePrefix("086998"),
	}
	for _, deleted := range []bool{true, false, true, false} {
		record.Deleted = deleted
		c.write(t, record)
		for _, query := range queries {
			if deleted {
				c.finds(t, query)
			} else {
				c.finds(t, query, "1")
			}
		}
		for way, got := range map[string][]merge.Record{"Scan": c.scan(t), "Get": c.get(t, "h1")} {
			if len(got) != 1 || got[0].Deleted != deleted || got[0].ReconciledInto != record.ReconciledInto {
				t.Errorf("%s gave %+v, want one record with its mark, and with Deleted %t", way, got, deleted)
			}
		}
	}
}

// numbered makes records whose SKUs, barcodes and names all start alike.
func numbered(count int) []merge.Record {
	records := make([]merge.Record, count)
	for i := range records {
		records[i] = merge.Record{
			Handle: fmt.Sprint("h", i), ID: fmt.Sprint(i), Name: fmt.Sprintf("Kraut batch %d", i),
			SKU: fmt.Sprintf("KR-%04d", i), UPC: fmt.Sprintf("0869982%05d", i),
		}
	}
	return records
}

func testLongScan(t *testing.T, c catalog) {
	records := numbered(1200)
	c.write(t, records...)
	for range c.engine.Scan(t.Context(), c.connection) {
		break
	}
	scanned := c.scan(t)
	if !sameSet(ids(scanned), ids(records)) {
		t.Errorf("Scan gave %d records, want each of %d once", len(scanned), len(records))
	}
	var handles []string
	for _, record := range records {
		handles = append(handles, record.Handle)
	}
	if got := c.get(t, handles...); !sameSet(ids(got), ids(records)) {
		t.Errorf("Get gave %d records, want each of %d once", len(got), len(records))
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	read, failed := 0, false
	for _, err := range c.engine.Scan(ctx, c.connection) {
		cancel()
		read, failed = read+1, err != nil
	}
	if read < len(records) && !failed {
		t.Errorf("a scan that was cut after %d records ended in no error", read)
	}
}

func testCancelled(t *testing.T, c catalog) {
	records := numbered(1)
	c.write(t, records...)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	failures := map[string]error{"Ping": c.engine.Ping(ctx), "Write": c.engine.Write(ctx, c.connection, records), "Scan": nil}
	_, failures["Search"] = c.engine.Search(ctx, c.connection, []search.Query{{Limit: 1}})
	_, failures["Get"] = c.engine.Get(ctx, c.connection, []string{"h0"})
	for _, err := range c.engine.Scan(ctx, c.connection) {
		failures["Scan"] = err
	}
	for method, err := range failures {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s: error %v, want context.Canceled", method, err)
		}
	}
	c.finds(t, search.Query{}, "0")
}
