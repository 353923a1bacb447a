package collectiontest

import (
	"crypto/rand"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/config"
)

// Own is Pipeline for a collection that is one connection's, and has no field for that.
var Own = strings.Replace(Pipeline, `{"name": "connection_id", "type": "string", "facet": true},`, "", 1)

// Fleet is a pattern of the test's own, under which each connection has a collection.
type Fleet struct {
	config.Typesense
	t testing.TB
}

// NewFleet reserves a pattern. Every collection under it is deleted when the test ends, whoever made it.
func NewFleet(t testing.TB) *Fleet {
	t.Helper()
	c, prefix := server(t), "test_"+rand.Text()+"_"
	t.Cleanup(func() {
		for _, name := range gjson.Get(c.Call(http.MethodGet, "/collections", ""), "#.name").Array() {
			if strings.HasPrefix(name.Str, prefix) {
				c.Send(http.MethodDelete, "/collections/"+name.Str+"?compact_store=false", "")
			}
		}
	})
	c.Collection = prefix + "{connection}"
	return &Fleet{c.Typesense, t}
}

// Of is the collection under a connection's name, which need not exist.
func (f *Fleet) Of(connection string) *Collection {
	c := &Collection{f.Typesense, f.t}
	c.Collection = f.CollectionOf(connection)
	return c
}

// New creates a connection's collection from a schema that lacks only its name, and stores the documents.
func (f *Fleet) New(connection, schema string, documents ...string) *Collection {
	f.t.Helper()
	c := f.Of(connection)
	if c.create(schema); len(documents) > 0 {
		c.Put(documents...)
	}
	return c
}

// WithKey returns the settings with a new key for the whole pattern, which has only these actions.
func (f *Fleet) WithKey(actions ...string) config.Typesense {
	f.t.Helper()
	settings := f.Of(".*").WithKey(actions...)
	settings.Collection = f.Collection
	return settings
}
