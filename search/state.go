package search

import (
	"context"

	"github.com/onepart/onepart/merge"
)

// State is what the service needs of onepart's own store. It is polled, never read for a request
// that finds its connection warm.
type State interface {
	// Revisions lists the connections that were ever written to, refreshed or linked.
	Revisions(ctx context.Context) (map[string]Revision, error)
	Links(ctx context.Context, connection string) ([]merge.Link, error)
}

// Revision tells every process that a connection has changed.
type Revision struct {
	Catalog int64
	// Links is counted apart, so that a link takes effect without a scan.
	Links int64
	// FormerKeys says that onepart has written former keys, which only the twin index can find.
	FormerKeys bool
}
