// Package embedded is the engine that needs no set-up: one SQLite file in the data folder, with
// FTS5 for words and B-trees for codes. A server and commands may have it open at the same time.
package embedded

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"runtime"

	"github.com/maypok86/otter/v2"
	"golang.org/x/sync/semaphore"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/extra"
	"github.com/onepart/onepart/internal/storage/sqlite"
	"github.com/onepart/onepart/merge"
)

//go:embed migrations/*.sql
var migrations embed.FS

const (
	// minReaders lookups run at once, or one for each core if that is more. More are no faster, and each takes about 6 MB.
	minReaders      = 4
	vocabularyBytes = 64 << 20
)

// Engine is a [search.Engine] on SQLite. It is safe for concurrent use.
type Engine struct {
	db           *sql.DB
	writer       *sql.DB              // one connection, with a cache that holds all the pages that a batch changes
	readers      *semaphore.Weighted  // scans take none, so that no lookup waits for one to end
	statements   map[string]*sql.Stmt // by their text
	vocabularies *otter.Cache[int64, *vocabulary]
	extras       *extra.Reader
}

var (
	_ domain.Engine   = (*Engine)(nil)
	_ domain.Follower = (*Engine)(nil)
)

// Open opens the catalog in the data folder, and creates both if they are missing.
func Open(ctx context.Context, dataDir string) (*Engine, error) {
	return OpenWith(ctx, dataDir, config.ExtraFields{})
}

// OpenWith is Open for search fields, tier prices, and the connections' only and except. With a search
// field that is new to the catalog, it first indexes the stored records by it.
func OpenWith(ctx context.Context, dataDir string, fields config.ExtraFields) (*Engine, error) {
	db, writer, err := sqlite.Open(ctx, filepath.Join(dataDir, "catalog.db"), migrations, sqlite.Pragmas{
		Readers: []string{"cache_size(-2000)"},
		// Batches change the same index pages again and again, so rare checkpoints copy far fewer.
		Writer: []string{"cache_size(-48000)", "temp_store(memory)", "wal_autocheckpoint(30000)", "journal_size_limit(200000000)"},
	})
	if err != nil {
		return nil, err
	}
	readers := max(minReaders, runtime.GOMAXPROCS(0))
	db.SetMaxIdleConns(readers)
	engine := &Engine{
		db:         db,
		writer:     writer,
		readers:    semaphore.NewWeighted(int64(readers)),
		extras:     extra.NewReader(fields, flagField, isOwnField),
		statements: map[string]*sql.Stmt{},
		vocabularies: otter.Must(&otter.Options[int64, *vocabulary]{
			MaximumWeight: vocabularyBytes,
			Weigher:       func(_ int64, v *vocabulary) uint32 { return v.bytes() },
		}),
	}
	// Parsing these would cost more than running them.
	for _, text := range []string{
		selectConnection, selectByHandles, selectByNumbers, selectLive, selectWordHits, countWordHits,
		selectCodeHits, countCodeHits, selectVersion,
	} {
		if engine.statements[text], err = db.PrepareContext(ctx, text); err != nil {
			return nil, errors.Join(fmt.Errorf("open the catalog in %s: %w", dataDir, err), engine.Close())
		}
	}
	if err := engine.indexSearchFields(ctx, fields.Search); err != nil {
		return nil, errors.Join(fmt.Errorf("index the search fields in %s: %w", dataDir, withCause(ctx, err)), engine.Close())
	}
	return engine, nil
}

// Close closes the catalog.
func (e *Engine) Close() error {
	return errors.Join(e.db.Close(), e.writer.Close())
}

// Ping reports whether the catalog can be read.
func (e *Engine) Ping(ctx context.Context) error {
	return e.read(ctx, "", func(*snapshot) error { return nil })
}

const selectByHandles = `SELECT ` + recordColumns + ` FROM records
	WHERE connection = (SELECT number FROM connections WHERE id = ?) AND handle IN (SELECT value FROM json_each(?))`

// Get implements [search.Engine].
func (e *Engine) Get(ctx context.Context, connection string, handles []string) ([]merge.Record, error) {
	if err := e.readers.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer e.readers.Release(1)
	rows, err := e.statements[selectByHandles].QueryContext(ctx, connection, jsonList(handles))
	if err != nil {
		return nil, err
	}
	return collectRecords(rows, len(handles), e.completer(connection))
}

const selectAll = `SELECT ` + recordColumns + ` FROM records,
	(SELECT number << 32 AS first FROM connections WHERE id = ?) WHERE number BETWEEN first AND first + 0xffffffff ORDER BY number`

// Scan implements [search.Engine]. It yields the records as they were when it began, in the order
// in which they were first written.
func (e *Engine) Scan(ctx context.Context, connection string) iter.Seq2[merge.Record, error] {
	return func(yield func(merge.Record, error) bool) {
		rows, err := e.db.QueryContext(ctx, selectAll, connection)
		if err != nil {
			yield(merge.Record{}, err)
			return
		}
		readRecords(rows, e.completer(connection))(yield)
	}
}
