package store_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

const orderLines = 1000

// entryBook is a store with so many entries for each of so many customers.
type entryBook struct {
	*store.Store
	name               string
	customers, entries int
}

func (book entryBook) fill(b *testing.B) {
	for customer := range book.customers {
		for from := 0; from < book.entries; from += orderLines {
			if err := book.SaveCustomerParts(b.Context(), "ck", fmt.Sprint("customer ", customer), numberedParts(from, from+orderLines)); err != nil {
				b.Fatal(err)
			}
		}
	}
}

// timeLookup asks for the entries of some lines of one customer's order, which are spread over all their entries.
func (book entryBook) timeLookup(b *testing.B, random *rand.Rand, lines int) time.Duration {
	var keys domain.CustomerKeys
	stride := book.entries / lines
	for line := range lines {
		i := line*stride + random.IntN(stride)
		part := numberedParts(i, i+1)[0]
		if keys.SKUs = append(keys.SKUs, part.CustomerSKU); lines > 1 {
			keys.Names = append(keys.Names, part.Name)
		}
	}
	customer, start := fmt.Sprint("customer ", random.IntN(book.customers)), time.Now()
	found, err := book.CustomerParts(b.Context(), "ck", customer, keys)
	took := time.Since(start)
	if err != nil || len(found) != lines {
		b.Fatalf("found %d of %d entries: %v", len(found), lines, err)
	}
	return took
}

// BenchmarkCustomerParts compares lookups among 1,000,000 entries with the same among 1,000. The stores take
// turns, and each metric is a ratio of medians. One line asks for its number, and an order for the number
// and wording of each line.
func BenchmarkCustomerParts(b *testing.B) {
	b.Run("sqlite", func(b *testing.B) { compareLookups(b, func(testing.TB) string { return "" }) })
	b.Run("postgres", func(b *testing.B) { compareLookups(b, storetest.PostgresURL) })
}

func compareLookups(b *testing.B, newDatabase func(testing.TB) string) {
	books := []entryBook{
		{storetest.Open(b, newDatabase(b)), "thousand", 1, 1000},
		{storetest.Open(b, newDatabase(b)), "million-of-1000-customers", 1000, 1000},
		{storetest.Open(b, newDatabase(b)), "million-of-1-customer", 1, 1_000_000},
	}
	for _, book := range books {
		book.fill(b)
	}
	for _, lines := range []int{1, orderLines} {
		b.Run(fmt.Sprint("lines=", lines), func(b *testing.B) {
			const linesPerPass = 10_000
			pass := func(times [][]time.Duration) {
				random := rand.New(rand.NewPCG(1, 2))
				for range linesPerPass / lines {
					for i, book := range books {
						times[i] = append(times[i], book.timeLookup(b, random, lines))
					}
				}
			}
			// A first pass brings the pages in from the disk. They are far more than SQLite's own cache holds.
			pass(make([][]time.Duration, len(books)))
			times := make([][]time.Duration, len(books))
			for b.Loop() {
				pass(times)
			}
			median := func(i int) float64 { return float64(slices.Sorted(slices.Values(times[i]))[len(times[i])/2]) }
			b.ReportMetric(median(0), "ns/op")
			for i := 1; i < len(books); i++ {
				b.ReportMetric(median(i)/median(0), books[i].name+"/"+books[0].name)
			}
		})
	}
}
