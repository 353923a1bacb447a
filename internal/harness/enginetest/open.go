package enginetest

import (
	"testing"

	"github.com/onepart/onepart/config"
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
	return EmbeddedWith(t, config.ExtraFields{})
}

// Typesense opens an engine on a new collection with onepart's own schema. It passes [PassThrough]
// through, and skips the test where there is no server.
func Typesense(t testing.TB) *typesense.Engine {
	t.Helper()
	return TypesenseWith(t, config.ExtraFields{PassThrough: []string{PassThrough}})
}
