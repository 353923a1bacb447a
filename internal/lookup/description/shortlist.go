package description

import (
	"cmp"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/lookup/view"
)

// probe is one thing to look a line up by.
type probe struct {
	*senses
	// best is the most that it earns a record.
	best float64
	// onlyAdds is for what is too common to bring a record in by itself.
	onlyAdds bool
}

// tally is a rough score for each record, from the word index alone.
type tally struct {
	points  []points // by slot
	touched []view.Slot
	probes  []probe
	top     []listed
}

type points struct {
	sum   uint16 // in tenths of a nat
	probe uint8  // the last that added to the sum, counted from one
}

type listed struct {
	slot  view.Slot
	value int
}

const tenths = 10

// shortlist gives the records that are worth comparing with a line. It starts from the rarest words.
func (m *Matcher) shortlist(l *line, count int) []listed {
	const mostOpening, mostVisited = 3000, 150_000
	t := &m.tally
	if t.points == nil {
		t.points = make([]points, m.view.Slots())
	}
	t.probes = m.appendProbes(t.probes[:0], l)
	slices.SortStableFunc(t.probes, func(a, b probe) int {
		return cmp.Or(compareBools(a.onlyAdds, b.onlyAdds), cmp.Compare(a.holders, b.holders))
	})
	visited := 0
	for i, p := range t.probes {
		if visited += p.holders; i > 0 && visited > mostVisited {
			break
		}
		opens := len(t.touched) == 0 || !p.onlyAdds && visited <= mostOpening
		for _, s := range p.all {
			earned := max(0.1, min(p.best, p.surprise-s.cost+costOfExtraWord))
			if p.surprise == 0 {
				earned = p.best
			}
			t.add(s.named, points{uint16(earned * tenths), uint8(i + 1)}, opens)                   //nolint:gosec // A line has few probes.
			t.add(s.described, points{uint16(earned*detailShare*tenths) + 1, uint8(i + 1)}, opens) //nolint:gosec // The same.
		}
	}
	return t.takeBest(m.view, count)
}

func (t *tally) add(slots []view.Slot, earned points, opens bool) {
	for _, slot := range slots {
		p := &t.points[slot]
		if p.probe == 0 {
			if !opens {
				continue
			}
			t.touched = append(t.touched, slot)
		}
		if p.probe != earned.probe {
			p.sum, p.probe = p.sum+earned.sum, earned.probe
		}
	}
}

// takeBest empties the tally. Of records with equal points, it takes the shortest names.
func (t *tally) takeBest(v *view.View, count int) []listed {
	const perWord = 4
	order := func(a, b listed) int {
		if a.value != b.value {
			return b.value - a.value
		}
		return v.CompareSlots(a.slot, b.slot)
	}
	top := t.top[:0]
	for _, slot := range t.touched {
		next := listed{slot, int(t.points[slot].sum)}
		t.points[slot] = points{}
		if len(top) == count && next.value <= top[count-1].value {
			continue
		}
		if next.value -= perWord * v.NameLength(slot); len(top) == count {
			if order(next, top[count-1]) > 0 {
				continue
			}
			top = top[:count-1]
		}
		at, _ := slices.BinarySearchFunc(top, next, order)
		top = slices.Insert(top, at, next)
	}
	t.touched, t.top = t.touched[:0], top
	return top
}

func (m *Matcher) appendProbes(probes []probe, l *line) []probe {
	const mostProbes, mostSplit = 100, 3
	add := func(s *senses, best float64, onlyAdds bool) {
		if s.holders > 0 && len(probes) < mostProbes && !slices.ContainsFunc(probes, func(p probe) bool { return p.senses == s }) {
			probes = append(probes, probe{s, best, onlyAdds})
		}
	}
	split := 0
	for i := range l.words {
		w := &l.words[i]
		add(w.senses, w.worth(w.best), w.isGeneric)
		if w.withNext.letters != "" {
			if joined := m.lexicon.exactly(w.Text + l.words[i+1].Text); joined != nil {
				add(joined, w.worth(w.best)+l.words[i+1].worth(l.words[i+1].best), false)
			}
		}
		if code := l.codeAt(i); code != "" {
			s := m.lexicon.sensesOf(code)
			add(s, s.surprise, false)
		}
		if !w.IsNumber() && split < mostSplit && (len(w.all) == 0 || w.all[0].cost >= costOfTypo) {
			split++
			for _, half := range m.lexicon.halvesOf(w.Text) {
				add(half, w.worth(w.best)/2, false)
			}
		}
	}
	for _, s := range l.synonyms {
		for _, text := range s.phrase {
			if other := m.lexicon.exactly(text); other != nil {
				w := &l.words[s.first]
				add(other, w.worth(w.best)/float64(len(s.phrase)), w.isGeneric)
			}
		}
	}
	for _, measure := range l.measures {
		add(m.lexicon.sensesOfSize(measure), evidenceOf(measure)+costOfClash, true)
	}
	return probes
}

// codeAt is the words from here that are glued into one with a digit, such as "fs105", or else empty.
func (l *line) codeAt(first int) string {
	end := first + 1
	for end < len(l.words) && l.words[end].IsGlued {
		end++
	}
	parts := l.words[first:end]
	if l.words[first].IsGlued || len(parts) == 1 || !slices.ContainsFunc(parts, func(w lineWord) bool { return w.IsNumber() }) {
		return ""
	}
	var code strings.Builder
	for i := range parts {
		code.WriteString(parts[i].Text)
	}
	return code.String()
}

func compareBools(a, b bool) int {
	if a == b {
		return 0
	} else if a {
		return 1
	}
	return -1
}
