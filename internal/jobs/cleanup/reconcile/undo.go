package reconcile

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/jobs/cleanup/catalog"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/merge"
)

// Undo takes back what a run wrote, finished or not, except where someone has changed a record since.
// An undo that was cut short, or that left records alone, can be run again.
func (r *Reconciler) Undo(ctx context.Context, run store.Run, policy merge.Policy) (*Outcome, error) {
	if run.Status == Undone {
		outcome := newOutcome()
		outcome.Run = run.ID
		return outcome, nil
	}
	w, err := r.takeTurn(ctx, run.Connection, "an undo")
	if err != nil {
		return nil, err
	}
	defer w.turn.End(ctx)
	// The status comes first, since it keeps the journal from being pruned.
	if err := r.Store.SetRunStatus(ctx, run.ID, Undoing); err != nil {
		return nil, fmt.Errorf("run %s: %w", run.ID, err)
	}
	folds, err := r.readJournal(ctx, run)
	if err != nil {
		return nil, err
	}
	var records []merge.Record
	for _, e := range slices.Concat(folds...) {
		records = append(records, e.before)
	}
	w.names, w.outcome.Run = catalog.NewNames(records, policy), run.ID
	if err := r.Store.WriteCatalog(ctx, run.Connection, false, func() error { return w.undo(ctx, folds) }); err != nil {
		return nil, fmt.Errorf("the undo of run %s is unfinished; run it again: %w", run.ID, err)
	}
	w.listChanges(folds)
	if len(w.outcome.Skipped) > 0 {
		// Its links stay for the records that are still deleted.
		return w.outcome, r.Store.SetRunStatus(ctx, run.ID, PartlyUndone)
	}
	if err := r.Store.RemoveRunLinks(ctx, run); err != nil {
		return nil, err
	}
	return w.outcome, r.Store.SetRunStatus(ctx, run.ID, Undone)
}

func (w *writer) undo(ctx context.Context, folds []fold) error {
	left := map[string]bool{} // by handle
	for s := folded; s >= priced; s-- {
		// Servers must know the twins again before the kept records give back their keys and prices.
		if s == keyed && absorbs(folds) {
			if err := w.announceAndWait(ctx); err != nil {
				return err
			}
		}
		err := w.pass(ctx, due(s, folds), s, func(f fold, now stored) ([]domain.Edit, error) {
			return w.retreat(f, s, now, left), nil
		})
		if err != nil {
			return err
		}
	}
	return w.awaitLastWrite(ctx)
}

// retreat returns the writes that take back one stage of a good, and marks what it has to leave.
func (w *writer) retreat(f fold, s stage, now stored, left map[string]bool) (writes []domain.Edit) {
	leave := func(reason string, edits ...edit) {
		w.skip(reason, edits...)
		for _, e := range edits {
			left[e.before.Handle] = true
		}
	}
	if !left[f.key()] && f.superseded(now) {
		leave("a later run gave this good a newer price; undo that run first", f...)
	}
	if unread := now.unreadCarried(&f[0]); !left[f.key()] && len(unread) > 0 {
		leave("the run wrote "+strings.Join(unread, ", ")+"; put that back in price_fields or search_fields, and undo again", f...)
	}
	for _, e := range slices.Backward(f) {
		switch {
		case left[e.before.Handle] || !e.writes(s) || now.holds(&e, start) || now.holds(&e, s-1):
		case !now.holds(&e, s):
			leave("someone else has changed this record since the run", e)
		case e.role == kept && slices.ContainsFunc(f[1:], now.lost):
			leave("it keeps the price and keys that it was given, since a record that it absorbed could not be restored", e)
		default:
			writes = append(writes, domain.Edit{Before: now[e.before.Handle], After: e.at(s - 1), Original: e.original})
		}
	}
	return writes
}

// superseded reports whether the kept record has since borrowed another price. Bringing back the old
// twin would replace it.
func (f fold) superseded(now stored) bool {
	record := now[f.key()]
	if f[0].role != kept || len(f) == 1 || record == nil || !record.PriceIsBorrowed() {
		return false
	}
	price, isPriced := record.Price()
	had, _ := f[0].before.Price()
	given, _ := f[0].after.Price()
	return isPriced && !price.Equal(had) && !price.Equal(given)
}

// lost reports whether the record is deleted or gone.
func (now stored) lost(e edit) bool {
	return now[e.before.Handle] == nil || now[e.before.Handle].Deleted
}
