package flags

import (
	"cmp"
	"context"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/store"
)

// What a Change holds in place of a mode.
const (
	cleared  = "cleared"
	engaged  = "engaged"
	released = "released"
)

// Change is one line of history.
type Change struct {
	At      time.Time `json:"at"`
	Subject string    `json:"subject"`
	// Mode is a mode or "cleared", or for the kill switch "engaged" or "released".
	Mode   string `json:"mode"`
	Reason string `json:"reason"`
	// Source is what was changed.
	Source Source `json:"source"`
	// From and To are the connection's own mode before and after, where those are known.
	From config.Mode `json:"from,omitempty"`
	To   config.Mode `json:"to,omitempty"`
}

// History lists the changes of a connection's own mode, newest first.
func (f *Flags) History(ctx context.Context, connection string) ([]Change, error) {
	stored, err := f.store.FlagChanges(ctx, connection)
	changes := make([]Change, len(stored))
	for i, change := range stored {
		changes[i] = Change{
			At: change.At, Subject: change.Subject, Mode: describe(change.Flag), Reason: change.Reason,
			Source: Source(change.Kind), From: config.Mode(change.From), To: config.Mode(change.To),
		}
	}
	return changes, err
}

// KillSwitchHistory lists the kill switch's changes, newest first.
func (f *Flags) KillSwitchHistory(ctx context.Context) ([]Change, error) {
	return f.History(ctx, "")
}

// record is a line of history with its entry in the access log. It sets no flag.
func record(by store.Actor, flag store.Flag, effect Effect, reason string) store.SettingsChange {
	entry := logEntry(by, flag, reason)
	line := store.FlagChange{Flag: flag, At: entry.At, Subject: by.Subject, Reason: reason, From: string(effect.From), To: string(effect.To)}
	return store.SettingsChange{History: []store.FlagChange{line}, Log: []store.LogEntry{entry}}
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
