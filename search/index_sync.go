package search

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const stateTimeout = 5 * time.Second

// sync reads the revisions, and the links of every loaded connection whose links have changed.
// On failure the last known ones stand.
func (c *indexCache) sync(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, stateTimeout)
	defer cancel()
	select {
	case c.syncing <- struct{}{}:
		defer func() { <-c.syncing }()
	case <-ctx.Done():
		return ctx.Err()
	}
	revisions, err := c.state.Revisions(ctx)
	if err != nil {
		return fmt.Errorf("read revisions: %w", err)
	}
	if revisions == nil {
		revisions = map[string]Revision{}
	}

	c.mu.Lock()
	c.revisions, c.syncedAt = revisions, time.Now()
	outdated := map[string]*indexEntry{}
	for id, entry := range c.entries {
		if entry.links != nil && entry.links.revision != revisions[id].Links {
			outdated[id] = entry
		}
	}
	c.mu.Unlock()

	for id, entry := range outdated {
		err = errors.Join(err, c.readLinks(ctx, entry, id, revisions[id].Links))
	}
	return err
}

func (c *indexCache) readLinks(ctx context.Context, entry *indexEntry, connection string, revision int64) error {
	index := newLinkIndex(c.seed, revision, nil)
	if revision > 0 {
		links, err := c.state.Links(ctx, connection)
		if err != nil {
			return fmt.Errorf("read links: %w", err)
		}
		index = newLinkIndex(c.seed, revision, links)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	entry.links = index
	return nil
}

// revision is the connection's last known revision. Only the first call reads the store.
func (c *indexCache) revision(ctx context.Context, connection string) (Revision, error) {
	c.mu.Lock()
	revision, known := c.revisions[connection], c.revisions != nil
	c.mu.Unlock()
	if known {
		return revision, nil
	}
	if err := c.sync(ctx); err != nil {
		return Revision{}, err
	}
	return c.revision(ctx, connection)
}

// prepare gives a new entry its links, and returns the catalog revision that a scan begun now covers.
func (c *indexCache) prepare(ctx context.Context, entry *indexEntry, connection string) (int64, error) {
	revision, err := c.revision(ctx, connection)
	if err != nil {
		return 0, err
	}
	c.mu.Lock()
	hasLinks := entry.links != nil
	c.mu.Unlock()
	if hasLinks {
		return revision.Catalog, nil
	}
	ctx, cancel := context.WithTimeout(ctx, stateTimeout)
	defer cancel()
	return revision.Catalog, c.readLinks(ctx, entry, connection, revision.Links)
}

// sinceSync is the time since the store last answered, or zero if it never has.
func (c *indexCache) sinceSync() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.revisions == nil {
		return 0
	}
	return time.Since(c.syncedAt)
}
