// Package catalogtest builds catalogs for the tests and benchmarks of audit, suggest and reconcile.
package catalogtest

import (
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/merge"
)

// Records reads a record from each line, written as "id | name | field=value ...". The fields are sku,
// upc, case, unit, count, price, source, raw, currency, deleted, and into for a folded record. A upc or case
// may be a list with commas.
func Records(lines ...string) []merge.Record {
	records := make([]merge.Record, len(lines))
	for i, line := range lines {
		parts := append(strings.Split(line, "|"), "")
		r := &records[i]
		r.ID, r.Name = strings.TrimSpace(parts[0]), strings.TrimSpace(parts[1])
		texts := map[string]*string{
			"sku": &r.SKU, "unit": &r.Unit, "source": &r.Source, "raw": &r.RawSource, "currency": &r.Currency,
		}
		for field := range strings.FieldsSeq(parts[2]) {
			switch name, value, _ := strings.Cut(field, "="); name {
			case "price":
				r.ListPrice = decimal.RequireFromString(value)
			case "upc":
				r.UPC, r.MoreUPCs = barcodes(value)
			case "case":
				r.UPCCase, r.MoreUPCCases = barcodes(value)
			case "count":
				r.UnitsPerCase = domain.ParseUnitsPerCase(value)
			case "into":
				r.Deleted, r.ReconciledInto = true, value
			case "deleted":
				r.Deleted = true
			default:
				*texts[name] = value
			}
		}
	}
	return records
}

func barcodes(list string) (first string, more []string) {
	first, rest, isList := strings.Cut(list, ",")
	if isList {
		more = strings.Split(rest, ",")
	}
	return first, more
}

// Link reads a link between records that have no source.
func Link(kind merge.LinkKind, first, second string) merge.Link {
	return merge.Link{Kind: kind, First: merge.Ref{ID: first}, Second: merge.Ref{ID: second}}
}

// Write stores the records, over any with the same source and id.
func Write(t testing.TB, engine domain.Engine, connection string, records []merge.Record) {
	t.Helper()
	for batch := range slices.Chunk(records, 5000) {
		if err := engine.Write(t.Context(), connection, batch); err != nil {
			t.Fatal(err)
		}
	}
}

// AgainstScan times work in turn with a scan that keeps nothing, and reports it as a multiple of that.
func AgainstScan(b *testing.B, engine domain.Engine, connection string, work func()) {
	b.Helper()
	var scanning, working time.Duration
	records := 0
	for b.Loop() {
		runtime.GC()
		start := time.Now()
		for _, err := range engine.Scan(b.Context(), connection) {
			if records++; err != nil {
				b.Fatal(err)
			}
		}
		scanning += time.Since(start)
		runtime.GC()
		start = time.Now()
		work()
		working += time.Since(start)
	}
	b.ReportMetric(float64(working)/float64(b.N), "ns/op")
	b.ReportMetric(float64(working)/float64(records), "ns/record")
	b.ReportMetric(float64(scanning)/float64(records), "scan-ns/record")
	b.ReportMetric(float64(working)/float64(scanning), "x-scan")
}
