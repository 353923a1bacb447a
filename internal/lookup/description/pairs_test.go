package description_test

import (
	"flag"
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/onepart/onepart/internal/ground/text/words"
	"github.com/onepart/onepart/internal/lookup/description/label"
)

var (
	pairsPath = flag.String("pairs", "", "a file with a line's text, a tab and the name that it means on each row; a row with no text only adds its name")
	pairsHalf = flag.Int("half", -1, "judge only half 0 or 1 of the pairs, to tune on one and report the other")
	logMisses = flag.Bool("misses", false, "print each line that was judged wrongly")
)

type pair struct{ text, name string }

// BenchmarkPairs reports, for real lines, how often the name that was meant comes first, beside plain
// trigram TF-IDF. It also checks each line against its own good, and against the next in name order.
func BenchmarkPairs(b *testing.B) {
	pairs, names := readPairs(b)
	c := newCatalog(b, names...)
	baseline := newTrigramIndex(names)
	counts := map[string]int{}
	count := func(figure string, holds, isMiss bool, p pair, got any) {
		if holds {
			counts[figure]++
		}
		if holds == isMiss && *logMisses && figure != "trigram-first" {
			fmt.Printf("%s\t%s\t%s\t%v\n", figure, p.text, p.name, got)
		}
	}
	m := c.matcher()
	for _, p := range pairs {
		first := firstName(m.Candidates(p.text, 10))
		count("first", sameGood(first, p.name), false, p, first)
		count("trigram-first", sameGood(names[baseline.best(p.text)], p.name), false, p, nil)
		held := verdict(m.Check(p.text, c.good(p.name)))
		count("right-unseen", held == "", false, p, held)
		sibling := siblingOf(p.name, names)
		count("wrong-unseen", verdict(m.Check(p.text, c.good(sibling))) == "", true, p, sibling)
	}
	for b.Loop() {
		m := c.matcher()
		for _, p := range pairs[:min(len(pairs), orderLines)] {
			m.Candidates(p.text, 10)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*min(len(pairs), orderLines)), "µs/line")
	for _, figure := range []string{"first", "trigram-first", "right-unseen", "wrong-unseen"} {
		b.ReportMetric(100*float64(counts[figure])/float64(len(pairs)), "%"+figure)
	}
}

const orderLines = 1000

func readPairs(b *testing.B) (pairs []pair, names []string) {
	if *pairsPath == "" {
		b.Skip("needs -pairs")
	}
	content, err := os.ReadFile(*pairsPath)
	if err != nil {
		b.Fatal(err)
	}
	for row := range strings.Lines(string(content)) {
		text, name, found := strings.Cut(strings.TrimRight(row, "\r\n"), "\t")
		if !found {
			b.Fatalf("no tab in %q", row)
		}
		names = append(names, name)
		if text != "" && (*pairsHalf < 0 || int(crc32.ChecksumIEEE([]byte(name))%2) == *pairsHalf) {
			pairs = append(pairs, pair{text, name})
		}
	}
	slices.Sort(names)
	return pairs, slices.Compact(names)
}

// sameGood disregards pack counts, which few lines state.
func sameGood(a, b string) bool {
	gist := func(name string) (gist []string) {
		read := new(label.Reader).Read(name, "")
		for _, word := range read.Words {
			gist = append(gist, word.Text)
		}
		for _, measure := range read.Measures {
			if measure.Kind() != label.Count {
				gist = append(gist, measure.String())
			}
		}
		return gist
	}
	return slices.Equal(gist(a), gist(b))
}

func siblingOf(name string, sorted []string) string {
	at, _ := slices.BinarySearch(sorted, name)
	for step := 1; step < len(sorted); step++ {
		if other := sorted[(at+step)%len(sorted)]; !sameGood(name, other) {
			return other
		}
	}
	return name
}

// trigramIndex ranks names by the cosine of their TF-IDF vectors, over the trigrams of each padded word.
type trigramIndex struct {
	postings map[string][]weighted
	size     int
}

type weighted struct {
	name   int
	weight float64
}

func trigrams(text string) map[string]float64 {
	counts := map[string]float64{}
	for _, word := range words.Pieces(words.Fold(text)) {
		padded := []rune(" " + word + " ")
		for i := range len(padded) - 2 {
			counts[string(padded[i:i+3])]++
		}
	}
	return counts
}

func newTrigramIndex(names []string) *trigramIndex {
	index := &trigramIndex{map[string][]weighted{}, len(names)}
	for i, name := range names {
		for gram, count := range trigrams(name) {
			index.postings[gram] = append(index.postings[gram], weighted{i, count})
		}
	}
	squares := make([]float64, len(names))
	for gram, list := range index.postings {
		for i := range list {
			list[i].weight *= index.idf(gram)
			squares[list[i].name] += list[i].weight * list[i].weight
		}
	}
	for _, list := range index.postings {
		for i := range list {
			list[i].weight /= math.Sqrt(squares[list[i].name])
		}
	}
	return index
}

func (x *trigramIndex) idf(gram string) float64 {
	return 1 + math.Log(float64(1+x.size)/float64(1+len(x.postings[gram])))
}

func (x *trigramIndex) best(text string) int {
	scores := make([]float64, x.size)
	for gram, count := range trigrams(text) {
		weight := count * x.idf(gram)
		for _, p := range x.postings[gram] {
			scores[p.name] += weight * p.weight
		}
	}
	return slices.Index(scores, slices.Max(scores))
}
