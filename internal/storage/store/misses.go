package store

import (
	"context"
	"database/sql"
	"slices"
	"strings"
	"time"
)

// MaxMisses is how many missed queries a connection keeps: half for being the most frequent, and
// half for being the latest, so that a new query has time to become frequent.
const MaxMisses = 1000

// Miss is a query that found nothing.
type Miss struct {
	Query  string    `json:"query"`
	Count  int64     `json:"count"`
	LastAt time.Time `json:"lastAt"`
}

// AddMisses adds one process's counts to the connection's.
func (s *Store) AddMisses(ctx context.Context, connection string, misses []Miss) error {
	// Replicas that lock rows in one order do not deadlock over them.
	misses = slices.SortedFunc(slices.Values(misses), func(a, b Miss) int { return strings.Compare(a.Query, b.Query) })
	return s.transact(ctx, func(tx *sql.Tx) error {
		for _, miss := range misses {
			if err := exec(ctx, tx, `
				INSERT INTO misses (connection_id, query, times, last_at) VALUES ($1, $2, $3, $4)
				ON CONFLICT (connection_id, query) DO UPDATE SET
					times = misses.times + excluded.times,
					last_at = CASE WHEN excluded.last_at > misses.last_at THEN excluded.last_at ELSE misses.last_at END`,
				connection, miss.Query, miss.Count, miss.LastAt.UnixMicro()); err != nil {
				return err
			}
		}
		return exec(ctx, tx, `
			DELETE FROM misses WHERE connection_id = $1
			AND query NOT IN (SELECT query FROM misses WHERE connection_id = $1 ORDER BY times DESC, last_at DESC LIMIT $2)
			AND query NOT IN (SELECT query FROM misses WHERE connection_id = $1 ORDER BY last_at DESC LIMIT $2)`,
			connection, MaxMisses/2)
	})
}

// Misses lists the connection's missed queries, the most frequent first.
func (s *Store) Misses(ctx context.Context, connection string, limit int) ([]Miss, error) {
	return collect(ctx, s.db, func(m *Miss) []any { return []any{&m.Query, &m.Count, (*microTime)(&m.LastAt)} },
		`SELECT query, times, last_at FROM misses WHERE connection_id = $1 ORDER BY times DESC, last_at DESC, query LIMIT $2`,
		connection, limit)
}

// DeleteMiss forgets a query, if it is there.
func (s *Store) DeleteMiss(ctx context.Context, connection, query string) error {
	return exec(ctx, s.writer, `DELETE FROM misses WHERE connection_id = $1 AND query = $2`, connection, query)
}
