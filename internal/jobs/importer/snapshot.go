package importer

import (
	"cmp"
	"maps"
	"slices"

	"github.com/onepart/onepart/merge"
)

// coverage is a source, and whether the files name it. One that they do not name may turn out to be theirs.
type coverage struct {
	source  string
	isNamed bool
}

// blocks is a list that is never copied whole as it grows.
type blocks [][]spooled

func (b blocks) with(at spooled) blocks {
	const blockSize = 4096
	if len(b) == 0 || len(b[len(b)-1]) == blockSize {
		b = append(b, nil)
	}
	b[len(b)-1] = append(b[len(b)-1], at)
	return b
}

func (r *run) coverageOf(ref merge.Ref, stored *merge.Record, codes []code) (_ coverage, mayBeMissing bool) {
	if !r.Full || stored.Deleted || r.isSpared(codes, ref.Source) {
		return coverage{}, false
	}
	home := cmp.Or(ref.Source, stored.Imported.Source)
	isNamed := r.names(ref.Source) || r.names(home)
	return coverage{ref.Source, isNamed}, isNamed || len(r.policy.Sources) == 0 && (home == "" || r.names(""))
}

func (r *run) names(source string) bool {
	_, isNamed := r.sources[source]
	return isNamed
}

// isSpared reports whether a bad row may have meant a record with these codes.
func (r *run) isSpared(codes []code, source string) bool {
	return slices.ContainsFunc(codes, func(c code) bool {
		return slices.ContainsFunc(r.sparedCodes[c], func(named string) bool { return named == source || named == "" || source == "" })
	})
}

// planDeletions takes a source that the files do not name for theirs if their rows found half of its records.
func (r *run) planDeletions() error {
	slices.Sort(r.kept)
	untouched := 0
	isKept := func(at spooled) bool {
		_, found := slices.BinarySearch(r.kept, at.offset)
		return found
	}
	for cover, blocks := range r.absent {
		for _, block := range blocks {
			absent := slices.DeleteFunc(block, isKept)
			if cover.isNamed || r.reached[cover.source]*2 >= r.live[cover.source] {
				r.missing[cover.source] += len(absent)
				r.deletions = append(r.deletions, absent...)
			} else {
				untouched += len(absent)
			}
		}
	}
	if untouched > 0 && len(r.reached) > 0 {
		r.notef("%s leaves %s alone, since it neither names their source nor holds half of it", r.word(theSnapshot), count(untouched, "record"))
	}
	slices.SortFunc(r.deletions, func(a, b spooled) int { return cmp.Compare(a.offset, b.offset) })
	for _, at := range r.deletions[:min(len(r.deletions), shownChanges)] {
		stored, err := r.spool.get(at)
		if err != nil {
			return err
		}
		r.show(Delete, &stored, nil)
	}
	return nil
}

// guardSnapshot stops a file that was cut short, or is another catalog's, from emptying this one.
// A run that is resumed passes if its first part did, since writing only lowers the missing share.
func (r *run) guardSnapshot() error {
	if !r.Full {
		return nil
	}
	if len(r.rows) == 0 {
		return refusef("no row is good, and %s", r.word(noEmptySnapshot))
	}
	if r.MaxDeleted != nil && len(r.deletions) > *r.MaxDeleted {
		return refusef("the snapshot would now delete %s, and only %d were confirmed: check it again", count(len(r.deletions), "record"), *r.MaxDeleted)
	}
	if r.Force {
		return nil
	}
	if r.unidentified > 0 && len(r.deletions) > 0 {
		return refusef("%s would delete %s, and cannot tell whether %s stood for any of them: mend the file, or %s",
			r.word(theSnapshot), count(len(r.deletions), "record"), count(r.unidentified, "bad row"), r.word(force))
	}
	for _, source := range slices.Sorted(maps.Keys(r.missing)) {
		if missing, live := r.missing[source], r.live[source]; missing*2 > live {
			return refusef("%s would delete %d of the %s of %s, which is over half: check that the file is whole, or %s",
				r.word(theSnapshot), missing, count(live, "live record"), cmp.Or(source, r.Connection.ID), r.word(force))
		}
	}
	return nil
}
