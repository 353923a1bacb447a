package description

import (
	"iter"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/onepart/onepart/internal/lookup/description/label"
	"github.com/onepart/onepart/internal/lookup/view"
)

// A small catalog says little about which words are common, so each counts as this much larger.
const unseenRecords = 300

// lexicon is a view's words, read as far as an order needs them.
type lexicon struct {
	view    *view.View
	records float64
	// highestRarity is that of a word that one record has.
	highestRarity float64
	terms         map[string]*term
	senses        map[string]*senses
	// initials holds the catalog's words by their first letter.
	initials   map[string][]listedWord
	consonants map[byte][]listedWord
	sizes      []listedSize
	bySize     map[label.Measure]*senses
}

// term is a word with the records that have it.
type term struct {
	spelling
	text             string
	role             role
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

func newLexicon(v *view.View) *lexicon {
	records := float64(v.Records() + unseenRecords)
	return &lexicon{
		view: v, records: records, highestRarity: math.Log(records),
		terms: map[string]*term{}, senses: map[string]*senses{}, initials: map[string][]listedWord{}, bySize: map[label.Measure]*senses{},
	}
}

func (l *lexicon) term(word string) *term {
	t := l.terms[word]
	if t == nil {
		t = &term{spelling: spell(word), text: word, role: roles[word]}
		t.named, t.described = l.view.Holders(word)
		t.rarity = math.Log(l.records / max(1, t.frequency()))
		l.terms[word] = t
	}
	return t
}

func (t *term) frequency() float64 { return float64(len(t.named)) + float64(len(t.described))/4 }

func (l *lexicon) has(word string) bool {
	for vocabulary := range l.view.Vocabularies() {
		if _, found := vocabulary.Find(word); found {
			return l.term(word).frequency() > 0
		}
	}
	return false
}

// collect lists, each once and in order, the words that a search finds in any layer.
func (l *lexicon) collect(search func(*view.Vocabulary, string) iter.Seq2[view.Term, string], text string) (all []string) {
	layers := 0
	for vocabulary := range l.view.Vocabularies() {
		for _, word := range search(vocabulary, text) {
			all = append(all, word)
		}
		layers++
	}
	if layers > 1 {
		slices.Sort(all)
	}
	return slices.Compact(all)
}

func (l *lexicon) withInitialOf(word string) []listedWord {
	const shortestBeforeDigit = 3
	_, width := utf8.DecodeRuneInString(word)
	listed, known := l.initials[word[:width]]
	if !known {
		for _, text := range l.collect((*view.Vocabulary).StartingWith, word[:width]) {
			if digit := strings.IndexAny(text, "0123456789"); digit < 0 {
				listed = append(listed, listedWord{spell(text), text})
			} else if digit >= shortestBeforeDigit {
				listed = append(listed, listedWord{spell(text[:digit]), text})
			}
		}
		l.initials[word[:width]] = listed
	}
	return listed
}

// behindVowels lists the words that start with vowels and then a consonant, spelt from that.
func (l *lexicon) behindVowels(consonant byte) []listedWord {
	if l.consonants == nil {
		l.consonants = map[byte][]listedWord{}
		for _, vowel := range "aeiou" {
			for _, listed := range l.withInitialOf(string(vowel)) {
				listed.spelling = listed.fromFirstConsonant()
				l.consonants[listed.letters[0]] = append(l.consonants[listed.letters[0]], listed)
			}
		}
	}
	return l.consonants[consonant]
}

// allSizes lists the catalog's sizes, under each of their spellings.
func (l *lexicon) allSizes() []listedSize {
	if l.sizes == nil {
		l.sizes = []listedSize{}
		var reader label.Reader
		for _, text := range l.collect((*view.Vocabulary).StartingWith, view.SizeTermStart) {
			if read := reader.Read(text, ""); len(read.Measures) == 1 {
				l.sizes = append(l.sizes, listedSize{read.Measures[0], text})
			}
		}
	}
	return l.sizes
}
