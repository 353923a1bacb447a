package description_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/onepart/onepart/internal/lookup/description"
	"github.com/onepart/onepart/internal/lookup/description/label"
	"github.com/onepart/onepart/internal/lookup/view"
	"github.com/onepart/onepart/merge"
)

func TestTheMeantNameIsFirst(t *testing.T) {
	m := newCatalog(t, stock...).matcher()
	for text, want := range map[string]string{
		"CHKN BRST BNLS":           chicken,
		"HF CHKN THGH":             "Hilltop Farms Chicken Thighs Bone In 4/10 lb",
		"HALFSOURPICKSPEA":         "Half Sour Pickle Spears 6/24 oz",
		"CHKNBRST":                 chicken,
		"caraway kraut, the 5 gal": "Caraway Kraut 5 gallon pail",
		"CRWY KRT 1#":              "Caraway Kraut 6/16 oz Pack",
		"GRLC KRAUT 12/16":         "Roasted Garlic Kraut 12/16 oz Pack",
		"HARBOR 0.75L":             plainVodka,
		"HARBOR 175cl":             "Harbor 6/1.75 l",
		"black berry":              "Blackberry Jam 12 oz",
		"habenero":                 "Habanero Pickle Spears 6/24 oz",
		"smoked turkey":            "TRKY BRST SMKD SLCD 2 LB",
		"kxts3282w":                "Tone KX-TS3282W Two Line Desk Phone",
		"bolt m10":                 "Hex Bolt Zinc M10 x 20 mm",
		"Käse":                     "Bergkäse gerieben würzig 200 g",
		"红茶":                       "有机红茶 250g",

		"flux capacitor":       "",
		"Widget 6/16 oz Pack":  "",
		"16 oz":                "",
		"the case, please":     "",
		"garden hose with tap": "",
		"":                     "",
	} {
		if got := firstName(m.Candidates(text, 10)); got != want {
			t.Errorf("%q: got %q first, want %q", text, got, want)
		}
	}
}

func TestScoresFallFromOneForTheWholeName(t *testing.T) {
	found := newCatalog(t, stock...).matcher().Candidates("Dill Pickle Spears 6/24 oz", 3)
	if len(found) != 3 || found[0].Score < 0.999 || found[1].Score > 0.9 || found[2].Score > found[1].Score || found[2].Score <= 0 {
		t.Errorf("got %v", found)
	}
}

// invented makes names of a brand, a few words and a size, with many siblings.
func invented(count int) []string {
	random := rand.New(rand.NewPCG(1, 2))
	word := func() (text string) {
		for range 2 + random.IntN(2) {
			text += string("bcdfghklmnprstvw"[random.IntN(16)]) + string("aeiou"[random.IntN(5)]) + []string{"", "", "n", "r", "l", "s"}[random.IntN(6)]
		}
		return text
	}
	brands, others := make([]string, count/25), make([]string, 2000+count/10)
	for _, list := range [][]string{brands, others} {
		for i := range list {
			list[i] = word()
		}
	}
	common := rand.NewZipf(random, 1.1, 8, uint64(len(others)-1))
	names := make([]string, count)
	for i := range names {
		names[i] = brands[random.IntN(len(brands))]
		for range 2 + random.IntN(3) {
			names[i] += " " + others[common.Uint64()]
		}
		names[i] += fmt.Sprintf(" %d/%d oz", 6<<random.IntN(3), 8+4*random.IntN(6))
	}
	return names
}

var withoutVowels = strings.NewReplacer("a", "", "e", "", "i", "", "o", "", "u", "")

func shortened(name string) string {
	size := strings.LastIndex(name, "/")
	return withoutVowels.Replace(name[:size]) + name[size:]
}

func TestAnEditedViewAnswersAsAFreshOneDoes(t *testing.T) {
	names := invented(1500)
	fresh := newCatalog(t, names...)
	stale := slices.Clone(names)
	for i := range 100 {
		stale[i] = "former " + shortened(names[i+100])
	}
	edited := newCatalog(t, stale...)
	reads := view.Reads{}
	for _, name := range names[:100] {
		reads[fresh.byName[name].Handle] = fresh.byName[name]
	}
	var err error
	if edited.view, err = edited.view.With(reads); err != nil {
		t.Fatal(err)
	}
	a, b := fresh.matcher(), edited.matcher()
	for _, name := range names[:200] {
		for _, text := range []string{shortened(name), strings.Fields(name)[1]} {
			got, want := b.Candidates(text, 10), a.Candidates(text, 10)
			if len(want) == 0 || !reflect.DeepEqual(got, want) {
				t.Fatalf("%q: got %v, want %v", text, got, want)
			}
		}
	}
}

func TestPackCount(t *testing.T) {
	for texts, want := range map[[2]string]int{
		{"Kraut 6/16 oz"}: 6, {"Vodka", "12 x 750ml"}: 12, {"Cups, case of 24"}: 24, {"Cups 24 ct"}: 24, {"Eggs", "15 dz"}: 180,
		{"Vodka 750 ml", "12"}: 12, {"Tea 20 ct", "6/cs"}: 6, {"Cola 12PK", "12/12 oz"}: 12,
		{"1/2 in bolt"}: 0, {"Milk 1/2 gal"}: 0, {"Board 2x4"}: 0, {"Cola 4/6/12 oz"}: 0, {"Cola 6/6/12 oz"}: 0, {"Tea 6/20 ct"}: 0,
		{"Salmon 6-8 oz"}: 0, {"Shrimp 16/20"}: 0, {"Vitamin B12 pack"}: 0, {"Vodka", "0"}: 0,
	} {
		if got, found := description.PackCount(texts[0], texts[1]); got != want || found != (want > 0) {
			t.Errorf("%q: got %d and %v, want %d", texts, got, found, want)
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add("RSTD GRLC KRT 16Z", garlicKraut)
	f.Add(strings.Repeat("a b 1 x ", 64), strings.Repeat("1oz 2in ab ", 40))
	f.Add("", "Roes ed Garlic K 6/16 KKKKKKk")
	f.Add("绿茶 ½ m8x20-30", "Молоко KX-TS3282W")
	c := newCatalog(f, stock...)
	f.Fuzz(func(t *testing.T, text, name string) {
		m := c.matcher()
		finding := m.Check(text, &merge.Good{Kept: &merge.Record{Name: name}})
		for _, candidate := range append(m.Candidates(text, 5), description.Candidate{Score: finding.Score}) {
			if !(candidate.Score >= 0 && candidate.Score <= 1) {
				t.Errorf("%q has the score %v", text, candidate.Score)
			}
		}
		const mostWords = 12
		alone := newCatalog(t, name)
		if own := alone.matcher().Check(name, alone.good(name)); len(new(label.Reader).Read(name, "").Words) <= mostWords && verdict(own) != "" {
			t.Errorf("%q contradicts itself: %s", name, verdict(own))
		}
	})
}

// BenchmarkOrder gives the time for a line of an order of 1,000, with all that its Matcher must first read.
func BenchmarkOrder(b *testing.B) {
	for _, records := range []int{10_000, 100_000} {
		names := invented(records)
		c := newCatalog(b, names...)
		random := rand.New(rand.NewPCG(3, 4))
		shorts, noise, unknown := make([]string, orderLines), make([]string, orderLines), make([]string, orderLines)
		for i := range orderLines {
			shorts[i] = shortened(names[i])
			for len(noise[i]) < 510 {
				noise[i] += shortened(names[random.IntN(records)])[:1+random.IntN(3)] + " "
			}
			for len(unknown[i]) < 510 {
				unknown[i] += string("aeioubcdfghklmnprst "[random.IntN(20)])
			}
		}
		run := func(name string, judge func(m *description.Matcher, line int)) {
			b.Run(fmt.Sprintf("%s/%d", name, records), func(b *testing.B) {
				for b.Loop() {
					m := c.matcher()
					for line := range orderLines {
						judge(m, line)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*orderLines), "µs/line")
			})
		}
		run("candidates", func(m *description.Matcher, line int) { m.Candidates(shorts[line], 10) })
		run("check", func(m *description.Matcher, line int) { m.Check(shorts[line], c.good(names[line])) })
		run("unknown", func(m *description.Matcher, line int) { m.Candidates(unknown[line], 10) })
		run("noise", func(m *description.Matcher, line int) { m.Candidates(noise[line], 10) })
	}
}
