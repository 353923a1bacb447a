package api

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/semaphore"
)

// catchUpTimeout is the time in which polling brings a change anyway.
const catchUpTimeout = time.Second

// catchUps lets the requests that wait for the store at one time share a reading of it.
type catchUps struct {
	// reading guards lastBegan, which is the start of the last reading that succeeded.
	reading   *semaphore.Weighted
	lastBegan time.Time
}

// catchUp takes in the connections, flags, links and pointers that other processes have stored until now. An admin who
// makes a change on one replica and looks at the result on another would otherwise see the state before it. If the
// store does not answer, the last known state stands.
func (s *server) catchUp(ctx context.Context) {
	arrived := time.Now()
	ctx, cancel := context.WithTimeout(ctx, catchUpTimeout)
	defer cancel()
	if s.catchUps.reading.Acquire(ctx, 1) != nil {
		return
	}
	defer s.catchUps.reading.Release(1)
	if s.catchUps.lastBegan.After(arrived) {
		return
	}
	began := time.Now()
	if errors.Join(s.Connections.Sync(ctx), s.Flags.Sync(ctx), s.Search.Sync(ctx)) == nil {
		s.catchUps.lastBegan = began
	}
}
