package description

import (
	"slices"

	"github.com/onepart/onepart/internal/lookup/description/label"
	"github.com/onepart/onepart/merge"
)

// Finding is what a text says against a good. A line may be booked unseen if only Score is set.
type Finding struct {
	Score float64 // of the good's best record
	// Better holds a few records, not of this good, that the text fits better, best first.
	Better []Candidate
	// FitsNothing is for words that fit nothing of the good, or contradict what they do not fit. Generic
	// words and sizes alone are no fit.
	FitsNothing bool
	// Size is set where the text gives another size or pack count than the good's.
	Size *Difference
}

// Difference is two measures as a person would read them, such as "1.75 l" and "750 ml".
type Difference struct{ Given, Stored string }

// Check judges a text against the good that the line's code found.
func (m *Matcher) Check(text string, good *merge.Good) Finding {
	const mostBetter = 5
	records := good.Records()
	for _, r := range records {
		text = withoutCodes(text, r.Name, r.SKU, r.UPC, r.UPCCase)
	}
	l := m.readLine(text)
	own := m.compareWithGood(l, records, good.UnitsPerCase())
	finding := Finding{Score: own.score(l), FitsNothing: own.isContradicted(l)}
	if own.hasClash {
		finding.Size = &Difference{own.clash[0].String(), own.clash[1].String()}
	}
	if own.leavesNoDoubt(l) {
		return finding
	}
	for _, rival := range m.rank(l, leastCompared+len(records)) {
		if len(finding.Better) == mostBetter || !rival.beats(&own, l) {
			continue
		}
		outline := m.view.Outline(rival.slot)
		isOwn := func(r *merge.Record) bool {
			return r.Handle == outline.Handle && r.ID == outline.ID && r.Source == outline.Source
		}
		if !slices.ContainsFunc(records, isOwn) {
			finding.Better = append(finding.Better, Candidate{new(outline), rival.score(l)})
		}
	}
	return finding
}

// compareWithGood gives the fit of the good's best record. What one record says of the size holds for
// another that is silent on it.
func (m *Matcher) compareWithGood(l *line, records []*merge.Record, unitsPerCase int) (best fit) {
	names := make([]*name, len(records))
	var measures []label.Measure
	for i, r := range records {
		names[i] = m.nameOf(r)
		measures = append(measures, names[i].measures...)
	}
	for i, n := range names {
		for _, measure := range measures {
			if !slices.ContainsFunc(n.measures, func(own label.Measure) bool { return own.Kind() == measure.Kind() }) {
				n.measures = append(n.measures, measure)
			}
		}
		if count := label.Pieces(unitsPerCase); unitsPerCase > 0 && !slices.ContainsFunc(n.measures, count.Equals) {
			n.measures = append(n.measures, count)
		}
		if f := m.compare(l, n); i == 0 || f.total() > best.total() {
			best = f
		}
	}
	return best
}

// A rival must explain a line by this much more than the good does. Less is a tie.
const betterMargin = 1.0

// leavesNoDoubt spares the search for rivals where none could beat the fit.
func (f *fit) leavesNoDoubt(l *line) bool {
	return !l.hasTellingWord() && !f.hasClash || f.evidence() > l.perfect-betterMargin && !f.omitsTellingWord()
}

// beats reports whether a rival explains more of the line than the good does, or explains as much and
// is named in full where the good is not.
func (f *fit) beats(own *fit, l *line) bool {
	lead := f.evidence() - own.evidence()
	switch {
	case f.total() <= own.total() || !f.isWorthOffering(l) || f.hasClash && !own.hasClash && own.explained&f.explained == f.explained:
		return false
	case lead >= betterMargin:
		return true
	}
	return lead > -betterMargin && !f.omitsTellingWord() && own.omitsTellingWord()
}

func (l *line) hasTellingWord() bool {
	return slices.ContainsFunc(l.words, func(w lineWord) bool { return !w.isGeneric })
}

func (f *fit) omitsTellingWord() bool {
	for j, w := range f.name.words {
		if !f.stated.has(j) && !w.isGeneric {
			return true
		}
	}
	return false
}

// shareOf is how much of the line's telling words some of them are, by their evidence.
func (l *line) shareOf(set wordSet) float64 {
	part, whole := 0.0, 0.0
	for i := range l.words {
		if w := &l.words[i]; !w.isGeneric {
			whole += w.worth(w.best)
			if set.has(i) {
				part += w.worth(w.best)
			}
		}
	}
	return part / max(whole, 1)
}

func (f *fit) isWorthOffering(l *line) bool {
	const leastShare = 0.25
	return l.shareOf(f.firm) >= leastShare || !l.hasTellingWord() && f.explained != 0 && !f.omitsTellingWord()
}

// isContradicted reports whether the line's words fit nothing of the name, or put others in place of its own.
func (f *fit) isContradicted(l *line) bool {
	const leastShare, leastShareWithOmissions = 0.2, 0.67
	if !slices.ContainsFunc(l.words, func(w lineWord) bool { return !w.isGeneric && !w.IsNumber() }) {
		return false
	}
	if l.shareOf(f.firm) < leastShare {
		return true
	}
	return f.omitsTellingWord() && (l.shareOf(f.explained) < leastShareWithOmissions || f.hasOtherNumber(l))
}

// hasOtherNumber finds the 12 of "12 YR" in a line about "18 YR".
func (f *fit) hasOtherNumber(l *line) bool {
	for i := range l.words {
		for j, w := range f.name.words {
			if l.words[i].IsNumber() && !f.explained.has(i) && w.isNumber && !f.stated.has(j) {
				return true
			}
		}
	}
	return false
}
