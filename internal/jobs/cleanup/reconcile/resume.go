package reconcile

import (
	"context"
	"time"

	"github.com/onepart/onepart/internal/jobs/cleanup/catalog"
	"github.com/onepart/onepart/internal/jobs/cleanup/links"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/merge"
)

// resume takes up the connection's last run if that was cut short, and else names a new one.
func (w *writer) resume(ctx context.Context, copyOf string) error {
	runs, err := w.Store.Runs(ctx, w.connection)
	if err != nil {
		return err
	}
	if len(runs) == 0 || runs[0].Status != Applying || runs[0].CopyOf != copyOf {
		w.run = store.Run{ID: links.NewID(), Connection: w.connection, CopyOf: copyOf, Status: Applying, Author: w.Author, StartedAt: time.Now()}
		return nil
	}
	journal, err := w.readJournal(ctx, runs[0])
	w.run, w.earlier = runs[0], byHandle(journal)
	return err
}

// plan always plans afresh, since records and links may have changed while a run lay dead. It does so
// on the catalog without that run's writes, and so ends where an unbroken run would have. Only if
// those writes are no longer the right ones does it start from the catalog as it stands.
func (w *writer) plan(found *catalog.Catalog) *Plan {
	written := stored{}
	for r := range found.Records() {
		if r.Exclusion == merge.NotExcluded && w.earlier[r.Handle] != nil && w.earlier[r.Handle].wrote(r) {
			written[r.Handle] = r
		}
	}
	if len(written) == 0 {
		return NewPlan(found)
	}
	var original []merge.Record
	for r := range found.Records() {
		if written[r.Handle] != nil {
			r = withExtraAsStored(&w.earlier[r.Handle].before, r)
		}
		original = append(original, *r)
	}
	plan := NewPlan(catalog.New(original, found.Policy))
	edits := byHandle(plan.folds)
	for handle, record := range written {
		if edits[handle] == nil || !edits[handle].wrote(record) {
			return NewPlan(found)
		}
		edits[handle].before = *record
	}
	return plan
}
