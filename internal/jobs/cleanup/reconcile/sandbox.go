package reconcile

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/jobs/cleanup/catalog"
	"github.com/onepart/onepart/merge"
)

// ErrNotSandbox says that a connection holds records that are not reconcile's to replace.
var ErrNotSandbox = errors.New("a sandbox must be empty, or hold only what an earlier reconcile wrote into it")

// Into makes the sandbox hold the clean catalog of the plan's connection, and nothing else.
func (r *Reconciler) Into(ctx context.Context, plan *Plan, from, sandbox *config.Connection) (*Outcome, error) {
	if from.ID == sandbox.ID {
		return nil, fmt.Errorf("%s cannot be its own sandbox", from.ID)
	}
	w, err := r.takeTurn(ctx, sandbox.ID, "a reconcile")
	if err != nil {
		return nil, err
	}
	defer w.turn.End(ctx)
	present, err := r.readSandbox(ctx, sandbox.ID)
	if err != nil {
		return nil, err
	}
	if err := w.resume(ctx, from.ID); err != nil {
		return nil, err
	}
	clean := plan.Clean()
	w.names, w.outcome.Skipped = catalog.NewNames(clean, plan.catalog.Policy), plan.heldGoods()
	// Without its links, the sandbox would merge what a person has kept apart.
	return w.outcome, w.carryOut(ctx, copies(clean, sandbox.ID, present), slices.Concat(plan.catalog.Policy.Links, plan.links))
}

// readSandbox returns a sandbox's records, once the journals have accounted for each.
func (r *Reconciler) readSandbox(ctx context.Context, sandbox string) (stored, error) {
	records, err := catalog.Scan(ctx, r.Engine, sandbox)
	if err != nil {
		return nil, err
	}
	runs, err := r.Store.Runs(ctx, sandbox)
	if err != nil {
		return nil, err
	}
	present, foreign := stored{}, stored{}
	for i := range records {
		records[i] = records[i].AsStored()
		present[records[i].Handle], foreign[records[i].Handle] = &records[i], &records[i]
	}
	for _, run := range runs {
		if run.CopyOf == "" || len(foreign) == 0 {
			continue
		}
		folds, err := r.readJournal(ctx, run)
		if err != nil {
			return nil, err
		}
		for _, e := range slices.Concat(folds...) {
			if record := foreign[e.after.Handle]; record != nil && (e.wrote(record) || equal(record, &e.before)) {
				delete(foreign, e.after.Handle)
			}
		}
	}
	if len(foreign) > 0 {
		return nil, fmt.Errorf("%s has records of its own (%d): %w", sandbox, len(foreign), ErrNotSandbox)
	}
	return present, nil
}

// copies lists the writes that turn the present records into the clean ones.
func copies(clean []merge.Record, sandbox string, present stored) []fold {
	var folds []fold
	taken := make(map[string]bool, len(clean))
	for _, record := range clean {
		record = record.Unfolded()
		// The old handle belongs to the other connection, whose record a write to it would replace.
		record.Handle = domain.NewHandle(sandbox, record.Source, record.ID)
		for taken[record.Handle] { // another system stored one identity twice
			record.Handle = domain.NewHandle(sandbox, record.Source, record.Handle)
		}
		taken[record.Handle] = true
		if old := present[record.Handle]; old == nil {
			folds = append(folds, fold{{role: kept, before: record.FlaggedDeleted(), after: record}})
		} else if !equal(old, &record) {
			folds = append(folds, fold{{role: kept, before: *old, after: record}})
		}
	}
	for handle, old := range present {
		if !taken[handle] && !old.Deleted {
			folds = append(folds, fold{{role: absorbed, before: *old, after: old.FlaggedDeleted()}})
		}
	}
	slices.SortFunc(folds, func(a, b fold) int { return compareRecords(a[0].after, b[0].after) })
	return folds
}
