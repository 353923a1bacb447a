package feed

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"testing"
	"time"
)

// BenchmarkCatalogAgainstSplitting reads each kind of export into records, and then only splits it with encoding/csv.
func BenchmarkCatalogAgainstSplitting(b *testing.B) {
	for _, kind := range []struct {
		name, header string
		row          func(i, rows int) string
	}{
		{"plain", "id,sku,name,upc,uom,price", func(i, _ int) string {
			return fmt.Sprintf("%d,AP-%d,Linen Apron %d,%d,each,12.50", i, i, i, 700000000000+i)
		}},
		{"shopify", "Handle,Title,Option1 Value,Variant SKU,Variant Price,Variant Barcode,Status", func(i, _ int) string {
			if i%4 > 0 {
				return fmt.Sprintf("apron-%d,,Size %d,AP-%d,12.50,%d,", i/4, i%4, i, 700000000000+i)
			}
			return fmt.Sprintf("apron-%d,Linen Apron %d,Size 0,AP-%d,12.50,%d,active", i/4, i/4, i, 700000000000+i)
		}},
		// Every variation stands half a file below its parent, which is the worst case.
		{"woocommerce", "ID,Type,SKU,Name,Published,Regular price,Parent,Attribute 1 value(s)", func(i, rows int) string {
			if i < rows/2 {
				return fmt.Sprintf("%d,variable,,Linen Apron %d,1,,,S", i, i)
			}
			return fmt.Sprintf("%d,variation,AP-%d,Linen Apron %d,1,12.50,id:%d,S", i, i, i-rows/2, i-rows/2)
		}},
	} {
		for _, rows := range []int{100_000, 1_000_000} {
			b.Run(fmt.Sprintf("%s/%d", kind.name, rows), func(b *testing.B) {
				content := []byte(kind.header + "\n")
				for i := range rows {
					content = append(content, kind.row(i, rows)+"\n"...)
				}
				var ours, splitting time.Duration
				for b.Loop() {
					ours += timeReading(b, content, rows)
					splitting += timeSplitting(content)
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(ours.Microseconds())/float64(b.N*rows), "µs/row")
				b.ReportMetric(float64(ours)/float64(splitting), "x-splitting")
			})
		}
	}
}

func timeReading(b *testing.B, content []byte, rows int) time.Duration {
	start := time.Now()
	catalog, err := OpenCatalog(NewFile("items.csv", content), nil, Options{})
	must(b, err)
	for entry, err := range catalog.Entries() {
		if rows--; err != nil || entry.Fault != "" || entry.Record.Name == "" {
			b.Fatalf("%+v: %v", entry, err)
		}
	}
	if rows != 0 {
		b.Fatalf("%d rows were not read", rows)
	}
	return time.Since(start)
}

func timeSplitting(content []byte) time.Duration {
	start, reader := time.Now(), csv.NewReader(bytes.NewReader(content))
	reader.ReuseRecord = true
	for {
		if _, err := reader.Read(); err != nil {
			return time.Since(start)
		}
	}
}
