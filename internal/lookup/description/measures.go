package description

import (
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/lookup/description/label"
)

const (
	evidenceOfSize, evidenceOfCount = 3.0, 1.5
	costOfNoUnit                    = 0.6
	costOfClash                     = 1.0
)

func evidenceOf(m label.Measure) float64 {
	if m.Kind() == label.Count {
		return evidenceOfCount
	}
	return evidenceOfSize
}

// clash is a measure of the line that is not the name's. It is zero for none.
type clash struct{ given, stored label.Measure }

func (c clash) isSet() bool { return c != clash{} }

// pairMeasures also pairs a measure with a word on the other side, as in "VODKA 750" and "MILK GALLON".
func (f *fit) pairMeasures(l *line) {
	for i, given := range l.measures {
		for j, stored := range f.name.measures {
			if !f.given.has(i) && !f.stored.has(j) && given.Equals(stored) {
				f.given, f.stored, f.ofMeasures = f.given|span(i, 1), f.stored|span(j, 1), f.ofMeasures+evidenceOf(given)
			}
		}
		if f.given.has(i) || given.Kind() != label.Length && hasKind(f.name.measures, given.Kind()) {
			continue
		}
		for j := range f.name.words {
			if w := &f.name.words[j]; !f.given.has(i) && !f.stated.has(j) && mayMean(w.text, w.number, given) {
				f.explain(pairing{named: span(j, 1)})
				f.given, f.ofMeasures = f.given|span(i, 1), f.ofMeasures+evidenceOf(given)-costOfNoUnit
			}
		}
	}
	for i := range l.words {
		f.pairWordWithMeasure(l, i)
	}
}

func (f *fit) pairWordWithMeasure(l *line, i int) {
	w := &l.words[i]
	// The 12 of "12 YR" is not the count of "18 YR 12/750 ml".
	mayBeCount := f.name.numbers&^f.stated == 0 || i+1 == len(l.words) || l.words[i+1].IsNumber()
	for j, stored := range f.name.measures {
		if !f.explained.has(i) && !f.stored.has(j) && (mayBeCount || stored.Kind() != label.Count) && mayMean(w.Text, w.Number, stored) {
			f.explain(pairing{first: i, length: 1, worth: w.worth(w.best) - costOfNoUnit})
			f.stored |= span(j, 1)
		}
	}
}

func mayMean(word string, number float64, m label.Measure) bool {
	if number > 0 {
		return m.MayBe(number)
	}
	implied, found := label.Implied(word)
	return found && implied.Equals(m)
}

// findClash looks for two measures of one kind that are each on one side only. A size comes before a count.
func (f *fit) findClash(l *line) {
	for i, given := range l.measures {
		if f.given.has(i) || given.Kind() == label.Count && eachesIn(l.measures) == eachesIn(f.name.measures) {
			continue
		}
		if stored, found := f.unstatedMeasure(given.Kind()); found {
			f.addClash(given, stored)
		} else if given.Kind() == label.Contents {
			f.findClashOfSecondSize(given)
		}
	}
	for i := range l.words {
		if !f.explained.has(i) {
			f.findClashOfWord(l, i)
		}
	}
}

// findClashOfSecondSize is for a line whose name has one size and whose pack has another. The second may
// only be that of the whole case.
func (f *fit) findClashOfSecondSize(given label.Measure) {
	if j := slices.IndexFunc(f.name.measures, isContents); j >= 0 {
		whole := f.name.measures[j]
		whole.Number *= eachesIn(f.name.measures)
		if !given.Equals(whole) {
			f.addClash(given, f.name.measures[j])
		}
	}
}

func isContents(m label.Measure) bool { return m.Kind() == label.Contents }

// findClashOfWord reads a measure with no number or no unit: "MILK GALLON", "VODKA 1.75" or "KRAUT 12/16".
func (f *fit) findClashOfWord(l *line, i int) {
	const mostPlain = 1900 // A higher number is a year or a code.
	w, last := &l.words[i], len(l.words)-1
	given, isImplied := label.Implied(w.Text)
	isPlain := w.Number > 0 && w.Number < mostPlain
	endsLine := l.endsInNumber && (i == last || i == last-1 && f.explained.has(last) && f.name.numbers&^f.stated == 0)
	for _, kind := range [...]label.Kind{label.Contents, label.Count, label.Length} {
		switch {
		case isImplied && kind == given.Kind() && !hasKind(l.measures, kind):
		case isPlain && (endsLine && !hasKind(l.measures, kind) || w.IsDimension && kind == label.Length):
			given = label.Plain(w.Number)
		default:
			continue
		}
		if stored, found := f.unstatedMeasure(kind); found {
			// A line that was cut at a fixed width may end in the 7 of "750 ml".
			if i < last || kind != label.Contents || !strings.HasPrefix(stored.String(), w.Text) {
				f.addClash(given, stored)
			}
			return
		}
	}
}

func (f *fit) addClash(given, stored label.Measure) {
	if !f.clash.isSet() || f.clash.stored.Kind() == label.Count {
		f.clash = clash{given, stored}
	}
	f.ofMeasures -= costOfClash
}

func (f *fit) unstatedMeasure(kind label.Kind) (label.Measure, bool) {
	for j, stored := range f.name.measures {
		if !f.stored.has(j) && stored.Kind() == kind {
			return stored, true
		}
	}
	for j, w := range f.name.words {
		if f.stated.has(j) {
			continue
		}
		if w.isDimension && kind == label.Length {
			return label.Plain(w.number), true
		}
		if implied, found := label.Implied(w.text); found && implied.Kind() == kind && !hasKind(f.name.measures, kind) {
			return implied, true
		}
	}
	return label.Plain(0), false
}

func hasKind(measures []label.Measure, kind label.Kind) bool {
	return slices.ContainsFunc(measures, func(m label.Measure) bool { return m.Kind() == kind })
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
