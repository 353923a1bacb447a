package search

import (
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/text/words"
	"github.com/onepart/onepart/merge"
)

// What one word of the query adds to a hit's score, by how the record has it.
const (
	creditCode    = 3 // a code says more than any word
	creditSize    = 1.5
	creditWord    = 1
	creditSynonym = 0.9
	creditPrefix  = 0.85
	creditTypo    = 0.6
	creditPartial = 0.5 // a word without its vowels, a number without its unit, a size in another pack
	// The description counts for this share of the name.
	descriptionShare = 0.5
)

type nearScore struct {
	record      *merge.Record
	by          MatchedBy // empty for a record that explains no word
	explained   float64
	unexplained int // words of the name that the query lacks, so that the plainer name wins a tie
}

func (q *nearQuery) score(record *merge.Record) nearScore {
	stored := codesOf(record)
	score := nearScore{record: record}
	if matchesPartialCode(q.loneCode, stored) {
		score.by, score.explained = ByCodePartial, creditCode
		return score
	}
	name, description := newNearText(record.Name+" "+record.Pack), newNearText(record.Description)
	for i, word := range q.words {
		credit := max(name.credit(word), descriptionShare*description.credit(word))
		if credit < creditPrefix && (i > 0 && name.hasJoined(q.words[i-1], word) || i+1 < len(q.words) && name.hasJoined(word, q.words[i+1])) {
			credit = creditPrefix
		}
		if word.code != nil && word.code.matchCode(stored).found() {
			// A short number among words is more often a quantity than a code.
			credit = max(credit, min(creditCode, float64(len(word.code.sku.folded)-1)))
		}
		if score.explained += credit; credit > 0 {
			score.by = ByTextPartial
		}
	}
	for _, used := range name.used {
		if !used {
			score.unexplained++
		}
	}
	return score
}

// nearText is a record's text, with a note of the words that the query has explained.
type nearText struct {
	words []string
	used  []bool
	sizes []size
}

func newNearText(text string) *nearText {
	t := &nearText{words: words.Of(text)}
	t.used = make([]bool, len(t.words))
	if !words.HasDigit(text) {
		return t
	}
	tokens := strings.Fields(strings.ReplaceAll(merge.NormalizeName(text), " fl ", " "))
	for i := 1; i < len(tokens); i++ {
		if merge.IsUnit(tokens[i]) && words.HasDigit(tokens[i-1]) {
			// "6x16 oz" is the same pack as "6/16 oz".
			t.sizes = append(t.sizes, size{strings.ReplaceAll(tokens[i-1], "x", "/"), tokens[i]})
		}
	}
	return t
}

func (t *nearText) credit(word *nearWord) float64 {
	if len(t.words) == 0 {
		return 0
	}
	if word.size.number != "" {
		return t.sizeCredit(word.size)
	}
	credit := t.phraseCredit(word.pieces)
	if joined, ok := words.Join(word.pieces); ok && credit == 0 {
		credit = t.pieceCredit(joined)
	}
	for _, phrase := range word.synonyms {
		if credit < creditSynonym && t.phraseCredit(phrase) >= creditPrefix {
			credit = creditSynonym
		}
	}
	return credit
}

// hasJoined reports whether two typed words are one of the text's, as "g 10" is "G10".
func (t *nearText) hasJoined(first, second *nearWord) bool {
	return slices.ContainsFunc(t.words, func(word string) bool { return isJoinOf(word, first.text, second.text) })
}

func isJoinOf(word, first, second string) bool {
	if rest, found := strings.CutPrefix(word, first); !found || rest != second {
		return false
	}
	_, joins := words.Join([]string{first, second})
	return joins
}

// phraseCredit is that of the weakest piece: a word is explained whole or not at all.
func (t *nearText) phraseCredit(pieces []string) float64 {
	credit := float64(creditWord)
	for _, piece := range pieces {
		if credit = min(credit, t.pieceCredit(piece)); credit == 0 {
			break
		}
	}
	return credit
}

// pieceCredit prefers a word that no other has explained, so that "red red" needs two.
func (t *nearText) pieceCredit(piece string) float64 {
	best, bestAt := 0.0, -1
	for i, word := range t.words {
		credit := wordCredit(piece, word)
		if i > 0 && credit == 0 && isJoinOf(piece, t.words[i-1], word) {
			credit = creditPrefix // two words typed as one
		}
		if t.used[i] {
			credit *= creditPartial
		}
		if credit > best {
			best, bestAt = credit, i
		}
	}
	if bestAt >= 0 {
		t.used[bestAt] = true
	}
	return best
}

func wordCredit(typed, word string) float64 {
	switch {
	case typed == word:
		return creditWord
	case words.IsUnspaced(typed) && strings.Contains(word, typed):
		return creditPrefix
	case words.HasDigit(typed):
		return numberCredit(typed, word)
	case typed[0] != word[0] || len(typed) < 2:
		return 0
	case strings.HasPrefix(word, typed):
		return creditPrefix
	}
	if allowed := words.TyposAllowed(typed); allowed > 0 && words.Typos(typed, word, allowed, false) <= allowed {
		return creditTypo
	}
	if len(typed) >= 3 && !strings.ContainsAny(typed[1:], vowels) && isSubsequence(typed, word) {
		return creditPartial
	}
	return 0
}

// numberCredit lets numbers count: 5 is the start of 5gal, but not of 50 or 5.5. A longer one may
// also be part of a model number, as 4321 is of KX-TG4321B.
func numberCredit(typed, word string) float64 {
	const minModelPart = 4
	switch before, after, found := strings.Cut(word, typed); {
	case found && before == "" && !words.HasDigit(after):
		return creditPrefix
	case found && len(typed) >= minModelPart && word[0] >= 'a':
		return creditTypo
	}
	return 0
}

func isSubsequence(short, long string) bool {
	for _, r := range short {
		_, rest, found := strings.Cut(long, string(r))
		if !found {
			return false
		}
		long = rest
	}
	return true
}

func (t *nearText) sizeCredit(typed size) float64 {
	each := func(number string) string { return number[strings.LastIndex(number, "/")+1:] }
	credit, otherUnit := 0.0, false
	for _, stored := range t.sizes {
		switch {
		case each(stored.number) != each(typed.number):
		case stored.unit != typed.unit:
			otherUnit = true
		case stored.number == typed.number:
			credit = creditSize
		case !strings.Contains(typed.number, "/"):
			credit = max(credit, creditSize*creditSynonym) // 16 oz, in a pack of 6/16 oz
		default:
			credit = max(credit, creditPartial)
		}
	}
	if credit == 0 && !otherUnit && slices.Contains(t.words, typed.number) {
		return creditPartial
	}
	return credit
}
