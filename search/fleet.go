package search

import "github.com/onepart/onepart/internal/ground/domain"

// What an engine with many connections may implement.
type (
	// ConnectionLister is an Engine that can tell which connections it holds. Both of onepart's engines can.
	ConnectionLister = domain.ConnectionLister
	// SplitFollower is a Follower that may keep each connection in a place of its own, such as a collection.
	SplitFollower = domain.SplitFollower
)

// ErrNoCatalog says that the engine is well, but has no place for one connection's records.
var ErrNoCatalog = domain.ErrNoCatalog
