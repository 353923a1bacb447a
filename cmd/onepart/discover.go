package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/onepart/onepart/internal/jobs/adopt/discover"
	"github.com/onepart/onepart/internal/jobs/control/access"
)

type discoverCommand struct {
	jsonFlag
}

func (c *discoverCommand) Run(ctx context.Context, p *program) error {
	a, err := p.open(ctx)
	if err != nil {
		return err
	}
	defer a.Close()

	if err := p.logRead(ctx, a.store, access.Attempt{Action: access.ActionDiscover}); err != nil {
		return err
	}
	var counts map[string]int
	if len(a.config.Typesense.Nodes) == 0 {
		p.notef("typesense.nodes is not set, so these are the config's connections in the embedded engine.")
		if err := a.connections.Discover(ctx); err != nil {
			return err
		}
	} else if counts, err = discover.Count(ctx, a.config.Typesense); err != nil {
		return fmt.Errorf("%w\nRun onepart doctor to see what to do", err)
	}
	var documents int64
	configured := a.connections.List()
	for id, count := range counts {
		documents += int64(count)
		if connection, found := a.connections.Get(id); found && !a.connections.IsListed(id) {
			configured = append(configured, connection)
		}
	}
	bar := p.progress("merging", documents)
	survey := discover.Survey{Engine: a.engine, Links: a.store, Configured: configured, Progress: func(n int) { _ = bar.Add(n) }}
	report, err := survey.Run(ctx, counts)
	if _ = bar.Finish(); err != nil {
		return err
	}
	if c.JSON {
		return p.printJSON(report)
	}
	return printDiscovery(p, report)
}

func printDiscovery(p *program, report *discover.Report) error {
	rows, isPartlyConfigured := make([][]string, len(report.Connections)), false
	for i, c := range report.Connections {
		rows[i] = []string{c.ID}
		for _, count := range []int{c.Records, c.Goods, c.Absorbed, c.Hidden, c.PricesGained, c.Unpriced, c.Doubts} {
			rows[i] = append(rows[i], strconv.Itoa(count))
		}
		isPartlyConfigured = isPartlyConfigured || c.Configured
	}
	header := []string{"CONNECTION", "RECORDS", "GOODS", "ABSORBED", "HIDDEN", "PRICES GAINED", "UNPRICED", "DOUBTS"}
	if err := p.printTable(header, rows); err != nil {
		return err
	}
	const shown = 10
	for _, warning := range report.Warnings[:min(shown, len(report.Warnings))] {
		p.notef("warning: %s", warning)
	}
	if more := len(report.Warnings) - shown; more > 0 {
		p.notef("warning: --json has %d more", more)
	}
	yaml := strings.TrimSuffix(report.ConfigWithDefaults, "\n")
	switch defaults, exceptions, hasExceptions := strings.Cut(yaml, "\nconnections:\n"); {
	case yaml == "":
	case isPartlyConfigured && hasExceptions:
		p.printf("\n# Add to the list of connections in your config:\n%s\n# Add to your config:\n%s", exceptions, defaults)
	default:
		p.printf("\n# Add to your config:\n%s", yaml)
	}
	return nil
}
