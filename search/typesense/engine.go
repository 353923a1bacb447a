// Package typesense is the production search engine. It works on a collection that someone else owns:
// it reads the schema to learn what can be searched, and never alters it.
//
// Typesense compares tokens, not values, so its filters cannot keep connections apart on their own.
// Every document is checked against the connection here before it becomes a record.
package typesense

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/maypok86/otter/v2"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/merge"
)

// schemaLife is how long a schema is trusted. Its owner may add a field or move an alias at any time.
const schemaLife = 10 * time.Second

// Engine is a search.Engine on one Typesense collection. It is safe for concurrent use.
type Engine struct {
	client *collection.Client
	*recordReader

	known     atomic.Pointer[collection.Schema]
	knownTill atomic.Int64 // Unix nanoseconds
	// lookalikes says of a connection whether its filter passes another's documents too.
	lookalikes *otter.Cache[string, lookalikeCheck]
	// newestStamp is the highest updated_at that the last Version saw.
	newestStamp   atomic.Pointer[generationStamp]
	prefixSupport atomic.Pointer[prefixSupport]
}

var (
	_ domain.Engine   = (*Engine)(nil)
	_ domain.Follower = (*Engine)(nil)
)

// New returns an engine that also reads the passThrough fields, into Record.Extra. It makes no call,
// so neither the server nor the collection need exist yet.
func New(settings config.Typesense, passThrough []string) (*Engine, error) {
	return newEngine(settings, &recordReader{layout: collection.NewLayout(settings.Fields, passThrough)})
}

func newEngine(settings config.Typesense, records *recordReader) (*Engine, error) {
	client, err := collection.New(settings)
	if err != nil {
		return nil, err
	}
	return &Engine{
		client:       client,
		recordReader: records,
		lookalikes:   otter.Must(&otter.Options[string, lookalikeCheck]{MaximumSize: 100_000}),
	}, nil
}

// Close releases the engine's connections.
func (e *Engine) Close() error {
	e.client.Close()
	return nil
}

// Ping reports whether a node answers, takes the key and has the collection.
func (e *Engine) Ping(ctx context.Context) error {
	_, err := e.readSchema(ctx)
	return err
}

// EnsureCollection creates the collection if it is missing. It never changes one that exists, and refuses
// to create one under the name of an alias, if the key may read aliases.
func (e *Engine) EnsureCollection(ctx context.Context) error {
	_, err := e.readSchema(ctx)
	if errors.Is(err, collection.ErrMissing) {
		if err = e.client.Create(ctx, e.layout); err == nil {
			_, err = e.readSchema(ctx)
		}
	}
	return err
}

// Get implements search.Engine.
func (e *Engine) Get(ctx context.Context, connection string, handles []string) ([]merge.Record, error) {
	documents, err := e.client.Fetch(ctx, handles)
	if err != nil {
		return nil, err
	}
	records := make([]merge.Record, 0, len(documents))
	for _, document := range documents {
		if record, isOwn := e.recordOf(connection, document); isOwn {
			records = append(records, record)
		}
	}
	return records, nil
}

// schema returns the known schema. Once that is old, one caller reads it again while the rest go on.
func (e *Engine) schema(ctx context.Context) (*collection.Schema, error) {
	known := e.known.Load()
	if known == nil {
		return e.readSchema(ctx)
	}
	now, till := time.Now(), e.knownTill.Load()
	if now.UnixNano() > till && e.knownTill.CompareAndSwap(till, now.Add(schemaLife).UnixNano()) {
		schema, err := e.readSchema(ctx)
		if err != nil {
			e.knownTill.Store(till)
		}
		return schema, err
	}
	return known, nil
}

func (e *Engine) readSchema(ctx context.Context) (*collection.Schema, error) {
	description, err := e.client.Describe(ctx)
	if err != nil {
		return nil, err
	}
	schema := e.layout.Schema(description)
	// A collection that detects its fields declares none until it has a document.
	if field := &schema.Fields[collection.Connection]; !field.Indexed && schema.Documents > 0 {
		return nil, fmt.Errorf("the Typesense collection does not index %q; onepart doctor says what to do", field.Name)
	}
	e.knownTill.Store(time.Now().Add(schemaLife).UnixNano())
	e.known.Store(schema)
	return schema, nil
}
