package main

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/jobs/importer"
)

type rekeyCommand struct {
	connectionFlag
	Apply bool `help:"Write the changes. Without it, only show them."`
	jsonFlag
}

func (c *rekeyCommand) Run(ctx context.Context, p *program) error {
	var report *importer.RekeyReport
	err := p.withImporter(ctx, c.Connection, func(im *importer.Importer) (err error) {
		report, err = im.Rekey(ctx, c.Apply)
		return err
	})
	if err != nil {
		return err
	}
	if c.JSON {
		return p.printJSON(report)
	}
	var conflicts, collisions [][]string
	for _, conflict := range report.Conflicts {
		conflicts = append(conflicts, []string{
			conflict.Source + ":" + conflict.ID, strings.Join(conflict.Sources, ", "), strings.Join(conflict.Differences, ", "),
		})
	}
	for _, collision := range report.Collisions {
		collisions = append(collisions, []string{collision.SKU, strings.Join(collision.IDs, ", ")})
	}
	if err := printSection(p, "Copies that differ stay where they are. Import the right row, then rekey again.", []string{"ID", "STORED UNDER", "DIFFERENCES"}, conflicts); err != nil {
		return err
	}
	if err := printSection(p, "SKUs that several markets hold. They stay separate records.", []string{"SKU", "IDS"}, collisions); err != nil {
		return err
	}
	for _, source := range slices.Sorted(maps.Keys(report.Unlisted)) {
		p.printf("The source %q is not on the connection's list. Records left under it: %d", source, report.Unlisted[source])
	}
	if c.Apply {
		p.printf("%d moved, %d folded", report.Moved, report.Folded)
	} else {
		p.printf("Dry run: %d to move, %d to fold. Pass --apply to write.", report.Moved, report.Folded)
	}
	return nil
}

// printSection prints nothing if there are no rows.
func printSection(p *program, title string, header []string, rows [][]string) error {
	if len(rows) == 0 {
		return nil
	}
	p.printf("%s", title)
	defer p.printf("")
	return p.printTable(header, rows)
}
