package view

import (
	"iter"
	"slices"

	"github.com/onepart/onepart/internal/ground/text/words"
)

// ByWords lists the records that have all the words as typed, the last as a prefix. The name ranks
// above the pack and the description, a whole word above the start of one, and then the shortest name.
func (v *View) ByWords(typed []words.Typed) *List {
	records := make([][]ranked, len(v.layers))
	for i := range v.layers {
		l := &v.layers[i]
		for o, f := range l.fitOfAll(typed) {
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

const bestFit = 6

func (s *segment) fitOfAll(typed []words.Typed) (all fits) {
	for i, word := range typed {
		isLast := i == len(typed)-1
		own := s.fitOfWord(word, isLast)
		if i > 0 {
			own = both(all, own)
		}
		if all = own; all == nil {
			break
		}
	}
	return all
}

func (s *segment) fitOfWord(word words.Typed, asPrefix bool) fits {
	last := len(word.Pieces) - 1
	all := s.addFit(nil, word.Pieces[last], asPrefix)
	for _, piece := range word.Pieces[:last] {
		if all != nil {
			all = both(all, s.addFit(nil, piece, false))
		}
	}
	if word.Joined != "" {
		all = s.addFit(all, word.Joined, asPrefix)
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
	for o := range a {
		a[o] = min(a[o], b[o])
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

// RulesOutTypos reports whether some word that can have no typo is in no record, so that no typo in
// the others could find one.
func (v *View) RulesOutTypos(typed []words.Typed) bool {
	if !v.HasAllText() {
		return false
	}
	for i, word := range typed {
		if len(word.Pieces) > 1 || words.TyposAllowed(word.Pieces[0]) > 0 {
			continue
		}
		if !slices.ContainsFunc(v.layers, func(l layer) bool { return l.vocabulary.has(word.Pieces[0], i == len(typed)-1) }) {
			return true
		}
	}
	return false
}

func (v *Vocabulary) has(piece string, asPrefix bool) bool {
	for range v.asTyped(piece, asPrefix) {
		return true
	}
	return false
}
