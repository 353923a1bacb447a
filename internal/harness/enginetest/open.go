package enginetest

import (
	"testing"

	"github.com/onepart/onepart/internal/storage/collection/collectiontest"
	"github.com/onepart/onepart/search"
	"github.com/onepart/onepart/search/embedded"
	"github.com/onepart/onepart/search/typesense"
)

// Each runs the test on an empty engine of each kind.
func Each(t *testing.T, test func(*testing.T, search.Engine)) {
	t.Helper()
	t.Run("embedded", func(t *testing.T) { test(t, Embedded(t)) })
	t.Run("typesense", func(t *testing.T) { test(t, Typesense(t)) })
}

// Embedded opens an empty embedded engine that lasts as long as the test.
func Embedded(t testing.TB) *embedded.Engine {
	t.Helper()
	engine, err := embedded.Open(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = engine.Close() })
	return engine
}

// Typesense opens an engine on a new collection with onepart's own schema. It passes [PassThrough]
// through, and skips the test where there is no server.
func Typesense(t testing.TB) *typesense.Engine {
	t.Helper()
	engine, err := typesense.New(collectiontest.Missing(t).Typesense, []string{PassThrough})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = engine.Close() })
	if err := engine.EnsureCollection(t.Context()); err != nil {
		t.Fatal(err)
	}
	return engine
}
