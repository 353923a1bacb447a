package importer

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"iter"
	"maps"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/merge"
)

// A batch is cut at whichever comes first, so that long descriptions cannot fill the memory.
const (
	batchRecords = 5000
	batchBytes   = 8 << 20
)

// write carries out the plan. The checkpoint is saved first: a run that loses the store before its
// last write leaves nothing to write, yet the next must still tell the servers.
func (r *run) write(ctx context.Context) error {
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
		if err := r.writeRecords(ctx, r.planned(), total, r.formerKeys, save); err != nil {
			return err
		}
	}
	checkpoint.Finished = true
	return save(0)
}

// planned yields the deletions last, so that a good whose id has changed is never missing.
func (r *run) planned() iter.Seq2[sized, error] {
	return func(yield func(sized, error) bool) {
		for i := range r.rows {
			if r.rows[i].outcome != notStored {
				continue
			}
			next, err := r.spool.getSized(r.rows[i].record)
			if maps.DeleteFunc(next.Extra, isNull); !yield(next, err) {
				return
			}
		}
		r.spool.each(r.updates, r.deletions)(yield)
	}
}

// sized is a record and about how many bytes it holds.
type sized struct {
	merge.Record
	size int
}

func (s *spool) getSized(at spooled) (sized, error) {
	record, err := s.get(at)
	return sized{record, int(at.size)}, err
}

func (s *spool) each(lists ...[]spooled) iter.Seq2[sized, error] {
	return func(yield func(sized, error) bool) {
		for _, list := range lists {
			for _, at := range list {
				if !yield(s.getSized(at)) {
					return
				}
			}
		}
	}
}

// writeRecords writes the records and then tells the servers, also if it fails or is killed.
func (im *Importer) writeRecords(ctx context.Context, records iter.Seq2[sized, error], total int, formerKeys bool, wrote func(int) error) error {
	written := 0
	err := im.Store.WriteCatalog(ctx, im.Connection.ID, formerKeys, func() (err error) {
		written, err = im.writeBatches(ctx, records, total, wrote)
		return err
	})
	if err != nil {
		return fmt.Errorf("stopped after %d of %s; run the same command again to finish: %w", written, count(total, "record"), err)
	}
	return nil
}

// writeBatches sends one batch at a time while it reads the next.
func (im *Importer) writeBatches(ctx context.Context, records iter.Seq2[sized, error], total int, wrote func(int) error) (written int, err error) {
	batches := make(chan []merge.Record)
	group, writing := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(batches)
		return sendBatches(writing, records, batches)
	})
	group.Go(func() error {
		for batch := range batches {
			im.progress("writing", 0, int64(written), int64(total))
			if err := im.Engine.Write(writing, im.Connection.ID, batch); err != nil {
				return err
			}
			written += len(batch)
			if err := wrote(len(batch)); err != nil {
				return err
			}
		}
		return nil
	})
	err = group.Wait()
	return written, err
}

func sendBatches(ctx context.Context, records iter.Seq2[sized, error], batches chan<- []merge.Record) error {
	var batch []merge.Record
	size := 0
	send := func() error {
		select {
		case batches <- batch:
			batch, size = make([]merge.Record, 0, len(batch)), 0
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	for record, err := range records {
		if err != nil {
			return err
		}
		if batch, size = append(batch, record.Record), size+record.size; len(batch) == batchRecords || size >= batchBytes {
			if err := send(); err != nil {
				return err
			}
		}
	}
	if len(batch) == 0 {
		return nil
	}
	return send()
}
