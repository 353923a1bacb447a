package main

import (
	"context"
	"errors"

	"github.com/onepart/onepart/internal/jobs/importer"
	"github.com/onepart/onepart/internal/storage/feed"
)

type importCommand struct {
	connectionFlag
	Source string `help:"The source of the rows that name none." placeholder:"NAME"`
	catalogFlags
	mappingFlags
	Create  bool `help:"Make the connection if it does not exist. The first connection needs no flag."`
	SkipBad bool `help:"Import the good rows and list the bad ones, instead of stopping."`
	DryRun  bool `help:"Show what would change, and write nothing."`
	Full    bool `help:"The files are a whole snapshot of their sources: flag the records that they lack as deleted."`
	Force   bool `help:"With --full, go ahead even if over half of the records would be deleted."`
	jsonFlag

	Files []string `arg:"" help:"The files, or - for standard input." name:"file"`
}

func (c *importCommand) Run(ctx context.Context, p *program) error {
	read, err := c.options()
	if err != nil {
		return err
	}
	if c.Force && !c.Full {
		return usageErrorf("--force only has a meaning with --full")
	}
	if err := c.checkName(); err != nil {
		return err
	}
	files := make([]*feed.File, len(c.Files))
	for i, path := range c.Files {
		if files[i], err = p.openInput(path); err != nil {
			return err
		}
		defer files[i].Close()
	}
	a, err := p.open(ctx)
	if err != nil {
		return err
	}
	defer a.Close()
	target, err := c.findTarget(ctx, a)
	if err != nil {
		return err
	}
	if err := a.narrowTo(target.Connection); err != nil {
		return err
	}
	options := importer.Options{Read: read, Source: c.Source, SkipBad: c.SkipBad, DryRun: c.DryRun, Full: c.Full, Force: c.Force}
	run := &importRun{importCommand: c, program: p, app: a, target: target, files: files, options: options}
	if err := run.applyMapping(ctx); err != nil {
		return err
	}
	return run.do(ctx)
}

// importRun is one import, with all that it has opened.
type importRun struct {
	*importCommand
	*program
	app     *app
	target  *importTarget
	files   []*feed.File
	options importer.Options

	// readings has one for each file that was opened so far.
	readings []feed.Reading
	result   importResult
}

func (r *importRun) do(ctx context.Context) error {
	err := r.useImporter(r.app, r.target.Connection, func(im *importer.Importer, bar *stageBar) (err error) {
		im.OnColumns = func(file *feed.File, catalog *feed.Catalog) {
			bar.clear()
			reading := catalog.Reading()
			r.readings = append(r.readings, reading)
			r.noteReading(file, reading)
			r.noteAbsentColumns(reading)
		}
		im.BeforeWrite = func(ctx context.Context, report *importer.Report) error {
			bar.clear()
			if err := r.checkMappingToSave(); err != nil {
				return err
			}
			if err := r.makeTarget(ctx, report); err != nil {
				return err
			}
			return r.saveMapping(ctx, report)
		}
		r.result.Report, err = im.Import(ctx, r.files, r.options)
		return err
	})
	if r.result.Report == nil {
		return err
	}
	r.noteFindings(err)
	if err == nil && r.DryRun {
		err = r.checkMappingToSave()
	} else if err == nil {
		r.result.Accepted = r.acceptAfterImport(ctx, r.app, r.target.Connection)
	}
	if r.JSON {
		r.result.System = systemsOf(r.readings)
		err = errors.Join(err, r.printJSON(r.result))
	} else if err == nil {
		err = r.print()
	}
	if err == nil {
		r.noteUnsavedMapping()
		r.noteTarget()
	}
	return err
}
