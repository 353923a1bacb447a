package api

import (
	"context"
	"errors"
	"iter"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/onepart/onepart/internal/jobs/adopt/demo"
	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search"
	"github.com/onepart/onepart/search/embedded"
)

// demoFolder is written once, since copying it is much quicker than indexing the catalogs.
var demoFolder = sync.OnceValues(func() (files fstest.MapFS, err error) {
	ctx, folder := context.Background(), must(os.MkdirTemp("", "onepart-api-"))
	defer os.RemoveAll(folder)
	engine := must(embedded.Open(ctx, folder))
	for _, connection := range demo.Connections() {
		err = errors.Join(err, engine.Write(ctx, connection.ID, demo.Records(connection.ID)))
	}
	err, files = errors.Join(err, engine.Close()), fstest.MapFS{}
	for _, file := range must(os.ReadDir(folder)) {
		files[file.Name()] = &fstest.MapFile{Data: must(os.ReadFile(filepath.Join(folder, file.Name())))}
	}
	return files, err
})

func openDemoEngine(t testing.TB) *embedded.Engine {
	folder := t.TempDir()
	if err := os.CopyFS(folder, must(demoFolder())); err != nil {
		t.Fatal(err)
	}
	return must(embedded.Open(t.Context(), folder))
}

// hookedEngine lets a test fail or hold the calls of a real engine.
type hookedEngine struct {
	search.Engine
	hook atomic.Pointer[func(ctx context.Context, connection string) error]
}

func (e *hookedEngine) before(hook func(ctx context.Context, connection string) error) {
	e.hook.Store(&hook)
}

func (e *hookedEngine) call(ctx context.Context, connection string) error {
	if hook := e.hook.Load(); hook != nil {
		return (*hook)(ctx, connection)
	}
	return nil
}

func (e *hookedEngine) Search(ctx context.Context, connection string, queries []search.Query) ([]search.Hits, error) {
	if err := e.call(ctx, connection); err != nil {
		return nil, err
	}
	return e.Engine.Search(ctx, connection, queries)
}

func (e *hookedEngine) Scan(ctx context.Context, connection string) iter.Seq2[merge.Record, error] {
	if err := e.call(ctx, connection); err != nil {
		return func(yield func(merge.Record, error) bool) { yield(merge.Record{}, err) }
	}
	return e.Engine.Scan(ctx, connection)
}

func (e *hookedEngine) Ping(ctx context.Context) error {
	if err := e.call(ctx, ""); err != nil {
		return err
	}
	return e.Engine.Ping(ctx)
}
