package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/cleanup/audit"
	"github.com/onepart/onepart/internal/jobs/control/access"
)

// fleetAudit holds no findings, so its size does not grow with the catalogs.
type fleetAudit struct {
	Connections []connectionAudit `json:"connections"`
	Totals      audit.Counts      `json:"totals"`
}

// connectionAudit has either counts or an error.
type connectionAudit struct {
	ConnectionID string `json:"connectionId"`
	*audit.Counts
	Error string `json:"error,omitempty"`
}

func (c *auditCommand) auditAll(ctx context.Context, p *program) error {
	a, err := p.open(ctx)
	if err != nil {
		return err
	}
	defer a.Close()
	connections, err := a.everyConnection(ctx)
	if err != nil {
		return err
	}
	fleet, err := c.auditEach(ctx, p, a, connections)
	switch {
	case err != nil:
	case c.JSON:
		err = p.printJSON(fleet)
	case !c.CSV:
		err = p.printFleetAudit(fleet)
	}
	if err != nil {
		return err
	}
	return c.reportFailures(p, fleet)
}

// auditEach writes the CSV as it goes, since a report holds on to its catalog.
func (c *auditCommand) auditEach(ctx context.Context, p *program, a *app, connections []*config.Connection) (_ *fleetAudit, err error) {
	var csv *audit.FleetCSV
	steps := len(connections)
	if c.CSV {
		if csv, err = audit.NewFleetCSV(p.stdout); err != nil {
			return nil, err
		}
		steps = 0 // a bar would be drawn between the rows
	}
	bar := p.progress("Auditing", int64(steps))
	defer func() { _ = bar.Finish() }()

	fleet := &fleetAudit{Connections: []connectionAudit{}, Totals: audit.NoCounts()}
	for next := range eachConnection(ctx, connections, func(ctx context.Context, connection *config.Connection) (*audit.Report, error) {
		merged, err := p.readCatalog(ctx, a, connection, access.ActionAudit)
		if err != nil {
			return nil, err
		}
		return audit.Run(merged), nil
	}) {
		_ = bar.Add(1) // a bar that cannot be drawn is no reason to stop
		id, report := next.connection.ID, next.value
		if next.err != nil {
			fleet.Connections = append(fleet.Connections, connectionAudit{ConnectionID: id, Error: next.err.Error()})
			continue
		}
		fleet.Connections = append(fleet.Connections, connectionAudit{ConnectionID: id, Counts: new(report.Counts)})
		fleet.Totals.Add(report.Counts)
		if csv != nil {
			if err := csv.Add(id, report); err != nil {
				return nil, err
			}
		}
	}
	return fleet, ctx.Err()
}

func (p *program) printFleetAudit(fleet *fleetAudit) error {
	row := func(label string, c *audit.Counts) []string {
		if c == nil {
			return []string{label, "failed", "", "", "", "", "", "", ""}
		}
		cells := []string{label}
		for _, count := range []int{
			c.Before.Records, c.After.Goods, c.Absorbed, c.Intermediates, c.Before.Unpriced, c.After.Unpriced,
			c.CountOf(audit.PriceConflict), c.CountOfAll(),
		} {
			cells = append(cells, strconv.Itoa(count))
		}
		return cells
	}
	var rows [][]string
	for _, connection := range fleet.Connections {
		rows = append(rows, row(connection.ConnectionID, connection.Counts))
	}
	header := []string{"CONNECTION", "RECORDS", "GOODS", "ABSORBED", "HIDDEN", "UNPRICED BEFORE", "UNPRICED AFTER", "PRICE CONFLICTS", "FINDINGS"}
	if err := p.printTable(header, append(rows, row("In all", &fleet.Totals))); err != nil || len(fleet.Totals.Summary) == 0 {
		return err
	}
	p.printf("")
	for _, kind := range fleet.Totals.Summary {
		p.printf("%s (%s): %d", kind.Title, kind.Code, kind.Count)
	}
	p.printf("\n--csv lists every finding, and --connection ID shows one connection's.")
	return nil
}

// reportFailures says why each connection failed, and returns an error if any did or is over --max-unpriced.
func (c *auditCommand) reportFailures(p *program, fleet *fleetAudit) (err error) {
	var failed, unpriced []string
	for _, connection := range fleet.Connections {
		if connection.Counts == nil {
			p.notef("%s: %s", connection.ConnectionID, connection.Error)
			failed = append(failed, connection.ConnectionID)
		} else if c.hasTooManyUnpriced(connection.After) {
			unpriced = append(unpriced, connection.ConnectionID)
		}
	}
	if len(failed) > 0 {
		err = fmt.Errorf("%s could not be audited", someConnections(failed, len(fleet.Connections)))
	}
	if len(unpriced) > 0 {
		err = errors.Join(err, fmt.Errorf("the goods with no price exceed --max-unpriced in %s", someConnections(unpriced, len(fleet.Connections))))
	}
	return err
}
