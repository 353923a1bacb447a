package main

import (
	"context"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/control/connections"
	"github.com/onepart/onepart/search"
	"github.com/onepart/onepart/search/embedded"
	"github.com/onepart/onepart/search/typesense"
)

// openEngine needs the app's connections.
func (a *app) openEngine(ctx context.Context) (closingEngine, error) {
	if len(a.config.Typesense.Nodes) > 0 {
		return typesense.NewWith(a.config.Typesense, a.extraFields())
	}
	return embedded.OpenWith(ctx, a.config.Data, a.extraFields())
}

type closingEngine interface {
	search.Engine
	Close() error
}

// extraFields follows the changes that are made to connections at run time.
func (a *app) extraFields() config.ExtraFields {
	fields := a.config.ExtraFields()
	if a.connections != nil {
		fields.Connections = currentConnections{a.connections, a.config.ConnectionDefaults}
	}
	return fields
}

// currentConnections gives the defaults themselves for an unlisted id, which takes no lock for each record.
type currentConnections struct {
	registry *connections.Registry
	defaults *config.Connection
}

func (c currentConnections) Get(id string) (*config.Connection, bool) {
	if c.registry.IsListed(id) {
		return c.registry.Get(id)
	}
	return c.defaults, c.defaults != nil
}

func (c currentConnections) List() []*config.Connection {
	if c.defaults == nil {
		return c.registry.Listed()
	}
	return append(c.registry.Listed(), c.defaults)
}
