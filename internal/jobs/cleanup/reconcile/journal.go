package reconcile

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/merge"
)

// The statuses of a run. One that was killed keeps the status that it had.
const (
	Applying     = "applying"
	Applied      = "applied"
	Undoing      = "undoing"
	PartlyUndone = "partly undone"
	Undone       = "undone"
)

// readJournal returns a run's edits, good by good.
func (r *Reconciler) readJournal(ctx context.Context, run string) ([]fold, error) {
	entries, err := r.Store.RunEntries(ctx, run)
	if err != nil {
		return nil, err
	}
	var folds []fold
	for i, entry := range entries {
		e := edit{role: role(entry.Role)}
		err := errors.Join(json.Unmarshal([]byte(entry.Before), &e.before), json.Unmarshal([]byte(entry.After), &e.after))
		if err != nil {
			return nil, fmt.Errorf("the journal of run %s is damaged: %w", run, err)
		}
		if i == 0 || entry.Good != entries[i-1].Good {
			folds = append(folds, nil)
		}
		folds[len(folds)-1] = append(folds[len(folds)-1], e)
	}
	return folds, nil
}

func byHandle(folds []fold) map[string]*edit {
	edits := map[string]*edit{}
	for _, f := range folds {
		for i := range f {
			edits[f[i].before.Handle] = &f[i]
		}
	}
	return edits
}

// writeJournal adds the folds to a run's journal. Where the run has already written a record, before
// it was killed, the image from before that write stays; it returns the handles of those.
func (r *Reconciler) writeJournal(ctx context.Context, run string, folds []fold, earlier map[string]*edit) (written map[string]bool, err error) {
	written = map[string]bool{}
	// Short transactions, since a server may be waiting for the same store.
	for _, batch := range batches(folds) {
		var entries []store.RunEntry
		for _, f := range batch {
			for _, e := range f {
				if old, found := earlier[e.before.Handle]; found && old.wrote(&e.before) {
					e.before, written[e.before.Handle] = old.before, true
				}
				entries = append(entries, store.RunEntry{
					Handle: e.before.Handle, Good: f.key(), Role: int(e.role), Before: image(e.before), After: image(e.after),
				})
			}
		}
		if err := r.Store.PutRunEntries(ctx, run, entries); err != nil {
			return nil, fmt.Errorf("write the journal: %w", err)
		}
	}
	return written, nil
}

func image(r merge.Record) string {
	r.Extra = nil
	text, _ := json.Marshal(r) // only Extra could fail
	return string(text)
}
