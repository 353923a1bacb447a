package description

import (
	"math"
	"slices"
)

const (
	costOfExtraWord     = 1.5 // the line has a word that the record lacks
	mostGenericEvidence = 1.5
	detailShare         = 0.5 // of its worth, for a word that only the description has
	costOfDisorder      = 0.3
)

// fit is how a line and a name compare.
type fit struct {
	name *name
	// explained are words of the line, and stated are words of the name. firm and firmlyStated are
	// those of them that no loose guess paired.
	explained, firm, stated, firmlyStated wordSet
	// given and stored are the measures of the line and of the name that the other side has too.
	given, stored wordSet

	ofWords, ofMeasures float64 // evidence
	ofLooseWords        float64 // a part of ofWords
	omitted             float64 // the cost of the name's words that the line leaves out
	disorder            float64
	hasModel            bool // both have the same model number
	clash               clash
}

func (f *fit) evidence() float64 { return f.ofWords + f.ofMeasures }
func (f *fit) total() float64    { return f.evidence() - f.omitted - f.disorder }

// score scales the total from 0 to 1. It keeps the order of the records for one line.
func (f *fit) score(l *line) float64 {
	const headroom = 4
	return min(1, max(0, (f.total()+headroom)/(l.perfect+headroom)))
}

// alignment holds, for each word of a line, the words of the name that it is firmly paired with.
type alignment [mostLineWords]wordSet

func (m *Matcher) compare(l *line, n *name, aligned *alignment) fit {
	f := fit{name: n}
	f.pairWords(l, m.pairings(l, n), aligned)
	f.pairMeasures(l)
	if f.explained.count() < len(l.words) {
		f.explainRepeats(l)
		if details := m.detailsOf(n); details != nil {
			f.explainByDetails(m.pairings(l, details))
		}
	}
	f.findClash(l)
	f.weighOmissions()
	return f
}

func (f *fit) pairWords(l *line, pairings []pairing, aligned *alignment) {
	clear(aligned[:len(l.words)])
	for _, p := range pairings {
		if span(p.first, p.length)&f.explained != 0 || p.named&f.stated != 0 {
			continue
		}
		f.explain(p)
		f.hasModel = f.hasModel || p.isModel
		for i := p.first; i < p.first+p.length && !p.isLoose; i++ {
			aligned[i] = p.named
		}
	}
	var before wordSet
	for _, places := range aligned[:len(l.words)] {
		if places == 0 {
			continue
		}
		if places < before {
			f.disorder += costOfDisorder
		}
		before = places
	}
}

func (f *fit) explain(p pairing) {
	f.explained, f.stated, f.ofWords = f.explained|span(p.first, p.length), f.stated|p.named, f.ofWords+p.worth
	if p.isLoose {
		f.ofLooseWords += p.worth
	} else {
		f.firm, f.firmlyStated = f.firm|span(p.first, p.length), f.firmlyStated|p.named
	}
}

func (f *fit) explainByDetails(pairings []pairing) {
	const mostCost = 3
	for _, p := range pairings {
		if span(p.first, p.length)&f.explained == 0 && p.cost <= mostCost && !p.isLoose {
			f.explain(pairing{first: p.first, length: p.length, worth: detailShare * p.worth})
		}
	}
}

// explainRepeats lets a line say a word twice, as it does when its name and its pack overlap.
func (f *fit) explainRepeats(l *line) {
	for _, c := range l.codes {
		for _, other := range l.codes {
			if c.isModel && c.text == other.text && span(other.first, other.length)&^f.firm == 0 {
				f.explain(pairing{first: c.first, length: c.length})
			}
		}
	}
	for i := range l.words {
		for j := 0; j < len(l.words) && !f.explained.has(i); j++ {
			if f.firm.has(j) && !l.words[i].IsNumber() && l.words[i].Text == l.words[j].Text {
				f.explain(pairing{first: i, length: 1})
			}
		}
	}
}

// weighOmissions costs a rare word more than a common one, and each further word less: a line that
// leaves out some is likely to leave out more.
func (f *fit) weighOmissions() {
	const ofGeneric, ofAny, perRarity, ofMeasure, ofFirst, easing = 0.15, 0.7, 0.12, 0.05, 0.5, 4.0
	sum := ofMeasure * float64(len(f.name.measures)-f.stored.count())
	for j := range f.name.words {
		switch w := &f.name.words[j]; {
		case f.stated.has(j):
		case w.role == generic:
			sum += ofGeneric
		case j == 0:
			f.omitted = ofFirst
			fallthrough
		default:
			sum += ofAny + perRarity*w.rarity
		}
	}
	f.omitted += easing * math.Log1p(sum/easing)
}

// omissions are the name's telling words that the line leaves out.
func (f *fit) omissions() wordSet { return f.name.telling &^ f.stated }

// omits reports whether the line leaves out this word of the name.
func (f *fit) omits(t *term) bool {
	j := slices.IndexFunc(f.name.words, func(w nameWord) bool { return w.term == t })
	for ; j >= 0 && j < len(f.name.words); j++ {
		if f.name.words[j].term == t && !f.stated.has(j) {
			return true
		}
	}
	return false
}
