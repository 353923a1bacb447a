package viewcache

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/background"
	"github.com/onepart/onepart/internal/lookup/view"
	"github.com/onepart/onepart/merge"
)

const (
	// A scan that yields nothing for this long is given up, so that another can start.
	scanStall   = 30 * time.Second
	scanTimeout = 30 * time.Minute
)

var errOvertaken = errors.New("more was written during the scan than could be followed")

func (c *Cache) runScan(ctx context.Context, e *entry, connection *config.Connection) {
	var next *loaded
	err := background.Recover(func() (err error) {
		next, err = c.load(ctx, e, connection)
		return err
	})
	if err != nil && ctx.Err() == nil {
		c.logger.Warn("catalog view not loaded", "connection", e.id, "error", err)
	}

	var evicted []string
	c.mu.Lock()
	if err == nil && makeSameView(e.connection, connection) {
		e.current, e.scan.took = next, time.Since(next.scannedAt)
		evicted = c.evictOverBound(e)
	}
	c.endScan(e, err)
	c.mu.Unlock()
	for _, id := range evicted {
		c.logger.Warn("catalog view evicted to stay within limits.twin_index_memory", "connection", id, "for", e.id)
	}
}

// load notes where the engine and the store stand, scans, and adds what was written meanwhile.
func (c *Cache) load(ctx context.Context, e *entry, connection *config.Connection) (*loaded, error) {
	ctx, cancel := context.WithTimeout(ctx, scanTimeout)
	defer cancel()
	l, err := c.beforeScan(ctx, e)
	if err != nil {
		return nil, err
	}
	if l.view, err = view.Build(connection, c.records(ctx, e.id)); err != nil {
		return nil, err
	}

	// A record that got a new id during the scan may be missing under both ids.
	ctx, cancel = context.WithTimeout(ctx, catchUpTimeout)
	defer cancel()
	l, _, err = c.advance(ctx, e.id, l, time.Now(), nil)
	if errors.As(err, new(disproved)) {
		err = fmt.Errorf("%w: %w", errOvertaken, err)
	}
	return l, err
}

func (c *Cache) beforeScan(ctx context.Context, e *entry) (*loaded, error) {
	ctx, cancel := context.WithTimeout(ctx, catchUpTimeout)
	defer cancel()
	l := &loaded{scannedAt: time.Now(), checkedAt: time.Now()}
	var err error
	if l.revision, err = c.loadLinks(ctx, e); err != nil || c.follower == nil {
		return l, err
	}
	if l.version, _, err = c.versionAfter(ctx, e.id, l.scannedAt.Add(-versionInterval)); err != nil {
		return nil, err
	}
	start, err := c.follower.Changes(ctx, e.id, nil)
	l.position = start.Position
	return l, err
}

func (c *Cache) records(ctx context.Context, connection string) iter.Seq2[merge.Record, error] {
	return func(yield func(merge.Record, error) bool) {
		ctx, cancel := context.WithCancelCause(ctx)
		defer cancel(nil)
		stalled := time.AfterFunc(scanStall, func() { cancel(fmt.Errorf("no record came for %v", scanStall)) })
		defer stalled.Stop()
		for record, err := range c.engine.Scan(ctx, connection) {
			stalled.Reset(scanStall)
			if err != nil {
				err = cmp.Or(context.Cause(ctx), err)
			}
			if !yield(record, err) {
				return
			}
		}
	}
}
