package description

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/onepart/onepart/internal/ground/text/words"
	"github.com/onepart/onepart/internal/lookup/description/label"
	"github.com/onepart/onepart/internal/lookup/view"
)

// A small catalog says little about which words are common, so each counts as this much larger.
const unseenRecords = 300

// lexicon is a view's words, read as far as an order needs them.
type lexicon struct {
	view    *view.View
	records float64
	terms   map[string]*term
	// initials holds the catalog's words by their first letter.
	initials map[string][]listedWord
	senses   map[string]*senses
	sizes    []listedSize
}

// term is a word with the records that have it.
type term struct {
	spelling
	text             string
	isGeneric        bool
	named, described []view.Slot
	rarity           float64 // in nats
}

type listedWord struct {
	spelling // of its leading letters: "vitamin" for "vitamin12"
	text     string
}

type listedSize struct {
	label.Measure
	text string
}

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

func newLexicon(v *view.View) *lexicon {
	return &lexicon{
		view: v, records: float64(v.Records() + unseenRecords),
		terms: map[string]*term{}, initials: map[string][]listedWord{}, senses: map[string]*senses{},
	}
}

func (l *lexicon) term(word string) *term {
	t := l.terms[word]
	if t == nil {
		t = &term{spelling: spell(word), text: word, isGeneric: isGeneric(word)}
		t.named, t.described = l.view.Holders(word)
		t.rarity = math.Log(l.records / max(1, t.frequency()))
		l.terms[word] = t
	}
	return t
}

func (t *term) frequency() float64 { return float64(len(t.named)) + float64(len(t.described))/4 }

// startingWith lists each word once, in order.
func (l *lexicon) startingWith(start string) []string {
	return l.collect(func(v *view.Vocabulary, into []string) []string {
		for _, word := range v.StartingWith(start) {
			into = append(into, word)
		}
		return into
	})
}

func (l *lexicon) collect(appendWords func(*view.Vocabulary, []string) []string) (all []string) {
	layers := 0
	for vocabulary := range l.view.Vocabularies() {
		all, layers = appendWords(vocabulary, all), layers+1
	}
	if layers > 1 {
		slices.Sort(all)
	}
	return slices.Compact(all)
}

func (l *lexicon) withInitialOf(word string) []listedWord {
	_, width := utf8.DecodeRuneInString(word)
	listed, known := l.initials[word[:width]]
	if !known {
		for _, text := range l.startingWith(word[:width]) {
			if !words.HasDigit(text) {
				listed = append(listed, listedWord{spell(text), text})
			} else if digit := strings.IndexAny(text, digits); digit > 2 {
				listed = append(listed, listedWord{spell(text[:digit]), text})
			}
		}
		l.initials[word[:width]] = listed
	}
	return listed
}

const digits = "0123456789"

func (l *lexicon) sensesOf(word string) *senses {
	s := l.senses[word]
	if s != nil {
		return s
	}
	s = &senses{}
	switch written := spell(word); {
	case words.HasDigit(word):
		s.all = l.sensesOfCode(word)
	case words.IsUnspaced(word):
		s.all = l.sensesOfCharacter(word)
	case len(written.letters) > 1:
		for _, listed := range l.withInitialOf(word) {
			if cost := costOfWriting(written, listed.spelling); cost < never {
				s.all = append(s.all, sense{l.term(listed.text), cost})
			}
		}
	default:
		s.all = []sense{{l.term(word), 0}}
	}
	l.weigh(s, word)
	l.senses[word] = s
	return s
}

// weigh keeps the senses that are likely enough to look up.
func (l *lexicon) weigh(s *senses, word string) {
	const letterChoices, rarest = 14, 4.0
	// The word may also be no word of the catalog's, which is the likelier the shorter it is.
	share := max(0.1*math.Pow(letterChoices, -float64(utf8.RuneCountInString(word))), math.Exp(-rarest)/l.records)
	for _, one := range s.all {
		share += one.frequency() / l.records * math.Exp(-one.cost)
	}
	s.surprise = max(-math.Log(share), 1)
	s.all = slices.DeleteFunc(s.all, func(one sense) bool { return one.frequency() == 0 || one.cost >= s.surprise })
	slices.SortStableFunc(s.all, func(a, b sense) int { return cmp.Compare(a.cost, b.cost) })
	for _, one := range s.all {
		s.holders += len(one.named) + len(one.described)
	}
}

// sensesOfCode finds "12yr" for "12", and "fs105na" for "fs105".
func (l *lexicon) sensesOfCode(code string) (all []sense) {
	const most = 64
	for _, word := range l.collect(func(v *view.Vocabulary, into []string) []string {
		for start := code; start <= code+"z"; {
			for _, word := range v.StartingWith(start) {
				if start == code && word != code {
					break
				}
				into = append(into, word)
			}
			if start == code {
				start += "a"
			} else {
				start = code + string(start[len(code)]+1)
			}
		}
		return into
	}) {
		if len(all) < most {
			all = append(all, sense{l.term(word), 0})
		}
	}
	return all
}

// sensesOfCharacter serves the scripts that put no spaces between words.
func (l *lexicon) sensesOfCharacter(character string) (all []sense) {
	for _, word := range l.collect(func(v *view.Vocabulary, into []string) []string {
		for _, word := range v.Containing(character) {
			into = append(into, word)
		}
		return into
	}) {
		all = append(all, sense{l.term(word), 0})
	}
	return all
}

// sensesOfSize finds a size under each of its spellings in the catalog.
func (l *lexicon) sensesOfSize(size label.Measure) *senses {
	key := " " + size.String()
	if s := l.senses[key]; s != nil {
		return s
	}
	if l.sizes == nil {
		l.sizes = []listedSize{}
		var reader label.Reader
		for _, text := range l.startingWith(" ") {
			if read := reader.Read(text, ""); len(read.Measures) == 1 {
				l.sizes = append(l.sizes, listedSize{read.Measures[0], text})
			}
		}
	}
	s := &senses{}
	for _, listed := range l.sizes {
		if listed.Equals(size) {
			s.all = append(s.all, sense{term: l.term(listed.text)})
			s.holders += len(l.term(listed.text).named)
		}
	}
	l.senses[key] = s
	return s
}

func (l *lexicon) highestRarity() float64 { return math.Log(l.records) }

// exactly gives a word as its only sense, or nil if the catalog lacks it.
func (l *lexicon) exactly(word string) *senses {
	for vocabulary := range l.view.Vocabularies() {
		if _, found := vocabulary.Find(word); found {
			t := l.term(word)
			return &senses{all: []sense{{term: t}}, holders: len(t.named) + len(t.described)}
		}
	}
	return nil
}

// halvesOf reads a word as two that were run together, in the likeliest way.
func (l *lexicon) halvesOf(word string) (halves []*senses) {
	const shortest, longest = 3, 20
	best := never
	for at := shortest; at <= len(word)-shortest && len(word) <= longest; at++ {
		if !utf8.RuneStart(word[at]) {
			continue
		}
		head := l.sensesOf(word[:at])
		if len(head.all) == 0 {
			break
		}
		if tail := l.sensesOf(word[at:]); len(tail.all) > 0 && head.surprise+tail.surprise < best {
			best, halves = head.surprise+tail.surprise, []*senses{head, tail}
		}
	}
	return halves
}
