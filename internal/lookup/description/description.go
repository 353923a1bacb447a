// Package description judges an order line's text against the goods of a catalog view: which records it
// fits best, and whether it speaks against the good that the line's code found.
//
// A line is taken for a name that someone shortened. Each of its words is evidence for the records that
// explain it: the more, the rarer the word and the likelier that spelling of it. Each word of a name
// that the line leaves out counts against that record. All of it is in nats, so it adds up.
package description

import (
	"cmp"
	"slices"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/lookup/description/label"
	"github.com/onepart/onepart/internal/lookup/view"
	"github.com/onepart/onepart/merge"
)

// leastCompared is how many records the word index hands over for a close look.
const leastCompared = 32

// Matcher serves one order on one view, on one goroutine, and caches what its lines share.
type Matcher struct {
	view     *view.View
	lexicon  *lexicon
	synonyms synonyms
	names    map[view.Slot]*name

	// The rest is memory that each line uses anew.
	reader  label.Reader
	line    line
	tally   tally
	scratch []pairing
	ranked  []ranked
}

// NewMatcher is cheap: the catalog's words are read as lines need them.
func NewMatcher(v *view.View, connection *config.Connection) *Matcher {
	return &Matcher{view: v, lexicon: newLexicon(v), synonyms: newSynonyms(connection.Synonyms), names: map[view.Slot]*name{}}
}

// Candidate is a record that a text may mean.
type Candidate struct {
	Record *merge.Record // a view outline
	Score  float64       // from 0 to 1
}

type ranked struct {
	fit
	slot view.Slot
}

// Candidates lists the records that the text fits best, best first. Twins each count. A text that fits
// nothing has none.
func (m *Matcher) Candidates(text string, count int) []Candidate {
	l := m.readLine(text)
	var found []Candidate
	for _, r := range m.rank(l, max(leastCompared, 2*count)) {
		if len(found) < count && r.isWorthOffering(l) {
			found = append(found, Candidate{new(m.view.Outline(r.slot)), r.score(l)})
		}
	}
	return found
}

func (m *Matcher) rank(l *line, count int) []ranked {
	m.ranked = m.ranked[:0]
	for _, one := range m.shortlist(l, count) {
		m.ranked = append(m.ranked, ranked{m.compare(l, m.nameIn(one.slot)), one.slot})
	}
	slices.SortFunc(m.ranked, func(a, b ranked) int {
		if order := cmp.Compare(b.total(), a.total()); order != 0 {
			return order
		}
		return m.view.CompareSlots(a.slot, b.slot)
	})
	return m.ranked
}

// PackCount reads how many eaches a case holds from a name or pack: 6 for "Kraut 6/16 oz". It finds none
// where they give no count, or several.
func PackCount(name, pack string) (count int, found bool) {
	var reader label.Reader
	if count, found = reader.Read("", pack).PackCount(); found {
		return count, true
	}
	return reader.Read(name, pack).PackCount()
}
