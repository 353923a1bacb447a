// Package flags decides each connection's merge mode. The first that is set wins: the kill switch,
// an OFREP provider, a value set at run time, the connection's own setting, its type.
package flags

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"

	"github.com/open-feature/go-sdk/openfeature"
	"github.com/open-feature/go-sdk/openfeature/isolated"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/poll"
	"github.com/onepart/onepart/internal/storage/store"
)

// Source is what decided a mode.
type Source string

// The sources, strongest first.
const (
	KillSwitch Source = "kill_switch"
	Provider   Source = "provider"
	Runtime    Source = "runtime"
	Config     Source = "config"
	Type       Source = "type"
)

// Decision is a connection's mode and where it came from.
type Decision struct {
	Mode      config.Mode `json:"mode"`
	DecidedBy Source      `json:"decidedBy"`
	// ProviderDown says that the provider did not answer, so its last known value counted.
	ProviderDown bool `json:"providerDown,omitempty"`
}

// Registry is a *connections.Registry.
type Registry interface {
	List() []*config.Connection
	Get(id string) (*config.Connection, bool)
	Sync(context.Context) error
}

// Flags answers from memory.
type Flags struct {
	store       *store.Store
	connections Registry
	settings    config.Flags
	logger      *slog.Logger
	mirror      *poll.Mirror[values]

	api     *openfeature.EvaluationAPI
	builtIn *openfeature.Client
	remote  *remote // nil without an OFREP provider
}

// Open reads the flags from the store. The caller closes it.
func Open(ctx context.Context, s *store.Store, settings config.Flags, connections Registry, logger *slog.Logger) (*Flags, error) {
	// The SDK's global API would be shared with whatever else lives in the process.
	f := &Flags{store: s, connections: connections, settings: settings, logger: logger, api: isolated.NewAPI()}
	if err := f.open(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("flags: %w", err), f.Close())
	}
	return f, nil
}

func (f *Flags) open(ctx context.Context) (err error) {
	if f.mirror, err = poll.NewMirror(ctx, f.store.SettingsRevision, f.load); err != nil {
		return err
	}
	if f.builtIn, err = f.clientOf(ctx, "store", &storeProvider{mirror: f.mirror}); err != nil || f.settings.OFREP.URL == "" {
		return err
	}
	client, err := f.clientOf(ctx, "ofrep", newOFREP(f.settings.OFREP))
	f.remote = &remote{client: client, settings: f.settings.OFREP, connections: f.connections, store: f.store, mirror: f.mirror}
	return err
}

func (f *Flags) clientOf(ctx context.Context, domain string, provider openfeature.FeatureProvider) (*openfeature.Client, error) {
	err := f.api.SetProviderAndWait(ctx, provider, openfeature.WithDomain(domain))
	return f.api.NewClient(openfeature.WithDomain(domain)), err
}

// Close releases the providers.
func (f *Flags) Close() error {
	return f.api.Shutdown(context.Background())
}

// Run is for a server. Until ctx ends, it picks up the changes of other processes and of the provider,
// and records those that the config made.
func (f *Flags) Run(ctx context.Context) {
	var group sync.WaitGroup
	if f.remote != nil {
		group.Go(func() {
			poll.Every(ctx, f.settings.OFREP.PollInterval, f.logger, "ask the flag provider", f.remote.refreshAll)
		})
	}
	group.Go(func() { f.keepRecordingConfig(ctx) })
	f.mirror.Run(ctx, f.logger, "read flags")
	group.Wait()
}

// Decide never fails and never reads the store. It waits for the provider only the first time that
// this process asks about the connection.
func (f *Flags) Decide(ctx context.Context, connection *config.Connection) Decision {
	if f.KillSwitchEngaged() {
		return Decision{Mode: config.Off, DecidedBy: KillSwitch}
	}
	return f.Own(ctx, connection)
}

// Own is the mode that the connection has while the kill switch is released. While it is engaged, Own
// does not wait for the provider, which may be a part of the incident, and takes its last known answer.
func (f *Flags) Own(ctx context.Context, connection *config.Connection) Decision {
	return f.ownWith(ctx, connection, f.runtimeMode(ctx, connection.ID))
}

// ownWith is Own if the mode that is set at run time were the given one, or none.
func (f *Flags) ownWith(ctx context.Context, connection *config.Connection, runtime config.Mode) Decision {
	var provided config.Mode
	var down bool
	if f.remote != nil && f.KillSwitchEngaged() {
		provided, down = f.remote.lastKnown(connection.ID)
	} else {
		provided, down = f.provided(ctx, connection)
	}
	switch {
	case provided != "":
		return Decision{provided, Provider, down}
	case runtime != "":
		return Decision{runtime, Runtime, down}
	case connection.Merge != "":
		return Decision{connection.Merge, Config, down}
	}
	return Decision{connection.DefaultMode(), Type, down}
}

func (f *Flags) runtimeMode(ctx context.Context, connection string) config.Mode {
	return config.Mode(f.builtIn.String(ctx, mergeFlag, "", openfeature.NewEvaluationContext(connection, nil)))
}

// KillSwitchConfigured reports whether the config holds the kill switch, so that it cannot be released.
func (f *Flags) KillSwitchConfigured() bool {
	return f.settings.KillSwitch
}

// KillSwitchEngaged reports whether the config or a change at run time has engaged it.
func (f *Flags) KillSwitchEngaged() bool {
	return f.settings.KillSwitch || f.mirror.Current().killSwitch
}

func (f *Flags) provided(ctx context.Context, connection *config.Connection) (mode config.Mode, down bool) {
	if f.remote == nil {
		return "", false
	}
	return f.remote.mode(ctx, connection)
}
