package reconcile

import (
	"context"
	"fmt"
	"time"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/ground/poll"
	"github.com/onepart/onepart/internal/jobs/cleanup/catalog"
	"github.com/onepart/onepart/internal/storage/store"
)

// batchSize is about how many records are read, compared and written at a time.
const batchSize = 250

// writer makes one run's writes to one connection.
type writer struct {
	*Reconciler
	connection string
	turn       *store.Turn
	names      catalog.Names
	outcome    *Outcome
	formerKeys bool
	// found and written are the records that were written, as they first were and as they now are.
	found, written stored
	freshness

	run store.Run
	// earlier is the journal of a run that was cut short, by handle, and nil for a new run.
	earlier map[string]*edit
}

// takeTurn waits until nothing else of onepart's is writing to the connection. The caller ends the turn.
func (r *Reconciler) takeTurn(ctx context.Context, connection, task string) (*writer, error) {
	turn, err := r.Store.TakeTurn(ctx, store.TurnRequest{Connection: connection, Task: task, OnWait: r.OnWait, UsualLag: r.UsualLag, Life: r.TurnLife})
	if err != nil {
		return nil, err
	}
	return &writer{
		Reconciler: r, connection: connection, turn: turn, outcome: newOutcome(), found: stored{}, written: stored{},
		freshness: freshness{othersWroteAt: turn.PreviousEnd},
	}, nil
}

// batches cuts the folds into runs of about batchSize records.
func batches(folds []fold) (cut [][]fold) {
	start, size := 0, 0
	for i, f := range folds {
		if size += len(f); size >= batchSize || i == len(folds)-1 {
			cut, start, size = append(cut, folds[start:i+1]), i+1, 0
		}
	}
	return cut
}

// pass reads each fold's records afresh, expecting them at a stage, and makes the writes that decide
// returns for it. Those of one fold go together.
func (w *writer) pass(ctx context.Context, folds []fold, expected stage, decide func(fold, stored) ([]domain.Edit, error)) error {
	// A record is written once in a pass, so this pass's writes cannot be what a read lacks.
	wroteAt := w.wroteAt
	for _, batch := range batches(folds) {
		now, err := w.readCurrent(ctx, batch, expected, wroteAt)
		if err != nil {
			return err
		}
		var edits []domain.Edit
		for _, f := range batch {
			decided, err := decide(f, now)
			if err != nil {
				return err
			}
			edits = append(edits, decided...)
		}
		if err := w.write(ctx, edits); err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) write(ctx context.Context, edits []domain.Edit) error {
	if len(edits) == 0 {
		return nil
	}
	if err := w.turn.Renew(ctx); err != nil {
		return err
	}
	for i, edit := range edits {
		// Only a copy brings pass-through fields of its own.
		if edit.Before != nil && w.run.CopyOf == "" {
			edits[i].After = withExtraAsStored(edit.After, edit.Before)
		}
	}
	if err := domain.WriteEdits(ctx, w.Engine, w.connection, edits); err != nil {
		return fmt.Errorf("%w: %w", domain.ErrEngine, err)
	}
	for _, edit := range edits {
		handle := edit.After.Handle
		if _, again := w.found[handle]; !again {
			w.found[handle] = edit.Before
		}
		w.written[handle] = edit.After
	}
	w.wroteAt, w.lastWritten = time.Now(), edits[len(edits)-1].After
	if w.OnWrite != nil {
		w.OnWrite(len(edits))
	}
	return nil
}

// listChanges fills in one change for each record, however many writes it took.
func (w *writer) listChanges(folds []fold) {
	for _, f := range folds {
		for _, e := range f {
			if record := w.written[e.before.Handle]; record != nil {
				w.outcome.Changes = append(w.outcome.Changes, changeOf(w.names.Of(record), w.found[record.Handle], record))
			}
		}
	}
}

func (w *writer) skip(reason string, edits ...edit) {
	skipped := Skipped{Reason: reason}
	for i := range edits {
		skipped.IDs = append(skipped.IDs, w.names.Of(&edits[i].before))
	}
	w.outcome.Skipped = append(w.outcome.Skipped, skipped)
}

// announce tells the servers of the writes so far.
func (w *writer) announce(ctx context.Context) error {
	return w.Store.RaiseCatalog(ctx, w.connection, w.formerKeys)
}

// announceAndWait announces the writes so far, and waits until every server has noticed.
func (w *writer) announceAndWait(ctx context.Context) error {
	if err := w.announce(ctx); err != nil {
		return err
	}
	return poll.Sleep(ctx, w.Notice)
}
