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
	// description is read into details once a line has a word that the name does not explain.
	description string
	details     *name
}

type nameWord struct {
	*term
	number   float64
	isNumber bool
	isGlued  bool
}

func (m *Matcher) readName(text, pack string) *name {
	read := m.reader.Read(text, pack)
	n := &name{words: make([]nameWord, min(len(read.Words), mostNameWords)), measures: slices.Clone(read.Measures)}
	for i := range n.words {
		word := read.Words[i]
		n.words[i] = nameWord{m.lexicon.term(word.Text), word.Number, word.IsNumber(), word.IsGlued}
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
