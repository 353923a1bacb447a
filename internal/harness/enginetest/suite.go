// Package enginetest holds every engine to what [search.Engine] promises, and opens engines for
// other tests. It imports the engines, so their own tests use it from a package named *_test.
package enginetest

import (
	"slices"
	"testing"

	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search"
)

// PassThrough is the field that the suite stores under Extra. An engine that must be told which
// fields to pass through needs it.
const PassThrough = "brand"

// Run is the conformance suite. It calls open for an empty engine, once for each test.
//
// It asks nothing that a collection made by someone else cannot do: such a collection does not
// split words at punctuation, and may not index pack and description. [RunOwned] asks for those.
func Run(t *testing.T, open func(*testing.T) search.Engine) {
	runTests(t, open, []conformanceTest{
		{"empty connection", testEmptyConnection},
		{"every field is kept", testRoundTrip},
		{"handles", testHandles},
		{"rewriting", testRewriting},
		{"deleted records", testDeleted},
		{"long scan", testLongScan},
		{"cancelled", testCancelled},
		{"codes", testCodes},
		{"many codes", testManyCodes},
		{"words", testWords},
		{"typos", testTypos},
		{"terms", testTerms},
		{"paging", testPaging},
		{"many queries", testManyQueries},
		{"connections stay apart", testIsolation},
		{"no character is an operator", testNoOperators},
	})
}

// RunOwned adds what holds where onepart chose the schema.
func RunOwned(t *testing.T, open func(*testing.T) search.Engine) {
	runTests(t, open, []conformanceTest{
		{"pack and description", testPackAndDescription},
		{"words split at punctuation", testSplitWords},
	})
}

type conformanceTest struct {
	name string
	run  func(*testing.T, catalog)
}

func runTests(t *testing.T, open func(*testing.T) search.Engine, tests []conformanceTest) {
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) { test.run(t, catalog{open(t), "ck"}) })
	}
}

// catalog is one connection of the engine under test. Its methods fail the test on an error.
type catalog struct {
	engine     search.Engine
	connection string
}

func (c catalog) of(connection string) catalog {
	return catalog{c.engine, connection}
}

func (c catalog) write(t *testing.T, records ...merge.Record) {
	t.Helper()
	if err := c.engine.Write(t.Context(), c.connection, records); err != nil {
		t.Fatalf("Write: %v", err)
	}
}

func (c catalog) get(t *testing.T, handles ...string) []merge.Record {
	t.Helper()
	records, err := c.engine.Get(t.Context(), c.connection, handles)
	if err != nil {
		t.Fatalf("Get: %v", err)
	}
	return records
}

func (c catalog) scan(t *testing.T) []merge.Record {
	t.Helper()
	var records []merge.Record
	for record, err := range c.engine.Scan(t.Context(), c.connection) {
		if err != nil {
			t.Fatalf("Scan: %v", err)
		}
		records = append(records, record)
	}
	return records
}

func (c catalog) search(t *testing.T, queries ...search.Query) []search.Hits {
	t.Helper()
	hits, err := c.engine.Search(t.Context(), c.connection, queries)
	if err != nil || len(hits) != len(queries) {
		t.Fatalf("Search gave %d answers to %d queries, error %v", len(hits), len(queries), err)
	}
	return hits
}

// hits follows the query's cursor to its end.
func (c catalog) hits(t *testing.T, query search.Query) []merge.Record {
	t.Helper()
	if query.Limit == 0 {
		query.Limit = 100
	}
	var records []merge.Record
	for range 1000 {
		hits := c.search(t, query)[0]
		if len(hits.Records) > query.Limit {
			t.Fatalf("%d hits with a limit of %d", len(hits.Records), query.Limit)
		}
		records = append(records, hits.Records...)
		if query.Cursor = hits.Next; hits.Next == "" {
			return records
		}
	}
	t.Fatalf("the cursor of %+v never ends", query)
	return nil
}

// finds checks that the query hits these ids and no others, in any order.
func (c catalog) finds(t *testing.T, query search.Query, want ...string) {
	t.Helper()
	if got := ids(c.hits(t, query)); !sameSet(got, want) {
		t.Errorf("%+v found %q, want %q", query, got, want)
	}
}

func ids(records []merge.Record) []string {
	list := make([]string, len(records))
	for i := range records {
		list[i] = records[i].ID
	}
	return list
}

func sameSet(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

// Words is a query for typed words.
func Words(typed ...string) search.Query    { return search.Query{Words: typed} }
func terms(all ...search.Term) search.Query { return search.Query{Terms: all} }
func whole(spellings ...string) search.Term { return search.Term{Whole: spellings} }
func start(spellings ...string) search.Term { return search.Term{Prefixes: spellings} }

// ByID is a query for ERP ids.
func ByID(v ...string) search.Query { return search.Query{Codes: search.Codes{IDs: v}} }

// BySKU is a query for whole SKUs.
func BySKU(v ...string) search.Query { return search.Query{Codes: search.Codes{SKUs: v}} }

// ByBarcode is a query for whole barcodes.
func ByBarcode(v ...string) search.Query { return search.Query{Codes: search.Codes{Barcodes: v}} }

// BySKUPrefix is a query for the starts of SKUs.
func BySKUPrefix(v ...string) search.Query {
	return search.Query{Codes: search.Codes{SKUPrefixes: v}}
}

// ByBarcodePrefix is a query for the starts of barcodes.
func ByBarcodePrefix(v ...string) search.Query {
	return search.Query{Codes: search.Codes{BarcodePrefixes: v}}
}
