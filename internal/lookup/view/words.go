package view

import (
	"iter"

	"github.com/onepart/onepart/internal/ground/text/words"
)

// ByWords lists the records that have all the words as typed, the last as a prefix. The name ranks
// above the pack and the description, a whole word above the start of one, and then the shortest name.
func (v *View) ByWords(typed []words.Typed) *List {
	return v.byWords(typed, false)
}

// ByWordsWithTypos is ByWords with as many typos as each word may have. Those rank last.
func (v *View) ByWordsWithTypos(typed []words.Typed) *List {
	return v.byWords(typed, true)
}

func (v *View) byWords(typed []words.Typed, withTypos bool) *List {
	records := make([][]ranked, len(v.layers))
	for i := range v.layers {
		l := &v.layers[i]
		for o, f := range (wordFinder{l.segment, withTypos}).fitOfAll(typed) {
			if f > 0 && !l.replaced.has(ordinalOf(o)) {
				records[i] = append(records[i], l.rank(ordinalOf(o), bestFit-f))
			}
		}
	}
	return v.byRank(records)
}

// fits holds, by ordinal, how well each record has some words: from bestFit, for a whole word of the
// name, down to zero. It is nil where no record has them.
type fits []uint8

const (
	bestFit = 7
	typoFit = 1
)

type wordFinder struct {
	*segment
	withTypos bool
}

func (s wordFinder) fitOfAll(typed []words.Typed) (all fits) {
	// Looking for typos is slow, so first see whether a word that can have none rules everything out.
	for i, word := range typed {
		if piece := word.Pieces[0]; len(word.Pieces) == 1 && s.typosIn(piece) == 0 && !s.vocabulary.has(piece, i == len(typed)-1) {
			return nil
		}
	}
	for i, word := range typed {
		isLast := i == len(typed)-1
		own := s.fitOfWord(word, isLast)
		if i > 0 {
			own = both(all, own)
		}
		if own == nil {
			return nil
		}
		all = own
	}
	return all
}

func (s wordFinder) fitOfWord(word words.Typed, asPrefix bool) fits {
	last := len(word.Pieces) - 1
	all := s.fitOfPiece(word.Pieces[last], asPrefix)
	for _, piece := range word.Pieces[:last] {
		if all != nil {
			all = both(all, s.fitOfPiece(piece, false))
		}
	}
	if word.Joined != "" {
		all = s.addFit(all, word.Joined, asPrefix)
	}
	return all
}

func (s wordFinder) typosIn(piece string) int {
	if !s.withTypos {
		return 0
	}
	return words.TyposAllowed(piece)
}

func (s wordFinder) fitOfPiece(piece string, asPrefix bool) fits {
	all := s.addFit(nil, piece, asPrefix)
	if s.typosIn(piece) == 0 {
		return all
	}
	for _, near := range words.Within(&s.vocabulary, piece, s.typosIn(piece), asPrefix) {
		for term := range s.vocabulary.asTyped(near, asPrefix) {
			if all == nil {
				all = make(fits, s.size())
			}
			for o := range s.vocabulary.holders(term) {
				all[o] = max(all[o], typoFit)
			}
		}
	}
	return all
}

// addFit raises the fit of each record that has the piece.
func (s *segment) addFit(into fits, piece string, asPrefix bool) fits {
	for term, word := range s.vocabulary.asTyped(piece, asPrefix) {
		if into == nil {
			into = make(fits, s.size())
		}
		best := uint8(bestFit)
		if word != piece {
			best--
		}
		for o, field := range s.vocabulary.holders(term) {
			into[o] = max(into[o], best-2*uint8(field))
		}
	}
	return into
}

func both(a, b fits) fits {
	if a == nil || b == nil {
		return nil
	}
	var best uint8
	for o := range a {
		a[o] = min(a[o], b[o])
		best |= a[o]
	}
	if best == 0 {
		return nil
	}
	return a
}

// asTyped yields the words that a typed piece finds with no typo.
func (v *Vocabulary) asTyped(piece string, asPrefix bool) iter.Seq2[Term, string] {
	switch {
	case words.IsUnspaced(piece):
		return v.Containing(piece)
	case asPrefix:
		return v.StartingWith(piece)
	}
	return func(yield func(Term, string) bool) {
		if term, found := v.Find(piece); found {
			yield(term, piece)
		}
	}
}

func (v *Vocabulary) has(piece string, asPrefix bool) bool {
	for range v.asTyped(piece, asPrefix) {
		return true
	}
	return false
}
