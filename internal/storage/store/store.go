// Package store holds onepart's own state, in SQLite or, for several replicas, in PostgreSQL.
// Its SQL is the same for both, but for the clock: $1 placeholders, TEXT and BIGINT columns, times in
// Unix microseconds.
package store

import (
	"cmp"
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"

	"github.com/onepart/onepart/internal/storage/migrate"
	"github.com/onepart/onepart/internal/storage/sqlite"
)

//go:embed migrations/*.sql
var migrations embed.FS

const (
	// connectTimeout holds unless the URL has a connect_timeout. Left alone, pgx would wait for ever.
	connectTimeout  = 5 * time.Second
	idleConnections = 8
)

// ErrNotFound says that the store has no such row.
var ErrNotFound = errors.New("not found")

// Store is safe for concurrent use, also by several processes. A method whose database fails returns
// an error that wraps domain.ErrStore.
type Store struct {
	db     *sql.DB
	writer *sql.DB // db itself on PostgreSQL
	// now is the SQL for the database's clock.
	now string
}

// Open opens the PostgreSQL database at databaseURL or, if that is empty, SQLite in the data folder.
func Open(ctx context.Context, dataDir, databaseURL string) (*Store, error) {
	if databaseURL != "" {
		return openPostgres(ctx, databaseURL)
	}
	db, writer, err := sqlite.Open(ctx, filepath.Join(dataDir, "onepart.db"), migrations, sqlite.Pragmas{})
	if err != nil {
		return nil, err
	}
	db.SetMaxIdleConns(idleConnections)
	return &Store{db: db, writer: writer, now: sqliteNow}, nil
}

func openPostgres(ctx context.Context, databaseURL string) (*Store, error) {
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 300))
	if err != nil {
		return nil, err
	}
	settings, err := pgx.ParseConfig(databaseURL)
	if err != nil {
		return nil, fmt.Errorf("database: %w", err)
	}
	settings.ConnectTimeout = cmp.Or(settings.ConnectTimeout, connectTimeout)
	db := stdlib.OpenDB(*settings)
	db.SetMaxOpenConns(16)
	db.SetMaxIdleConns(idleConnections)
	if err := migrate.Up(ctx, db, goose.DialectPostgres, migrations, goose.WithSessionLocker(locker)); err != nil {
		return nil, errors.Join(fmt.Errorf("database: %w", err), db.Close())
	}
	return &Store{db: db, writer: db, now: postgresNow}, nil
}

// Close releases the database.
func (s *Store) Close() error {
	return errors.Join(s.db.Close(), s.writer.Close())
}
