package enginetest

import (
	"sync/atomic"
	"testing"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/collection/collectiontest"
	"github.com/onepart/onepart/search"
	"github.com/onepart/onepart/search/embedded"
	"github.com/onepart/onepart/search/typesense"
)

// EachWith is Each for engines with these extra fields.
func EachWith(t *testing.T, fields config.ExtraFields, test func(*testing.T, search.Engine)) {
	t.Helper()
	t.Run("embedded", func(t *testing.T) { test(t, EmbeddedWith(t, fields)) })
	t.Run("typesense", func(t *testing.T) { test(t, TypesenseWith(t, fields)) })
}

// EmbeddedWith is Embedded with these extra fields.
func EmbeddedWith(t testing.TB, fields config.ExtraFields) *embedded.Engine {
	t.Helper()
	engine, err := embedded.OpenWith(t.Context(), t.TempDir(), fields)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = engine.Close() })
	return engine
}

// TypesenseWith is Typesense with these extra fields.
func TypesenseWith(t testing.TB, fields config.ExtraFields) *typesense.Engine {
	t.Helper()
	engine, err := typesense.NewWith(collectiontest.Missing(t).Typesense, fields)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = engine.Close() })
	if err := engine.EnsureCollection(t.Context()); err != nil {
		t.Fatal(err)
	}
	return engine
}

// OneConnection is a config.ConnectionSource that gives every id the settings that it was last set to.
type OneConnection struct {
	atomic.Pointer[config.Connection]
}

// Get implements config.ConnectionSource.
func (c *OneConnection) Get(string) (*config.Connection, bool) {
	connection := c.Load()
	return connection, connection != nil
}

// List implements config.ConnectionSource.
func (c *OneConnection) List() []*config.Connection {
	if connection := c.Load(); connection != nil {
		return []*config.Connection{connection}
	}
	return nil
}
