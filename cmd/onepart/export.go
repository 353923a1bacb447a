package main

import (
	"cmp"
	"context"
	"io"

	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/internal/jobs/importer"
	"github.com/onepart/onepart/internal/storage/feed"
)

type exportCommand struct {
	connectionFlag
	Format string `default:"" enum:",jsonl,csv,xlsx" help:"jsonl, csv or xlsx (default: by the extension of --out, else jsonl)." placeholder:"NAME"`
	CSV    bool   `help:"Short for --format csv." name:"csv" xor:"format"`
	JSON   bool   `help:"Short for --format jsonl." name:"json" xor:"format"`
	Out    string `default:"-" help:"Write to this file, which is replaced only once the export is whole." placeholder:"FILE"`
}

func (c *exportCommand) Run(ctx context.Context, p *program) error {
	switch {
	case c.Format != "" && (c.CSV || c.JSON):
		return usageErrorf("--format cannot be used with --csv or --json")
	case c.CSV:
		c.Format = "csv"
	case c.JSON:
		c.Format = "jsonl"
	}
	return p.withImporter(ctx, c.Connection, func(im *importer.Importer) error {
		if err := p.logRead(ctx, im.Store, access.Attempt{Action: access.ActionExport, ConnectionID: im.Connection.ID}); err != nil {
			return err
		}
		export := func(w io.Writer) error {
			return im.Export(ctx, feed.NewRecordWriterWith(w, "."+cmp.Or(c.Format, c.Out), im.Extras()))
		}
		if c.Out == "-" {
			im.OnProgress = nil // a bar would be drawn among the records
		}
		return p.saveAs(c.Out, export)
	})
}
