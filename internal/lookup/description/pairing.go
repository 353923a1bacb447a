package description

import (
	"cmp"
	"math/bits"
	"slices"
)

// wordSet holds the places of some words or measures of a line or a name.
type wordSet uint64

func span(first, length int) wordSet { return (1<<length - 1) << first }

func (s wordSet) has(i int) bool { return s&(1<<i) != 0 }
func (s wordSet) count() int     { return bits.OnesCount64(uint64(s)) }

// pairing explains some words of a line by some words of a name.
type pairing struct {
	guess
	first, length int // in the line
	named         wordSet
	worth         float64
	isModel       bool
}

// precedence keeps a guess from taking the words that both sides spell alike.
func (p *pairing) precedence() int {
	switch {
	case p.isModel:
		return 0
	case p.cost == 0:
		return 1
	}
	return 2
}

type pairer struct {
	line  *line
	name  *name
	found []pairing
}

// pairings lists every way in which words of the name explain words of the line, the surest first.
func (m *Matcher) pairings(l *line, n *name) []pairing {
	p := pairer{line: l, name: n, found: m.scratch[:0]}
	p.pairModels()
	for i := range l.words {
		w := &l.words[i]
		initial, isNumber, isUnknown := w.letters[0], w.IsNumber(), w.cheapest() >= costOfCompound
		mayLackVowel := w.mayLackFirstVowel()
		for j := range n.words {
			switch other := &n.words[j]; {
			case isNumber || other.isNumber:
				if isNumber && other.isNumber && (w.Number == other.number && w.Number > 0 || w.Text == other.text) {
					p.add(i, 1, span(j, 1), guess{})
				}
			case initial == other.initial:
				p.pairLetters(i, j)
			case mayLackVowel && isVowel(other.initial):
				p.add(i, 1, span(j, 1), guessWithoutFirstVowel(w.spelling, other.fromFirstConsonant()))
			case isUnknown:
				p.add(i, 1, span(j, 1), guessWithSlips(w.spelling, other.spelling).or(guessCompound(w.Text, other.text)))
			}
		}
	}
	for _, s := range l.synonyms {
		p.add(s.first, s.length, n.find(s.phrase), guess{cost: s.cost})
	}
	slices.SortStableFunc(p.found, func(a, b pairing) int {
		return cmp.Or(a.precedence()-b.precedence(), cmp.Compare(b.worth, a.worth))
	})
	m.scratch = p.found
	return p.found
}

// add reports false for what is no pairing.
func (p *pairer) add(first, length int, named wordSet, g guess) bool {
	const mostPairings = 256
	if g.cost >= never || named == 0 || len(p.found) == mostPairings {
		return false
	}
	worth := 0.0
	for i := first; i < first+length; i++ {
		w := &p.line.words[i]
		worth += w.worth(w.evidence(g.cost / float64(length)))
	}
	p.found = append(p.found, pairing{guess: g, first: first, length: length, named: named, worth: worth})
	return true
}

// pairLetters pairs words that start alike: one with one, two with one, and one with several.
func (p *pairer) pairLetters(i, j int) {
	w, other := &p.line.words[i], &p.name.words[j]
	if w.Text == other.text {
		p.add(i, 1, span(j, 1), guess{})
		return
	}
	if len(w.letters) == 1 && len(other.letters) == 1 || negates(other.text) && (w.role == generic || w.Text == "wth") {
		return // Two characters may share a byte, and "with" is not short for "without".
	}
	g := guessWithoutSlips(w.spelling, other.spelling)
	if g.cost > costOfSwap {
		g = g.or(guessWithSlips(w.spelling, other.spelling))
	}
	// A word that the catalog has is no slip for another, unless that other is the slip.
	const shortestMisspelt, mostMisspelt = 6, 3
	if w.isKnown() && g.cost >= senseMargin && len(w.letters) <= len(other.letters)+1 && (len(other.letters) < shortestMisspelt || len(other.named) > mostMisspelt) {
		g.isLoose = true
	}
	p.add(i, 1, span(j, 1), g)
	if joined := w.withNext; joined.letters != "" && joined.straysFrom(other.spelling) == 0 && len(joined.letters) <= len(other.letters) {
		p.add(i, 2, span(j, 1), guessWithoutSlips(joined, other.spelling).plus(costOfJoining))
	}
	if g, length := guessRunTogether(w.letters, p.name.words[j:], j == 0); length > 1 {
		g.isLoose = g.isLoose || w.isKnown() && g.cost >= senseMargin
		// A word that is no word of the catalog's may hold the evidence of two.
		const evidenceOfPart = 3.0
		if p.add(i, 1, span(j, length), g) && w.cheapest() > likelyCost && len(w.letters) >= shortestPart*length {
			p.found[len(p.found)-1].worth += evidenceOfPart * float64(length-1)
		}
	}
}

// find gives the places of a phrase's words, or none unless the name has them all.
func (n *name) find(phrase []string) (found wordSet) {
	for _, text := range phrase {
		j := slices.IndexFunc(n.words, func(w nameWord) bool { return w.text == text || isPlural(w.text, text) })
		if j < 0 {
			return 0
		}
		found |= span(j, 1)
	}
	return found
}
