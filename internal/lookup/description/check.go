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
	own, aligned := m.compareWithGood(l, records, good.UnitsPerCase())
	finding := Finding{Score: own.score(l), FitsNothing: own.isContradicted(l, &aligned)}
	if own.clash.isSet() {
		finding.Size = &Difference{own.clash.given.String(), own.clash.stored.String()}
	}
	if own.leavesNoDoubt(l) {
		return finding
	}
	for _, rival := range m.rank(l, mostBetter+len(records), own.total()) {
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
func (m *Matcher) compareWithGood(l *line, records []*merge.Record, unitsPerCase int) (best fit, aligned alignment) {
	names := make([]*name, len(records))
	var measures []label.Measure
	for i, r := range records {
		names[i] = m.nameOf(r)
		measures = append(measures, names[i].measures...)
	}
	for _, n := range names {
		if !hasKind(measures, label.Contents) {
			measures = append(measures, m.describedSize(n)...)
		}
	}
	for i, n := range names {
		for _, measure := range measures {
			if !hasKind(n.measures, measure.Kind()) {
				n.measures = append(n.measures, measure)
			}
		}
		if count := label.Pieces(unitsPerCase); unitsPerCase > 0 && !slices.ContainsFunc(n.measures, count.Equals) {
			n.measures = append(n.measures, count)
		}
		if f := m.compare(l, n, &m.aligned); i == 0 || f.total() > best.total() {
			best, aligned = f, m.aligned
		}
	}
	return best, aligned
}

// describedSize is the size in a record's description, if that has exactly one.
func (m *Matcher) describedSize(n *name) (sizes []label.Measure) {
	if details := m.detailsOf(n); details != nil {
		sizes = slices.DeleteFunc(slices.Clone(details.measures), func(measure label.Measure) bool { return !isContents(measure) })
	}
	if len(sizes) != 1 {
		return nil
	}
	return sizes
}

// A rival must explain a line by this much more than the good does. Less is a tie.
const betterMargin = 1.0

// leavesNoDoubt spares the search for rivals where none could beat the fit.
func (f *fit) leavesNoDoubt(l *line) bool {
	return l.shareOf(^wordSet(0)) == 0 && !f.clash.isSet() || f.evidence() > l.perfect-betterMargin && f.omissions() == 0
}

// beats reports whether a rival explains more of the line than the good does, or as much with a plainer name.
func (f *fit) beats(own *fit, l *line) bool {
	lead := f.evidence() - f.ofLooseWords - own.evidence()
	switch {
	case f.total() <= own.total() || !f.isWorthOffering(l):
		return false
	case f.clash.isSet() && !own.clash.isSet() && f.firm&^own.firm == 0:
		return false
	case lead >= betterMargin:
		return true
	}
	return lead > -betterMargin && own.firm&^f.firm == 0 && f.isPlainerThan(own)
}

// isPlainerThan reports whether the line leaves out less of this name than of the other, and nothing that it
// does not leave out of the other. It must state most of this one: "kraut" says too little to choose.
func (f *fit) isPlainerThan(other *fit) bool {
	omissions := f.omissions()
	if omissions.count() >= other.omissions().count() || omissions.count() >= (f.stated&f.name.telling).count() {
		return false
	}
	for j, w := range f.name.words {
		if omissions.has(j) && !other.omits(w.term) {
			return false
		}
	}
	return true
}
