package importer

import (
	"context"
	"fmt"
	"iter"

	"golang.org/x/sync/errgroup"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/merge"
)

// A batch is cut at whichever comes first, so that long descriptions cannot fill the memory.
const (
	batchRecords = 5000
	batchBytes   = 8 << 20
)

// sizedEdit is an edit and about how many bytes it holds.
type sizedEdit struct {
	domain.Edit
	size int
}

// edits yields the edit that change makes to each of the stored records.
func (s *spool) edits(stored []spooled, change func(*merge.Record) merge.Record) iter.Seq2[sizedEdit, error] {
	return func(yield func(sizedEdit, error) bool) {
		for _, at := range stored {
			before, err := s.get(at)
			if !yield(sizedEdit{domain.Edit{Before: &before, After: new(change(&before))}, int(at.size)}, err) {
				return
			}
		}
	}
}

// takeTurn waits until nothing else of onepart's is writing to the connection.
func (im *Importer) takeTurn(ctx context.Context, task string) (*store.Turn, error) {
	return im.Store.TakeTurn(ctx, store.TurnRequest{Connection: im.Connection.ID, Task: task, OnWait: im.OnWait, UsualLag: im.UsualLag})
}

// writeEdits makes the edits and then tells the servers, also if it fails or is killed.
func (im *Importer) writeEdits(ctx context.Context, turn *store.Turn, edits iter.Seq2[sizedEdit, error], total int, formerKeys bool, wrote func(int) error) error {
	written := 0
	write := func(ctx context.Context, batch []domain.Edit) error {
		im.progress("writing", 0, int64(written), int64(total))
		if err := turn.Renew(ctx); err != nil {
			return err
		}
		if err := domain.WriteEdits(ctx, im.Engine, im.Connection.ID, batch); err != nil {
			return err
		}
		written += len(batch)
		return wrote(len(batch))
	}
	err := im.Store.WriteCatalog(ctx, im.Connection.ID, formerKeys, func() error { return inBatches(ctx, edits, write) })
	if err != nil {
		return fmt.Errorf("stopped after %d of %s; run it again to finish: %w", written, count(total, "record"), err)
	}
	return nil
}

// inBatches writes one batch at a time while it reads the next.
func inBatches(ctx context.Context, edits iter.Seq2[sizedEdit, error], write func(context.Context, []domain.Edit) error) error {
	batches := make(chan []domain.Edit)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(batches)
		return sendBatches(ctx, edits, batches)
	})
	group.Go(func() error {
		for batch := range batches {
			if err := write(ctx, batch); err != nil {
				return err
			}
		}
		return nil
	})
	return group.Wait()
}

func sendBatches(ctx context.Context, edits iter.Seq2[sizedEdit, error], batches chan<- []domain.Edit) error {
	var batch []domain.Edit
	size := 0
	send := func() error {
		select {
		case batches <- batch:
			batch, size = make([]domain.Edit, 0, len(batch)), 0
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	for edit, err := range edits {
		if err != nil {
			return err
		}
		if batch, size = append(batch, edit.Edit), size+edit.size; len(batch) == batchRecords || size >= batchBytes {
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
