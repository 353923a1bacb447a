package e2e

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func floodCatalog() string {
	var csv strings.Builder
	csv.WriteString("ID,Name,SKU,Price\n")
	for i := range 5000 {
		name := fmt.Sprintf("%s %s %d", []string{"Garlic", "Dill", "Ginger", "Smoked", "Mild"}[i%5], []string{"Kraut", "Kimchi", "Beets"}[i%3], i)
		fmt.Fprintf(&csv, "a%d,%s,SKU%05[1]d,0\nt%[1]d,%[2]s,,18\n", i, name)
	}
	return csv.String()
}

// BenchmarkFlood times one connection's searches alone, and while clients that never pause flood
// another. The two alternate, so that a busy machine weighs on both.
func BenchmarkFlood(b *testing.B) {
	for _, e := range []engine{embedded, typesense} {
		b.Run(string(e), func(b *testing.B) {
			shop := newSite(b, e, "connections: [{id: calm, merge: on}, {id: flooded, merge: on}]\n")
			shop.load("calm", floodCatalog())
			shop.load("flooded", floodCatalog())
			s := shop.serve()
			for _, clients := range []int{64, 256} { // the second is twice what a connection is allowed
				b.Run(fmt.Sprint("clients=", clients), func(b *testing.B) { benchmarkFlood(b, s, clients) })
			}
		})
	}
}

func benchmarkFlood(b *testing.B, s *server, clients int) {
	const rounds, searches = 5, 60
	calmUser, floodUser := token("ann", "user", "calm"), token("bob", "user", "flooded")
	search := func(token, connection string) reply {
		return s.get(token, "/api/erp/parts?q=garlic+kraut&connectionId="+connection)
	}
	eventually(b, func() error { return search(floodUser, "flooded").is(200, "warnings", "[]") })
	eventually(b, func() error { return search(calmUser, "calm").is(200, "warnings", "[]") })
	measure := func(times []time.Duration) []time.Duration {
		for range searches {
			time.Sleep(10 * time.Millisecond)
			start := time.Now()
			got := search(calmUser, "calm")
			times = append(times, time.Since(start))
			check(b, got.is(200, "parts.#", "20", "warnings", "[]"))
		}
		return times
	}

	var alone, flooded []time.Duration
	var served, refused atomic.Int64
	var flooding time.Duration
	for b.Loop() {
		for range rounds {
			alone = measure(alone)
			ctx, stop := context.WithTimeout(b.Context(), patience)
			var flood sync.WaitGroup
			start := time.Now()
			for range clients {
				flood.Go(func() {
					for ctx.Err() == nil {
						if search(floodUser, "flooded").status == 200 {
							served.Add(1)
						} else {
							refused.Add(1)
						}
					}
				})
			}
			flooded = measure(flooded)
			stop()
			flood.Wait()
			flooding += time.Since(start)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(median(flooded))/float64(median(alone)), "flooded/alone")
	b.ReportMetric(median(alone).Seconds()*1000, "alone-ms")
	b.ReportMetric(float64(served.Load())/flooding.Seconds(), "served/s")
	b.ReportMetric(float64(refused.Load())/flooding.Seconds(), "refused/s")
}
