package importer

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/merge"
)

// write carries out the plan. The checkpoint is saved first: a run that loses the store before its
// last write leaves nothing to write, yet the next must still tell the servers.
func (r *run) write(ctx context.Context, turn *store.Turn) error {
	digest := hex.EncodeToString(r.digest.Sum(nil))
	last, err := r.Store.Checkpoint(ctx, r.Connection.ID, digest)
	seen := err == nil
	if !seen && !errors.Is(err, store.ErrNotFound) {
		return fmt.Errorf("read the checkpoint: %w", err)
	}
	total := r.report.Created + len(r.updates) + len(r.deletions)
	checkpoint := store.Checkpoint{Connection: r.Connection.ID, Digest: digest}
	switch when := last.SavedAt.Format(time.RFC3339); {
	case seen && !last.Finished:
		checkpoint.Written = last.Written
		r.notef("resumed an import of the same content that stopped at %s, after %s", when, count(last.Written, "record"))
	case seen && total == 0:
		r.notef("the same content was imported at %s, and is still what is stored", when)
		return nil
	case seen:
		r.notef("the same content was imported at %s, but the stored records differ from it now", when)
	}
	save := func(written int) error {
		checkpoint.Written, checkpoint.SavedAt = checkpoint.Written+written, time.Now()
		return r.Store.SaveCheckpoint(ctx, checkpoint)
	}
	if err := save(0); err != nil {
		return fmt.Errorf("save the checkpoint: %w", err)
	}
	if total > 0 || seen {
		if err := r.writeEdits(ctx, turn, r.planned, total, r.formerKeys, save); err != nil {
			return err
		}
	}
	checkpoint.Finished = true
	return save(0)
}

// planned yields the deletions last, so that a good whose id has changed is never missing. The updates
// come first, since a new record can change what a row that is run again would find.
func (r *run) planned(yield func(sizedEdit, error) bool) {
	for _, u := range r.updates {
		row := &r.rows[u.row]
		given, rowErr := r.spool.get(row.record)
		stored, err := r.spool.get(u.stored)
		edit := domain.Edit{Before: &stored, After: new(r.applied(&stored, &given, row))}
		if !yield(sizedEdit{edit, int(u.stored.size + row.record.size)}, errors.Join(rowErr, err)) {
			return
		}
	}
	for i := range r.rows {
		if at := r.rows[i].record; r.rows[i].outcome == notStored {
			record, err := r.spool.get(at)
			record.Imported.ID = ""
			maps.DeleteFunc(record.Extra, isNull)
			if !yield(sizedEdit{domain.Edit{After: &record}, int(at.size)}, err) {
				return
			}
		}
	}
	r.spool.edits(r.deletions, (*merge.Record).FlaggedDeleted)(yield)
}
