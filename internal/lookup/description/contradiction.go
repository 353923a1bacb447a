package description

import (
	"math/bits"
	"slices"
)

// shareOf is how much of the line's telling words some of them are, by their evidence.
func (l *line) shareOf(set wordSet) float64 {
	part, whole := 0.0, 0.0
	for i := range l.words {
		if w := &l.words[i]; w.role != generic && (w.role != remark || set.has(i)) {
			whole += w.worth(w.best)
			if set.has(i) {
				part += w.worth(w.best)
			}
		}
	}
	return part / max(whole, 1)
}

// isContradicted reports whether the line's words fit nothing of the name, or put others in place of its own.
func (f *fit) isContradicted(l *line, aligned *alignment) bool {
	const leastShare, leastShareWithOmissions = 0.25, 0.6
	if !slices.ContainsFunc(l.words, func(w lineWord) bool { return w.role != generic && w.role != remark && !w.IsNumber() }) {
		// "Case" fits a phone case, but not each good that comes in one.
		hasWords := slices.ContainsFunc(l.words, func(w lineWord) bool { return !w.IsNumber() })
		return f.hasOtherNumber(l) || hasWords && (f.firm.count() < len(l.words) || f.omissions().count() > 1)
	}
	share := l.shareOf(f.firm)
	switch {
	case f.hasOppositeWord(l):
		return true
	case f.hasModel && (l.foreign(f).count() > 1 || f.omissions().count() > 1):
		return false // The buyer has their own words for the same model.
	case share < leastShare:
		return true
	case f.name.telling&^f.firmlyStated == 0:
		return false
	}
	return share < leastShareWithOmissions && !f.hasModel || f.hasOtherNumber(l) || f.hasReplacedWord(l, aligned)
}

// foreign are the line's telling words that the name does not firmly explain.
func (l *line) foreign(f *fit) (set wordSet) {
	for i := range l.words {
		if w := &l.words[i]; !f.firm.has(i) && w.role != remark && (w.role != generic || w.isLetter()) {
			set |= span(i, 1)
		}
	}
	return set
}

// isLetter is for the A of "vitamin A", which is no article.
func (w *lineWord) isLetter() bool { return len(w.Text) == 1 && !w.IsNumber() }

// hasOppositeWord finds a line's "diet" or "no" that the name lacks, and a name's "without" before a word that the line has.
func (f *fit) hasOppositeWord(l *line) bool {
	hasOtherWith := false
	for i := range l.words {
		if w := &l.words[i]; !f.explained.has(i) {
			if w.role == decisive || w.Text == "no" && f.explained.has(i+1) && !l.words[i+1].IsNumber() {
				return true
			}
			hasOtherWith = hasOtherWith || w.Text == "with"
		}
	}
	for j, w := range f.name.words {
		if negates(w.text) && !f.stated.has(j) && (f.stated.has(j+1) || hasOtherWith) {
			return true
		}
	}
	return false
}

// hasOtherNumber finds the 12 of "12 YR" in a line about "18 YR".
func (f *fit) hasOtherNumber(l *line) bool {
	for i := range l.words {
		if l.words[i].IsNumber() && !f.explained.has(i) {
			return f.name.numbers&^f.stated != 0
		}
	}
	return false
}

// hasReplacedWord finds a foreign word that stands where the name has another: between the same neighbours.
func (f *fit) hasReplacedWord(l *line, aligned *alignment) bool {
	foreign, omitted := l.foreign(f), (f.name.telling|f.name.letters)&^f.firmlyStated
	for i := range l.words {
		if !foreign.has(i) {
			continue
		}
		from, to := 0, len(f.name.words)
		for _, places := range aligned[:i] {
			if places != 0 {
				from = bits.Len64(uint64(places))
			}
		}
		for _, places := range slices.Backward(aligned[i+1 : len(l.words)]) {
			if places != 0 {
				to = bits.TrailingZeros64(uint64(places))
			}
		}
		if from >= to {
			continue
		}
		if l.words[i].replaces(span(from, to-from)&omitted, f.name) {
			return true
		}
	}
	return false
}

// replaces asks more of a word that faces several of the name's, since a few letters may be their initials,
// or a shorthand that only the buyer knows.
func (w *lineWord) replaces(gap wordSet, n *name) bool {
	const shortestLegible, mostLegibleCost = 4, 2.6
	switch {
	case w.isLetter() && (w.role == generic || gap.count() > 1):
		return gap&n.letters != 0
	case gap.count() <= 1:
		return gap != 0
	case w.IsNumber():
		return false
	case len(w.letters) < shortestLegible:
		return w.isKnown() && hasVowel(w.letters)
	}
	return hasVowel(w.letters[1:]) || w.cheapest() <= mostLegibleCost
}
