package description

import (
	"math/bits"
	"strings"
	"unicode/utf8"
)

// Costs are in nats: one more makes a spelling e times less likely.
const (
	never = 100.0

	costOfEnding      = 0.6  // a plural
	costOfSpellingOut = 0.35 // for each letter that a line adds to the catalog's abbreviation
	costOfDoubt       = 1.0  // what looks like the catalog's abbreviation may be a word: "pea" in "peach"
	costOfCompound    = 5.0  // one word ends the other, as "kraut" does "sauerkraut"
	costOfSwap        = 4.4  // a typo that brings no new letter: two are swapped, or one is doubled
	costOfTypo        = 5.5
	costOfSecondTypo  = 2.5
	mostSpellingCost  = 8.0

	longestSpelling    = 32
	shortestInCompound = 4
)

// spelling is a word with one byte for each letter, so that any alphabet is compared as fast as ASCII.
type spelling struct {
	letters string
	mask    uint32 // a bit for each letter
}

func spell(word string) spelling {
	if utf8.RuneCountInString(word) < len(word) {
		letters := make([]byte, 0, len(word))
		for _, r := range word {
			if r >= utf8.RuneSelf {
				r = utf8.RuneSelf + r%utf8.RuneSelf
			}
			letters = append(letters, byte(r))
		}
		word = string(letters)
	}
	return spelling{word, maskOf(word)}
}

func maskOf(letters string) (mask uint32) {
	for i := range len(letters) {
		mask |= 1 << (letters[i] % 32)
	}
	return mask
}

// straysFrom counts the letters that the other word lacks.
func (s spelling) straysFrom(other spelling) int { return bits.OnesCount32(s.mask &^ other.mask) }

// guess is how a written word would come from a word of the catalog.
type guess struct {
	cost float64
	// isLoose marks a guess that may offer a candidate, but not book a line: the word may well be another.
	isLoose bool
}

var noGuess = guess{cost: never}

func (g guess) or(other guess) guess {
	if other.cost < g.cost {
		return other
	}
	return g
}

func (g guess) plus(cost float64) guess { return guess{g.cost + cost, g.isLoose} }

// guessOf is loose for a cost that is high for so few letters, which fit many words by chance.
func guessOf(cost float64, letters int) guess {
	mostFirm := [...]float64{3.6, 3.9, 4.3, 5, 6, mostSpellingCost}
	if cost > mostSpellingCost {
		return noGuess
	}
	return guess{cost, cost > mostFirm[min(letters, len(mostFirm))-1]}
}

// guessWithoutSlips reads a written word as the word itself, or one of the two as the other shortened.
func guessWithoutSlips(written, word spelling) guess {
	a, b := written.letters, word.letters
	switch {
	case a[0] != b[0] || max(len(a), len(b)) > longestSpelling && a != b:
		return noGuess
	case a == b:
		return guess{}
	case isPlural(a, b) || isPlural(b, a):
		return guess{cost: costOfEnding}
	case written.mask == word.mask && (countsLetters(a) || countsLetters(b)):
		return guess{costOfSwap, true} // "AA" is not "AAA", and "XL" is not "XXL".
	case len(a) < len(b) && written.mask&^(word.mask|addable) == 0:
		return guessOf(costOfAbbreviating(a, b, false), len(a))
	case len(a) > len(b) && len(b) > 1 && word.mask&^(written.mask|addable) == 0:
		return guessSpeltOut(a, b)
	}
	return noGuess
}

// countsLetters is for a grade or a Roman number, in which each repeat of a letter matters.
func countsLetters(word string) bool {
	const longest = 5
	return len(word) > 1 && len(word) <= longest && (word[0] == word[1] || strings.HasSuffix(word, "ii"))
}

// guessSpeltOut reads "chicken" as a catalog's "CHKN". "CHOC" is taken for an abbreviation too, but "grape" is not.
func guessSpeltOut(written, short string) guess {
	const shortestCut, longestCut, mostAdded = 3, 5, 8
	g, added := guessOf(costOfAbbreviating(short, written, false), len(short)), len(written)-len(short)
	if hasVowel(short[1:]) {
		if len(short) < shortestCut {
			return noGuess
		}
		g.isLoose = g.isLoose || len(short) > longestCut && added > shortestCut || isVowel(short[len(short)-1]) && added > 1
		g.cost += costOfDoubt
	}
	if added > mostAdded {
		return noGuess
	}
	return g.plus(costOfSpellingOut * float64(added))
}

// guessCompound reads a word as the end of a longer one, or the reverse.
func guessCompound(written, word string) guess {
	if len(written) > len(word) {
		written, word = word, written
	}
	if len(written) < shortestInCompound || len(word)-len(written) < shortestInCompound || !strings.HasSuffix(word, written) {
		return noGuess
	}
	return guess{costOfCompound, true}
}

func isPlural(plural, singular string) bool {
	const shortest = 3
	if len(singular) < shortest || len(plural) <= len(singular) || plural[len(plural)-1] != 's' {
		return false
	}
	if ending, found := strings.CutPrefix(plural, singular); found {
		return ending == "s" || ending == "es"
	}
	stem, found := strings.CutSuffix(plural, "ies")
	return found && len(stem) == len(singular)-1 && strings.HasPrefix(singular, stem) && singular[len(stem)] == 'y'
}
