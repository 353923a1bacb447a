package suggest

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/onepart/onepart/merge"
)

// facts are the parts of a name where one wrong character means another product.
type facts struct {
	words   []string
	compact string // the name without its spaces
	sku     string
	sizes   []size
	numbers []string // the words with a digit that are no size
}

func readFacts(it *item) facts {
	f := facts{words: strings.Fields(it.name), compact: strings.ReplaceAll(it.name, " ", ""), sku: it.sku}
	for i, word := range f.words {
		if !hasDigit(word) {
			continue
		}
		if s, found := readSize(f.words[i:]); found {
			f.sizes = append(f.sizes, s)
		} else {
			f.numbers = append(f.numbers, word)
		}
	}
	return f
}

func compactSKU(r *merge.Record) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, r.SKU)
}

func hasDigit(word string) bool {
	return strings.ContainsAny(word, "0123456789")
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
	return hasDigit(word) && !strings.ContainsAny(word, "./,") &&
		(len(word) >= shortestNumber || len(word) >= shortest && strings.ContainsFunc(word, unicode.IsLetter))
}

// sharedCode finds the longest model number of either name that the other spells in whole words,
// however it breaks them. The anchor's SKU counts as one.
func sharedCode(twin, anchor facts) (code string) {
	try := func(words []string, other facts) {
		for _, word := range words {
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

// size is a number with a unit, such as "16 oz" or "6/16 oz".
type size struct {
	number, unit string
	dimension    dimension
	before       string  // the "6" of "6/16": a count or a numerator
	amount       float64 // the last number, in the dimension's base unit
}

func (s size) String() string { return s.number + " " + s.unit }

type dimension int

const (
	mass dimension = iota + 1
	volume
	distance
	pieces
	voltage
	power
)

// measures knows the units as merge.NormalizeName spells them. "fl" leads "fl oz".
var measures = map[string]struct {
	dimension dimension
	factor    float64
}{
	"mg": {mass, 0.001}, "g": {mass, 1}, "kg": {mass, 1000}, "oz": {mass, 28.3495}, "lb": {mass, 453.592},
	"ml": {volume, 1}, "cl": {volume, 10}, "l": {volume, 1000},
	"fl": {volume, 29.5735}, "pt": {volume, 473.176}, "qt": {volume, 946.353}, "gal": {volume, 3785.41},
	"mm": {distance, 1}, "cm": {distance, 10}, "m": {distance, 1000},
	"in": {distance, 25.4}, `"`: {distance, 25.4}, "ft": {distance, 304.8}, "yd": {distance, 914.4},
	"ct": {pieces, 1}, "pack": {pieces, 1}, "piece": {pieces, 1}, "dozen": {pieces, 12},
	"v": {voltage, 1}, "w": {power, 1},
}

func readSize(words []string) (size, bool) {
	if len(words) < 2 {
		return size{}, false
	}
	measure, known := measures[words[1]]
	if !known {
		return size{}, false
	}
	s := size{number: words[0], unit: words[1], dimension: measure.dimension}
	last := strings.LastIndexAny(s.number, "/x") + 1
	amount, err := strconv.ParseFloat(s.number[last:], 64)
	s.before, s.amount = s.number[:max(0, last-1)], amount*measure.factor
	if s.unit == "fl" {
		s.unit = "fl oz"
	}
	return s, err == nil
}

// fits reports whether two sizes may be one. Labels round when they convert, so "1 lb" is "454 g".
func (s size) fits(other size) bool {
	tolerance := 0.0
	if s.unit != other.unit {
		tolerance = 0.02 * s.amount
	}
	return s.dimension == other.dimension && math.Abs(s.amount-other.amount) <= tolerance &&
		(s.before == other.before || s.before == "" || other.before == "")
}

// compareSizes finds a clash where each name has a size of one dimension that the other lacks.
func compareSizes(twin, anchor []size) (c comparison) {
	for _, t := range twin {
		for _, a := range anchor {
			switch {
			case t.dimension != a.dimension:
			case !slices.ContainsFunc(anchor, t.fits) && !slices.ContainsFunc(twin, a.fits):
				return comparison{twin: t.String(), anchor: a.String()}
			case t.fits(a) && t.before == a.before && !c.equal:
				c = comparison{twin: t.String(), anchor: a.String(), equal: true}
			}
		}
	}
	return c
}
