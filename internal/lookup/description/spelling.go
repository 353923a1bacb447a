package description

import (
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/onepart/onepart/internal/ground/text/words"
)

// Costs are in nats: one more makes a spelling e times less likely.
const (
	never = 100.0

	costOfEnding      = 0.6 // a plural
	costOfShortening  = 1.2
	costOfCut         = 0.5 // the word's end is left off
	costOfVowel       = 0.15
	costOfSoftLetter  = 0.8
	costOfConsonant   = 1.2
	costOfLongGap     = 2.4 // the most for one gap, as in "dept"
	costOfLateVowel   = 0.8 // people who have dropped a letter rarely keep a later vowel
	costOfSoundAlike  = 1.5
	costOfStrayLetter = 3.5
	costOfTypo        = 4.0
	mostSpellingCost  = 7.5

	longestSpelling = 32
)

// spelling is a word with one byte for each letter, so that any alphabet is compared as fast as ASCII.
type spelling struct {
	letters string
	mask    uint32 // a bit for each letter
}

func spell(word string) spelling {
	s := spelling{letters: word}
	if utf8.RuneCountInString(word) < len(word) {
		letters := make([]byte, 0, len(word))
		for _, r := range word {
			if r >= utf8.RuneSelf {
				r = utf8.RuneSelf + r%utf8.RuneSelf
			}
			letters = append(letters, byte(r)) //nolint:gosec // It was brought below 256.
		}
		s.letters = string(letters)
	}
	s.mask = maskOf(s.letters)
	return s
}

func maskOf(letters string) (mask uint32) {
	for i := range len(letters) {
		mask |= 1 << (letters[i] % 32)
	}
	return mask
}

var costOfDropping = func() (costs [256]float64) {
	for i := range costs {
		costs[i] = costOfConsonant
	}
	for letters, cost := range map[string]float64{"aeiouаеиоуыэюя": costOfVowel, "yhь": costOfSoftLetter / 2, "nrlcgw": costOfSoftLetter} {
		for _, letter := range []byte(spell(letters).letters) {
			costs[letter] = cost
		}
	}
	return costs
}()

// costOfWriting is how unlikely it is that someone who means a word writes it so.
func costOfWriting(written, word spelling) float64 {
	a, b := written.letters, word.letters
	strays := bits.OnesCount32(written.mask &^ word.mask)
	switch {
	case a == b:
		return 0
	case strays > 2 || len(a) > len(b)+3 || len(b) > longestSpelling:
		return never
	case isPlural(a, b) || isPlural(b, a):
		return costOfEnding
	}
	cost := never
	if a[0] == b[0] && strays <= 1 && len(a) <= len(b) {
		cost = costOfAbbreviating(a, b)
	}
	if cost > costOfTypo && bits.OnesCount32(word.mask&^written.mask) <= 2 {
		cost = min(cost, costOfMistyping(a, b))
	}
	if cost > mostSpellingCost {
		return never
	}
	return cost
}

func isPlural(plural, singular string) bool {
	const shortest = 3
	if len(singular) < shortest || len(plural) <= len(singular) {
		return false
	}
	if ending, found := strings.CutPrefix(plural, singular); found {
		return ending == "s" || ending == "es"
	}
	stem, found := strings.CutSuffix(plural, "ies")
	return found && len(stem) == len(singular)-1 && strings.HasPrefix(singular, stem) && singular[len(stem)] == 'y'
}

func costOfMistyping(written, word string) float64 {
	allowed := 0
	switch length := min(len(written), len(word)); {
	case length >= 8 && written[0] == word[0]:
		allowed = 2
	case length >= 5 || length >= 3 && len(written) >= 4 && written[0] == word[0]:
		allowed = 1
	default:
		return never
	}
	if max(len(written)-len(word), len(word)-len(written)) > allowed {
		return never
	}
	if typos := words.Typos(widen(written), widen(word), allowed, false); typos <= allowed {
		return costOfTypo + float64(typos-1)*costOfTypo/2
	}
	return never
}

// widen makes valid text of a spelling's bytes.
func widen(letters string) string {
	if !strings.ContainsFunc(letters, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return letters
	}
	runes := make([]rune, len(letters))
	for i := range runes {
		runes[i] = rune(letters[i])
	}
	return string(runes)
}

// costOfAbbreviating finds the cheapest way to pick the written letters from the word, in order. Both
// start with the same letter.
func costOfAbbreviating(written, word string) float64 {
	a := abbreviation{written: written, word: word, best: mostSpellingCost + 1}
	start := costOfShortening
	if len(written) <= len(costOfBrevity) {
		start += costOfBrevity[len(written)-1]
	}
	a.extend(1, 1, start, false)
	return a.best
}

// costOfBrevity is for abbreviations of one, two and three letters.
var costOfBrevity = [...]float64{1.8, 0.7, 0.1}

type abbreviation struct {
	written, word string
	best          float64
	steps         int
}

// extend goes on from so many letters of each, which have cost so much.
func (a *abbreviation) extend(i, j int, cost float64, hasDropped bool) {
	const mostSteps, shortestWithStray = 200, 4
	if a.steps++; cost >= a.best || a.steps > mostSteps {
		return
	}
	if i == len(a.written) {
		a.best = min(a.best, cost+a.costOfDroppingEnd(j))
		return
	}
	letter, gap := a.written[i], 0.0
	for k := j; k < len(a.word); k++ {
		if found := a.word[k]; found == letter || soundsAlike(letter, found) {
			next := cost + min(gap, costOfLongGap)
			if found != letter {
				next += costOfSoundAlike
			}
			if (hasDropped || k > j) && costOfDropping[letter] == costOfVowel {
				next += costOfLateVowel
			}
			a.extend(i+1, k+1, next, hasDropped || k > j)
		}
		if a.word[k] != a.word[k-1] {
			gap += costOfDropping[a.word[k]]
		}
	}
	switch {
	case len(a.written) < shortestWithStray:
	case letter == 's' && i == len(a.written)-1:
		a.extend(i+1, j, cost+2*costOfEnding, hasDropped)
	default:
		a.extend(i+1, j, cost+costOfStrayLetter, hasDropped)
	}
}

func (a *abbreviation) costOfDroppingEnd(from int) (cost float64) {
	for k := from; k < len(a.word) && cost < costOfCut; k++ {
		cost += costOfDropping[a.word[k]]
	}
	return min(cost, costOfCut)
}

// soundsAlike knows the letters that stand in for others in "CHZ", "KRM" and "CHIX".
func soundsAlike(written, meant byte) bool {
	return written == 'z' && meant == 's' || written == 'k' && meant == 'c' || written == 'x' && meant == 'k' || written == 'y' && meant == 'i'
}
