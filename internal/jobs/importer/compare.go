package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/merge"
)

// plan is what is to be written besides the rows that are not stored yet.
type plan struct {
	updates   []update
	deletions []spooled
	// deleted holds, by row, a stored copy that is flagged deleted. It comes back only if no copy is
	// live, so that what rekey folded stays folded.
	deleted map[uint32]spooled

	// skuHolders holds, by row, the id of a stored record whose SKU the row would take as its id.
	skuHolders map[uint32]string

	// live and missing count the records of each source that a snapshot covers.
	live, missing map[string]int
	shown         map[Action]int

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
	r.plan = plan{
		deleted: map[uint32]spooled{}, skuHolders: map[uint32]string{},
		live: map[string]int{}, missing: map[string]int{}, shown: map[Action]int{},
	}
	if err := r.findCollection(ctx); err != nil {
		return err
	}
	if err := r.compareAll(ctx); err != nil {
		return err
	}
	r.rejectSecondRecords()
	if err := r.planRevivals(); err != nil {
		return err
	}
	if err := cmp.Or(r.stopAtBadRows(), r.guardSnapshot()); err != nil {
		return err
	}
	return r.tally()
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

func (r *run) planRevivals() error {
	for _, index := range slices.Sorted(maps.Keys(r.deleted)) {
		if r.rows[index].outcome != onlyDeleted {
			continue
		}
		stored, err := r.spool.get(r.deleted[index])
		if err == nil {
			err = r.planUpdate(index, &stored)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *run) noteSKUHolder(ref merge.Ref, stored *merge.Record) {
	if stored.Deleted || stored.SKU == "" {
		return
	}
	if index, inFile := r.index[identityOf(merge.Ref{Source: ref.Source, ID: stored.SKU})]; inFile && r.rows[index].idIsSKU {
		r.skuHolders[index] = strings.Clone(ref.ID)
	}
}

// rejectSecondRecords stops a price list by SKU from doubling a catalog that has ids of its own.
func (r *run) rejectSecondRecords() {
	for _, index := range slices.Sorted(maps.Keys(r.skuHolders)) {
		if r.rows[index].outcome <= onlyDeleted {
			r.rejectStaged(index, fmt.Sprintf("the row has no id, and its SKU is that of the stored record %q: add the id, or %s",
				r.skuHolders[index], r.word(storeSecondRecord)))
		}
	}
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
func (r *run) compareStored(stored *merge.Record) (err error) {
	ref := r.policy.Ref(stored)
	key := identityOf(ref)
	index, inFile := r.index[key]
	if _, covered := r.sources[ref.Source]; r.Full && covered && !stored.Deleted {
		if r.live[ref.Source]++; !inFile && !r.spared[key] {
			return r.planDeletion(ref, stored)
		}
	}
	if !inFile {
		r.noteSKUHolder(ref, stored)
		return nil
	}
	if !stored.Deleted {
		return r.planUpdate(index, stored)
	}
	if row := &r.rows[index]; row.outcome == notStored || row.outcome == onlyDeleted && stored.Source == ref.Source {
		row.outcome = onlyDeleted
		r.deleted[index], err = r.spool.put(stored)
	}
	return err
}

func (r *run) planUpdate(index uint32, stored *merge.Record) error {
	row := &r.rows[index]
	if row.outcome == rejected {
		return nil
	}
	if mark := row.mark(); row.given&feed.Currency == 0 && stored.Currency != "" && !mark.Fits(stored.Currency) {
		r.rejectStaged(index, wrongCurrency(mark, stored.Currency))
		return nil
	}
	given, err := r.spool.get(row.record)
	if err != nil {
		return err
	}
	next := r.applied(stored, &given, row.given)
	if sameContent(stored, &next) {
		row.outcome = max(row.outcome, unchanged)
		return nil
	}
	row.outcome = updated
	if r.shows(Update) {
		r.show(Update, &next, changedFields(stored, &next))
	}
	at, err := r.spool.put(stored)
	r.updates = append(r.updates, update{at, index})
	return err
}
