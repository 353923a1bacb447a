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

// SettingsRevision changes whenever a connection or a flag does. Read it before them, not after.
func (s *Store) SettingsRevision(ctx context.Context) (int64, error) {
	return collectOne(ctx, s.db, oneColumn[int64], `SELECT revision FROM settings_revision`)
}

// changeSettings raises the revision first, which makes changes wait for one another. It rises to
// the clock, since a failover can lose the last change, and a replica that saw that one would take the
// next for it if the number came again.
func (s *Store) changeSettings(ctx context.Context, entry LogEntry, change func(tx *sql.Tx, revision int64) error) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		revision, err := collectOne(ctx, tx, oneColumn[int64], `
			UPDATE settings_revision SET revision = CASE WHEN `+s.now+` > revision THEN `+s.now+` ELSE revision + 1 END RETURNING revision`)
		if err != nil {
			return err
		}
		if err := change(tx, revision); err != nil {
			return err
		}
		return appendLog(ctx, tx, entry)
	})
}

// Connections lists what was set at run time, by id.
func (s *Store) Connections(ctx context.Context) ([]Connection, error) {
	return collect(ctx, s.db, func(c *Connection) []any { return []any{&c.ID, &c.Settings, &c.IsOverride} },
		`SELECT id, settings, is_override FROM connections ORDER BY folded_id`)
}

// CreateConnection stores a new connection and its log entry, or neither.
func (s *Store) CreateConnection(ctx context.Context, c Connection, entry LogEntry) error {
	return s.changeSettings(ctx, entry, func(tx *sql.Tx, _ int64) error {
		return putConnection(ctx, tx, c, `connections.is_override`)
	})
}

// CreateFirstConnection is CreateConnection for a store that has none. Of several calls at once, one succeeds.
func (s *Store) CreateFirstConnection(ctx context.Context, c Connection, entry LogEntry) error {
	return s.changeSettings(ctx, entry, func(tx *sql.Tx, _ int64) error {
		stored, err := collectOne(ctx, tx, oneColumn[int], `SELECT count(*) FROM connections`)
		if err != nil {
			return err
		}
		if stored > 0 {
			return ErrNotFirstConnection
		}
		return putConnection(ctx, tx, c, `FALSE`)
	})
}

// ChangeConnection stores a connection over its earlier settings, with its log entry or not at all.
func (s *Store) ChangeConnection(ctx context.Context, c Connection, entry LogEntry) error {
	return s.changeSettings(ctx, entry, func(tx *sql.Tx, _ int64) error {
		return putConnection(ctx, tx, c, `connections.is_override OR connections.id = excluded.id`)
	})
}

func putConnection(ctx context.Context, tx *sql.Tx, c Connection, mayReplace string) error {
	stored, err := collect(ctx, tx, oneColumn[string], `
		INSERT INTO connections (folded_id, id, settings, is_override) VALUES ($1, $2, $3, $4)
		ON CONFLICT (folded_id) DO UPDATE SET id = excluded.id, settings = excluded.settings, is_override = excluded.is_override
		WHERE `+mayReplace+` RETURNING id`, config.FoldID(c.ID), c.ID, c.Settings, c.IsOverride)
	if err == nil && len(stored) == 0 {
		return ErrConnectionTaken
	}
	return err
}
