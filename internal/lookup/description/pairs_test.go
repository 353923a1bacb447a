package description_test

import (
	"flag"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/onepart/onepart/internal/lookup/description/label"
)

var (
	pairsPath = flag.String("pairs", "", "a file with a line's text, a tab and the name that it means on each row; a row with no text only adds its name")
	pairsHalf = flag.Int("half", -1, "judge only half 0 or 1 of the pairs, to tune on one and report the other")
	logMisses = flag.Bool("misses", false, "print each line that was judged wrongly")
)

// pair is a line's text with the name that it means. A till may print one text for several goods.
type pair struct {
	text  string
	names []string
}

func (p pair) means(name string) bool {
	return slices.ContainsFunc(p.names, func(meant string) bool { return sameGood(name, meant) })
}

// BenchmarkPairs reports how often the name that a line means comes first, beside plain trigram TF-IDF.
// It also reports how often a line is booked unseen with the code of its own good, with that of the next
// good in name order, and with the latter where its own good is not stocked.
func BenchmarkPairs(b *testing.B) {
	pairs, names := readPairs(b)
	shares := map[string]*share{}
	note := func(figure string, holds, isWanted bool, p pair, detail string) {
		if shares[figure] == nil {
			shares[figure] = &share{}
		}
		shares[figure].add(holds)
		if holds != isWanted && *logMisses {
			fmt.Printf("%s\t%s\t%s\t%s\n", figure, p.text, p.names[0], detail)
		}
	}
	c, baseline := newCatalog(b, names...), newTrigramIndex(names)
	m := c.matcher()
	for _, p := range pairs {
		first, baselineFirst := firstName(m.Candidates(p.text, 10)), names[baseline.best(p.text)]
		note("first", p.means(first), true, p, first)
		note("trigram-first", p.means(baselineFirst), true, p, baselineFirst)
		held := verdict(m.Check(p.text, c.good(p.names[0])))
		note("right-unseen", held == "", true, p, held)
		sibling := p.sibling(names)
		note("wrong-unseen", verdict(m.Check(p.text, c.good(sibling))) == "", false, p, sibling)
	}
	few := pairs[:min(len(pairs), len(names)/20)]
	stocked := withoutMeant(names, few)
	lacking := newCatalog(b, stocked...)
	m = lacking.matcher()
	for _, p := range few {
		sibling := p.sibling(stocked)
		note("unstocked-unseen", verdict(m.Check(p.text, lacking.good(sibling))) == "", false, p, sibling)
	}
	order := pairs[:min(len(pairs), orderLines)]
	for b.Loop() {
		m := c.matcher()
		for _, p := range order {
			m.Candidates(p.text, 10)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*len(order)), "µs/line")
	b.ReportMetric(float64(len(pairs)), "lines")
	for figure, s := range shares {
		b.ReportMetric(s.percent(), "%"+figure)
	}
}

const orderLines = 1000

type share struct{ part, whole int }

func (s *share) add(holds bool) {
	s.whole++
	if holds {
		s.part++
	}
}

func (s *share) percent() float64 { return 100 * float64(s.part) / float64(s.whole) }

func readPairs(b *testing.B) (pairs []pair, names []string) {
	if *pairsPath == "" {
		b.Skip("needs -pairs")
	}
	content, err := os.ReadFile(*pairsPath)
	if err != nil {
		b.Fatal(err)
	}
	places := map[string]int{}
	for row := range strings.Lines(string(content)) {
		text, name, found := strings.Cut(strings.TrimRight(row, "\r\n"), "\t")
		if !found {
			b.Fatalf("no tab in %q", row)
		}
		names = append(names, name)
		if at, known := places[text]; known {
			pairs[at].names = append(pairs[at].names, name)
		} else if text != "" {
			places[text], pairs = len(pairs), append(pairs, pair{text, []string{name}})
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(pairs, func(p pair) bool {
		return *pairsHalf >= 0 && int(crc32.ChecksumIEEE([]byte(slices.Min(p.names)))%2) != *pairsHalf
	}), slices.Compact(names)
}

func withoutMeant(names []string, pairs []pair) []string {
	meant := map[string]bool{}
	for _, p := range pairs {
		for _, name := range p.names {
			meant[gistOf(name)] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return meant[gistOf(name)] })
}

func (p pair) sibling(sorted []string) string {
	at, _ := slices.BinarySearch(sorted, p.names[0])
	for step := range sorted {
		if other := sorted[(at+step)%len(sorted)]; !p.means(other) {
			return other
		}
	}
	return p.names[0]
}

func sameGood(a, b string) bool { return gistOf(a) == gistOf(b) }

// gistOf disregards case, punctuation and pack counts, which few lines state.
func gistOf(name string) string {
	var gist []string
	read := new(label.Reader).Read(name, "")
	for _, word := range read.Words {
		gist = append(gist, word.Text)
	}
	for _, measure := range read.Measures {
		if measure.Kind() != label.Count {
			gist = append(gist, measure.String())
		}
	}
	return strings.Join(gist, " ")
}
