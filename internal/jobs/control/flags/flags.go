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

// Lister is a *connections.Registry.
type Lister interface {
	List() []*config.Connection
}

// Flags answers from memory.
type Flags struct {
	store    *store.Store
	settings config.Flags
	logger   *slog.Logger
	mirror   *poll.Mirror[values]

	api     *openfeature.EvaluationAPI
	builtIn *openfeature.Client
	remote  *remote // nil without an OFREP provider
}

// Open reads the flags from the store. The caller closes it.
func Open(ctx context.Context, s *store.Store, settings config.Flags, connections Lister, logger *slog.Logger) (*Flags, error) {
	// The SDK's global API would be shared with whatever else lives in the process.
	f := &Flags{store: s, settings: settings, logger: logger, api: isolated.NewAPI()}
	if err := f.open(ctx, connections); err != nil {
		return nil, errors.Join(fmt.Errorf("flags: %w", err), f.Close())
	}
	return f, nil
}

func (f *Flags) open(ctx context.Context, connections Lister) (err error) {
	if f.mirror, err = poll.NewMirror(ctx, f.store.SettingsRevision, f.load); err != nil {
		return err
	}
	if f.builtIn, err = f.clientOf(ctx, "store", &storeProvider{mirror: f.mirror}); err != nil || f.settings.OFREP.URL == "" {
		return err
	}
	client, err := f.clientOf(ctx, "ofrep", newOFREP(f.settings.OFREP))
	f.remote = &remote{client: client, settings: f.settings.OFREP, connections: connections, store: f.store, mirror: f.mirror}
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

// Run picks up the changes of other processes and of the provider until ctx ends.
func (f *Flags) Run(ctx context.Context) {
	var group sync.WaitGroup
	if f.remote != nil {
		group.Go(func() {
			poll.Every(ctx, f.settings.OFREP.PollInterval, f.logger, "ask the flag provider", f.remote.refreshAll)
		})
	}
	f.mirror.Run(ctx, f.logger, "read flags")
	group.Wait()
}

// Decide never fails and never reads the store. It waits for the provider only the first time that
// this process asks about the connection.
func (f *Flags) Decide(ctx context.Context, connection *config.Connection) Decision {
	if f.KillSwitchEngaged() {
		return Decision{Mode: config.Off, DecidedBy: KillSwitch}
	}
	provided, down := f.provided(ctx, connection)
	if provided != "" {
		return Decision{provided, Provider, down}
	}
	if mode := f.builtIn.String(ctx, mergeFlag, "", openfeature.NewEvaluationContext(connection.ID, nil)); mode != "" {
		return Decision{config.Mode(mode), Runtime, down}
	}
	if connection.Merge != "" {
		return Decision{connection.Merge, Config, down}
	}
	return Decision{connection.DefaultMode(), Type, down}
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
