package main

import (
	"context"
	"errors"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/search/typesense"
)

// narrowTo is for a command that works on one connection, whose own collection it may have to create or examine.
func (a *app) narrowTo(connection *config.Connection) (err error) {
	if engine, ok := a.engine.(*typesense.Engine); ok {
		a.engine, err = engine.For(connection.ID)
	}
	return err
}

// ensureOwnCollection creates a connection's collection, where each has one. It leaves that to an import,
// which warns of it, if the new collection might hide an alias.
func (a *app) ensureOwnCollection(ctx context.Context, connection *config.Connection) error {
	engine, ok := a.engine.(*typesense.Engine)
	if !ok || !engine.IsSplit() {
		return nil
	}
	engine, err := engine.For(connection.ID)
	if err != nil {
		return err
	}
	if err := engine.Ping(ctx); errors.Is(err, collection.ErrAliasesHidden) {
		return err
	}
	return engine.EnsureCollection(ctx)
}
