package main

import (
	"context"
	"errors"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/internal/jobs/control/flags"
)

// killSwitchListWait keeps an engine that hangs from holding up the answer of the kill switch.
const killSwitchListWait = 2 * time.Second

const storedUnderKillSwitch = "The change is stored, and takes effect once the kill switch is released."

type flagCommand struct {
	Mode       *string `arg:"" enum:"off,shadow,on,clear" help:"off, shadow or on; or clear, to let the config decide again." optional:""`
	Connection string  `help:"The connection's id. Without it, every connection is shown." placeholder:"ID" short:"c"`
	All        bool    `help:"Set or clear the mode of every connection."`
	KillSwitch *string `enum:"engage,release" help:"engage turns the merge off for every connection, and release undoes that." placeholder:"ACTION"`
	Reason     string  `help:"Why, for the history and the access log." placeholder:"TEXT"`
	History    bool    `help:"List the connection's changes, or without one the kill switch's."`
	jsonFlag
}

// flagState is a connection's mode as the command prints it.
type flagState struct {
	ConnectionID string `json:"connectionId"`
	flags.Decision
	// OwnMode is set while the kill switch overrules it.
	OwnMode config.Mode `json:"ownMode,omitempty"`
}

func (a *app) flagStateOf(ctx context.Context, connection *config.Connection, decision flags.Decision) flagState {
	state := flagState{ConnectionID: connection.ID, Decision: decision}
	if decision.DecidedBy == flags.KillSwitch {
		state.OwnMode = a.flags.Own(ctx, connection).Mode
	}
	return state
}

func (s flagState) source() string {
	if s.ProviderDown {
		return string(s.DecidedBy) + " (the provider is not answering)"
	}
	return string(s.DecidedBy)
}

// Validate is called by kong.
func (c *flagCommand) Validate() error {
	changes := c.Mode != nil || c.KillSwitch != nil
	switch {
	case c.KillSwitch != nil && (c.Mode != nil || c.Connection != ""):
		return errors.New("--kill-switch acts on every connection, and takes no --connection or mode")
	case c.All && (c.Connection != "" || c.KillSwitch != nil || c.History):
		return errors.New("--all takes no --connection, --kill-switch or --history")
	case c.Mode != nil && c.Connection == "" && !c.All:
		return errors.New("a mode needs --connection or --all; to turn every connection off for a while, use --kill-switch engage")
	case c.History && changes:
		return errors.New("--history only reads, and takes no mode or --kill-switch")
	case c.Reason != "" && !changes:
		return errors.New("--reason needs a mode or --kill-switch")
	}
	return nil
}

func (c *flagCommand) Run(ctx context.Context, p *program) error {
	a, err := p.open(ctx)
	if err != nil {
		return err
	}
	defer a.Close()
	if c.All && c.Mode != nil {
		return c.setAll(ctx, p, a)
	}
	if c.Connection == "" {
		return c.runWithoutConnection(ctx, p, a)
	}
	connection, err := a.connection(c.Connection)
	if err != nil {
		return err
	}
	switch by := operatorAsAdmin().Actor(); {
	case c.History:
		history, err := a.flags.History(ctx, connection.ID)
		return c.printHistory(p, history, err)
	case c.Mode == nil:
	case *c.Mode == "clear":
		err = a.flags.Clear(ctx, by, connection, flags.Request{Reason: c.Reason})
	default:
		err = a.flags.Set(ctx, by, connection, config.Mode(*c.Mode), c.Reason)
	}
	if err != nil {
		return asUsageError(err)
	}
	state := a.flagStateOf(ctx, connection, a.flags.Decide(ctx, connection))
	if c.Mode != nil && state.DecidedBy == flags.KillSwitch {
		p.notef(storedUnderKillSwitch)
	}
	if c.JSON {
		return p.printJSON(state)
	}
	return printFlagStates(p, state)
}

func (c *flagCommand) runWithoutConnection(ctx context.Context, p *program, a *app) error {
	if c.History {
		history, err := a.flags.KillSwitchHistory(ctx)
		return c.printHistory(p, history, err)
	}
	if c.KillSwitch != nil {
		if err := a.flags.SetKillSwitch(ctx, operatorAsAdmin().Actor(), *c.KillSwitch == "engage", c.Reason); err != nil {
			return asUsageError(err)
		}
	}
	connections := c.connectionsToShow(ctx, p, a)
	states := make([]flagState, len(connections))
	for i, decision := range a.flags.DecideAll(ctx, connections) {
		states[i] = a.flagStateOf(ctx, connections[i], decision)
	}
	if c.JSON {
		return p.printJSON(map[string]any{"killSwitch": a.flags.KillSwitchEngaged(), "connections": states})
	}
	return printFlagStates(p, states...)
}

// connectionsToShow does without the engine if it must, since the kill switch is needed most in an outage.
func (c *flagCommand) connectionsToShow(ctx context.Context, p *program, a *app) []*config.Connection {
	if c.KillSwitch != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, killSwitchListWait)
		defer cancel()
	}
	connections, err := a.everyConnection(ctx)
	if err != nil {
		p.notef("warning: the connections that follow connection_defaults are not shown: %v", err)
		return a.connections.Listed()
	}
	return connections
}

func printFlagStates(p *program, states ...flagState) error {
	rows := make([][]string, len(states))
	for i, state := range states {
		rows[i] = []string{state.ConnectionID, string(state.Mode), state.source()}
	}
	if err := p.printTable([]string{"CONNECTION", "MODE", "DECIDED BY"}, rows); err != nil {
		return err
	}
	noteOwnModes(p, states)
	return nil
}

// noteOwnModes names the modes that the kill switch overrules.
func noteOwnModes(p *program, states []flagState) {
	ids := map[config.Mode][]string{}
	for _, state := range states {
		ids[state.OwnMode] = append(ids[state.OwnMode], state.ConnectionID)
	}
	for _, mode := range []config.Mode{config.On, config.Shadow} {
		if len(ids[mode]) > 0 {
			p.notef("Once the kill switch is released, the mode is %s for %s.", mode, firstIDs(ids[mode]))
		}
	}
}

func (c *flagCommand) printHistory(p *program, history []flags.Change, err error) error {
	if err != nil {
		return err
	}
	if c.JSON {
		return p.printJSON(map[string]any{"history": history})
	}
	rows := make([][]string, len(history))
	for i, change := range history {
		rows[i] = []string{change.At.Format(time.RFC3339), change.Mode, change.Subject, change.Reason}
	}
	return p.printTable([]string{"AT", "MODE", "BY", "REASON"}, rows)
}

// operatorAsAdmin holds because whoever can run a command can read the secret and the store.
func operatorAsAdmin() access.Principal {
	return access.Principal{Subject: operator(), Role: access.Admin}
}
