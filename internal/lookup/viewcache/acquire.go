package viewcache

import (
	"context"
	"errors"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/lookup/view"
)

const (
	// maxLag is how old the last check of the engine may be for a search. With the time of a catch-up
	// it makes the 3 seconds within which an insert counts.
	maxLag = 2 * time.Second

	// A lookup starts a scan once the last is a period old, to find the updates that nothing lists.
	minPeriod = time.Minute
	// Once such an update has come to light, the period may be as short as this.
	minPeriodWithGaps = 5 * time.Second
	// A period is also at least this many scan times, which bounds the share of the engine that scans take.
	scansPerPeriod = 20
	// A view that no scan could replace serves this many periods, which gaps do not shorten.
	periodsValid = 5

	// These are the longest scans that are waited for while there is a view.
	quickScanForSearch = 100 * time.Millisecond
	quickScanForOrder  = time.Second
)

// Snapshot is what a lookup works from.
type Snapshot struct {
	// View has the connection's links.
	View *view.View
	// IsCurrent says that the view has all that the engine can list, and that there is no sign of
	// anything else.
	IsCurrent bool
	// HasRemovals says that the view holds records that are gone, which only a read can find.
	HasRemovals bool
	Edition     Edition
	written     []string
}

// Need is what a lookup asks of a view.
type Need struct {
	// Wait bounds the wait for a scan where there is no view. Zero is for a command, which waits for
	// any scan as long as its context allows.
	Wait time.Duration
	// Latest asks for every write that the engine can list now, and for a scan of the last few periods.
	Latest bool
	// ScannedAfter, if set, asks for a scan that began then or later.
	ScannedAfter time.Time
}

var errNoScanInTime = errors.New("the catalog is being scanned")

// Acquire returns the connection's view once it meets the need.
func (c *Cache) Acquire(ctx context.Context, connection *config.Connection, need Need) (Snapshot, error) {
	began := time.Now()
	checkedAfter := began.Add(-maxLag)
	if need.Latest {
		checkedAfter = began
	}
	e, snapshot, isReady := c.take(connection, need, checkedAfter)
	if isReady {
		return snapshot, nil
	}
	waiting := ctx
	if need.Wait > 0 {
		var cancel context.CancelFunc
		waiting, cancel = context.WithTimeoutCause(ctx, need.Wait, errNoScanInTime)
		defer cancel()
	}
	c.awaitQuickScan(waiting, e, need)
	for {
		if err := c.awaitScan(waiting, e, func() bool { return e.canServe(need, began) }); err != nil {
			return Snapshot{}, err
		}
		mended, err := c.mendFor(ctx, e, connection, checkedAfter, nil)
		if err != nil {
			return Snapshot{}, err
		}
		if mended.View != nil {
			return mended.Snapshot, nil
		}
	}
}

// take is the whole of a usual Acquire: one pass under the lock, which also requests a scan that is due.
func (c *Cache) take(connection *config.Connection, need Need, checkedAfter time.Time) (_ *entry, _ Snapshot, isReady bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e, now := c.use(connection), time.Now()
	if !e.canServe(need, now) {
		return e, Snapshot{}, false
	}
	isDue := c.isRefreshed(e) || now.Sub(e.current.scannedAt) >= e.currentPeriod()
	if isDue && !e.scan.isRunning {
		c.requestScan(e)
	}
	return e, c.snapshot(e), !c.isWorthWaiting(e, need) && !c.isBehind(e, checkedAfter)
}

func (c *Cache) snapshot(e *entry) Snapshot {
	return Snapshot{
		View: e.current.view.Linked(e.links), IsCurrent: c.follower != nil && !c.isOverdue(e) && !e.current.hasGaps,
		HasRemovals: e.current.hasRemovals, written: e.current.writes.handles,
		Edition: Edition{e.current.scannedAt.UnixNano(), e.linksRevision, e.current.writes.breaks, len(e.current.writes.handles)},
	}
}

// canServe lets a search use an old view while its next scan runs, but not once scans keep failing.
func (e *entry) canServe(need Need, now time.Time) bool {
	if e.current == nil || e.current.scannedAt.Before(need.ScannedAfter) {
		return false
	}
	period := e.scan.period(minPeriod)
	keepsFailing := e.scan.failure != nil && now.Sub(e.scan.failingSince) >= (periodsValid-1)*period
	return now.Sub(e.current.scannedAt) < periodsValid*period || !need.Latest && !keepsFailing
}

// currentPeriod is the age at which the current view's next scan is due.
func (e *entry) currentPeriod() time.Duration {
	if e.current.hasGaps {
		return e.scan.period(minPeriodWithGaps)
	}
	return e.scan.period(minPeriod)
}

// isRefreshed reports whether a scan was asked for after the view's began.
func (c *Cache) isRefreshed(e *entry) bool {
	return e.current != nil && e.current.revision.Catalog != c.revisions[e.id].Catalog
}

// isOverdue leaves a tenth of the period for the scan that steady use starts on time.
func (c *Cache) isOverdue(e *entry) bool {
	return c.isRefreshed(e) || time.Since(e.current.scannedAt) >= e.currentPeriod()*11/10
}

// isWorthWaiting reports whether the view is overdue, and its scan likely to be quick.
func (c *Cache) isWorthWaiting(e *entry, need Need) bool {
	return e.current != nil && c.isOverdue(e) && e.scan.failure == nil && (need.Wait == 0 || e.scan.took <= need.patience())
}

func (n Need) patience() time.Duration {
	if n.Latest {
		return quickScanForOrder
	}
	return quickScanForSearch
}

// awaitQuickScan waits a little for a better view. Whatever comes of it, the old one still serves.
func (c *Cache) awaitQuickScan(ctx context.Context, e *entry, need Need) {
	c.mu.Lock()
	isWorthWaiting := c.isWorthWaiting(e, need)
	c.mu.Unlock()
	if !isWorthWaiting {
		return
	}
	if need.Wait > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, 2*need.patience())
		defer cancel()
	}
	_ = c.awaitOwedScan(ctx, e)
}

// AwaitRefresh waits until the connection's view, if it has one, covers every refresh known so far. It
// does not wait for a scan that is likely to outlast the context.
func (c *Cache) AwaitRefresh(ctx context.Context, connection string) error {
	deadline, isBounded := ctx.Deadline()
	c.mu.Lock()
	e := c.entries[connection]
	isWorthWaiting := e != nil && c.isRefreshed(e) && (!isBounded || e.scan.took < time.Until(deadline))
	c.mu.Unlock()
	if !isWorthWaiting {
		return nil
	}
	return c.awaitOwedScan(ctx, e)
}

// awaitOwedScan does not wait for the refreshes that come meanwhile, of which there may be no end.
func (c *Cache) awaitOwedScan(ctx context.Context, e *entry) error {
	c.mu.Lock()
	catalog, now := c.revisions[e.id].Catalog, time.Now()
	c.mu.Unlock()
	return c.awaitScan(ctx, e, func() bool {
		l := e.current
		return l != nil && (l.scannedAt.After(now) || l.revision.Catalog == catalog && now.Sub(l.scannedAt) < e.currentPeriod())
	})
}
