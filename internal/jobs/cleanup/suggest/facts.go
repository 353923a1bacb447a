package suggest

import (
	"slices"
	"strings"
	"unicode"

	"github.com/onepart/onepart/internal/ground/text/size"
	"github.com/onepart/onepart/internal/ground/text/words"
)

// facts are the parts of a name where one wrong character means another product.
type facts struct {
	words   []string
	compact string // the name without its spaces
	sku     string
	sizes   []statedSize
	numbers []string // the words with a digit that are no size
}

func readFacts(it *item) facts {
	f := facts{words: strings.Fields(it.name), compact: strings.ReplaceAll(it.name, " ", ""), sku: it.sku}
	for i, word := range f.words {
		if !words.HasDigit(word) {
			continue
		}
		if s, found := leadingSize(f.words[i:]); found {
			f.sizes = append(f.sizes, s)
		} else {
			f.numbers = append(f.numbers, word)
		}
	}
	return f
}

// comparison sets something of the twin's beside the anchor's. It is zero where there was nothing to compare.
type comparison struct {
	twin, anchor string
	equal        bool
}

func (c comparison) agree() bool { return c.equal }
func (c comparison) clash() bool { return c.twin != "" && !c.equal }

// isCode reports whether a word has a digit, and is too long to turn up in two names by chance.
func isCode(word string) bool {
	const shortest, shortestNumber = 4, 6
	return words.HasDigit(word) && !strings.ContainsAny(word, "./,") &&
		(len(word) >= shortestNumber || len(word) >= shortest && strings.ContainsFunc(word, unicode.IsLetter))
}

// sharedCode finds the longest model number of either name that the other spells in whole words,
// however it breaks them. The anchor's SKU counts as one.
func sharedCode(twin, anchor facts) (code string) {
	try := func(candidates []string, other facts) {
		for _, word := range candidates {
			if len(word) > len(code) && isCode(word) && other.spells(word) {
				code = word
			}
		}
	}
	try([]string{anchor.sku}, twin)
	try(anchor.numbers, twin)
	try(twin.numbers, anchor)
	return code
}

// spells reports whether some words in a row make up the code.
func (f *facts) spells(code string) bool {
	for start := range f.words {
		rest, found := code, true
		for i := start; i < len(f.words) && found && rest != ""; i++ {
			rest, found = strings.CutPrefix(rest, f.words[i])
		}
		if rest == "" {
			return true
		}
	}
	return false
}

// compareNumbers finds a clash where each name has a number that the other lacks.
func compareNumbers(twin, anchor facts) comparison {
	lacking := func(from, other facts) string {
		for _, number := range from.numbers {
			if !strings.Contains(other.compact, number) {
				return number
			}
		}
		return ""
	}
	if c := (comparison{twin: lacking(twin, anchor), anchor: lacking(anchor, twin)}); c.twin != "" && c.anchor != "" {
		return c
	}
	return comparison{}
}

// statedSize is a size that can be compared across units, with its number as the name spells it.
type statedSize struct {
	size.Size
	spelled string
}

func (s statedSize) String() string { return s.spelled + " " + s.Unit }

func (s statedSize) fits(other statedSize) bool { return s.Fits(other.Size) }

// leadingSize reads the size that the words start with. One without an amount, such as "12 bottle",
// is left to be compared as a plain number.
func leadingSize(name []string) (statedSize, bool) {
	if len(name) < 2 {
		return statedSize{}, false
	}
	s, isSize := size.Of(name[0], name[1])
	_, hasAmount := s.Amount()
	return statedSize{s, name[0]}, isSize && hasAmount
}

// compareSizes finds a clash where each name has a size of one dimension that the other lacks.
func compareSizes(twin, anchor []statedSize) (c comparison) {
	for _, t := range twin {
		for _, a := range anchor {
			switch {
			case t.Dimension() != a.Dimension():
			case !slices.ContainsFunc(anchor, t.fits) && !slices.ContainsFunc(twin, a.fits):
				return comparison{twin: t.String(), anchor: a.String()}
			case t.fits(a) && t.Count() == a.Count() && !c.equal:
				c = comparison{twin: t.String(), anchor: a.String(), equal: true}
			}
		}
	}
	return c
}
