package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/control/flags"
)

// flagResult is what flag --all did to a connection.
type flagResult struct {
	flagState
	PreviousMode config.Mode `json:"previousMode"`
	// Stored is false where a provider decides.
	Stored bool `json:"stored"`
}

func (c *flagCommand) setAll(ctx context.Context, p *program, a *app) error {
	connections, err := a.everyConnection(ctx)
	if err != nil {
		return fmt.Errorf("no mode was changed: %w", err)
	}
	mode := config.Mode(*c.Mode)
	if *c.Mode == "clear" {
		mode = ""
	}
	before := a.flags.DecideAll(ctx, connections)
	refused, err := a.flags.SetAll(ctx, operatorAsAdmin().Actor(), connections, mode, c.Reason)
	if err != nil {
		return asUsageError(err)
	}
	results := make([]flagResult, len(connections))
	for i, decision := range a.flags.DecideAll(ctx, connections) {
		state := a.flagStateOf(ctx, connections[i], decision)
		results[i] = flagResult{state, before[i].Mode, !slices.Contains(refused, state.ConnectionID)}
	}

	if c.JSON {
		err = p.printJSON(map[string]any{"killSwitch": a.flags.KillSwitchEngaged(), "connections": results})
	} else {
		err = printFlagResults(p, results)
	}
	if a.flags.KillSwitchEngaged() && len(refused) < len(connections) {
		p.notef(storedUnderKillSwitch)
	}
	if err == nil && len(refused) > 0 {
		return fmt.Errorf("a flag provider decides %s: change the mode there, or engage the kill switch", someConnections(refused, len(connections)))
	}
	return err
}

func printFlagResults(p *program, results []flagResult) error {
	rows, stored, changed := make([][]string, len(results)), 0, 0
	for i, result := range results {
		effect := "unchanged"
		switch {
		case !result.Stored:
			effect = "refused"
		case result.DecidedBy == flags.KillSwitch:
			effect = "on release"
		case result.Mode != result.PreviousMode:
			effect = "was " + string(result.PreviousMode)
			changed++
		}
		if result.Stored {
			stored++
		}
		rows[i] = []string{result.ConnectionID, string(result.Mode), effect, result.source()}
	}
	if err := p.printTable([]string{"CONNECTION", "MODE", "CHANGE", "DECIDED BY"}, rows); err != nil {
		return err
	}
	p.printf("\nStored for %d of %d connections. The mode changed for %d.", stored, len(results), changed)
	return nil
}
