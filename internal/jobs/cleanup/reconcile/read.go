package reconcile

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/ground/poll"
	"github.com/onepart/onepart/merge"
)

// rereadPause is the wait before records that may be a follower's older ones are read again.
const rereadPause = 100 * time.Millisecond

// ErrLagging says that a run has not seen any of its own writes, and so cannot tell what others changed.
var ErrLagging = errors.New("the engine still serves the records as they were before they were written: is a node far behind?")

// freshness is what a writer knows of the writes that a follower may not have yet.
type freshness struct {
	othersWroteAt, wroteAt time.Time
	lastWritten            *merge.Record
	sawOwnWrite            bool
}

// readCurrent reads the folds' records. One that is not at the expected stage may only be a follower's
// older copy, so it is read again until the follower has had its time.
func (w *writer) readCurrent(ctx context.Context, folds []fold, expected stage, wroteAt time.Time) (stored, error) {
	now := stored{}
	for unsure := slices.Concat(folds...); ; {
		readAt := time.Now()
		if err := w.read(ctx, unsure, now); err != nil {
			return nil, err
		}
		isLagging := false
		unsure = slices.DeleteFunc(unsure, func(e edit) bool {
			handle, changedAt := e.before.Handle, w.othersWroteAt
			if written := w.written[handle]; written != nil {
				if equal(now[handle], written) {
					w.sawOwnWrite = true
					return true
				}
				changedAt, isLagging = wroteAt, isLagging || equal(now[handle], w.found[handle])
			} else if now.holds(&e, expected) {
				return true
			}
			return readAt.After(changedAt.Add(w.LongestLag))
		})
		if len(unsure) == 0 {
			if isLagging && !w.sawOwnWrite && w.LongestLag > 0 {
				return nil, ErrLagging
			}
			return now, nil
		}
		if err := poll.Sleep(ctx, rereadPause); err != nil {
			return nil, err
		}
	}
}

// awaitLastWrite gives a follower its time for the last write, so that whatever reads next sees the run whole.
func (w *writer) awaitLastWrite(ctx context.Context) error {
	if w.lastWritten == nil || w.LongestLag == 0 {
		return nil
	}
	_, err := w.readCurrent(ctx, []fold{{{before: *w.lastWritten}}}, start, w.wroteAt)
	return err
}

// read replaces what is known of the edits' records.
func (w *writer) read(ctx context.Context, edits []edit, into stored) error {
	handles := make([]string, len(edits))
	for i := range edits {
		handles[i] = edits[i].before.Handle
		delete(into, handles[i])
	}
	records, err := w.Engine.Get(ctx, w.connection, handles)
	if err != nil {
		return fmt.Errorf("%w: %w", domain.ErrEngine, err)
	}
	for i := range records {
		// What a run wrote is still its own to finish or take back, once the connection leaves the record out.
		into[records[i].Handle] = new(records[i].AsStored())
	}
	return nil
}
