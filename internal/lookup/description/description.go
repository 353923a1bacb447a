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

// Matcher serves one order on one view, on one goroutine, and caches what its lines share.
type Matcher struct {
	view      *view.View
	lexicon   *lexicon
	synonyms  thesaurus
	namesFrom map[byte][]view.SlotRange
	names     map[view.Slot]*name

	// The rest is memory that each line uses anew.
	reader  label.Reader
	line    line
	tally   tally
	scratch []pairing
	ranked  []ranked
	probes  probeList
	aligned alignment
}

// NewMatcher is cheap: the catalog's words are read as lines need them.
func NewMatcher(v *view.View, connection *config.Connection) *Matcher {
	return &Matcher{
		view: v, lexicon: newLexicon(v), synonyms: newThesaurus(connection.Synonyms),
		namesFrom: map[byte][]view.SlotRange{}, names: map[view.Slot]*name{},
	}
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
	if count <= 0 {
		return nil
	}
	l := m.readLine(text)
	var found []Candidate
	for _, r := range m.rank(l, count, 0) {
		if len(found) < count && r.isWorthOffering(l) {
			found = append(found, Candidate{new(m.view.Outline(r.slot)), r.score(l)})
		}
	}
	return found
}

// isWorthOffering keeps out a record that only shares a generic word, a size or a small part of the line.
func (f *fit) isWorthOffering(l *line) bool {
	const leastShare, leastLooseShare = 0.25, 0.6
	return l.shareOf(f.firm) >= leastShare || l.shareOf(f.explained) >= leastLooseShare || f.hasModel ||
		len(l.words) > 0 && f.firm.count() == len(l.words) && f.omissions() == 0
}

// rank compares a line with the records that the word index favours. Past the first few, it skips those
// that have too little evidence to reach the bar, or the best so far.
func (m *Matcher) rank(l *line, few int, bar float64) []ranked {
	const further, slack = 40, 2.0
	m.ranked = m.ranked[:0]
	for i, one := range m.shortlist(l, few+further) {
		if i < few || one.evidence()+slack >= bar {
			f := m.compare(l, m.nameIn(one.slot), &m.aligned)
			m.ranked, bar = append(m.ranked, ranked{f, one.slot}), max(bar, f.total())
		}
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
