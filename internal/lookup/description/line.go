package description

import (
	"slices"

	"github.com/onepart/onepart/internal/lookup/description/label"
)

// A line's and a name's words past these are not compared. A set of either fits in a wordSet.
const mostLineWords, mostNameWords = 32, 64

// line is an order line's text.
type line struct {
	words        []lineWord
	measures     []label.Measure
	codes        []code
	synonyms     []synonym
	endsInNumber bool
	// perfect is the evidence for a record that says all that the line does, and no more.
	perfect float64
}

type lineWord struct {
	label.Word
	spelling
	*senses
	role role
	// withNext is this word and the next as one, for a word that was split.
	withNext spelling
	// best is the evidence for a record that has the word's likeliest sense. It may also be several
	// words run together, which can earn more, up to most.
	best, most float64
}

func (m *Matcher) readLine(text string) *line {
	const mostMeasures, mostSynonymCost = 8, 2.5
	read := m.reader.Read(m.lexicon.partedAtCapitals(text), "")
	l := &m.line
	*l = line{
		words: l.words[:0], measures: append(l.measures[:0], read.Measures[:min(len(read.Measures), mostMeasures)]...),
		synonyms: l.synonyms[:0], endsInNumber: read.EndsInNumber && len(read.Words) <= mostLineWords,
	}
	read.Words = read.Words[:min(len(read.Words), mostLineWords)]
	l.codes = codesIn(read.Words)
	for i, word := range read.Words {
		w := lineWord{Word: word, spelling: spell(word.Text), senses: m.lexicon.sensesOf(word.Text), role: roles[word.Text]}
		w.best = min(w.surprise-costOfShortening, m.lexicon.highestRarity)
		if len(w.all) > 0 {
			w.best = min(w.surprise-w.cheapest(), m.lexicon.highestRarity)
		}
		w.best, w.most = max(w.best, 0), m.lexicon.highestRarity
		if i > 0 && !word.IsNumber() && !l.words[i-1].IsNumber() {
			before := &l.words[i-1]
			before.withNext = spelling{before.letters + w.letters, before.mask | w.mask}
		}
		l.words = append(l.words, w)
		l.perfect += w.worth(w.best)
	}
	if slices.ContainsFunc(l.codes, func(c code) bool { return c.isModel }) {
		l.perfect += evidenceOfModel
	}
	for _, measure := range l.measures {
		l.perfect += evidenceOf(measure)
	}
	m.synonyms.findIn(l, mostSynonymCost)
	shorthand.findIn(l, 0)
	return l
}

// evidence is for a record with a word that costs so much to write as this one.
func (w *lineWord) evidence(cost float64) float64 {
	const leastWorth = 0.3
	return max(min(w.surprise-cost, w.most-max(0, cost-w.cheapest())), leastWorth-costOfExtraWord)
}

// worth is what explaining the word with this much evidence adds to a record's score.
func (w *lineWord) worth(evidence float64) float64 {
	if w.role == generic || w.role == remark {
		return min(max(evidence, 0.2)/2, mostGenericEvidence)
	}
	return evidence + costOfExtraWord
}
