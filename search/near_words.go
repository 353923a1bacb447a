package search

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/text/words"
	"github.com/onepart/onepart/merge"
)

// nearWord is one word of a near miss, or a number with the unit that follows it.
type nearWord struct {
	text     string   // folded
	pieces   []string // of text
	size     size     // zero unless the word is one
	synonyms [][]string
	code     *reading // nil unless the word could be a code
}

// size is a number and its unit, in canonical spelling. The number may be a fraction such as 6/16.
type size struct {
	number, unit string
}

var sizePattern = regexp.MustCompile(`^([\d.,/]*\d) ((?:fl )?\pL+)$`)

// parseSize reads "16oz" and "16 ounces", but not "16 pickles".
func parseSize(text string) (size, bool) {
	match := sizePattern.FindStringSubmatch(merge.NormalizeName(text))
	if match == nil || !merge.IsUnit(strings.TrimPrefix(match[2], "fl ")) {
		return size{}, false
	}
	return size{match[1], strings.TrimPrefix(match[2], "fl ")}, true
}

var listSeparator = regexp.MustCompile(`[#;]|,(\D|$)`)

// nearFields parts "sku#BT5010" and "BT5010,qty2". Of a pasted paragraph it keeps the start, and the
// later words that may be codes or sizes.
func nearFields(typed []string) []string {
	const mostWords, mostFields = 14, 20
	var fields []string
	for field := range strings.FieldsSeq(listSeparator.ReplaceAllString(strings.Join(typed, " "), " $1")) {
		if words.HasText(field) && (len(fields) < mostWords || len(fields) < mostFields && words.HasDigit(field)) {
			fields = append(fields, field)
		}
	}
	return fields
}

func newNearWords(fields []string, connection *config.Connection) []*nearWord {
	var all []*nearWord
	for i := 0; i < len(fields); i++ {
		word := &nearWord{text: words.Fold(fields[i])}
		if len(fields) > 1 && couldBeCode(fields[i]) {
			word.code = read(fields[i], connection)
		}
		if startsWithDigit := word.text[0] >= '0' && word.text[0] <= '9'; startsWithDigit {
			for length := min(3, len(fields)-i); length > 0; length-- {
				if size, ok := parseSize(strings.Join(fields[i:i+length], " ")); ok {
					word.size, i = size, i+length-1
					break
				}
			}
		}
		if word.pieces = words.Pieces(word.text); len(word.pieces) > 0 {
			all = append(all, word)
		}
	}
	addSynonyms(all, connection.Synonyms)
	return all
}

// couldBeCode takes any word of three characters or more: SKUs need not have a digit.
func couldBeCode(field string) bool {
	return len(newCode(field).folded) >= 3 || words.HasDigit(field) && !strings.ContainsAny(field[:1], "0123456789")
}

// addSynonyms gives each word of a phrase that has synonyms the other phrases of its set.
func addSynonyms(all []*nearWord, sets [][]string) {
	typed := make([]string, len(all))
	for i, word := range all {
		typed[i] = strings.Join(word.pieces, "")
	}
	for _, set := range sets {
		phrases := make([][]string, len(set))
		for i, phrase := range set {
			phrases[i] = words.Pieces(words.Fold(phrase))
		}
		for i, phrase := range phrases {
			for start := range all {
				for _, word := range all[start : start+phraseLength(typed[start:], strings.Join(phrase, ""))] {
					word.synonyms = slices.Concat(word.synonyms, phrases[:i], phrases[i+1:])
				}
			}
		}
	}
}

// phraseLength is how many of the first typed words spell the phrase, or zero.
func phraseLength(typed []string, phrase string) int {
	for i, word := range typed {
		rest, found := strings.CutPrefix(phrase, word)
		if !found {
			break
		}
		if phrase = rest; phrase == "" {
			return i + 1
		}
	}
	return 0
}

// tooShort reports whether the word is a lone letter, which narrows nothing and is slow to look up.
func (w *nearWord) tooShort() bool {
	return len(w.pieces) == 1 && len(w.pieces[0]) == 1 && !words.HasDigit(w.text) && w.synonyms == nil
}

// usualCounts are tried before a size, since Typesense may index "12/750" as one word.
var usualCounts = []string{"1", "2", "3", "4", "5", "6", "8", "10", "12", "15", "16", "18", "20", "24", "30", "36", "48"}

func (w *nearWord) term() Term {
	var term Term
	switch number := w.size.number; {
	case number != "":
		term = Term{Whole: []string{number}, Prefixes: []string{number + w.size.unit[:1]}}
		if !strings.Contains(number, "/") {
			for _, count := range usualCounts {
				term.Whole = append(term.Whole, count+"/"+number, count+"/"+number+w.size.unit)
			}
		}
	case strings.ContainsAny(w.text[len(w.text)-1:], "0123456789"):
		term.Whole = []string{w.text}
	default:
		term.Prefixes = []string{w.text}
	}
	for _, phrase := range w.synonyms {
		term.Prefixes = append(term.Prefixes, slices.MaxFunc(phrase, func(a, b string) int { return len(a) - len(b) }))
	}
	return term
}

const vowels = "aeiouy"

// isSkeleton reports whether the word looks like another with its vowels dropped, as "grlc" does.
func (w *nearWord) isSkeleton() bool {
	return len(w.text) >= 3 && w.isPlain() && !strings.ContainsAny(w.text[1:], vowels)
}

func (w *nearWord) isPlain() bool {
	return !strings.ContainsFunc(w.text, func(r rune) bool { return r < 'a' || r > 'z' })
}

func (w *nearWord) canLoosen() bool {
	return w.isSkeleton() || w.isPlain() && utf8.RuneCountInString(w.text) >= 5
}

// looseTerm asks only for the word's first letters, which survive a late typo, a plural and
// dropped vowels.
func (w *nearWord) looseTerm() Term {
	term := w.term()
	switch {
	case w.isSkeleton():
		term.Prefixes[0] = w.text[:2]
		for _, vowel := range vowels {
			term.Prefixes = append(term.Prefixes, w.text[:1]+string(vowel))
		}
	case w.canLoosen():
		term.Prefixes[0] = w.text[:3]
	}
	return term
}
