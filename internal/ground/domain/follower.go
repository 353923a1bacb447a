package domain

import (
	"context"
	"errors"

	"github.com/onepart/onepart/merge"
)

// Follower is an Engine that can tell what was written to it, by anyone, without a scan.
type Follower interface {
	// Version is cheap enough to ask for twice a second, however many connections there are.
	Version(ctx context.Context) (Version, error)
	// Changes lists what was written to the connection since an earlier call's Position. With a nil
	// one it only gives the position.
	Changes(ctx context.Context, connection string, since Position) (Changes, error)
}

// Version stands for the state of all of an engine's connections, or of one that is kept apart.
type Version struct {
	// Generation differs once the engine's records are another set, as after an alias has moved.
	// Handles and positions from before then mean nothing.
	Generation string
	// Writes differs once Changes may have something to report for some connection.
	Writes string
}

// Position is an engine's own note of how far a connection's writes have been read.
type Position any

// Changes is what was written to one connection.
type Changes struct {
	Position Position
	// Records are all that were inserted, and those updates that the engine can see, as they are now.
	Records []merge.Record
	// Removed says that some records are gone, though not which.
	Removed bool
	// Partial says that there were too many updates to be sure of them all.
	Partial bool
	// Lost says that not even the inserts could be listed, so that only a scan can go on from here.
	Lost bool
}

// MaxChanges is the most records that Changes lists. Past that a scan is about as cheap.
const MaxChanges = 10_000

// SplitFollower is a Follower that may keep each connection in a place of its own, such as a collection.
type SplitFollower interface {
	// IsSplit reports whether it does. Then VersionOf is asked instead of Version.
	IsSplit() bool
	// VersionOf is the version of one connection alone. It fails with ErrNoCatalog if its place is missing.
	VersionOf(ctx context.Context, connection string) (Version, error)
}

// ErrNoCatalog says that the engine is well, but has no place for one connection's records.
var ErrNoCatalog = errors.New("the connection has no catalog")
