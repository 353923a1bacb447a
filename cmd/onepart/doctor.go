package main

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/adopt/doctor"
)

type doctorCommand struct {
	jsonFlag
}

func (c *doctorCommand) Run(ctx context.Context, p *program) error {
	report := &doctor.Report{}
	examine(ctx, p, report)
	err := ctx.Err()
	switch {
	case err != nil:
	case c.JSON:
		err = p.printJSON(report)
	default:
		err = printChecks(p, report)
	}
	if err == nil && report.Faults > 0 {
		err = fmt.Errorf("faults found: %d", report.Faults)
	}
	return err
}

func examine(ctx context.Context, p *program, report *doctor.Report) {
	settings, err := p.loadConfig()
	if err != nil {
		report.Fail("config", err.Error(), "Correct it. The settings are listed in docs/configuration.md.")
		return
	}
	report.Pass("config", "is valid")
	report.CheckAuth(ctx, settings)

	// What the app would log is in the report.
	a, err := openApp(ctx, settings, slog.New(slog.DiscardHandler))
	var connections []*config.Connection
	if err != nil {
		advice := "Check that the data folder can be written to, and that a newer onepart has not upgraded it."
		if settings.Database != "" {
			advice = "Check that PostgreSQL is running, and the host, user and password in the setting database."
		}
		report.Fail("store", err.Error(), advice)
		for i := range settings.Connections {
			connections = append(connections, &settings.Connections[i])
		}
	} else {
		defer a.Close()
		connections = a.connections.Listed()
		examineState(ctx, a, report)
	}
	if len(settings.Typesense.Nodes) > 0 {
		// An only or except may have been set at run time.
		current := *settings
		current.Connections = nil
		for _, connection := range connections {
			current.Connections = append(current.Connections, *connection)
		}
		report.CheckTypesense(ctx, &current, connections)
	} else if a != nil {
		if err := a.connections.Discover(ctx); err != nil {
			report.Fail("connections", err.Error(), "Restore the data folder from a backup.")
		}
		report.CheckEmbedded(ctx, a.engine, a.connections.List())
		report.CheckEmbeddedConditions(ctx, a.engine, a.connections.List())
	}
}

func examineState(ctx context.Context, a *app, report *doctor.Report) {
	if a.config.Database != "" {
		report.Pass("store", "PostgreSQL")
	} else {
		report.Pass("store", "SQLite in %s", a.config.Data)
	}
	if a.flags.KillSwitchEngaged() {
		report.Warn("flags", "the kill switch is engaged, so nothing merges",
			"Unset flags.kill_switch, or run onepart flag --kill-switch release.")
	} else if connection, found := anyConnection(a); found && a.flags.Decide(ctx, connection).ProviderDown {
		report.Warn("flags", "the flag provider does not answer, so its last known values count", "Check the settings under flags.ofrep.")
	}
}

// anyConnection gives one to ask the flag provider about.
func anyConnection(a *app) (*config.Connection, bool) {
	if listed := a.connections.Listed(); len(listed) > 0 {
		return listed[0], true
	}
	return a.connections.Get("onepart")
}

func printChecks(p *program, report *doctor.Report) error {
	var rows [][]string
	summary := report.Summary()
	for _, check := range summary {
		rows = append(rows, []string{string(check.Status), check.Subject, check.Detail})
		if check.Advice != "" {
			rows = append(rows, []string{"", "", check.Advice})
		}
	}
	err := p.printTable(nil, rows)
	if len(summary) < len(report.Checks) {
		p.notef("Equal findings are summed up. --json has each connection's.")
	}
	return err
}
