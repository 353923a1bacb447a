package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/onepart/onepart/merge"
)

// matching finds the records of the rows whose identity no live record has. During the scan it collects
// leads, and only after it can each row be given one record, and each record one row.
type matching struct {
	// codes is built when the first record turns up that no row names, which in most imports is never.
	codes *codeIndex
	leads []lead
	// codesAsIDs counts the records stored under a code that a row gives as its id, and codesBesideIDs
	// those whose code a row has beside another id.
	codesAsIDs, codesBesideIDs int

	// kept holds the spool offsets of the records that a row found or may have meant.
	kept []int64
	// reached counts, for each source, the live records that were found by rows which do not name it.
	reached map[string]int
	// found are the rows that found a record under another id or source, and lookalikes the new ones that nearly did.
	found, lookalikes examples
}

// lead is a stored record that shares a code with a row.
type lead struct {
	stored spooled
	row    uint32
	claim
}

// examples counts some rows, and describes the first.
type examples struct {
	count int
	first string
}

func (e *examples) add(row *merge.Record, stored merge.Ref) {
	if e.count++; e.count == 1 {
		e.first = fmt.Sprintf("%q for %q", merge.Ref{Source: row.Source, ID: row.ID}, stored)
	}
}

// rowsSharing lists the rows that share one of a record's codes, and have no record yet.
func (r *run) rowsSharing(codes []code, source string, stored *merge.Record) (rows []uint32, err error) {
	if r.codes == nil {
		if r.codes, err = r.indexCodes(); err != nil {
			return nil, err
		}
		r.leads = slices.Grow(r.leads, r.codes.rows+r.codes.rows/16) // some rows have two
	}
	rows = slices.DeleteFunc(r.codes.rowsWith(codes, source), func(row uint32) bool { return r.rows[row].outcome != notStored })
	if len(rows) > 0 && (isUnderSKU(stored) || isUnderBarcode(stored)) {
		r.codesBesideIDs++
	}
	return rows, nil
}

// match settles the leads.
func (r *run) match(ctx context.Context) error {
	slices.SortFunc(r.leads, func(a, b lead) int {
		return cmp.Or(cmp.Compare(a.row, b.row), cmp.Compare(a.stored.offset, b.stored.offset))
	})
	// A row never chooses more than it has leads, so its choices can take their place.
	chosen := r.leads[:0]
	for leads := range runsOf(r.leads, func(l lead) uint32 { return l.row }) {
		copies, err := r.follow(leads)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		index := leads[0].row
		for _, c := range copies {
			chosen = append(chosen, lead{c.at, index, c.claim})
		}
	}
	slices.SortFunc(chosen, func(a, b lead) int {
		if a.stored != b.stored {
			return cmp.Compare(a.stored.offset, b.stored.offset)
		}
		return cmp.Or(
			a.compare(b.claim), falseFirst(r.rows[a.row].isInactive, r.rows[b.row].isInactive),
			cmp.Compare(b.likeness, a.likeness), cmp.Compare(a.row, b.row),
		)
	})
	r.updates = slices.Grow(r.updates, len(chosen))
	if r.Full {
		r.kept = slices.Grow(r.kept, len(chosen))
	}
	for claims := range runsOf(chosen, func(l lead) spooled { return l.stored }) {
		if err := cmp.Or(r.award(claims), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

// follow gives the records that one row chooses among its leads.
func (r *run) follow(leads []lead) ([]candidate, error) {
	index := leads[0].row
	staged := &r.rows[index]
	if staged.outcome != notStored {
		return nil, nil
	}
	row, err := r.spool.get(staged.record)
	if err != nil {
		return nil, err
	}
	var all []candidate
	for _, l := range leads {
		stored, err := r.spool.get(l.stored)
		if err != nil {
			return nil, err
		}
		if c := r.candidateOf(staged, &row, &stored); c.relation != unrelated {
			c.at = l.stored
			all = append(all, c)
			staged.idIsTaken = staged.idIsTaken || c.ref == merge.Ref{Source: row.Source, ID: row.ID}
		}
	}
	chosen, err := r.choose(staged.key, &row, all)
	switch {
	case chosen.fault != "":
		r.rejectStaged(index, chosen.fault)
		for _, c := range all {
			r.keep(c.at)
		}
		return nil, err
	case chosen.isDone:
		staged.outcome = unchanged
	case len(chosen.copies) == 0 && len(all) > 0 && all[0].standing != removed:
		r.lookalikes.add(&row, all[0].ref)
	}
	return chosen.copies, err
}

func (r *run) keep(at spooled) {
	if r.Full {
		r.kept = append(r.kept, at.offset)
	}
}

// award gives a record to the first of the rows that chose it.
func (r *run) award(claims []lead) error {
	winner := claims[0]
	stored, storedErr := r.spool.get(winner.stored)
	row, rowErr := r.spool.get(r.rows[winner.row].record)
	if err := errors.Join(storedErr, rowErr); err != nil {
		return err
	}
	r.keep(winner.stored)
	ref := r.policy.Ref(&stored)
	if ref.Source != row.Source && !stored.Deleted {
		r.reached[ref.Source]++
	}
	if (ref != merge.Ref{Source: row.Source, ID: row.ID}) && r.rows[winner.row].outcome == notStored {
		r.found.add(&row, ref)
	}
	for _, loser := range claims[1:] {
		if err := r.turnAway(loser, winner, &row, &stored); err != nil {
			return err
		}
	}
	return r.planUpdate(winner.row, &row, &stored, winner.stored)
}

// turnAway leaves a row to become a new record where the file shows that it holds two. Any other repeats the winner.
func (r *run) turnAway(loser, winner lead, first, stored *merge.Record) error {
	staged := &r.rows[loser.row]
	row, err := r.spool.get(staged.record)
	if err != nil || staged.outcome != notStored {
		return err
	}
	isSecond := loser.relation.bringsNewKey() || row.Source != first.Source || loser.relation == otherCase && winner.relation < otherCase
	if isSecond && !staged.idIsTaken {
		return nil
	}
	if differing := differences(new(r.applied(stored, first, &r.rows[winner.row])), new(r.applied(stored, &row, staged))); len(differing) > 0 {
		r.rejectStaged(loser.row, fmt.Sprintf("%s means the same stored record, %q, and differs in %s",
			r.placeOf(winner.row, r.fileOf(loser.row)), r.policy.Ref(stored), listOf(differing, "%s")))
	} else {
		staged.outcome = unchanged
	}
	return nil
}

func (r *run) noteMatches() {
	if r.found.count > 0 {
		r.notef("%s found a stored record under another id or source, which it keeps, as %s", count(r.found.count, "row"), r.found.first)
	}
	if r.lookalikes.count > 0 {
		r.notef("%s will stand beside a stored one that shares a code with it, as %s: if that is the same record, give the row its id and source",
			count(r.lookalikes.count, "new record"), r.lookalikes.first)
	}
}
