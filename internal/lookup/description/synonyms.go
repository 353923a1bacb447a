package description

import (
	"slices"

	"github.com/onepart/onepart/internal/lookup/description/label"
)

const costOfSynonym = 0.5

// shorthand is what the trade writes alike, and that no rule of shortening gives.
var shorthand = newThesaurus([][]string{
	{"xl", "xlg", "extra large", "x large"}, {"xs", "extra small", "x small"},
	{"s", "small", "sm"}, {"m", "medium", "med"}, {"l", "large", "lg"},
	{"lh", "left", "left hand"}, {"rh", "right", "right hand"}, {"ss", "stainless", "stainless steel"},
	{"light", "lite"}, {"night", "nite"}, {"and", "n"}, {"without", "wo", "no"}, {"number", "no", "nr"},
	{"barbecue", "barbeque", "bbq"}, {"christmas", "xmas"}, {"water", "h2o"}, {"chicken", "chix"},
	{"ounce", "oz"}, {"pound", "lb"}, {"year", "yo"},
	{"two", "2"}, {"three", "3"}, {"four", "4"}, {"five", "5"}, {"six", "6"}, {"seven", "7"}, {"eight", "8"}, {"ten", "10"}, {"twelve", "12"},
})

// thesaurus holds rewordings by the first letter of what they reword.
type thesaurus map[byte][]rewording

type rewording struct {
	from []spelling
	to   []string
}

// synonym is another phrase for some of a line's words.
type synonym struct {
	first, length int
	phrase        []string
	cost          float64
}

func newThesaurus(sets [][]string) thesaurus {
	all := thesaurus{}
	var reader label.Reader
	for _, set := range sets {
		var phrases []rewording
		for _, text := range set {
			var phrase rewording
			for _, word := range reader.Read(text, "").Words {
				phrase.from, phrase.to = append(phrase.from, spell(word.Text)), append(phrase.to, word.Text)
			}
			if phrase.to != nil {
				phrases = append(phrases, phrase)
			}
		}
		for i, phrase := range phrases {
			initial := phrase.from[0].letters[0]
			for _, other := range slices.Concat(phrases[:i], phrases[i+1:]) {
				all[initial] = append(all[initial], rewording{phrase.from, other.to})
			}
		}
	}
	return all
}

// findIn notes the line's phrases that have synonyms. Each word of one may be shortened at up to this cost.
func (t thesaurus) findIn(l *line, mostCost float64) {
	const most = 32
	for i := range l.words {
		for _, r := range t[l.words[i].letters[0]] {
			if cost := r.costAt(l.words[i:], mostCost); cost < never && len(l.synonyms) < most {
				l.synonyms = append(l.synonyms, synonym{i, len(r.from), r.to, cost + costOfSynonym})
			}
		}
	}
}

func (r rewording) costAt(written []lineWord, mostCost float64) (cost float64) {
	const shortest = 3
	if len(written) < len(r.from) {
		return never
	}
	for i, word := range r.from {
		w := &written[i]
		if w.letters == word.letters {
			continue
		}
		if w.IsNumber() || len(w.letters) < shortest || mostCost == 0 {
			return never
		}
		g := guessWithoutSlips(w.spelling, word)
		if g.cost > mostCost {
			return never
		}
		cost += g.cost
	}
	return cost
}
