package suggest_test

import (
	"encoding/csv"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/internal/jobs/cleanup/catalog"
	"github.com/onepart/onepart/internal/jobs/cleanup/catalog/catalogtest"
	"github.com/onepart/onepart/internal/jobs/cleanup/suggest"
	"github.com/onepart/onepart/internal/storage/store/storetest"
	"github.com/onepart/onepart/merge"
)

var abtBuy = flag.String("abt-buy", "", "the folder with Abt.csv, Buy.csv and abt_buy_perfectMapping.csv")

// BenchmarkSuggest includes the scan and the merge. It also reports how often the true anchor came
// first, since the index could be made fast by looking at less.
func BenchmarkSuggest(b *testing.B) {
	for _, anchors := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint("anchors=", anchors), func(b *testing.B) {
			engine, state, connection := enginetest.Embedded(b), storetest.Open(b, ""), &config.Connection{ID: "bench"}
			twins := anchors / 10
			catalogtest.Write(b, engine, connection.ID, catalogtest.Synthetic(anchors, 0, twins))
			first := 0
			catalogtest.AgainstScan(b, engine, connection.ID, func() {
				merged, err := catalog.Load(b.Context(), engine, state, connection)
				if err != nil {
					b.Fatal(err)
				}
				first = countFirst(run(b, merged, suggest.DefaultTop))
			})
			b.ReportMetric(100*float64(first)/float64(twins), "%first")
		})
	}
}

// countFirst counts the twins of a synthetic catalog whose own anchor leads.
func countFirst(report *suggest.Report) (first int) {
	for _, s := range report.Suggestions {
		if s.Candidates[0].ID[1:] == s.ID[1:] {
			first++
		}
	}
	return first
}

// BenchmarkAbtBuy measures quality on the Abt-Buy set, which the Database Group Leipzig labelled. It
// uses names only, with one shop's products as anchors and the other's as twins.
func BenchmarkAbtBuy(b *testing.B) {
	if *abtBuy == "" {
		b.Skip("no data: pass -abt-buy FOLDER")
	}
	abt, buy := readTable(b, "Abt.csv"), readTable(b, "Buy.csv")
	truth := map[[2]string]bool{}
	for _, pair := range readTable(b, "abt_buy_perfectMapping.csv") {
		truth[[2]string{pair[0], pair[1]}], truth[[2]string{pair[1], pair[0]}] = true, true
	}
	b.Run("anchors=abt", func(b *testing.B) { evaluate(b, abt, buy, truth) })
	b.Run("anchors=buy", func(b *testing.B) { evaluate(b, buy, abt, truth) })
}

// evaluate counts over every twin. One that the merge absorbed has that anchor as its only candidate.
func evaluate(b *testing.B, anchors, twins [][]string, truth map[[2]string]bool) {
	var records []merge.Record
	for _, row := range anchors {
		records = append(records, merge.Record{ID: row[0], Name: row[1], SKU: "sku-" + row[0]})
	}
	for _, row := range twins {
		records = append(records, merge.Record{ID: row[0], Name: row[1]})
	}
	merged := catalog.New(records, merge.Policy{})
	candidates := map[string][]string{}
	for b.Loop() {
		for _, s := range run(b, merged, 10).Suggestions {
			candidates[s.ID] = candidateIDs(s)
		}
	}
	for _, good := range merged.Goods {
		for _, twin := range good.Absorbed {
			if candidates[twin.ID] = candidates[good.Kept.ID]; good.Kept.IsAnchor() {
				candidates[twin.ID] = []string{good.Kept.ID}
			}
		}
	}
	var first, topTen float64
	for _, twin := range twins {
		rank := slices.IndexFunc(candidates[twin[0]], func(anchor string) bool { return truth[[2]string{anchor, twin[0]}] })
		if rank == 0 {
			first++
		}
		if rank >= 0 {
			topTen++
		}
	}
	b.ReportMetric(100*first/float64(len(twins)), "%first")
	b.ReportMetric(100*topTen/float64(len(twins)), "%top-ten")
}

func readTable(b *testing.B, name string) [][]string {
	file, err := os.Open(filepath.Join(*abtBuy, name))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	var text io.Reader = file
	if name == "Abt.csv" {
		text = charmap.Windows1252.NewDecoder().Reader(file)
	}
	rows, err := csv.NewReader(text).ReadAll()
	if err != nil {
		b.Fatal(err)
	}
	return rows[1:]
}
