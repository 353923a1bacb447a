// Package typesense is the production search engine. It works on a collection that someone else owns:
// it reads the schema to learn what can be searched, and never alters it.
//
// Typesense compares tokens, not values, so its filters cannot keep connections apart on their own.
// Every document is checked against the connection here before it becomes a record. Where each
// connection has a collection of its own, the collection's name keeps them apart instead.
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

// Engine is a search.Engine on one Typesense collection, or on one for each connection. It is safe for
// concurrent use.
type Engine struct {
	client *collection.Client
	*recordReader
	// fleet is nil where all connections share a collection. Otherwise the engine that New returns reads
	// none itself, and hands each call to the engine of the collection's owner.
	fleet *fleet

	known     atomic.Pointer[collection.Schema]
	knownTill atomic.Int64 // Unix nanoseconds
	// lookalikes says of a connection whether its filter passes another's documents too.
	lookalikes *otter.Cache[string, lookalikeCheck]
	// newestStamp is the highest updated_at that the last Version saw.
	newestStamp   atomic.Pointer[generationStamp]
	prefixSupport *atomic.Pointer[prefixSupport]
}

var (
	_ domain.Engine        = (*Engine)(nil)
	_ domain.Follower      = (*Engine)(nil)
	_ domain.SplitFollower = (*Engine)(nil)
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
	e := &Engine{
		client:        client,
		recordReader:  records,
		lookalikes:    otter.Must(&otter.Options[string, lookalikeCheck]{MaximumSize: 100_000}),
		prefixSupport: new(atomic.Pointer[prefixSupport]),
	}
	if settings.HasCollectionPerConnection() {
		e.fleet = newFleet(settings, client)
	}
	return e, nil
}

// Close releases the engine's connections.
func (e *Engine) Close() error {
	e.client.Close()
	return nil
}

// Ping reports whether a node answers, takes the key and has the collection. Of a collection for each
// connection none need exist, so that one customer's cannot take the others out of service.
func (e *Engine) Ping(ctx context.Context) error {
	if e.isDispatcher() {
		return e.fleet.ping(ctx)
	}
	_, err := e.readSchema(ctx)
	return err
}

// EnsureCollection creates the collection if it is missing. It never changes one that exists, and refuses
// to create one under the name of an alias, if the key may read aliases. For a connection's own
// collection, call it on the engine that For gives.
func (e *Engine) EnsureCollection(ctx context.Context) error {
	_, err := e.readSchema(ctx)
	if errors.Is(err, collection.ErrMissing) {
		create := e.client.Create
		if e.owner != "" {
			create = e.client.CreateForOne
		}
		if err = create(ctx, e.layout); err == nil {
			_, err = e.readSchema(ctx)
		}
	}
	return err
}

// Get implements search.Engine.
func (e *Engine) Get(ctx context.Context, connection string, handles []string) ([]merge.Record, error) {
	e, err := e.For(connection)
	if err != nil {
		return nil, err
	}
	if err := e.checkOwner(ctx); err != nil {
		return nil, err
	}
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
	if err := e.checkOwner(ctx); err != nil {
		return nil, err
	}
	description, err := e.client.Describe(ctx)
	if err != nil {
		return nil, err
	}
	schema := e.layout.Schema(description)
	switch field := &schema.Fields[collection.Connection]; {
	case e.owner != "":
		schema.OfOneConnection()
	case !field.Indexed && schema.Documents > 0: // a collection that detects its fields declares none until it has a document
		return nil, fmt.Errorf("the Typesense collection does not index %q; onepart doctor says what to do", field.Name)
	}
	e.knownTill.Store(time.Now().Add(schemaLife).UnixNano())
	e.known.Store(schema)
	return schema, nil
}
