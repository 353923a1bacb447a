package importer

import (
	"cmp"
	"maps"
	"slices"

	"github.com/onepart/onepart/merge"
)

func (r *run) planDeletion(ref merge.Ref, stored *merge.Record) error {
	r.missing[ref.Source]++
	if r.shows(Delete) {
		r.show(Delete, stored, nil)
	}
	at, err := r.spool.put(stored)
	r.deletions = append(r.deletions, at)
	return err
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
