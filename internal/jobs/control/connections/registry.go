// Package connections knows every connection: those of the config file, and those that were created
// or changed at run time. Where both speak of one, a key that was changed at run time wins, and the
// file still decides the others. With defaults, an id that neither lists is a connection too.
package connections

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/poll"
	"github.com/onepart/onepart/internal/storage/store"
)

var (
	// ErrNotFound says that no connection has the id.
	ErrNotFound = errors.New("no connection has this id")
	// ErrExists says that the id is taken, letter case and punctuation aside.
	ErrExists = errors.New("a connection already has this id, or one that differs only in letter case or punctuation")
)

// Registry answers from memory. A connection's pointer stays the same until its settings change.
type Registry struct {
	store  *store.Store
	logger *slog.Logger
	file   map[string]*config.Connection // by folded id
	mirror *poll.Mirror[snapshot]

	unlisted    *unlisted // nil without defaults
	withRecords func(context.Context) ([]string, error)
	discovered  atomic.Pointer[discovery]
}

type snapshot struct {
	byID   map[string]*config.Connection
	sorted []*config.Connection
	// stored is what was set at run time, by id.
	stored map[string]store.Connection
	// taken holds the folded ids that the defaults never apply to.
	taken map[string]bool
}

// Open takes the config file's connections, which are valid, and reads the rest from the store.
func Open(ctx context.Context, s *store.Store, file []config.Connection, logger *slog.Logger, options ...Option) (*Registry, error) {
	r := &Registry{store: s, logger: logger, file: map[string]*config.Connection{}}
	r.discovered.Store(&discovery{})
	for _, apply := range options {
		apply(r)
	}
	for _, connection := range file {
		r.file[config.FoldID(connection.ID)] = &connection
	}
	var err error
	if r.mirror, err = poll.NewMirror(ctx, s.SettingsRevision, r.load); err != nil {
		return nil, fmt.Errorf("connections: %w", err)
	}
	return r, nil
}

// Run picks up other processes' changes, and calls Discover now and then, until ctx ends.
func (r *Registry) Run(ctx context.Context) {
	var group sync.WaitGroup
	if r.unlisted != nil {
		group.Go(func() { r.keepDiscovering(ctx) })
	}
	r.mirror.Run(ctx, r.logger, "read connections")
	group.Wait()
}

// Get finds a connection by its exact id. With defaults it finds one for any valid id, unless that differs
// from a listed one only in letter case or punctuation.
func (r *Registry) Get(id string) (*config.Connection, bool) {
	state := r.mirror.Current()
	if connection, found := state.byID[id]; found {
		return connection, true
	}
	if r.unlisted == nil || !config.IsConnectionID(id) || state.taken[config.FoldID(id)] {
		return nil, false
	}
	return r.unlisted.get(id), true
}

// IsListed reports whether the config file or the store has the connection, so that it takes no defaults.
func (r *Registry) IsListed(id string) bool {
	return r.mirror.Current().byID[id] != nil
}

// Listed returns the connections of the config file and the store, by id.
func (r *Registry) Listed() []*config.Connection {
	return slices.Clone(r.mirror.Current().sorted)
}

// List returns the listed connections and those that the last Discover found, by id.
func (r *Registry) List() []*config.Connection {
	state := r.mirror.Current()
	all := slices.Clone(state.sorted)
	for _, connection := range r.discovered.Load().connections {
		if !state.taken[config.FoldID(connection.ID)] {
			all = append(all, connection)
		}
	}
	slices.SortFunc(all, compareIDs)
	return all
}

func compareIDs(a, b *config.Connection) int { return strings.Compare(a.ID, b.ID) }

// Overridden lists the keys of a connection of the config file that were changed at run time.
func (r *Registry) Overridden(id string) []string {
	stored, found := r.mirror.Current().stored[id]
	if !found || r.file[config.FoldID(id)] == nil {
		return nil
	}
	return changedKeys(stored.Settings)
}

func (r *Registry) load(ctx context.Context, previous *snapshot) (*snapshot, error) {
	rows, err := r.store.Connections(ctx)
	if err != nil {
		return nil, err
	}
	next := &snapshot{byID: map[string]*config.Connection{}, stored: map[string]store.Connection{}, taken: map[string]bool{}}
	for folded, connection := range r.file {
		next.byID[connection.ID], next.taken[folded] = connection, true
	}
	for _, row := range rows {
		if !row.IsOverride {
			// The defaults must not stand in for settings that cannot be read.
			next.taken[config.FoldID(row.ID)] = true
		}
		switch connection, err := r.resolve(row); {
		case err != nil && previous == nil:
			return nil, err
		case err != nil:
			// A running server must still take the other connections' changes.
			r.logger.ErrorContext(ctx, "ignoring a connection's run-time settings", "error", err)
		case connection != nil:
			next.byID[row.ID], next.stored[row.ID] = connection, row
		}
	}
	if previous != nil {
		for id, connection := range next.byID {
			if reflect.DeepEqual(previous.byID[id], connection) {
				next.byID[id] = previous.byID[id]
			}
		}
	}
	next.sorted = slices.SortedFunc(maps.Values(next.byID), compareIDs)
	return next, nil
}

// resolve returns nil for the changes to a connection that has left the config file.
func (r *Registry) resolve(row store.Connection) (*config.Connection, error) {
	base := r.file[config.FoldID(row.ID)]
	switch {
	case row.IsOverride && (base == nil || base.ID != row.ID):
		return nil, nil
	case base == nil:
		base = &config.Connection{}
	case base.ID != row.ID:
		return nil, fmt.Errorf("%q in the config file and %q, which was created at run time, differ only in letter case or punctuation: rename the one in the file", base.ID, row.ID)
	}
	connection, err := overlay(base, row.Settings)
	if err == nil {
		err = connection.Validate()
	}
	if err != nil {
		return nil, fmt.Errorf("the stored settings of %q: %w", row.ID, err)
	}
	return connection, nil
}
