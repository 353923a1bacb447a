package merge

import "cmp"

// UnitsPerCase is how many eaches a case holds. It is zero where no record says, or two disagree.
func (g *Good) UnitsPerCase() int {
	count, _ := agreedCount(g.Kept, g.Absorbed)
	return count
}

// UnitsPerCaseDiffer reports whether two of the good's records, live or folded, state different counts.
func (g *Good) UnitsPerCaseDiffer() bool {
	_, differ := agreedCount(g.Kept, g.Absorbed)
	return differ
}

// agreedCount is the count of all the records that state one, and zero if they differ.
func agreedCount(kept *Record, others []*Record) (count int, differ bool) {
	count, differ = kept.UnitsPerCase, kept.FoldedCountDiffers
	for _, r := range others {
		differ = differ || r.FoldedCountDiffers || count != 0 && r.UnitsPerCase != 0 && r.UnitsPerCase != count
		count = cmp.Or(count, r.UnitsPerCase)
	}
	if differ {
		return 0, true
	}
	return count, false
}
