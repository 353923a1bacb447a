package reconcile

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/internal/ground/domain"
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

// Prune removes the finished runs that began before the time, which can then no longer be undone.
// An empty connection stands for all.
func Prune(ctx context.Context, state *store.Store, connection string, before time.Time) ([]store.Run, error) {
	return state.PruneRuns(ctx, connection, before, Applied, PartlyUndone, Undone)
}

// readJournal returns a run's edits, good by good.
func (r *Reconciler) readJournal(ctx context.Context, run store.Run) ([]fold, error) {
	entries, err := r.Store.RunEntries(ctx, run.ID)
	if err != nil {
		return nil, err
	}
	var folds []fold
	var uncounted []string
	for i, entry := range entries {
		var before, after image
		err := errors.Join(json.Unmarshal([]byte(entry.Before), &before), json.Unmarshal([]byte(entry.After), &after))
		if err != nil {
			return nil, fmt.Errorf("the journal of run %s is damaged: %w", run.ID, err)
		}
		if i == 0 || entry.Good != entries[i-1].Good {
			folds = append(folds, nil)
		}
		folds[len(folds)-1] = append(folds[len(folds)-1], edit{role(entry.Role), before.record(), after.record(), before.Original})
		if !gjson.Get(entry.Before, "UnitsPerCase").Exists() {
			uncounted = append(uncounted, entry.Handle)
		}
	}
	return folds, r.addCounts(ctx, run.Connection, uncounted, byHandle(folds))
}

// addCounts completes the images of a release that did not read units_per_case, and so left it as it was.
// Otherwise a pipeline's count would pass for someone's change since the run.
func (r *Reconciler) addCounts(ctx context.Context, connection string, handles []string, edits map[string]*edit) error {
	for batch := range slices.Chunk(handles, batchSize) {
		records, err := r.Engine.Get(ctx, connection, batch)
		if err != nil {
			return fmt.Errorf("%w: %w", domain.ErrEngine, err)
		}
		for _, record := range records {
			e := edits[record.Handle]
			e.before.UnitsPerCase, e.after.UnitsPerCase = record.UnitsPerCase, record.UnitsPerCase
		}
	}
	return nil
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

// writeJournal adds the folds to the run's journal. Where the run has already written a record, before
// it was killed, the image from before that write stays; it returns the handles of those.
func (w *writer) writeJournal(ctx context.Context, folds []fold) (written map[string]bool, err error) {
	written = map[string]bool{}
	// Short transactions, since a server may be waiting for the same store.
	for _, batch := range batches(folds) {
		originals, err := w.readOriginals(ctx, batch)
		if err != nil {
			return nil, err
		}
		var entries []store.RunEntry
		for _, f := range batch {
			for _, e := range f {
				handle := e.before.Handle
				e.original = originals[handle]
				if old, found := w.earlier[handle]; found && old.wrote(&e.before) {
					e.before, e.original, written[handle] = *withExtraAsStored(&old.before, &e.before), old.original, true
				}
				before, after := imagesOf(&e)
				entries = append(entries, store.RunEntry{Handle: handle, Good: f.key(), Role: int(e.role), Before: before.text(), After: after.text()})
			}
		}
		if err := w.Store.PutRunEntries(ctx, w.run.ID, entries); err != nil {
			return nil, fmt.Errorf("write the journal: %w", err)
		}
	}
	return written, nil
}

// readOriginals reads the engine's own form of the records that the folds change, if it has one.
func (w *writer) readOriginals(ctx context.Context, folds []fold) (map[string]json.RawMessage, error) {
	editor, ok := w.Engine.(domain.Editor)
	if !ok {
		return map[string]json.RawMessage{}, nil
	}
	var handles []string
	for _, e := range slices.Concat(folds...) {
		if !equal(&e.before, &e.after) {
			handles = append(handles, e.before.Handle)
		}
	}
	originals, err := editor.Originals(ctx, w.connection, handles)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", domain.ErrEngine, err)
	}
	return originals, nil
}

// image is a record as a journal stores it. Without Original, an undo restores the record's values but
// cannot know how they were spelled.
type image struct {
	merge.Record
	Original json.RawMessage `json:",omitempty"`
	// Carried holds those of the carried fields that the edit changes.
	Carried map[string]json.RawMessage `json:",omitempty"`
}

func imagesOf(e *edit) (before, after image) {
	changed := differingCarried(&e.before, &e.after)
	return image{e.before, e.original, carriedValues(&e.before, changed)}, image{Record: e.after, Carried: carriedValues(&e.after, changed)}
}

func (i image) record() merge.Record {
	return withCarried(i.Record, i.Carried)
}

func (i image) text() string {
	i.Extra = nil
	text, _ := json.Marshal(i) // Original was parsed as JSON
	return string(text)
}
