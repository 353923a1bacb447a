// Package viewcache keeps a view of each connection that is in use, and keeps it true while others
// write to the engine.
//
// A view comes from a scan. After that it is mended: from the engine's own account of its writes, from
// what a pipeline reports, and from records that a lookup found to differ. Only when those cannot
// account for a difference is the view dropped, and then lookups wait for the next scan.
package viewcache

import (
	"context"
	"log/slog"
	"reflect"
	"sync"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/background"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/lookup/view"
)

// Cache is safe for concurrent use.
type Cache struct {
	engine   domain.Engine
	follower domain.Follower // nil for an engine that is none
	state    domain.State
	logger   *slog.Logger
	maxBytes int64
	tasks    *background.Tasks
	syncing  lock

	// mu guards all that follows, and every entry. It is never held across a call to the engine or the store.
	mu        sync.Mutex
	entries   map[string]*entry
	usedAt    time.Time
	revisions map[string]domain.Revision
	syncedAt  time.Time // zero until the store has answered
	version   domain.Version
	versionAt time.Time // when the call that gave it began
	catchUps  int       // those running in the background
	scans     scanQueue
}

// entry is one connection. It outlives its views, so that its links do.
type entry struct {
	id         string
	connection *config.Connection
	usedAt     time.Time

	links         view.Links // nil until read
	linksRevision int64

	current *loaded // nil while there is no view that can be trusted
	// mending is held from reading a change to applying it, so that an older read never replaces a newer.
	mending      lock
	isCatchingUp bool

	scan scanState
}

// loaded is a view with what is known of its truth. It is replaced whole, never changed.
type loaded struct {
	view   *view.View
	writes writeLog
	// scannedAt is when its scan began.
	scannedAt time.Time
	revision  domain.Revision // the refreshes and the reported changes that it covers

	version   domain.Version
	position  domain.Position
	checkedAt time.Time // it has every write that the engine could list at this time
	// hasGaps says that there were updates that nothing listed, so there may be more.
	hasGaps bool
	// hasRemovals says that it holds records that are gone. A lookup that reads one takes it out.
	hasRemovals bool
}

// New returns a cache that loads views as they are asked for. A server also calls Run.
func New(engine domain.Engine, state domain.State, maxBytes int64, logger *slog.Logger) *Cache {
	follower, _ := engine.(domain.Follower)
	return &Cache{
		engine: engine, follower: follower, state: state, logger: logger, maxBytes: maxBytes,
		tasks: background.NewTasks(logger), syncing: newLock(), entries: map[string]*entry{},
	}
}

// Close stops the scans and waits for them.
func (c *Cache) Close() {
	c.tasks.Stop()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.scans.stopTimer()
}

// Warm starts to load a connection's view, and does not wait for it.
func (c *Cache) Warm(connection *config.Connection) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e := c.use(connection); e.current == nil && !e.scan.isRunning {
		c.requestScan(e)
	}
}

// use finds the connection's entry, and drops its view if the rules that shape it have changed.
func (c *Cache) use(connection *config.Connection) *entry {
	e := c.entries[connection.ID]
	if e == nil {
		e = &entry{id: connection.ID, connection: connection, mending: newLock(), scan: scanState{ended: make(chan struct{})}}
		c.entries[connection.ID] = e
	}
	if !makeSameView(e.connection, connection) {
		e.current = nil
	}
	c.usedAt = time.Now()
	e.connection, e.usedAt = connection, c.usedAt
	return e
}

func makeSameView(a, b *config.Connection) bool {
	rules := func(c *config.Connection) []any {
		return []any{c.Currency, c.Sources, c.Units, c.SKUSuffixes, c.Only, c.Except}
	}
	return a == b || reflect.DeepEqual(rules(a), rules(b))
}

// evictOverBound drops the views that were used longest ago, but not the one just loaded, nor one that
// a lookup is about to take. It returns their connections.
func (c *Cache) evictOverBound(newest *entry) (evicted []string) {
	for {
		var total int64
		var idlest *entry
		for _, e := range c.entries {
			if e.current == nil {
				continue
			}
			total += e.current.view.Bytes()
			if e != newest && e.scan.waiters == 0 && (idlest == nil || e.usedAt.Before(idlest.usedAt)) {
				idlest = e
			}
		}
		if total <= c.maxBytes || idlest == nil {
			return evicted
		}
		idlest.current, evicted = nil, append(evicted, idlest.id)
	}
}

// Each visits the views that are loaded, with the time since their scans.
func (c *Cache) Each(visit func(connection string, v *view.View, age time.Duration)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id, e := range c.entries {
		if e.current != nil {
			visit(id, e.current.view, time.Since(e.current.scannedAt))
		}
	}
}

// lock is a mutex that a context can give up on.
type lock chan struct{}

func newLock() lock { return make(lock, 1) }

func (l lock) acquire(ctx context.Context) error {
	select {
	case l <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (l lock) release() { <-l }
