package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"

	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/merge"
)

// plan is what is to be written besides the rows that are not stored yet.
type plan struct {
	updates   []update
	deletions []spooled

	// live counts the stored records of each source that are not deleted.
	live map[string]int
	// absent holds the live records that a snapshot may lack, and missing counts those that it does.
	absent  map[coverage]blocks
	missing map[string]int
	// takenOffSale counts the live records that a status deletes, and leftInactive the records that no status brings back.
	takenOffSale, leftInactive int
	shown                      map[Action]int

	// lacksCollection says that the collection must be created, which waits until nothing can refuse the files.
	lacksCollection bool
}

// update is a stored record, and the row that changes it.
type update struct {
	stored spooled
	row    uint32
}

// collectionMaker is an engine that must be given a place to write to.
type collectionMaker interface {
	EnsureCollection(context.Context) error
}

// compare scans the connection once and works out what each row changes.
func (r *run) compare(ctx context.Context) error {
	r.plan = plan{live: map[string]int{}, absent: map[coverage]blocks{}, missing: map[string]int{}, shown: map[Action]int{}}
	r.matching = matching{reached: map[string]int{}}
	if err := r.findCollection(ctx); err != nil {
		return err
	}
	if err := r.compareAll(ctx); err != nil {
		return err
	}
	if r.codes != nil {
		// Collecting now lets the updates take the room of the indexes.
		r.index, r.codes = nil, nil
		runtime.GC()
	}
	if err := r.match(ctx); err != nil {
		return err
	}
	if err := r.planDeletions(); err != nil {
		return err
	}
	if err := r.stopAtNameless(); err != nil {
		return err
	}
	if err := cmp.Or(r.stopAtBadRows(), r.guardSnapshot()); err != nil {
		return err
	}
	r.noteMatches()
	r.noteStatuses()
	return r.tally()
}

func (p *plan) liveRecords() (total int) {
	for _, live := range p.live {
		total += live
	}
	return total
}

func (r *run) findCollection(ctx context.Context) error {
	if _, ok := r.Engine.(collectionMaker); !ok {
		return nil
	}
	err := r.Engine.Ping(ctx)
	if errors.Is(err, collection.ErrAliasesHidden) {
		r.notef("%v; if it is one, the new collection hides that alias until the collection is deleted", err)
	}
	if !errors.Is(err, collection.ErrMissing) {
		return err
	}
	r.lacksCollection = true
	if r.DryRun {
		r.notef("the collection does not exist yet, and would be created")
	}
	return nil
}

func (r *run) compareAll(ctx context.Context) error {
	if r.lacksCollection {
		return nil
	}
	for stored, err := range r.scan(ctx, "comparing with the stored records") {
		if err == nil {
			err = r.compareStored(&stored)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *run) rejectStaged(index uint32, reason string) {
	r.rows[index].outcome = rejected
	r.reject(r.fileOf(index), int(r.rows[index].line), reason)
}

// scan yields the records as they are stored, whatever the connection's only and except leave out.
func (im *Importer) scan(ctx context.Context, stage string) iter.Seq2[merge.Record, error] {
	return func(yield func(merge.Record, error) bool) {
		seen := 0
		for record, err := range im.Engine.Scan(ctx, im.Connection.ID) {
			if err != nil {
				err = fmt.Errorf("read the stored records: %w", err)
			}
			im.progress(stage, seen, int64(seen), -1)
			if seen++; !yield(record.AsStored(), err) {
				return
			}
		}
	}
}

// compareStored updates every live copy of an identity: one left behind would keep its old price.
func (r *run) compareStored(stored *merge.Record) error {
	ref := r.policy.Ref(stored)
	if !stored.Deleted {
		r.live[ref.Source]++
	}
	key := identityOf(ref)
	index, inFile := r.index[key]
	if !inFile && r.spared[key] {
		return nil
	} else if !inFile {
		return r.setAside(ref, stored)
	}
	row, err := r.spool.get(r.rows[index].record)
	if err != nil {
		return err
	}
	if isDoubtful(r.rows[index].key, &row, stored) {
		return r.setAside(ref, stored)
	}
	if r.rows[index].key == byOwnID && (isUnderSKU(stored) || isUnderBarcode(stored)) {
		r.codesAsIDs++
	}
	if !stored.Deleted {
		return r.planUpdate(index, &row, stored, spooled{})
	}
	// A deleted copy is the row's only if no other is live.
	at, err := r.spool.put(stored)
	r.leads = append(r.leads, lead{stored: at, row: index})
	return err
}

// setAside keeps a record that no row names for sure, if some row may mean it or a snapshot may lack it.
func (r *run) setAside(ref merge.Ref, stored *merge.Record) error {
	codes := storedCodes(stored, r.hasBarcodeRows)
	rows, err := r.rowsSharing(codes, ref.Source, stored)
	cover, mayBeMissing := r.coverageOf(ref, stored, codes)
	if err != nil || len(rows) == 0 && !mayBeMissing {
		return err
	}
	at, err := r.spool.put(stored)
	for _, row := range rows {
		r.leads = append(r.leads, lead{stored: at, row: row})
	}
	if mayBeMissing {
		r.absent[cover] = r.absent[cover].with(at)
	}
	return err
}

// planUpdate spools the stored record if it changes, unless it is given its place there.
func (r *run) planUpdate(index uint32, row, stored *merge.Record, at spooled) (err error) {
	staged := &r.rows[index]
	if staged.outcome == rejected {
		return nil
	}
	if mark := staged.mark(); staged.given&feed.Currency == 0 && stored.Currency != "" && !mark.Fits(stored.Currency) {
		r.rejectStaged(index, wrongCurrency(mark, stored.Currency))
		return nil
	}
	next := r.applied(stored, row, staged)
	if staged.isInactive && !stored.Deleted {
		r.takenOffSale++
	} else if next.Deleted && !row.Deleted {
		r.leftInactive++
	}
	if sameContent(stored, &next) {
		staged.outcome = max(staged.outcome, unchanged)
		return nil
	}
	staged.outcome = updated
	if r.shows(Update) {
		r.show(Update, &next, changedFields(stored, &next))
	}
	if at.size == 0 {
		at, err = r.spool.put(stored)
	}
	r.updates = append(r.updates, update{at, index})
	return err
}
