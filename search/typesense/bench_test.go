package typesense_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/internal/storage/collection/collectiontest"
	"github.com/onepart/onepart/merge"
)

// BenchmarkWrite reports the time of Write and of Scan over that of one raw import and one raw export
// of the same documents.
func BenchmarkWrite(b *testing.B) {
	records, lines := make([]merge.Record, 20_000), make([]string, 20_000)
	for i := range records {
		r := merge.Record{
			ID: fmt.Sprint(i), Name: fmt.Sprintf("Kraut %d batch %d 6/16 oz", i%97, i), SKU: fmt.Sprint("KR-", i),
			UPC: fmt.Sprintf("0869982%05d", i), Unit: "case", ListPrice: decimal.New(int64(i), -2),
		}
		records[i], lines[i] = r, document(r.ID, fmt.Sprintf(`"name": %q, "sku": %q, "upc": %q, "unit_of_measure": "case", "list_price": %s`,
			r.Name, r.SKU, r.UPC, r.ListPrice))
	}
	body := strings.Join(lines, "\n")
	var imports, writes, exports, scans time.Duration
	timed := func(total *time.Duration, work func() error) {
		start := time.Now()
		if err := work(); err != nil {
			b.Fatal(err)
		}
		*total += time.Since(start)
	}
	for b.Loop() {
		raw := collectiontest.New(b, collectiontest.Pipeline)
		engine := open(b, collectiontest.New(b, collectiontest.Pipeline).Typesense)
		path := "/collections/" + raw.Collection + "/documents/"
		timed(&imports, func() error { raw.Call(http.MethodPost, path+"import?action=upsert&batch_size=1000", body); return nil })
		timed(&writes, func() error { return engine.Write(b.Context(), "ck", records) })
		timed(&exports, func() error {
			raw.Call(http.MethodGet, path+"export?batch_size=2000&filter_by=connection_id:ck", "")
			return nil
		})
		timed(&scans, func() error { _, err := scan(b, engine, "ck"); return err })
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(writes)/float64(imports), "write/import")
	b.ReportMetric(float64(scans)/float64(exports), "scan/export")
}
