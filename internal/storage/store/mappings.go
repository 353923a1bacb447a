package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// ErrTooManyMappings says that a connection has as many saved mappings as it may.
var ErrTooManyMappings = errors.New("too many saved mappings")

// Mapping is a saved way to read a connection's files.
type Mapping struct {
	Name string
	// Settings is a JSON object.
	Settings string
	SavedBy  string
	SavedAt  time.Time
}

const selectMappings = `SELECT name, settings, saved_by, saved_at FROM mappings WHERE connection_id = $1`

func mappingFields(m *Mapping) []any {
	return []any{&m.Name, &m.Settings, &m.SavedBy, (*microTime)(&m.SavedAt)}
}

// Mappings lists the connection's mappings, newest first.
func (s *Store) Mappings(ctx context.Context, connection string) ([]Mapping, error) {
	return collect(ctx, s.db, mappingFields, selectMappings+` ORDER BY saved_at DESC, name`, connection)
}

// Mapping returns one mapping, or ErrNotFound.
func (s *Store) Mapping(ctx context.Context, connection, name string) (Mapping, error) {
	return collectOne(ctx, s.db, mappingFields, selectMappings+` AND name = $2`, connection, name)
}

// SaveMapping adds a mapping or replaces the one of that name, unless the connection would then have over limit.
func (s *Store) SaveMapping(ctx context.Context, connection string, m Mapping, limit int) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		// This locks the connection's row, so that of two who save at once the second counts the first's.
		err := exec(ctx, tx, `
			INSERT INTO revisions (connection_id) VALUES ($1) ON CONFLICT (connection_id) DO UPDATE SET links = revisions.links`, connection)
		if err != nil {
			return err
		}
		others, err := collectOne(ctx, tx, oneColumn[int], `SELECT count(*) FROM mappings WHERE connection_id = $1 AND name <> $2`, connection, m.Name)
		if err != nil {
			return err
		}
		if others >= limit {
			return ErrTooManyMappings
		}
		return exec(ctx, tx, `
			INSERT INTO mappings (connection_id, name, settings, saved_by, saved_at) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (connection_id, name) DO UPDATE SET settings = excluded.settings, saved_by = excluded.saved_by, saved_at = excluded.saved_at`,
			connection, m.Name, m.Settings, m.SavedBy, m.SavedAt.UnixMicro())
	})
}

// RemoveMapping removes a mapping, or returns ErrNotFound.
func (s *Store) RemoveMapping(ctx context.Context, connection, name string) error {
	removed, err := execCounting(ctx, s.writer, `DELETE FROM mappings WHERE connection_id = $1 AND name = $2`, connection, name)
	if err == nil && removed == 0 {
		return ErrNotFound
	}
	return err
}
