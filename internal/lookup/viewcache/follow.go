package viewcache

import (
	"context"
	"sync"
	"time"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/ground/poll"
)

const (
	// While lookups come, the engine and the store are checked this often.
	versionInterval = 500 * time.Millisecond
	// A connection is busy for this long after a lookup. A busy one is caught up before a lookup would
	// have to wait for that, and any other only so often that its backlog stays short.
	busyFor         = 15 * time.Second
	busyCatchUp     = time.Second
	leisureInterval = 30 * time.Second
	// A connection with a version of its own costs calls of its own, so it is only followed this long
	// after a lookup. A later lookup checks for itself.
	splitBusyFor = 5 * time.Second
	// Nothing at all is read for a connection with no lookup for this long.
	idleAfter = time.Hour

	maxCatchUps    = 4
	catchUpTimeout = 10 * time.Second
)

func (e *entry) isInUse() bool { return time.Since(e.usedAt) < idleAfter }

// Run follows the store and the engine until ctx ends. Without it, each lookup checks the engine for
// itself, and the store is only read by Sync.
func (c *Cache) Run(ctx context.Context) {
	var loops sync.WaitGroup
	loops.Go(func() { poll.Every(ctx, versionInterval, c.logger, "revisions and links", c.Sync) })
	if c.follower != nil {
		check := (&versionWatch{Cache: c}).check
		if c.split() != nil {
			check = c.checkEach
		}
		loops.Go(func() { poll.Every(ctx, versionInterval, c.logger, "following the engine", check) })
	}
	loops.Wait()
}

// split is nil unless each connection has a version of its own. The cache's one version is then unused.
func (c *Cache) split() domain.SplitFollower {
	if follower, ok := c.follower.(domain.SplitFollower); ok && follower.IsSplit() {
		return follower
	}
	return nil
}

// checkEach leaves it to each catch-up to ask for its connection's version.
func (c *Cache) checkEach(context.Context) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.startCatchUps()
	return nil
}

// versionWatch asks the engine for its version: often while lookups come, and rarely after them or in an outage.
type versionWatch struct {
	*Cache
	failure  error
	failures int
	retryAt  time.Time
}

func (w *versionWatch) check(ctx context.Context) error {
	began := time.Now()
	w.mu.Lock()
	sinceUse, sinceVersion := began.Sub(w.usedAt), began.Sub(w.versionAt)
	w.mu.Unlock()
	if began.Before(w.retryAt) || sinceUse >= idleAfter || sinceUse >= busyFor && sinceVersion < leisureInterval {
		return w.failure
	}
	ctx, cancel := context.WithTimeout(ctx, catchUpTimeout)
	defer cancel()
	_, _, w.failure = w.sharedVersionAfter(ctx, began)
	if w.failure != nil {
		w.failures++
		w.retryAt = time.Now().Add(backoff(w.failures, leisureInterval))
		return w.failure
	}
	// Where the answer costs the engine much, it is asked for less often, though still in time for lookups.
	w.failures, w.retryAt = 0, began.Add(min(scansPerPeriod*time.Since(began), maxLag/2))
	w.mu.Lock()
	defer w.mu.Unlock()
	w.startCatchUps()
	return nil
}

// versionAfter returns a version for the connection that the engine gave after the given time, and when
// it was asked for.
func (c *Cache) versionAfter(ctx context.Context, connection string, after time.Time) (domain.Version, time.Time, error) {
	split := c.split()
	if split == nil {
		return c.sharedVersionAfter(ctx, after)
	}
	at := time.Now()
	version, err := split.VersionOf(ctx, connection)
	return version, at, err
}

func (c *Cache) sharedVersionAfter(ctx context.Context, after time.Time) (domain.Version, time.Time, error) {
	c.mu.Lock()
	version, at := c.version, c.versionAt
	c.mu.Unlock()
	if at.After(after) {
		return version, at, nil
	}
	at = time.Now()
	version, err := c.follower.Version(ctx)
	if err != nil {
		return version, at, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if !at.Before(c.versionAt) {
		c.version, c.versionAt = version, at
	}
	return version, at, nil
}

// startCatchUps mends, a few at a time, the views that have fallen behind. One that fails starts no
// other, so an outage costs a few calls for each check of the version.
func (c *Cache) startCatchUps() {
	for _, e := range c.entries {
		if c.catchUps == maxCatchUps {
			return
		}
		checkedAfter := time.Now().Add(-leisureInterval)
		if time.Since(e.usedAt) < busyFor {
			checkedAfter = time.Now().Add(-busyCatchUp)
		}
		if e.current == nil || e.isCatchingUp || !c.isWorthFollowing(e) || !c.isBehind(e, checkedAfter) {
			continue
		}
		if c.tasks.Start("catch-up", func(ctx context.Context) { c.catchUp(ctx, e, checkedAfter) }) {
			e.isCatchingUp = true
			c.catchUps++
		}
	}
}

func (c *Cache) isWorthFollowing(e *entry) bool {
	if c.split() != nil {
		return time.Since(e.usedAt) < splitBusyFor
	}
	return e.isInUse() && e.current.version != c.version
}

func (c *Cache) catchUp(ctx context.Context, e *entry, checkedAfter time.Time) {
	isDone := false
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		e.isCatchingUp = false
		c.catchUps--
		if isDone {
			c.startCatchUps()
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, catchUpTimeout)
	defer cancel()
	// A failure is for the next lookup to report, which tries again.
	_, err := c.mend(ctx, e, checkedAfter, nil)
	isDone = err == nil
}
