package description

import (
	"cmp"
	"slices"
	"unicode/utf8"
)

// probe is one thing to look a line up by.
type probe struct {
	*senses
	// best is the most that it earns a record.
	best float64
	// onlyAdds is for what is too common to bring a record in by itself.
	onlyAdds bool
	isFirst  bool // it is the line's first word
}

// shortlist gives the records that are worth comparing with a line. It starts from the rarest words, and
// a common word only adds to the records that those found.
func (m *Matcher) shortlist(l *line, count int) []listed {
	const leastOpening, openingShare, mostVisited = 4000, 0.1, 200_000
	t := &m.tally
	if t.points == nil {
		t.points = make([]points, m.view.Slots())
	}
	mostOpening := max(leastOpening, int(openingShare*m.lexicon.records))
	visited, first := 0, mostProbes
	for i, p := range m.probesOf(l) {
		if visited += p.holders; i > 0 && visited > mostVisited {
			break
		}
		if p.isFirst {
			first = i
		}
		opens := len(t.touched) == 0 || !p.onlyAdds && visited <= mostOpening
		for _, s := range p.all {
			earned := max(0, min(p.best, p.surprise-s.cost+costOfExtraWord))
			t.add(s.named, pointsOf(earned, i), opens)
			t.add(s.described, pointsOf(earned*detailShare, i), opens)
		}
	}
	if len(l.words) > 0 {
		m.creditBrand(&l.words[0], first)
	}
	return t.takeBest(m.view, count)
}

// creditBrand finds "Simple Truth Organic" for "STO" among the records that have points, since no index has it.
func (m *Matcher) creditBrand(w *lineWord, probe int) {
	const usualCost, longest = 3.5, 10
	initial := w.letters[0]
	if len(w.letters) > longest || w.IsNumber() || initial >= utf8.RuneSelf {
		return
	}
	ranges, known := m.namesFrom[initial]
	if !known {
		ranges = m.view.NamesFrom(initial)
		m.namesFrom[initial] = ranges
	}
	earned := pointsOf(max(0, w.worth(w.evidence(usualCost))), probe)
	t := &m.tally
	least := t.highest - earned.sum // A record with less could not catch up.
	for _, r := range ranges {
		for i, slot := range t.touched {
			if slot < r.First || slot >= r.End {
				continue
			}
			if p := t.points[slot]; p.sum >= least && p.probes&earned.probes == 0 && mayShortenStart(w.letters, m.view.Name(slot)) {
				t.add(t.touched[i:i+1], earned, false)
			}
		}
	}
}

// mostProbes leaves one of a tally's bits for a first word that has no probe.
const mostProbes = 31

type probeList []probe

func (list *probeList) add(p probe) {
	if p.senses != nil && p.holders > 0 && !slices.ContainsFunc(*list, func(other probe) bool { return other.senses == p.senses }) {
		*list = append(*list, p)
	}
}

// probesOf lists the rarest first.
func (m *Matcher) probesOf(l *line) []probe {
	m.probes = m.probes[:0]
	m.addWordProbes(l)
	for _, c := range l.codes {
		s := m.lexicon.sensesOf(c.text)
		m.probes.add(probe{senses: s, best: min(s.surprise, m.lexicon.highestRarity) + costOfExtraWord})
	}
	for _, s := range l.synonyms {
		w := &l.words[s.first]
		for _, text := range s.phrase {
			m.probes.add(probe{senses: m.lexicon.exactly(text), best: w.worth(w.best) / float64(len(s.phrase)), onlyAdds: w.role == generic})
		}
	}
	for _, measure := range l.measures {
		m.probes.add(probe{senses: m.lexicon.sensesOfSize(measure), best: evidenceOf(measure) + costOfClash, onlyAdds: true})
	}
	slices.SortStableFunc(m.probes, func(a, b probe) int {
		if a.onlyAdds == b.onlyAdds {
			return cmp.Compare(a.holders, b.holders)
		} else if a.onlyAdds {
			return 1
		}
		return -1
	})
	return m.probes[:min(len(m.probes), mostProbes)]
}

func (m *Matcher) addWordProbes(l *line) {
	const mostSplit = 3
	split := 0
	for i := range l.words {
		w := &l.words[i]
		best := w.worth(w.best)
		m.probes.add(probe{senses: w.senses, best: best, onlyAdds: w.role == generic, isFirst: i == 0})
		if w.withNext.letters != "" {
			next := &l.words[i+1]
			m.probes.add(probe{senses: m.lexicon.exactly(w.Text + next.Text), best: best + next.worth(next.best)})
		}
		if !w.IsNumber() && split < mostSplit && w.cheapest() > likelyCost {
			split++
			for _, part := range m.lexicon.partsOf(w.Text) {
				m.probes.add(probe{senses: part, best: best / 2})
			}
		}
	}
}
