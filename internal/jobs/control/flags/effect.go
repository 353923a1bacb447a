package flags

import (
	"context"
	"errors"
	"fmt"

	"github.com/onepart/onepart/config"
)

// ErrStaleConfirmation refuses a change that would no longer do what was confirmed.
var ErrStaleConfirmation = errors.New("the modes have changed since this was confirmed: look at them again")

// Effect is what a change does to a connection's own mode.
type Effect struct {
	// From is empty for a new connection.
	From config.Mode `json:"from,omitempty"`
	To   config.Mode `json:"to"`
	// DecidedBy is what decides the own mode after the change.
	DecidedBy Source `json:"decidedBy"`
	// KillSwitch says that the merge stays off until the kill switch is released.
	KillSwitch bool `json:"killSwitch"`
}

// Confirmation names the effect. A change that carries it is refused if its effect has become another.
func (e Effect) Confirmation() string {
	return fmt.Sprintf("%s.%s.%s.%t", e.From, e.To, e.DecidedBy, e.KillSwitch)
}

// Request is what comes with a change. Each field may be empty.
type Request struct {
	Reason       string
	Confirmation string
}

func (r Request) check(confirmation string) error {
	if r.Confirmation != "" && r.Confirmation != confirmation {
		return ErrStaleConfirmation
	}
	return nil
}

// EffectOfMode is what setting the mode would do, or clearing it if the mode is empty. It fails as Set does.
func (f *Flags) EffectOfMode(ctx context.Context, connection *config.Connection, mode config.Mode) (Effect, error) {
	if mode != "" && !mode.Valid() {
		return Effect{}, errBadMode
	}
	if current, found := f.connections.Get(connection.ID); found {
		connection = current
	}
	if provided, _ := f.provided(ctx, connection); provided != "" {
		return Effect{}, ErrProviderDecides
	}
	return f.effect(f.Own(ctx, connection), f.ownWith(ctx, connection, mode)), nil
}

// EffectOfSettings is what new settings would do. Before is nil for a new connection.
func (f *Flags) EffectOfSettings(ctx context.Context, before, after *config.Connection) Effect {
	var from Decision
	if before != nil {
		from = f.Own(ctx, before)
	}
	return f.effect(from, f.Own(ctx, after))
}

func (f *Flags) effect(from, to Decision) Effect {
	return Effect{From: from.Mode, To: to.Mode, DecidedBy: to.DecidedBy, KillSwitch: f.KillSwitchEngaged()}
}
