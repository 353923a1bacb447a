package description

import (
	"slices"

	"github.com/onepart/onepart/internal/lookup/description/label"
	"github.com/onepart/onepart/internal/lookup/view"
	"github.com/onepart/onepart/merge"
)

// name is what a record says of its good.
type name struct {
	words    []nameWord
	measures []label.Measure
	codes    []code
	// telling are the words that are not generic, and letters are those of one letter.
	telling, letters, numbers wordSet
	// description is read into details once a line has a word that the name does not explain.
	description string
	details     *name
}

type nameWord struct {
	*term
	number      float64
	isNumber    bool
	isDimension bool
	initial     byte
}

func (m *Matcher) readName(text, pack string) *name {
	read := m.reader.Read(text, pack)
	read.Words = read.Words[:min(len(read.Words), mostNameWords)]
	n := &name{words: make([]nameWord, len(read.Words)), measures: slices.Clone(read.Measures), codes: codesIn(read.Words)}
	for i, word := range read.Words {
		t := m.lexicon.term(word.Text)
		n.words[i] = nameWord{t, word.Number, word.IsNumber(), word.IsDimension, t.letters[0]}
		if t.role != generic {
			n.telling |= span(i, 1)
		}
		if word.IsNumber() {
			n.numbers |= span(i, 1)
		} else if len(word.Text) == 1 {
			n.letters |= span(i, 1)
		}
	}
	return n
}

func (m *Matcher) nameOf(r *merge.Record) *name {
	n := m.readName(r.Name, r.Pack)
	if r.Description != r.Name {
		n.description = r.Description
	}
	return n
}

func (m *Matcher) nameIn(slot view.Slot) *name {
	n := m.names[slot]
	if n == nil {
		outline := m.view.Outline(slot)
		n = m.nameOf(&outline)
		m.names[slot] = n
	}
	return n
}

// detailsOf is nil for a record with no description.
func (m *Matcher) detailsOf(n *name) *name {
	if n.details == nil && n.description != "" {
		n.details = m.readName(n.description, "")
	}
	return n.details
}
