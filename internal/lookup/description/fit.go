package description

import (
	"math"
	"math/bits"
	"slices"

	"github.com/onepart/onepart/internal/lookup/description/label"
)

const (
	costOfExtraWord     = 1.5 // the line has a word that the record lacks
	mostGenericEvidence = 1.5
	detailShare         = 0.5 // of its worth, for a word that only the description has
	// A word is firmly explained by a spelling that is at most this much less likely than its best.
	firmMargin = 3.0

	evidenceOfSize, evidenceOfCount = 3.0, 1.5
	costOfClash                     = 1.0
	costOfDisorder                  = 0.3
)

func evidenceOf(m label.Measure) float64 {
	if m.Kind() == label.Count {
		return evidenceOfCount
	}
	return evidenceOfSize
}

// fit is how a line and a name compare.
type fit struct {
	name *name
	// explained and firm are words of the line, and stated are words of the name.
	explained, firm, stated wordSet
	// given and stored are the measures of the line and of the name that the other side has too.
	given, stored wordSet

	ofWords, ofMeasures float64 // evidence
	omitted             float64 // the cost of the name's words that the line leaves out
	disorder            float64
	clash               [2]label.Measure // given and stored
	hasClash            bool
}

func (f *fit) evidence() float64 { return f.ofWords + f.ofMeasures }
func (f *fit) total() float64    { return f.evidence() - f.omitted - f.disorder }

// score scales the total from 0 to 1. It keeps the order of the records for one line.
func (f *fit) score(l *line) float64 {
	const headroom = 4
	return min(1, max(0, (f.total()+headroom)/(l.perfect+headroom)))
}

func (m *Matcher) compare(l *line, n *name) fit {
	f := fit{name: n}
	f.pairWords(l, m.pairings(l, n))
	f.pairMeasures(l)
	if bits.OnesCount64(uint64(f.explained)) < len(l.words) {
		f.explainRepeats(l)
		if details := m.detailsOf(n); details != nil {
			f.explainByDetails(l, m.pairings(l, details))
		}
	}
	f.weighOmissions()
	return f
}

func (f *fit) pairWords(l *line, pairings []pairing) {
	var named [mostLineWords]wordSet
	for _, p := range pairings {
		if span(p.first, p.length)&f.explained == 0 && p.named&f.stated == 0 {
			f.explain(l, p, 1)
			f.stated, named[p.first] = f.stated|p.named, p.named
		}
	}
	var before wordSet
	for _, places := range named[:len(l.words)] {
		if places == 0 {
			continue
		}
		if places < before {
			f.disorder += costOfDisorder
		}
		before = places
	}
}

func (f *fit) explain(l *line, p pairing, share float64) {
	f.explained |= span(p.first, p.length)
	f.ofWords += share * p.worth
	if w := &l.words[p.first]; p.length > 1 || w.surprise-p.cost >= w.best-firmMargin {
		f.firm |= span(p.first, p.length)
	}
}

func (f *fit) explainByDetails(l *line, pairings []pairing) {
	const mostCost = 3
	for _, p := range pairings {
		if span(p.first, p.length)&f.explained == 0 && p.cost <= mostCost {
			f.explain(l, p, detailShare)
		}
	}
}

// explainRepeats lets a line say a word twice, as it does when its name and its pack overlap.
func (f *fit) explainRepeats(l *line) {
	for i := range l.words {
		for j := range i {
			if !f.explained.has(i) && f.firm.has(j) && l.words[i].Text == l.words[j].Text {
				f.explain(l, pairing{first: i, length: 1}, 0)
			}
		}
	}
}

// weighOmissions costs a rare word more than a common one, and each further word less: a line that
// leaves out some is likely to leave out more.
func (f *fit) weighOmissions() {
	const ofGeneric, ofAny, perRarity, ofMeasure, easing = 0.15, 0.7, 0.12, 0.05, 4.0
	sum := ofMeasure * float64(len(f.name.measures)-bits.OnesCount64(uint64(f.stored)))
	for j, w := range f.name.words {
		switch {
		case f.stated.has(j):
		case w.isGeneric:
			sum += ofGeneric
		default:
			sum += ofAny + perRarity*w.rarity
		}
	}
	f.omitted = easing * math.Log1p(sum/easing)
}

// pairMeasures also pairs a measure with a plain number on the other side, as in "VODKA 750".
func (f *fit) pairMeasures(l *line) {
	stored := f.name.measures
	for i, given := range l.measures {
		if j := slices.IndexFunc(stored, given.Equals); j >= 0 {
			f.given, f.stored, f.ofMeasures = f.given|span(i, 1), f.stored|span(j, 1), f.ofMeasures+evidenceOf(given)
			continue
		}
		for j, w := range f.name.words {
			if w.isNumber && !f.stated.has(j) && given.MayBe(w.number) {
				f.given, f.stated, f.ofMeasures = f.given|span(i, 1), f.stated|span(j, 1), f.ofMeasures+evidenceOf(given)-costOfEnding
				break
			}
		}
	}
	for i := range l.words {
		w := &l.words[i]
		for j := 0; w.IsNumber() && !f.explained.has(i) && j < len(stored); j++ {
			if !f.stored.has(j) && stored[j].MayBe(w.Number) {
				f.explain(l, pairing{first: i, length: 1, worth: w.worth(w.best) - costOfEnding}, 1)
				f.stored |= span(j, 1)
			}
		}
	}
	f.findClash(l)
}

// findClash looks for two measures of one kind that are each on one side only. A size comes before a count.
func (f *fit) findClash(l *line) {
	for i, given := range l.measures {
		for j, stored := range f.name.measures {
			if f.given.has(i) || f.stored.has(j) || given.Kind() != stored.Kind() {
				continue
			}
			if given.Kind() == label.Count && eachesIn(l.measures) == eachesIn(f.name.measures) {
				break
			}
			if !f.hasClash || f.clash[0].Kind() == label.Count {
				f.clash, f.hasClash = [2]label.Measure{given, stored}, true
			}
			f.ofMeasures -= costOfClash
			break
		}
	}
}

// eachesIn multiplies the counts, so that four packs of six are 24.
func eachesIn(measures []label.Measure) float64 {
	eaches := 1.0
	for _, m := range measures {
		if m.Kind() == label.Count {
			eaches *= m.Amount()
		}
	}
	return eaches
}
