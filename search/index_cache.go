package search

import (
	"cmp"
	"context"
	"fmt"
	"hash/maphash"
	"iter"
	"log/slog"
	"reflect"
	"sync"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/merge"
)

const (
	minRefreshPeriod = time.Minute
	// A refresh waits this many scan times, which holds scanning to a twentieth of the engine's time.
	scansPerPeriod = 20
	// An index that no scan could replace serves this many periods.
	periodsValid = 5
	// A connection with no lookup for this long is no longer refreshed.
	idleAfter = time.Hour
	// Scans that no request waits for share this many slots.
	backgroundScans = 2
	// A scan that yields nothing for this long is given up, so that another can start.
	scanStall = 30 * time.Second
)

// indexCache holds each connection's twin index and keeps it fresh.
type indexCache struct {
	engine   Engine
	state    State
	logger   *slog.Logger
	maxBytes int64
	seed     maphash.Seed
	tasks    *tasks
	slots    chan struct{}
	syncing  chan struct{} // a lock that a context can give up on

	mu        sync.Mutex
	entries   map[string]*indexEntry
	revisions map[string]Revision // nil until the store has answered
	syncedAt  time.Time
}

type indexEntry struct {
	connection *config.Connection
	links      *linkIndex
	usedAt     time.Time

	index   *twinIndex
	catalog int64 // the revision that the scan began at
	builtAt time.Time
	period  time.Duration

	load     *indexLoad
	failure  error
	failures int
	retryAt  time.Time
}

// indexLoad is one scan, which any number of requests wait for and none can cancel.
type indexLoad struct {
	done   chan struct{}
	urgent chan struct{}
}

// acquire returns a valid index, waiting for a scan if there is none.
func (c *indexCache) acquire(ctx context.Context, connection *config.Connection) (*twinIndex, *linkIndex, error) {
	for {
		c.mu.Lock()
		now := time.Now()
		entry := c.use(connection, now)
		c.refreshIfDue(entry, now)
		index, links, load, failure, valid := entry.index, entry.links, entry.load, entry.failure, c.valid(entry, now)
		c.mu.Unlock()
		if valid {
			return index, links, nil
		}
		if load == nil {
			return nil, nil, failure
		}
		select {
		case load.urgent <- struct{}{}:
		default:
		}
		select {
		case <-load.done:
		case <-ctx.Done():
			return nil, nil, ctx.Err()
		}
	}
}

func (c *indexCache) warm(connection *config.Connection) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.refreshIfDue(c.use(connection, time.Now()), time.Now())
}

// use finds the connection's entry, and starts it anew if the rules that shape its keys have changed.
func (c *indexCache) use(connection *config.Connection, now time.Time) *indexEntry {
	entry := c.entries[connection.ID]
	if entry == nil || entry.connection != connection && !sameKeys(entry.connection, connection) {
		entry = &indexEntry{}
		c.entries[connection.ID] = entry
	}
	entry.connection, entry.usedAt = connection, now
	return entry
}

func sameKeys(a, b *config.Connection) bool {
	return reflect.DeepEqual([]any{a.Currency, a.Sources, a.Units, a.SKUSuffixes}, []any{b.Currency, b.Sources, b.Units, b.SKUSuffixes})
}

func (c *indexCache) valid(entry *indexEntry, now time.Time) bool {
	return entry.index != nil && entry.catalog == c.revisions[entry.connection.ID].Catalog &&
		now.Sub(entry.builtAt) < periodsValid*entry.period
}

func (c *indexCache) refreshIfDue(entry *indexEntry, now time.Time) {
	if entry.load != nil || now.Before(entry.retryAt) || c.valid(entry, now) && now.Sub(entry.builtAt) < entry.period {
		return
	}
	if !c.valid(entry, now) {
		entry.index = nil // so that the old and the new are not held at once
	}
	load, connection := &indexLoad{done: make(chan struct{}), urgent: make(chan struct{}, 1)}, entry.connection
	if c.tasks.start(func(ctx context.Context) { c.runLoad(ctx, entry, connection, load) }) {
		entry.load = load
	} else {
		entry.failure = context.Canceled
	}
}

func (c *indexCache) runLoad(ctx context.Context, entry *indexEntry, connection *config.Connection, load *indexLoad) {
	defer close(load.done)
	select {
	case c.slots <- struct{}{}:
		defer func() { <-c.slots }()
	case <-load.urgent:
	}
	var index *twinIndex
	began := time.Now()
	catalog, err := c.prepare(ctx, entry, connection.ID)
	if err == nil {
		index, err = buildIndex(c.seed, connection, c.scan(ctx, connection.ID))
	}
	if err != nil && ctx.Err() == nil {
		c.logger.Warn("twin index not loaded", "connection", connection.ID, "error", err)
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	entry.load, entry.failure = nil, err
	if err != nil {
		// The pause grows, but stays short while there is no index to serve.
		pause := time.Second / 4 << min(entry.failures, 7)
		if entry.index == nil {
			pause = min(pause, time.Second)
		}
		entry.failures, entry.retryAt = entry.failures+1, now.Add(pause+now.Sub(began)/2)
		return
	}
	entry.index, entry.catalog, entry.builtAt, entry.failures = index, catalog, now, 0
	entry.period = max(minRefreshPeriod, scansPerPeriod*now.Sub(began))
	c.evictOverBound(entry)
}

func (c *indexCache) scan(ctx context.Context, connection string) iter.Seq2[merge.Record, error] {
	return func(yield func(merge.Record, error) bool) {
		ctx, cancel := context.WithCancelCause(ctx)
		defer cancel(nil)
		stalled := time.AfterFunc(scanStall, func() { cancel(fmt.Errorf("no record came for %v", scanStall)) })
		defer stalled.Stop()
		for record, err := range c.engine.Scan(ctx, connection) {
			if stalled.Reset(scanStall); err != nil {
				err = cmp.Or(context.Cause(ctx), err)
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

// evictOverBound drops the connections that were used longest ago, but never the one just loaded.
func (c *indexCache) evictOverBound(loaded *indexEntry) {
	for {
		var total int64
		var idlest *indexEntry
		for _, entry := range c.entries {
			if entry.index == nil {
				continue
			}
			if total += entry.index.bytes(); entry != loaded && (idlest == nil || entry.usedAt.Before(idlest.usedAt)) {
				idlest = entry
			}
		}
		if total <= c.maxBytes || idlest == nil {
			return
		}
		delete(c.entries, idlest.connection.ID)
	}
}

// maintain refreshes the indexes that are in use, and drops idle ones that have run out.
func (c *indexCache) maintain() {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	for id, entry := range c.entries {
		if now.Sub(entry.usedAt) < idleAfter {
			c.refreshIfDue(entry, now)
		} else if !c.valid(entry, now) {
			delete(c.entries, id)
		}
	}
}

// each visits the indexes that are loaded.
func (c *indexCache) each(visit func(connection string, index *twinIndex, age time.Duration)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id, entry := range c.entries {
		if entry.index != nil {
			visit(id, entry.index, time.Since(entry.builtAt))
		}
	}
}
