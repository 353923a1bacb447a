package flags

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/store"
)

const maxReason = 1000

// What a Change holds in place of a mode.
const (
	cleared  = "cleared"
	engaged  = "engaged"
	released = "released"
)

var (
	// ErrProviderDecides refuses a change that would have no effect.
	ErrProviderDecides = errors.New("a flag provider decides this connection's mode: change it there, or engage the kill switch")
	// ErrKillSwitchConfigured refuses to release a kill switch that the config holds.
	ErrKillSwitchConfigured = errors.New("the setting flags.kill_switch holds the kill switch: change the setting and restart")
)

// Change is one line of history.
type Change struct {
	At      time.Time `json:"at"`
	Subject string    `json:"subject"`
	// Mode is a mode or "cleared", or for the kill switch "engaged" or "released".
	Mode   string `json:"mode"`
	Reason string `json:"reason"`
}

// Set sets a connection's mode, in this process at once and in the others within a second. It fails
// with ErrProviderDecides or a *domain.InputError. The reason may be empty.
func (f *Flags) Set(ctx context.Context, by store.Actor, connection *config.Connection, mode config.Mode, reason string) error {
	if !mode.Valid() {
		return &domain.InputError{Parameter: "mode", Reason: "must be off, shadow or on"}
	}
	return f.setMode(ctx, by, connection, mode, reason)
}

// Clear takes back Set, so that the connection's own setting or type decides again.
func (f *Flags) Clear(ctx context.Context, by store.Actor, connection *config.Connection, reason string) error {
	return f.setMode(ctx, by, connection, "", reason)
}

func (f *Flags) setMode(ctx context.Context, by store.Actor, connection *config.Connection, mode config.Mode, reason string) error {
	if provided, _ := f.provided(ctx, connection); provided != "" {
		return ErrProviderDecides
	}
	return f.write(ctx, by, store.Flag{Kind: string(Runtime), ConnectionID: connection.ID, Value: string(mode)}, reason)
}

// SetKillSwitch turns the merge off for every connection, or hands each back to its own flag.
// Releasing it may fail with ErrKillSwitchConfigured.
func (f *Flags) SetKillSwitch(ctx context.Context, by store.Actor, engage bool, reason string) error {
	flag := store.Flag{Kind: string(KillSwitch)}
	if engage {
		flag.Value = engaged
	} else if f.settings.KillSwitch {
		return ErrKillSwitchConfigured
	}
	return f.write(ctx, by, flag, reason)
}

func (f *Flags) write(ctx context.Context, by store.Actor, flag store.Flag, reason string) error {
	reason, err := cleanReason(reason)
	if err != nil {
		return err
	}
	if err := f.store.SetFlag(ctx, flag, reason, logEntry(by, flag, reason)); err != nil {
		return err
	}
	_ = f.mirror.Sync(ctx) // the change is made, and the next poll brings it if this fails
	return nil
}

func cleanReason(reason string) (string, error) {
	reason = strings.TrimSpace(reason)
	if utf8.RuneCountInString(reason) > maxReason {
		return "", &domain.InputError{Parameter: "reason", Reason: fmt.Sprintf("must be at most %d characters", maxReason)}
	}
	return reason, nil
}

// History lists the changes of a connection's mode, newest first, a provider's among them.
func (f *Flags) History(ctx context.Context, connection string) ([]Change, error) {
	stored, err := f.store.FlagChanges(ctx, connection)
	changes := make([]Change, len(stored))
	for i, change := range stored {
		changes[i] = Change{At: change.At, Subject: change.Subject, Mode: describe(change.Flag), Reason: change.Reason}
	}
	return changes, err
}

// KillSwitchHistory lists the kill switch's changes at run time, newest first.
func (f *Flags) KillSwitchHistory(ctx context.Context) ([]Change, error) {
	return f.History(ctx, "")
}

func describe(flag store.Flag) string {
	if Source(flag.Kind) == KillSwitch {
		return cmp.Or(flag.Value, released)
	}
	return cmp.Or(flag.Value, cleared)
}

func logEntry(by store.Actor, flag store.Flag, reason string) store.LogEntry {
	entry := store.LogEntry{At: time.Now(), Actor: by, Action: "flag", ConnectionID: flag.ConnectionID, Detail: describe(flag)}
	if Source(flag.Kind) == KillSwitch {
		entry.Action = "kill_switch"
	}
	if reason != "" {
		entry.Detail += ": " + reason
	}
	return entry
}
