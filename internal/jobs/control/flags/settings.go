package flags

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/poll"
	"github.com/onepart/onepart/internal/storage/store"
)

// What changed a mode through the settings, as the history names it.
const (
	settingsSaved     Source = "settings"
	connectionCreated Source = "created"
)

const (
	configCheckInterval = 5 * time.Second
	configCheckTimeout  = time.Minute
)

var configActor = store.Actor{Subject: "config"}

// ReviewSettings returns a connections.Review that holds new settings to their confirmation, and records
// what they do to the mode.
func (f *Flags) ReviewSettings(by store.Actor, request Request) func(ctx context.Context, before, after *config.Connection) (store.SettingsChange, error) {
	return func(ctx context.Context, before, after *config.Connection) (none store.SettingsChange, _ error) {
		reason, err := cleanReason(request.Reason)
		if err != nil {
			return none, err
		}
		if err := f.mirror.Sync(ctx); err != nil {
			return none, err
		}
		effect := f.EffectOfSettings(ctx, before, after)
		if err := request.check(effect.Confirmation()); err != nil {
			return none, err
		}
		change := store.SettingsChange{Flags: []store.Flag{configuredFlag(after.ID, string(after.DefaultMode()))}}
		if effect.To == cmp.Or(effect.From, config.Off) {
			return change, nil
		}
		source := settingsSaved
		if before == nil {
			source = connectionCreated
		}
		line := store.Flag{Kind: string(source), ConnectionID: after.ID, Value: string(effect.To)}
		change.Add(record(by, line, effect, cmp.Or(reason, causeOfMode(after))))
		return change, nil
	}
}

// causeOfMode stands in for a reason that nobody gave.
func causeOfMode(connection *config.Connection) string {
	switch {
	case connection.Merge != "":
		return fmt.Sprintf("its setting merge is %s", connection.Merge)
	case connection.Type == "":
		return "it has no type"
	}
	return fmt.Sprintf("its type is %.100s", connection.Type)
}

func configuredFlag(connection, value string) store.Flag {
	return store.Flag{Kind: string(Config), ConnectionID: connection, Value: value}
}

// keepRecordingConfig looks at each connection once in the life of the process. If it looked again,
// replicas whose configs differ, as they do during a deploy, would take turns to fill the history.
func (f *Flags) keepRecordingConfig(ctx context.Context) {
	seen := map[string]bool{}
	poll.Every(ctx, configCheckInterval, f.logger, "record the config's modes", func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, configCheckTimeout)
		defer cancel()
		return f.recordConfig(ctx, seen)
	})
}

// recordConfig records the modes that differ from those that the last server or change left. It adds the
// ids that it has dealt with to seen, where the empty id stands for the kill switch.
func (f *Flags) recordConfig(ctx context.Context, seen map[string]bool) error {
	var ids []string
	for _, connection := range f.connections.List() {
		if !seen[connection.ID] {
			ids = append(ids, connection.ID)
		}
	}
	if len(ids) == 0 && seen[""] {
		return nil
	}
	err := f.change(ctx, func(int64) (all store.SettingsChange, _ error) {
		if !seen[""] {
			all.Add(f.configuredKillSwitch())
		}
		for _, id := range ids {
			if connection, found := f.connections.Get(id); found {
				all.Add(f.configuredMode(connection))
			}
		}
		return all, nil
	})
	if err != nil {
		return err
	}
	for _, id := range append(ids, "") {
		seen[id] = true
	}
	return nil
}

func (f *Flags) configuredMode(connection *config.Connection) (change store.SettingsChange) {
	stored := f.mirror.Current()
	effect := Effect{From: config.Mode(stored.configured[connection.ID]), To: connection.DefaultMode()}
	if effect.From == effect.To {
		return change
	}
	flag := configuredFlag(connection.ID, string(effect.To))
	change.Flags = []store.Flag{flag}
	isOverruled := stored.runtime[connection.ID] != "" || f.remote != nil && stored.provided[connection.ID] != ""
	if effect.From != "" && !isOverruled {
		change.Add(record(configActor, flag, effect, "a server started with a config by which "+causeOfMode(connection)))
	}
	return change
}

func (f *Flags) configuredKillSwitch() (change store.SettingsChange) {
	value, reason := "", "a server started without flags.kill_switch"
	if f.settings.KillSwitch {
		value, reason = engaged, "a server started with flags.kill_switch"
	}
	stored := f.mirror.Current()
	if stored.configured[""] == value {
		return change
	}
	change.Flags = []store.Flag{configuredFlag("", value)}
	if !stored.killSwitch {
		change.Add(record(configActor, store.Flag{Kind: string(KillSwitch), Value: value}, Effect{}, reason))
	}
	return change
}
