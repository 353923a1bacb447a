package view

import (
	"iter"
	"slices"

	"github.com/onepart/onepart/internal/ground/text/words"
)

// ByWords lists the records that have all the words as typed, the last as a prefix. The name ranks
// above the other fields, a whole word above the start of one, and then the shortest name.
func (v *View) ByWords(typed []words.Typed) *List {
	return v.byWords(typed, nil)
}

// ByWordsWithTypos is ByWords with typos allowed in each word that no record has as typed.
func (v *View) ByWordsWithTypos(typed []words.Typed) *List {
	typos := map[string]int{}
	for i, word := range typed {
		for j, piece := range word.Pieces {
			if v.hasWord(piece, i == len(typed)-1 && j == len(word.Pieces)-1) {
				continue
			}
			typos[piece] = words.TyposAllowed(piece)
			if typos[piece] == 0 && word.Joined == "" {
				return &List{}
			}
		}
	}
	return v.byWords(typed, typos)
}

func (v *View) hasWord(piece string, asPrefix bool) bool {
	for _, l := range v.layers {
		if slices.ContainsFunc(l.allWords(), func(in *Vocabulary) bool { return l.hasWord(in, piece, asPrefix) }) {
			return true
		}
	}
	return false
}

func (l *layer) hasWord(vocabulary *Vocabulary, piece string, asPrefix bool) bool {
	for term := range vocabulary.asTyped(piece, asPrefix) {
		for o := range vocabulary.holders(term) {
			if !l.replaced.has(o) {
				return true
			}
		}
	}
	return false
}

func (v *View) byWords(typed []words.Typed, typos map[string]int) *List {
	records := make([][]ranked, len(v.layers))
	for i, l := range v.layers {
		for o, fit := range (wordFinder{l.segment, typos}).fitOfAll(typed) {
			if fit > 0 && !l.replaced.has(ordinalOf(o)) {
				records[i] = append(records[i], l.rank(ordinalOf(o), bestFit-fit))
			}
		}
	}
	return v.byRank(records)
}

// fits holds, by ordinal, how well each record has some words: from bestFit, for a whole word of the
// name, down to zero. It is nil where no record has them.
type fits []uint8

const bestFit = 6

type wordFinder struct {
	*segment
	typos map[string]int // that each piece may have
}

func (f wordFinder) fitOfAll(typed []words.Typed) (all fits) {
	for i, word := range typed {
		own := f.fitOfWord(word, i == len(typed)-1)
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

func (f wordFinder) fitOfWord(word words.Typed, asPrefix bool) fits {
	last := len(word.Pieces) - 1
	all := f.fitOfPiece(word.Pieces[last], asPrefix)
	for _, piece := range word.Pieces[:last] {
		if all != nil {
			all = both(all, f.fitOfPiece(piece, false))
		}
	}
	if word.Joined != "" {
		all = f.addFit(all, word.Joined, asPrefix)
	}
	return all
}

func (f wordFinder) fitOfPiece(piece string, asPrefix bool) (all fits) {
	if f.typos[piece] == 0 {
		return f.addFit(nil, piece, asPrefix)
	}
	for _, vocabulary := range f.allWords() {
		for _, near := range words.Within(vocabulary, piece, f.typos[piece], asPrefix) {
			all = f.addFitIn(vocabulary, all, near, asPrefix)
		}
	}
	return all
}

// addFit raises the fit of each record that has the piece.
func (s *segment) addFit(into fits, piece string, asPrefix bool) fits {
	for _, vocabulary := range s.allWords() {
		into = s.addFitIn(vocabulary, into, piece, asPrefix)
	}
	return into
}

func (s *segment) addFitIn(vocabulary *Vocabulary, into fits, piece string, asPrefix bool) fits {
	for term, word := range vocabulary.asTyped(piece, asPrefix) {
		if into == nil {
			into = make(fits, s.size())
		}
		best := uint8(bestFit)
		if word != piece {
			best--
		}
		for o, field := range vocabulary.holders(term) {
			into[o] = max(into[o], best-2*uint8(field))
		}
	}
	return into
}

// both gives each record the worse of its two fits.
func both(a, b fits) fits {
	if a == nil || b == nil {
		return nil
	}
	var anyFit uint8
	for o := range a {
		a[o] = min(a[o], b[o])
		anyFit |= a[o]
	}
	if anyFit == 0 {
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
