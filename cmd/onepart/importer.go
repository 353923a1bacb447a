package main

import (
	"context"
	"maps"
	"runtime/debug"
	"slices"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/importer"
)

// withImporter opens the app for useImporter.
func (p *program) withImporter(ctx context.Context, id string, work func(*importer.Importer) error) error {
	a, connection, err := p.openConnection(ctx, id)
	if err != nil {
		return err
	}
	defer a.Close()
	return p.useImporter(a, connection, func(im *importer.Importer, _ *stageBar) error { return work(im) })
}

// useImporter does some work on one connection, and shows its progress.
func (p *program) useImporter(a *app, connection *config.Connection, work func(*importer.Importer, *stageBar) error) error {
	// The heap is mostly one index with no pointers in it, so collecting three times as often costs little.
	defer debug.SetGCPercent(debug.SetGCPercent(30))
	bar := stageBar{program: p}
	defer bar.clear()
	im := a.importer(connection)
	im.OnProgress = bar.show
	im.OnWait = func(task string) {
		bar.clear()
		p.noteWait(task)
	}
	return work(im, &bar)
}

func (a *app) importer(connection *config.Connection) *importer.Importer {
	im := &importer.Importer{
		Engine: a.engine, Store: a.store, Connection: connection,
		PassThrough: a.config.PassThrough, SearchFields: a.config.SearchFields, PriceFields: a.config.PriceFields,
	}
	im.UsualLag, _ = a.followerLag()
	if len(a.config.Typesense.Nodes) > 0 {
		im.OwnFields = slices.AppendSeq([]string{"id", "connection_id"}, maps.Values(a.config.Typesense.Fields))
	}
	return im
}
