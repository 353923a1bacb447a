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
		err = printChecks(p, report.Checks)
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
		connections = a.connections.List()
		examineState(ctx, a, report)
	}
	if len(settings.Typesense.Nodes) > 0 {
		report.CheckTypesense(ctx, settings, connections)
	} else if a != nil {
		report.CheckEmbedded(ctx, a.engine, connections)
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
	} else if connections := a.connections.List(); len(connections) > 0 && a.flags.Decide(ctx, connections[0]).ProviderDown {
		report.Warn("flags", "the flag provider does not answer, so its last known values count", "Check the settings under flags.ofrep.")
	}
}

func printChecks(p *program, checks []doctor.Check) error {
	var rows [][]string
	for _, check := range checks {
		rows = append(rows, []string{string(check.Status), check.Subject, check.Detail})
		if check.Advice != "" {
			rows = append(rows, []string{"", "", check.Advice})
		}
	}
	return p.printTable(nil, rows)
}
