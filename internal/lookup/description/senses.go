package description

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/onepart/onepart/internal/ground/text/words"
	"github.com/onepart/onepart/internal/lookup/description/label"
	"github.com/onepart/onepart/internal/lookup/view"
)

// A spelling that is this much less likely than a word's likeliest sense is not what was meant.
const senseMargin = 4.5

// A word with no sense at this cost or less may be two that were run together.
const likelyCost = 3.0

// senses are the catalog's words that a written word may stand for.
type senses struct {
	all []sense // the cheapest first
	// surprise is how unlikely the word is in a line about any good at all. Less the cost of a spelling,
	// it is the evidence for a good that has the word.
	surprise float64
	holders  int
}

type sense struct {
	*term
	cost float64
}

// cheapest is never for a word with no sense.
func (s *senses) cheapest() float64 {
	if len(s.all) == 0 {
		return never
	}
	return s.all[0].cost
}

// isKnown reports whether the catalog has the word, or its plural.
func (s *senses) isKnown() bool { return s.cheapest() <= costOfEnding }

func (s *senses) add(t *term, cost float64) {
	if t.frequency() > 0 {
		s.all, s.holders = append(s.all, sense{t, cost}), s.holders+len(t.named)+len(t.described)
	}
}

func (l *lexicon) sensesOf(word string) *senses {
	s := l.senses[word]
	if s != nil {
		return s
	}
	s = &senses{}
	switch written := spell(word); {
	case words.HasDigit(word):
		l.addCodes(s, word)
	case words.IsUnspaced(word):
		for _, text := range l.collect((*view.Vocabulary).Containing, word) {
			s.add(l.term(text), 0)
		}
	case len(written.letters) == 1:
		s.add(l.term(word), 0)
	default:
		l.addSpellings(s, word, written)
	}
	slices.SortStableFunc(s.all, func(a, b sense) int { return cmp.Compare(a.cost, b.cost) })
	s.surprise = l.surpriseOf(s, word)
	l.senses[word] = s
	return s
}

// addSpellings only tries the rarer ways to write a word where the common ones leave doubt.
func (l *lexicon) addSpellings(s *senses, word string, written spelling) {
	const beyondDoubt = 1.5
	var room [64]sense
	found, cheapest := room[:0], never
	note := func(other *listedWord, g guess) {
		if g.cost >= min(never, cheapest+senseMargin) {
			return
		}
		if t := l.term(other.text); t.frequency() > 0 {
			found, cheapest = append(found, sense{t, g.cost}), min(cheapest, g.cost)
		}
	}
	listed := l.withInitialOf(word)
	for i := range listed {
		if other := &listed[i]; written.mask&^(other.mask|addable) == 0 || other.mask&^(written.mask|addable) == 0 {
			note(other, guessWithoutSlips(written, other.spelling))
		}
	}
	if written.mayLackFirstVowel() {
		others := l.behindVowels(written.letters[0])
		for i := range others {
			if other := &others[i]; written.straysFrom(other.spelling) == 0 {
				note(other, guessWithoutFirstVowel(written, other.spelling))
			}
		}
	}
	for i := 0; cheapest > beyondDoubt && i < len(listed); i++ {
		if other := &listed[i]; written.straysFrom(other.spelling) <= 2 {
			if g := guessWithSlips(written, other.spelling); g.cost < never && g.cost < guessWithoutSlips(written, other.spelling).cost {
				note(other, g)
			}
		}
	}
	for _, one := range found {
		if one.cost < cheapest+senseMargin {
			s.add(one.term, one.cost)
		}
	}
	if cheapest >= costOfCompound {
		l.addCompounds(s, word)
	}
}

func (l *lexicon) addCompounds(s *senses, word string) {
	if len(word) < shortestInCompound || len(word) > longestSpelling || !hasVowel(spell(word).letters) {
		return
	}
	for at := range word {
		if guessCompound(word, word[at:]).cost < never && l.has(word[at:]) {
			s.add(l.term(word[at:]), costOfCompound)
		}
	}
	// The search passes over the whole vocabulary, so it is kept to what could end a word.
	const longestEnd = 10
	if utf8.RuneCountInString(word) > longestEnd {
		return
	}
	for _, text := range l.collect((*view.Vocabulary).Containing, word) {
		if guessCompound(word, text).cost < never {
			s.add(l.term(text), costOfCompound)
		}
	}
}

// addCodes finds "12" and "12yr" for "12", and "fs105na" for "fs105".
func (l *lexicon) addCodes(s *senses, code string) {
	const most = 64
	if l.has(code) {
		s.add(l.term(code), 0)
	}
	for _, text := range l.collect((*view.Vocabulary).GoingOnInLetters, code) {
		if len(s.all) < most {
			s.add(l.term(text), 0)
		}
	}
}

func (l *lexicon) surpriseOf(s *senses, word string) float64 {
	// The word may also be no word of the catalog's, which is the likelier the shorter it is.
	const unknownShare, letterChoices, mostLetters = 0.3, 11, 6
	share := unknownShare * math.Pow(letterChoices, -float64(min(utf8.RuneCountInString(word), mostLetters)))
	if words.IsUnspaced(word) {
		share = 1 / l.records
	}
	for _, one := range s.all {
		share += one.frequency() / l.records * math.Exp(-one.cost)
	}
	return max(-math.Log(share), 1)
}

// exactly gives a word as its only sense, or nil if the catalog lacks it.
func (l *lexicon) exactly(word string) *senses {
	if !l.has(word) {
		return nil
	}
	s := &senses{surprise: never}
	s.add(l.term(word), 0)
	return s
}

func (l *lexicon) sensesOfSize(size label.Measure) *senses {
	s := l.bySize[size]
	if s == nil {
		s = &senses{surprise: never}
		for _, listed := range l.allSizes() {
			if listed.Equals(size) {
				s.add(l.term(listed.text), 0)
			}
		}
		l.bySize[size] = s
	}
	return s
}
