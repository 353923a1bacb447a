package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/cleanup/links"
	"github.com/onepart/onepart/internal/jobs/importer"
	"github.com/onepart/onepart/internal/storage/feed"
)

// shownRejections is how many bad rows are printed. With --json, all are in the answer.
const shownRejections = 50

type importCommand struct {
	connectionFlag
	Source string `help:"The source of the rows that name none." placeholder:"NAME"`
	catalogFlags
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
	files := make([]*feed.File, len(c.Files))
	for i, path := range c.Files {
		if files[i], err = p.openInput(path); err != nil {
			return err
		}
		defer files[i].Close()
	}
	a, connection, err := p.openConnection(ctx, c.Connection)
	if err != nil {
		return err
	}
	defer a.Close()
	var report *importer.Report
	err = p.useImporter(a, connection, func(im *importer.Importer) (err error) {
		report, err = im.Import(ctx, files, importer.Options{
			Read: read, Source: c.Source, SkipBad: c.SkipBad, DryRun: c.DryRun, Full: c.Full, Force: c.Force,
		})
		return err
	})
	if report == nil {
		return err
	}
	c.noteFindings(p, report, err)
	var accepted *links.Batch
	if err == nil && !c.DryRun {
		accepted = p.acceptAfterImport(ctx, a, connection)
	}
	if c.JSON {
		return errors.Join(err, p.printJSON(struct {
			*importer.Report
			Accepted *links.Batch `json:"acceptedSure,omitempty"`
		}{report, accepted}))
	}
	if err != nil {
		return err
	}
	return c.print(p, report, accepted, connection)
}

// withImporter opens the app for useImporter.
func (p *program) withImporter(ctx context.Context, id string, work func(*importer.Importer) error) error {
	a, connection, err := p.openConnection(ctx, id)
	if err != nil {
		return err
	}
	defer a.Close()
	return p.useImporter(a, connection, work)
}

// useImporter does some work on one connection, and shows its progress.
func (p *program) useImporter(a *app, connection *config.Connection, work func(*importer.Importer) error) error {
	// The heap is mostly one index with no pointers in it, so collecting twice as often costs little.
	defer debug.SetGCPercent(debug.SetGCPercent(50))
	bar := stageBar{program: p}
	defer bar.clear()
	im := a.importer(connection)
	im.OnProgress = bar.show
	im.OnWait = func(task string) {
		bar.clear()
		p.noteWait(task)
	}
	im.OnColumns = func(file *feed.File, catalog *feed.Catalog) {
		bar.clear()
		p.noteReading(file, catalog.Reading())
		if !catalog.Has("erp_product_id") {
			p.notef("  no id column: each record's SKU is its id")
		}
		if !catalog.Has("list_price") && !catalog.Has("price1") {
			p.notef("  no price column: --map list_price=COLUMN names one")
		}
	}
	return work(im)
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

func (c *importCommand) noteFindings(p *program, report *importer.Report, refusal error) {
	for _, note := range report.Notes {
		p.notef("note: %s", note)
	}
	rejected := report.Rejected
	if errors.As(refusal, new(*feed.Error)) {
		rejected = rejected[:len(rejected)-1] // the error itself tells of the last
	}
	for _, row := range rejected[:min(len(rejected), shownRejections)] {
		p.notef("%s: line %d: %s", cmp.Or(row.File, c.Files[0]), row.Line, row.Reason)
	}
	if more := len(rejected) - shownRejections; more > 0 {
		p.notef("and %d more; --json lists them", more)
	}
}

func (c *importCommand) print(p *program, report *importer.Report, accepted *links.Batch, connection *config.Connection) error {
	if c.DryRun {
		if err := printChanges(p, report); err != nil {
			return err
		}
		p.printf("Dry run, nothing was written: %s", importSummary(report))
		return nil
	}
	p.printf("%s", importSummary(report))
	if accepted != nil && accepted.Added > 0 {
		p.printf("Sure suggestions linked: %d.%s", accepted.Added, takeBack(connection, accepted.Batch))
	}
	return nil
}

func printChanges(p *program, report *importer.Report) error {
	if len(report.Changes) == 0 {
		return nil
	}
	var rows [][]string
	for _, change := range report.Changes {
		rows = append(rows, []string{string(change.Action), change.Ref.String(), change.Name, strings.Join(change.Differences, ", ")})
	}
	if more := report.Created + report.Updated + *cmp.Or(report.Deleted, new(0)) - len(rows); more > 0 {
		rows = append(rows, []string{"…", "", fmt.Sprintf("and %d more", more)})
	}
	return p.printTable([]string{"ACTION", "ID", "NAME", "CHANGES"}, rows)
}

func importSummary(report *importer.Report) string {
	summary := fmt.Sprintf("%d read, %d created, %d updated, %d unchanged, %d rejected",
		report.Read, report.Created, report.Updated, report.Unchanged, len(report.Rejected))
	if report.Deleted != nil {
		summary += fmt.Sprintf(", %d deleted", *report.Deleted)
	}
	return summary
}
