package viewcache

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/lookup/view"
	"github.com/onepart/onepart/merge"
)

// disproved says why no mend can make a view true again.
type disproved string

func (d disproved) Error() string { return string(d) }

const (
	otherGeneration disproved = "the collection was replaced"
	catalogGone     disproved = "the collection is gone"
	insertsLost     disproved = "the inserts could not be listed"
	handlesMoved    disproved = "document ids have changed in a way that no insert or removal accounts for"
)

// Mended is a view after a mend, with the records that were read for it. The two agree.
type Mended struct {
	Snapshot
	Reads view.Reads
}

// Mend takes the records that a lookup found to differ from its view, and returns a view that accounts
// for them. Where only a scan can do that, it waits for one.
func (c *Cache) Mend(ctx context.Context, connection *config.Connection, need Need, differing view.Reads) (Mended, error) {
	c.mu.Lock()
	e := c.use(connection)
	c.mu.Unlock()
	mended, err := c.mendFor(ctx, e, connection, time.Time{}, differing)
	if err == nil && mended.View == nil {
		mended.Snapshot, err = c.Acquire(ctx, connection, need)
	}
	return mended, err
}

var errRulesChanged = errors.New("the connection's settings changed during the lookup")

// mendFor is mend for a lookup, which must not merge by its own rules what a view has grouped by newer ones.
func (c *Cache) mendFor(ctx context.Context, e *entry, connection *config.Connection, checkedAfter time.Time, differing view.Reads) (Mended, error) {
	mended, err := c.mend(ctx, e, checkedAfter, differing)
	c.mu.Lock()
	defer c.mu.Unlock()
	if err == nil && !makeSameView(e.connection, connection) {
		return Mended{}, errRulesChanged
	}
	return mended, err
}

// mend brings the view up to a check made after the given time, and reads again those of the records
// that still differ from it. The result has no View if there is none left to mend.
func (c *Cache) mend(ctx context.Context, e *entry, checkedAfter time.Time, differing view.Reads) (Mended, error) {
	if err := e.mending.acquire(ctx); err != nil {
		return Mended{}, err
	}
	defer e.mending.release()
	for {
		c.mu.Lock()
		from := e.current
		if from == nil {
			c.mu.Unlock()
			return Mended{}, nil
		}
		isBehind, snapshot := c.isBehind(e, checkedAfter), c.snapshot(e)
		c.mu.Unlock()

		// Another lookup may have mended the same records while this one waited.
		suspects := withGroups(from.view, from.view.Differing(differing))
		if !isBehind && len(suspects) == 0 {
			return Mended{Snapshot: snapshot}, nil
		}
		next, reads, err := c.advance(ctx, e.id, from, checkedAfter, suspects)
		if err != nil && !errors.As(err, new(disproved)) {
			return Mended{}, fmt.Errorf("follow the catalog: %w: %w", domain.ErrEngine, err)
		}
		if snapshot, isReplaced := c.replace(e, from, next); isReplaced {
			if err != nil {
				c.logger.Warn("catalog view dropped until the next scan", "connection", e.id, "cause", err)
			}
			return Mended{snapshot, reads}, nil
		}
	}
}

// withGroups adds the records that the view groups with those that differ, since a pipeline tends to
// change a good's records together.
func withGroups(v *view.View, differing view.Reads) []string {
	handles := slices.Collect(maps.Keys(differing))
	for _, record := range v.Closure(handles, merge.Intermediates{}).Records {
		if _, listed := differing[record.Handle]; !listed {
			handles = append(handles, record.Handle)
		}
	}
	return handles
}

// replace reports false if a scan or an eviction has come between. A nil next drops the view.
func (c *Cache) replace(e *entry, from, next *loaded) (Snapshot, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e.current != from {
		return Snapshot{}, false
	}
	e.current = next
	if (next == nil || c.isRefreshed(e)) && !e.scan.isRunning {
		c.requestScan(e)
	}
	if next == nil {
		return Snapshot{}, true
	}
	return c.snapshot(e), true
}

// isBehind reports whether a pipeline has reported changes that the view lacks, or whether the engine
// has gone unchecked since the given time.
func (c *Cache) isBehind(e *entry, checkedAfter time.Time) bool {
	l := e.current
	if l.revision.Changes != c.revisions[e.id].Changes {
		return true
	}
	if c.follower == nil {
		return false
	}
	isReplaced := c.split() == nil && l.version.Generation != c.version.Generation
	return isReplaced || !c.lastCheck(l).After(checkedAfter)
}

// advance reads the reported and the suspect records, and then what the engine lists as written. In
// that order, the list accounts for any insert or removal that the first reads have met.
func (c *Cache) advance(ctx context.Context, connection string, from *loaded, checkedAfter time.Time, suspects []string) (*loaded, view.Reads, error) {
	next := *from
	reported := c.readReports(ctx, connection, &next)
	reads := view.Reads{}
	if handles := slices.Concat(reported, suspects); len(handles) > 0 {
		records, err := c.engine.Get(ctx, connection, handles)
		if err != nil {
			return nil, nil, err
		}
		reads, checkedAfter = view.NewReads(handles, records), time.Now()
	}
	written, err := c.readWrites(ctx, connection, &next, checkedAfter)
	if err != nil {
		return nil, nil, err
	}

	accounted := view.NewReads(reported, written)
	for _, handle := range suspects {
		if _, isAccounted := accounted[handle]; isAccounted {
			continue
		}
		switch from.view.Compare(handle, reads[handle]) {
		case view.Same:
		case view.Edited:
			next.hasGaps = true
		case view.Gone:
			if !next.hasRemovals {
				return nil, nil, handlesMoved
			}
		case view.Unknown, view.Replaced:
			return nil, nil, handlesMoved
		}
	}
	maps.Copy(reads, view.NewReads(nil, written))
	next.writes.add(from.view, reads)
	if next.view, err = from.view.With(reads); err != nil {
		return nil, nil, err
	}
	return &next, reads, nil
}

// readWrites moves l's version and position on, and returns the records that were written in between.
func (c *Cache) readWrites(ctx context.Context, connection string, l *loaded, checkedAfter time.Time) ([]merge.Record, error) {
	if c.follower == nil {
		return nil, nil
	}
	version, checkedAt, err := c.versionAfter(ctx, connection, checkedAfter)
	switch {
	case errors.Is(err, domain.ErrNoCatalog):
		return nil, catalogGone
	case err != nil:
		return nil, err
	case version.Generation != l.version.Generation:
		return nil, otherGeneration
	case version == l.version:
		l.checkedAt = checkedAt
		return nil, nil
	}
	checkedAt = time.Now()
	changes, err := c.follower.Changes(ctx, connection, l.position)
	if err != nil {
		return nil, err
	}
	if changes.Lost {
		return nil, insertsLost
	}
	l.version, l.position, l.checkedAt = version, changes.Position, checkedAt
	if changes.Removed {
		l.writes.startAnew()
	}
	l.hasGaps, l.hasRemovals = l.hasGaps || changes.Partial, l.hasRemovals || changes.Removed
	return changes.Records, nil
}

// readReports moves l past the pipeline's reports, and returns the handles that they name. Reports that
// cannot be read count as a refresh, which covers them.
func (c *Cache) readReports(ctx context.Context, connection string, l *loaded) []string {
	c.mu.Lock()
	after, upTo := l.revision.Changes, c.revisions[connection].Changes
	c.mu.Unlock()
	if after == upTo {
		return nil
	}
	l.revision.Changes = upTo
	if log, ok := c.state.(domain.ChangeLog); ok {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		if handles, whole, err := log.ChangedHandles(ctx, connection, after, upTo); err == nil && whole {
			return handles
		}
	}
	const noRevision = -1
	l.revision.Catalog = noRevision
	return nil
}
