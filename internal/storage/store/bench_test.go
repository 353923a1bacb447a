package store_test

import (
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

// BenchmarkLogWriters shows how evenly SQLite serves many writers. A lookup is refused if its entry waits too long.
func BenchmarkLogWriters(b *testing.B) {
	const writers, turns = 32, 200
	s := storetest.Open(b, "")
	var waits []time.Duration
	for b.Loop() {
		round := make([]time.Duration, writers*turns)
		var group sync.WaitGroup
		for own := range slices.Chunk(round, turns) {
			group.Go(func() {
				for i := range own {
					start := time.Now()
					if err := s.AppendLog(b.Context(), store.LogEntry{At: start, Action: "search"}); err != nil {
						b.Error(err)
					}
					own[i] = time.Since(start)
				}
			})
		}
		group.Wait()
		waits = append(waits, round...)
	}
	var sum time.Duration
	for _, wait := range waits {
		sum += wait
	}
	b.ReportMetric(float64(b.Elapsed())/float64(len(waits)), "ns/op")
	b.ReportMetric(float64(slices.Max(waits))*float64(len(waits))/float64(sum), "slowest/mean")
}
