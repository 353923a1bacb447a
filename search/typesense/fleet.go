package typesense

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/maypok86/otter/v2"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/collection"
)

// maxEngines bounds the schemas that are remembered. One that was forgotten is read again.
const maxEngines = 10_000

var errNoConnection = errors.New("each connection has a Typesense collection of its own, so this needs the engine that For gives")

// fleet is what the engines of a collection for each connection share.
type fleet struct {
	pattern config.Typesense
	client  *collection.Client
	engines *otter.Cache[string, *Engine] // by connection

	aliases     atomic.Pointer[collection.Aliases]
	aliasesTill atomic.Int64 // Unix nanoseconds
}

func newFleet(pattern config.Typesense, client *collection.Client) *fleet {
	return &fleet{pattern: pattern, client: client, engines: otter.Must(&otter.Options[string, *Engine]{MaximumSize: maxEngines})}
}

// For returns the engine of the collection that holds a connection, which is e itself where all share
// one. Only Ping, EnsureCollection, Version and WouldIndex need it, since they take no connection. It
// makes no call, and is closed with e.
func (e *Engine) For(connection string) (*Engine, error) {
	if e.fleet == nil || connection == e.owner && connection != "" {
		return e, nil
	}
	if known, ok := e.fleet.engines.GetIfPresent(connection); ok {
		return known, nil
	}
	if !config.IsConnectionID(connection) {
		return nil, fmt.Errorf("%.100q is no connection's id, and names no Typesense collection", connection)
	}
	records := *e.recordReader
	records.owner = strings.Clone(connection)
	engine, _ := e.fleet.engines.SetIfAbsent(records.owner, &Engine{
		client: e.client.In(e.fleet.pattern.CollectionOf(connection)), recordReader: &records,
		fleet: e.fleet, lookalikes: e.lookalikes, prefixSupport: e.prefixSupport,
	})
	return engine, nil
}

// isDispatcher reports whether the engine has no collection, and hands its calls on.
func (e *Engine) isDispatcher() bool { return e.fleet != nil && e.owner == "" }

// scopeOf is the filter that passes the connection's documents. It is empty if there can be none.
func (e *Engine) scopeOf(schema *collection.Schema, connection string) string {
	if e.owner != "" {
		return collection.Everything
	}
	return connectionFilter(schema, connection)
}

// checkOwner fails unless the engine has a collection, and that is not behind another connection's alias.
func (e *Engine) checkOwner(ctx context.Context) error {
	switch {
	case e.fleet == nil:
		return nil
	case e.isDispatcher():
		return errNoConnection
	}
	aliases, err := e.fleet.knownAliases(ctx)
	if err != nil {
		return err
	}
	return aliases.Check(e.owner)
}

// knownAliases are none for a key that may not list them. Once they are old, one caller reads them
// again while the rest go on.
func (f *fleet) knownAliases(ctx context.Context) (*collection.Aliases, error) {
	known, now, till := f.aliases.Load(), time.Now(), f.aliasesTill.Load()
	isTurn := now.UnixNano() > till && f.aliasesTill.CompareAndSwap(till, now.Add(schemaLife).UnixNano())
	if known != nil && !isTurn {
		return known, nil
	}
	aliases, err := f.client.Aliases(ctx, &f.pattern)
	if err != nil && !collection.IsDenied(err) {
		f.aliasesTill.Store(till)
		return nil, err
	}
	f.aliases.Store(&aliases)
	return &aliases, nil
}

// ping asks for a collection that need not exist, since Typesense checks the key before it looks.
func (f *fleet) ping(ctx context.Context) error {
	_, err := f.client.In(f.pattern.CollectionOf(collection.ProbeID)).Describe(ctx)
	if collection.IsAbsent(err) {
		return nil
	}
	return err
}
