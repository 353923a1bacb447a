package reconcile

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/jobs/cleanup/catalog"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/merge"
)

// batchSize is about how many records are read, compared and written at a time.
const batchSize = 250

// ErrTakenOver says that a later reconcile or undo of the same connection has made this one stop.
var ErrTakenOver = errors.New("another reconcile or undo has taken over this connection")

// writer makes one run's writes to one connection.
type writer struct {
	*Reconciler
	connection string
	token      string
	names      catalog.Names
	outcome    *Outcome
	formerKeys bool
	// found and written are the records that were written, as they first were and as they now are.
	found, written stored

	run store.Run
	// earlier is the journal of a run that was cut short, by handle, and nil for a new run.
	earlier map[string]*edit
}

// takeOver makes any other writer of the connection stop at its next batch. A killed process cannot
// be told from a slow one, so the latest wins and nobody waits for a lock to expire.
func (r *Reconciler) takeOver(ctx context.Context, connection string) (*writer, error) {
	w := &writer{Reconciler: r, connection: connection, token: rand.Text(), outcome: newOutcome(), found: stored{}, written: stored{}}
	return w, r.Store.SetRunWriter(ctx, connection, w.token)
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

// pass reads each fold's records afresh, and writes the images that decide returns for it. Those of
// one fold go in one write.
func (w *writer) pass(ctx context.Context, folds []fold, decide func(fold, stored) ([]merge.Record, error)) error {
	for _, batch := range batches(folds) {
		now, err := w.read(ctx, batch)
		if err != nil {
			return err
		}
		var records []merge.Record
		for _, f := range batch {
			images, err := decide(f, now)
			if err != nil {
				return err
			}
			records = append(records, images...)
		}
		if err := w.write(ctx, records, now); err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) read(ctx context.Context, batch []fold) (stored, error) {
	var handles []string
	for _, f := range batch {
		for i := range f {
			handles = append(handles, f[i].before.Handle)
		}
	}
	records, err := w.Engine.Get(ctx, w.connection, handles)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", domain.ErrEngine, err)
	}
	now := make(stored, len(records))
	for i := range records {
		now[records[i].Handle] = &records[i]
	}
	return now, nil
}

func (w *writer) write(ctx context.Context, records []merge.Record, now stored) error {
	if len(records) == 0 {
		return nil
	}
	if token, err := w.Store.RunWriter(ctx, w.connection); err != nil {
		return err
	} else if token != w.token {
		return ErrTakenOver
	}
	for i := range records {
		// Only a copy brings pass-through fields of its own.
		if old := now[records[i].Handle]; old != nil && w.run.CopyOf == "" {
			records[i].Extra = old.Extra
		}
	}
	if err := w.Engine.Write(ctx, w.connection, records); err != nil {
		return fmt.Errorf("%w: %w", domain.ErrEngine, err)
	}
	for i := range records {
		handle := records[i].Handle
		if _, again := w.found[handle]; !again {
			w.found[handle] = now[handle]
		}
		w.written[handle] = &records[i]
	}
	if w.OnWrite != nil {
		w.OnWrite(len(records))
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
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(w.Notice):
		return nil
	}
}
