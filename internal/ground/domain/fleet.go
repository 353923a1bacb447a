package domain

import "context"

// ConnectionLister is an Engine that can tell which connections it holds.
type ConnectionLister interface {
	// Connections lists the ids that have records, deleted ones too, as they are stored and in any
	// order. Some may not be valid as a connection's id.
	Connections(ctx context.Context) ([]string, error)
}
