package search

import (
	"fmt"
	"hash/maphash"
	"runtime"
	"strconv"
	"testing"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/merge"
)

// BenchmarkTwinIndex shows the heap that an index keeps, and its build time, per record.
func BenchmarkTwinIndex(b *testing.B) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	for _, size := range []int{10_000, 100_000} {
		records := make([]merge.Record, size)
		for i := range records {
			id := strconv.Itoa(i)
			records[i] = merge.Record{Handle: NewHandle("ck", "", id), ID: id, Name: fmt.Sprintf("Kraut %d 16 oz", i/2), UPC: strconv.Itoa(71200000000 + i/2)}
			if i%2 == 0 {
				records[i].SKU, records[i].UPCCase = "K-"+id, "10"+records[i].UPC
			}
		}
		build := func() *twinIndex {
			index, err := buildIndex(maphash.MakeSeed(), &config.Connection{}, func(yield func(merge.Record, error) bool) {
				for _, record := range records {
					if !yield(record, nil) {
						return
					}
				}
			})
			if err != nil {
				b.Fatal(err)
			}
			return index
		}
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			for b.Loop() {
				build()
			}
			before := heap()
			index := build()
			b.ReportMetric((heap()-before)/float64(size), "heap-B/record")
			b.ReportMetric(float64(index.bytes())/float64(size), "counted-B/record")
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/record")
		})
	}
}
