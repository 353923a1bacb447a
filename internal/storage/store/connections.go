package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/onepart/onepart/config"
)

// ErrConnectionTaken says that a stored connection has the id, letter case and punctuation aside.
var ErrConnectionTaken = errors.New("the connection id is taken")

// ErrNotFirstConnection says that another connection is stored already.
var ErrNotFirstConnection = errors.New("another connection is stored")

// Connection is what was set for a connection at run time.
type Connection struct {
	ID string
	// Settings is a JSON object with the keys of config.Connection.
	Settings string
	// IsOverride says that it only amends a connection of the config file, and ends with that one.
	IsOverride bool
}

// Connections lists what was set at run time, by id.
func (s *Store) Connections(ctx context.Context) ([]Connection, error) {
	return collect(ctx, s.db, func(c *Connection) []any { return []any{&c.ID, &c.Settings, &c.IsOverride} },
		`SELECT id, settings, is_override FROM connections ORDER BY folded_id`)
}

// CreateConnection stores a new connection and its log entry, or neither.
func (s *Store) CreateConnection(ctx context.Context, c Connection, entry LogEntry) error {
	return s.writeSettings(ctx, SettingsChange{Created: &c, Log: []LogEntry{entry}}, nil)
}

// CreateFirstConnection is CreateConnection for a store that has none. Of several calls at once, one succeeds.
func (s *Store) CreateFirstConnection(ctx context.Context, c Connection, entry LogEntry) error {
	return s.writeSettings(ctx, SettingsChange{Created: &c, Log: []LogEntry{entry}}, func(tx *sql.Tx, _ int64) error {
		stored, err := collectOne(ctx, tx, oneColumn[int], `SELECT count(*) FROM connections`)
		if err == nil && stored > 0 {
			return ErrNotFirstConnection
		}
		return err
	})
}

func putConnection(ctx context.Context, tx *sql.Tx, c *Connection, mayReplace string) error {
	stored, err := collect(ctx, tx, oneColumn[string], `
		INSERT INTO connections (folded_id, id, settings, is_override) VALUES ($1, $2, $3, $4)
		ON CONFLICT (folded_id) DO UPDATE SET id = excluded.id, settings = excluded.settings, is_override = excluded.is_override
		WHERE `+mayReplace+` RETURNING id`, config.FoldID(c.ID), c.ID, c.Settings, c.IsOverride)
	if err == nil && len(stored) == 0 {
		return ErrConnectionTaken
	}
	return err
}
