package main

import (
	"context"

	"github.com/onepart/onepart/search"
	"github.com/onepart/onepart/search/embedded"
	"github.com/onepart/onepart/search/typesense"
)

// openEngine needs the app's connections.
func (a *app) openEngine(ctx context.Context) (closingEngine, error) {
	if len(a.config.Typesense.Nodes) > 0 {
		return typesense.New(a.config.Typesense, a.config.PassThrough)
	}
	return embedded.Open(ctx, a.config.Data)
}

type closingEngine interface {
	search.Engine
	Close() error
}
