package embedded_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/merge"
)

var largest = flag.Int("records", 100_000, "the size of the larger catalog in benchmarks; the smaller has a tenth")

// inventor makes catalogs whose words are as unevenly common as a language's.
type inventor struct {
	random *rand.Rand
	common *rand.Zipf
	words  []string
}

func newInventor() *inventor {
	in := &inventor{random: rand.New(rand.NewPCG(1, 2)), words: make([]string, 30_000)}
	in.common = rand.NewZipf(in.random, 1.1, 8, uint64(len(in.words)-1))
	for i := range in.words {
		for range 3 + in.random.IntN(2) {
			in.words[i] += string([]byte{"bcdfghklmnprstvz"[in.random.IntN(16)], "aeiou"[in.random.IntN(5)]})
		}
	}
	return in
}

func (in *inventor) record(i int) merge.Record {
	name := make([]string, 3+in.random.IntN(3))
	for j := range name {
		name[j] = in.words[in.common.Uint64()]
	}
	return merge.Record{
		ID: fmt.Sprint(i), Name: fmt.Sprintf("%s %d oz", strings.Join(name, " "), 1+i%64), Unit: "case",
		SKU: fmt.Sprintf("%.2s-%d", name[0], i), UPC: fmt.Sprintf("%012d", in.random.Int64N(1e12)), ListPrice: decimal.New(int64(i%9000), -2),
	}
}

// load writes a catalog as an import does, and returns a sample of it.
func load(b *testing.B, engine domain.Engine, size int) (sample []merge.Record) {
	in, batch := newInventor(), make([]merge.Record, 0, 5000)
	for i := range size {
		if batch = append(batch, in.record(i)); i%(size/200) == 0 {
			sample = append(sample, batch[len(batch)-1])
		}
		if len(batch) == cap(batch) || i == size-1 {
			write(b, engine, batch...)
			batch = batch[:0]
		}
	}
	return sample
}

// BenchmarkEngine runs each job at two sizes, to show how it grows.
func BenchmarkEngine(b *testing.B) {
	for _, size := range []int{*largest / 10, *largest} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			var engine domain.Engine
			var sample []merge.Record
			owner := b
			fill := func(b *testing.B) {
				engine = open(owner, owner.TempDir())
				sample = load(b, engine, size)
			}
			perRecord := func(name string, job func(*testing.B)) {
				b.Run(name, func(b *testing.B) {
					for b.Loop() {
						job(b)
					}
					b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/record")
				})
			}
			if perRecord("write", fill); engine == nil {
				fill(b)
			}
			perRecord("scan", func(b *testing.B) {
				for _, err := range engine.Scan(b.Context(), "ck") {
					if err != nil {
						b.Fatal(err)
					}
				}
			})
			benchmarkQueries(b, engine, sample)
		})
	}
}

func benchmarkQueries(b *testing.B, engine domain.Engine, sample []merge.Record) {
	for _, kind := range []struct {
		name  string
		query func(r merge.Record, words []string) domain.Query
	}{
		{"code", func(r merge.Record, _ []string) domain.Query {
			return domain.Query{Codes: domain.Codes{SKUs: []string{r.SKU}, Barcodes: []string{strings.TrimLeft(r.UPC, "0")}}}
		}},
		{"code prefix", func(r merge.Record, _ []string) domain.Query {
			return domain.Query{Codes: domain.Codes{SKUPrefixes: []string{r.SKU[:1]}}}
		}},
		{"words", func(_ merge.Record, words []string) domain.Query { return domain.Query{Words: words[:2]} }},
		{"one letter", func(r merge.Record, _ []string) domain.Query { return domain.Query{Words: []string{r.Name[:1]}} }},
		{"typo", func(_ merge.Record, words []string) domain.Query {
			return domain.Query{Words: []string{words[0], words[1][:2] + "x" + words[1][3:]}}
		}},
	} {
		b.Run(kind.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				record := sample[i%len(sample)]
				query := kind.query(record, strings.Fields(record.Name))
				if query.Limit = 20; len(ask(b, engine, query).Records) == 0 {
					b.Fatalf("%+v found nothing", query)
				}
			}
		})
	}
}
