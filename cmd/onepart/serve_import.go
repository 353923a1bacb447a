package main

import (
	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/importer"
	"github.com/onepart/onepart/search/typesense"
)

// ImporterFor is for a server, whose engine is every connection's. The importer gets that of the
// connection's own collection, which it may have to create.
func (a *app) ImporterFor(connection *config.Connection) (im *importer.Importer, err error) {
	im = a.importer(connection)
	if engine, ok := a.engine.(*typesense.Engine); ok {
		im.Engine, err = engine.For(connection.ID)
	}
	return im, err
}
