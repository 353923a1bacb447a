package viewcache

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/onepart/onepart/internal/ground/domain"
)

const (
	// maxScans run at once. Those that no lookup waits for get fewer, which leaves room for those that one does.
	maxScans          = 4
	maxUnawaitedScans = 2

	firstBackoff = time.Second / 4
	// A connection whose scans fail is tried ever more rarely, though soon again if a lookup needs it.
	maxBackoff        = time.Minute
	maxAwaitedBackoff = time.Second
	// Scans of one connection that nobody waits for are at least this far apart, however often they are asked for.
	minPause = time.Second
)

// scanQueue decides when scans start. Cache.mu guards it.
type scanQueue struct {
	waiting []*entry // in the order of their requests
	running int
	// When one connection after another begins to fail, the engine is down, and the whole queue backs off.
	newFailures int
	pausedUntil time.Time
	timer       *time.Timer
}

// scanState is one connection's scans.
type scanState struct {
	isQueued, isRunning bool
	waiters             int
	ended               chan struct{} // closed, and made anew, at the end of each scan

	endedAt time.Time
	took    time.Duration // by the last that succeeded

	failure      error // of the last one
	failures     int   // in a row
	failingSince time.Time
}

func (s *scanState) period(least time.Duration) time.Duration {
	return max(least, scansPerPeriod*s.took)
}

func backoff(failures int, most time.Duration) time.Duration {
	return min(firstBackoff<<min(failures-1, 10), most)
}

// earliestStart is when the queue will let the connection's next scan begin.
func (q *scanQueue) earliestStart(e *entry) time.Time {
	s, isAwaited := &e.scan, e.scan.waiters > 0
	var pause time.Duration
	switch {
	case s.failure != nil && isAwaited:
		pause = backoff(s.failures, maxAwaitedBackoff)
	case s.failure != nil:
		pause = backoff(s.failures, maxBackoff)
	case !isAwaited:
		pause = max(s.took, minPause)
	case e.current != nil:
		pause = s.took
	}
	if start := s.endedAt.Add(pause); isAwaited || start.After(q.pausedUntil) {
		return start
	}
	return q.pausedUntil
}

func (c *Cache) requestScan(e *entry) {
	if !e.scan.isQueued {
		e.scan.isQueued, c.scans.waiting = true, append(c.scans.waiting, e)
		c.startScans()
	}
}

// startScans starts those that may start, the awaited ones first, and sets a timer for the next that may.
func (c *Cache) startScans() {
	q, now := &c.scans, time.Now()
	var next time.Time
	for _, isAwaited := range []bool{true, false} {
		limit := maxUnawaitedScans
		if isAwaited {
			limit = maxScans
		}
		q.waiting = slices.DeleteFunc(q.waiting, func(e *entry) bool {
			if q.running >= limit || e.scan.isRunning || (e.scan.waiters > 0) != isAwaited {
				return false
			}
			start := q.earliestStart(e)
			if !start.After(now) {
				c.startScan(e)
				return true
			}
			if next.IsZero() || start.Before(next) {
				next = start
			}
			return false
		})
	}
	q.stopTimer()
	if !next.IsZero() {
		q.timer = time.AfterFunc(next.Sub(now), func() {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.startScans()
		})
	}
}

func (q *scanQueue) stopTimer() {
	if q.timer != nil {
		q.timer.Stop()
	}
}

func (c *Cache) startScan(e *entry) {
	e.scan.isQueued = false
	connection := e.connection
	if c.tasks.Start("scan", func(ctx context.Context) { c.runScan(ctx, e, connection) }) {
		e.scan.isRunning = true
		c.scans.running++
	} else {
		e.scan.noteEnd(context.Canceled) // the cache is closed
	}
}

// endScan frees the scan's place, and queues the next if this one was not enough.
func (c *Cache) endScan(e *entry, err error) {
	q := &c.scans
	q.running--
	e.scan.noteEnd(err)
	// A missing catalog says nothing of the others, and is only looked for again by a lookup.
	isMissing := errors.Is(err, domain.ErrNoCatalog)
	switch {
	case isMissing:
		e.current = nil
	case err == nil:
		q.newFailures, q.pausedUntil = 0, time.Time{}
	case e.scan.failures == 1:
		q.newFailures++
		q.pausedUntil = time.Now().Add(backoff(q.newFailures, maxBackoff/2))
	}
	if e.isInUse() && !isMissing && (err != nil || e.current == nil || c.isRefreshed(e)) {
		c.requestScan(e)
	}
	c.startScans()
}

func (s *scanState) noteEnd(err error) {
	s.isRunning, s.endedAt, s.failure = false, time.Now(), err
	if err == nil {
		s.failures = 0
	} else {
		s.failures++
	}
	if s.failures == 1 {
		s.failingSince = s.endedAt
	}
	close(s.ended)
	s.ended = make(chan struct{})
}

// awaitScan waits for scans until isEnough, which is called under the lock. Any number of lookups
// share one scan, and none can cancel it. While the connection backs off it fails at once.
func (c *Cache) awaitScan(ctx context.Context, e *entry, isEnough func() bool) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	e.scan.waiters++
	defer func() { e.scan.waiters-- }()
	for hasWaited := false; !isEnough(); hasWaited = true {
		if e.scan.failure != nil && (hasWaited || !e.scan.isRunning && time.Now().Before(c.scans.earliestStart(e))) {
			return e.scan.failure
		}
		ended := e.scan.ended
		if !e.scan.isRunning {
			c.requestScan(e)
			c.startScans() // it may have been queued before anyone waited
		}
		c.mu.Unlock()
		select {
		case <-ended:
		case <-ctx.Done():
		}
		c.mu.Lock()
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
	}
	return nil
}
