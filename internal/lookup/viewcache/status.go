package viewcache

import "time"

// State sums up the health of a connection's view.
type State string

const (
	// Idle has no view, or one that is not followed because no lookup has come for long.
	Idle State = "idle"
	// Loading has no view yet, and a scan that runs or waits for its turn.
	Loading State = "loading"
	// Loaded has a view that is kept true.
	Loaded State = "loaded"
	// Behind has a view that waits for the scan of a refresh, or that could not be checked for long.
	Behind State = "behind"
	// Failing had its last scan fail. It may still have an older view.
	Failing State = "failing"
)

// maxUnchecked is longer than a view in use ever goes unchecked while the engine answers.
const maxUnchecked = 3 * leisureInterval

// Status is what this process knows of a connection's view. It has no error, whose text may name hosts.
type Status struct {
	State State
	// Records, ScannedAt and CheckedAt are zero while there is no view.
	Records              int
	ScannedAt, CheckedAt time.Time
	// FailingSince is zero unless the state is Failing.
	FailingSince time.Time
}

// Status answers from memory. It does not count as a use, so it neither loads a view nor keeps one.
func (c *Cache) Status(connection string) Status {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.entries[connection]
	if e == nil {
		return Status{State: Idle}
	}
	var status Status
	if l := e.current; l != nil {
		status = Status{Records: l.view.Records(), ScannedAt: l.scannedAt, CheckedAt: c.lastCheck(l)}
	}
	switch {
	case e.scan.failure != nil:
		status.State, status.FailingSince = Failing, e.scan.failingSince
	case e.current == nil && (e.scan.isQueued || e.scan.isRunning):
		status.State = Loading
	case e.current == nil || !e.isInUse():
		status.State = Idle
	case c.isRefreshed(e) || c.hasMissedChecks(e):
		status.State = Behind
	default:
		status.State = Loaded
	}
	return status
}

// hasMissedChecks reports whether the view has long gone without a check that was due. A connection
// with a version of its own is only checked for lookups, so none is due between them.
func (c *Cache) hasMissedChecks(e *entry) bool {
	checkedAt := c.lastCheck(e.current)
	isDue := c.follower != nil && (c.split() == nil || e.usedAt.Sub(checkedAt) > maxLag)
	return isDue && time.Since(checkedAt) > maxUnchecked
}

// lastCheck is when the view last had every write that the engine could list. An engine whose version
// has not moved vouches for all of its views at once.
func (c *Cache) lastCheck(l *loaded) time.Time {
	if l.version == c.version && c.versionAt.After(l.checkedAt) {
		return c.versionAt
	}
	return l.checkedAt
}
