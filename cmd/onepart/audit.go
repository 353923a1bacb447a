package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/cleanup/audit"
	"github.com/onepart/onepart/internal/jobs/cleanup/catalog"
	"github.com/onepart/onepart/internal/jobs/control/access"
)

// examples is how many rows of a kind a table shows without --all.
const examples = 5

type auditCommand struct {
	Connection *string `help:"The connection's id." placeholder:"ID" short:"c"`
	jsonFlag
	CSV         bool `help:"Print the findings as CSV, a row for each record." name:"csv"`
	All         bool `help:"Audit every connection. With --connection, list every finding and not the first few of each kind."`
	MaxUnpriced *int `help:"Exit with status 1 if more than N goods of a connection have no price after the merge." placeholder:"N"`
}

func (c *auditCommand) Run(ctx context.Context, p *program) error {
	switch {
	case c.JSON && c.CSV:
		return usageErrorf("--json and --csv can't be used together")
	case c.MaxUnpriced != nil && *c.MaxUnpriced < 0:
		return usageErrorf("--max-unpriced cannot be negative")
	case c.Connection == nil && c.All:
		return c.auditAll(ctx, p)
	case c.Connection == nil:
		return usageErrorf("name a connection with --connection, or audit every one with --all")
	}
	merged, err := p.loadCatalog(ctx, *c.Connection, access.ActionAudit)
	if err != nil {
		return err
	}
	report := audit.Run(merged)
	switch {
	case c.JSON:
		err = p.printJSON(report)
	case c.CSV:
		err = report.WriteCSV(p.stdout)
	default:
		if err = p.printCounts(report); err == nil {
			p.printFindings(report, c.All)
		}
	}
	if err == nil && c.hasTooManyUnpriced(report.After) {
		return fmt.Errorf("the goods with no price number %d, and --max-unpriced allows %d", report.After.Unpriced, *c.MaxUnpriced)
	}
	return err
}

func (c *auditCommand) hasTooManyUnpriced(goods audit.After) bool {
	return c.MaxUnpriced != nil && goods.Unpriced > *c.MaxUnpriced
}

// loadCatalog is for the commands that need nothing of the app but one merged catalog. It logs
// the read under the action.
func (p *program) loadCatalog(ctx context.Context, connectionID, action string) (*catalog.Catalog, error) {
	a, connection, err := p.openConnection(ctx, connectionID)
	if err != nil {
		return nil, err
	}
	defer a.Close()
	return p.readCatalog(ctx, a, connection, action)
}

func (p *program) readCatalog(ctx context.Context, a *app, connection *config.Connection, action string) (*catalog.Catalog, error) {
	if err := p.logRead(ctx, a.store, access.Attempt{Action: action, ConnectionID: connection.ID}); err != nil {
		return nil, err
	}
	return catalog.Load(ctx, a.engine, a.store, connection)
}

func (p *program) printCounts(r *audit.Report) error {
	row := func(label string, counts ...int) []string {
		cells := []string{label}
		for _, count := range counts {
			cells = append(cells, strconv.Itoa(count))
		}
		return cells
	}
	return p.printTable([]string{"", "TOTAL", "PRICED", "UNPRICED"}, [][]string{
		row("Records as stored", r.Before.Records, r.Before.Priced, r.Before.Unpriced),
		row("Goods after the merge", r.After.Goods, r.After.Priced, r.After.Unpriced),
		row("Absorbed records", r.Absorbed),
		row("Hidden intermediates", r.Intermediates),
	})
}

func (p *program) printFindings(r *audit.Report, all bool) {
	rest := r.Findings
	for _, kind := range r.Summary {
		p.printf("\n%s (%s): %d\n%s", kind.Title, kind.Code, kind.Count, kind.Advice)
		for i, finding := range rest[:kind.Count] {
			if i == examples && !all {
				p.printf("  and %d more; --all lists them", kind.Count-i)
				break
			}
			p.printf("  %s: %s", printable(firstIDs(finding.IDs)), printable(strings.TrimSuffix(finding.Message, ". "+kind.Advice)))
		}
		rest = rest[kind.Count:]
	}
	if len(r.Findings) == 0 {
		p.printf("\nNo findings.")
	}
}

func firstIDs(ids []string) string {
	if len(ids) > examples+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(ids[:examples], ", "), len(ids)-examples)
	}
	return strings.Join(ids, ", ")
}
