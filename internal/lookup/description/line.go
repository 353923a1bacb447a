package description

import (
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/text/words"
	"github.com/onepart/onepart/internal/lookup/description/label"
)

// A line's and a name's words past these are not compared. A set of either fits in a uint64.
const mostLineWords, mostNameWords = 32, 64

// line is an order line's text.
type line struct {
	words    []lineWord
	measures []label.Measure
	synonyms []synonym
	// perfect is the evidence for a record that says all that the line does, and no more.
	perfect float64
}

type lineWord struct {
	label.Word
	spelling
	*senses
	isGeneric bool
	// withNext is this word and the next as one, for a word that was split.
	withNext spelling
	// best is the evidence for a record that has the word's likeliest sense.
	best float64
}

// synonym is another phrase for some of a line's words.
type synonym struct {
	first, length int
	phrase        []string
}

func (m *Matcher) readLine(text string) *line {
	read := m.reader.Read(text, "")
	l := &m.line
	*l = line{words: l.words[:0], measures: append(l.measures[:0], read.Measures...), synonyms: l.synonyms[:0]}
	for i, word := range read.Words[:min(len(read.Words), mostLineWords)] {
		w := lineWord{Word: word, spelling: spell(word.Text), senses: m.lexicon.sensesOf(word.Text), isGeneric: isGeneric(word.Text)}
		w.best = min(w.surprise, m.lexicon.highestRarity())
		if len(w.all) > 0 {
			w.best = min(w.best, w.surprise-w.all[0].cost)
		}
		if i > 0 && !word.IsNumber() && !l.words[i-1].IsNumber() {
			l.words[i-1].withNext = spell(l.words[i-1].Text + word.Text)
		}
		l.words = append(l.words, w)
		l.perfect += w.worth(w.best)
	}
	for _, measure := range l.measures {
		l.perfect += evidenceOf(measure)
	}
	m.synonyms.findIn(l)
	return l
}

// worth is what explaining the word with this much evidence adds to a record's score.
func (w *lineWord) worth(evidence float64) float64 {
	if w.isGeneric {
		return min(evidence/2, mostGenericEvidence)
	}
	return evidence + costOfExtraWord
}

// synonyms holds, by a phrase's first word, the phrases that may stand for it.
type synonyms map[string][]rewording

type rewording struct{ from, to []string }

func newSynonyms(sets [][]string) synonyms {
	all := synonyms{}
	var reader label.Reader
	for _, set := range slices.Concat(shorthand, sets) {
		var phrases [][]string
		for _, text := range set {
			var phrase []string
			for _, word := range reader.Read(text, "").Words {
				phrase = append(phrase, word.Text)
			}
			if phrase != nil {
				phrases = append(phrases, phrase)
			}
		}
		for i, from := range phrases {
			for j, to := range phrases {
				if i != j {
					all[from[0]] = append(all[from[0]], rewording{from, to})
				}
			}
		}
	}
	return all
}

func (s synonyms) findIn(l *line) {
	const most = 32
	for i, w := range l.words {
		rewordings := s[w.Text]
		if singular, isPlural := strings.CutSuffix(w.Text, "s"); rewordings == nil && isPlural {
			rewordings = s[singular]
		}
		for _, r := range rewordings {
			end := min(i+len(r.from), len(l.words))
			if len(l.synonyms) < most && slices.EqualFunc(l.words[i+1:end], r.from[1:], func(w lineWord, text string) bool { return w.Text == text }) {
				l.synonyms = append(l.synonyms, synonym{i, len(r.from), r.to})
			}
		}
	}
}

// withoutCodes drops the words of a text that are one of the codes, unless the name has them too.
func withoutCodes(text, name string, codes ...string) string {
	const shortest = 3
	for _, code := range codes {
		if len(code) < shortest || !words.HasDigit(text) && words.HasDigit(code) {
			continue
		}
		code = words.Compact(code)
		if strings.Contains(words.Compact(text), code) && !strings.Contains(words.Compact(name), code) {
			text = strings.Join(slices.DeleteFunc(strings.Fields(text), func(field string) bool { return words.Compact(field) == code }), " ")
		}
	}
	return text
}
