package description

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/onepart/onepart/internal/ground/text/words"
)

const (
	costOfJoining = 1.0 // two words are written as one, or one as two
	costOfInitial = 1.0 // for each letter of "EVOO"
	shortestPart  = 3   // in letters, for a part that is looked up by itself
	// A name starts with its brand, which tills nearly always pack into a few letters: "GV" or "BLDM".
	brandShare, longestBrand = 0.6, 5
)

// guessRunTogether reads letters as the next few words of a name, each whole or shortened, as in
// "CHKNBRST". It returns how many words that takes.
func guessRunTogether(letters string, next []nameWord, isBrand bool) (g guess, length int) {
	const anyway, firmPerLetter, loosePerLetter = 2.5, 1.0, 1.5
	if len(letters) > longestSpelling {
		return noGuess, 0
	}
	cost, length := costOfParts(letters, next, 0)
	if isBrand && areInitials(letters, next) {
		cost, length = (costOfInitial+costOfJoining)*float64(len(letters))-costOfJoining, len(letters)
	}
	if cost > 2*anyway+loosePerLetter*float64(len(letters)) {
		return noGuess, 0
	}
	if length == len(letters) {
		cost -= costOfJoining / 2 * float64(length-1) // Initials are always written as one.
	}
	if isBrand && len(letters) <= longestBrand {
		cost = max(cost*brandShare, min(cost, costOfShortening))
	}
	return guess{cost, cost > anyway+firmPerLetter*float64(len(letters))}, length
}

func areInitials(letters string, next []nameWord) bool {
	for j := range len(letters) {
		if j == len(next) || letters[j] != next[j].initial {
			return false
		}
	}
	return true
}

func costOfParts(letters string, next []nameWord, joined int) (cost float64, length int) {
	const mostJoined = 5
	cost = never
	// The last letter of "LN" is more likely that of "lean" than the initial of "and".
	if joined > 0 && (len(letters) > 1 || next[0].role != generic) {
		cost, length = costOfPart(letters, &next[0]), 1
	}
	if joined+1 == mostJoined {
		return cost, length
	}
	for skipped := 0; skipped+1 < len(next) && (skipped == 0 || skipped == 1 && next[1].role == generic); skipped++ {
		rest := next[skipped+1:]
		for at := 1; at < len(letters) && at <= len(next[0].letters); at++ {
			if letters[at] != rest[0].initial {
				continue
			}
			if head := costOfPart(letters[:at], &next[0]) + costOfJoining; head < cost {
				if tail, more := costOfParts(letters[at:], rest, joined+1); head+tail < cost {
					cost, length = head+tail, 1+skipped+more
				}
			}
		}
	}
	return cost, length
}

func costOfPart(letters string, word *nameWord) float64 {
	switch {
	case letters == word.letters:
		return 0
	case len(letters) == 1:
		return costOfInitial
	case isPlural(letters, word.letters):
		return costOfEnding
	case len(letters) > len(word.letters):
		return never
	}
	return guessWithoutSlips(spelling{letters, maskOf(letters)}, word.spelling).cost
}

// mayShortenStart is a quick test of whether letters may be the first words of a raw name, run together.
func mayShortenStart(letters, name string) bool {
	const mostWords, lowerCase = 3, 0x20
	picked, spaces := 0, 0
	for j := 0; j < len(name) && picked < len(letters) && spaces < mostWords; j++ {
		if name[j] == ' ' {
			spaces++
		} else if name[j]|lowerCase == letters[picked] {
			picked++
		}
	}
	return picked == len(letters)
}

// partedAtCapitals makes three words of "ChknBrstBnls", but leaves a word that the catalog has, such as "McCoy".
func (l *lexicon) partedAtCapitals(text string) string {
	if !innerCapital.MatchString(text) {
		return text
	}
	fields := strings.Fields(text)
	for i, field := range fields {
		if !words.HasDigit(field) && !l.has(words.Compact(words.Fold(field))) {
			fields[i] = innerCapital.ReplaceAllString(field, "$1 $2")
		}
	}
	return strings.Join(fields, " ")
}

var innerCapital = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// partsOf reads a word as several that were run together.
func (l *lexicon) partsOf(word string) []*senses {
	if len(word) > longestSpelling {
		return nil
	}
	if halves := l.halvesOf(word); halves != nil {
		return halves
	}
	// It takes the longest start that has a likely sense, again and again.
	var parts []*senses
	for len(word) >= shortestPart {
		end := shortestPart
		for end < len(word) && (!utf8.RuneStart(word[end]) || l.isLikelyStart(word, end)) {
			end++
		}
		parts, word = append(parts, l.sensesOf(word[:end])), word[end:]
	}
	return parts
}

// isLikelyStart reports whether the word's letters up to and including the one at this place have a likely sense.
func (l *lexicon) isLikelyStart(word string, at int) bool {
	_, width := utf8.DecodeRuneInString(word[at:])
	return l.sensesOf(word[:at+width]).cheapest() <= costOfShortening+2*costOfCut
}

// halvesOf gives the likeliest way to read a word as two, or nil.
func (l *lexicon) halvesOf(word string) (halves []*senses) {
	best := never
	for at := shortestPart; at <= len(word)-shortestPart; at++ {
		if !utf8.RuneStart(word[at]) {
			continue
		}
		head := l.sensesOf(word[:at])
		if len(head.all) == 0 {
			break
		}
		if head.cheapest() > likelyCost {
			continue
		}
		if tail := l.sensesOf(word[at:]); tail.cheapest() <= likelyCost && head.surprise+tail.surprise < best {
			best, halves = head.surprise+tail.surprise, []*senses{head, tail}
		}
	}
	return halves
}
