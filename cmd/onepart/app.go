package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/internal/jobs/control/connections"
	"github.com/onepart/onepart/internal/jobs/control/flags"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/search"
)

// discoveryWait is how long a server's start waits for the unlisted connections to be found.
const discoveryWait = 2 * time.Second

// app is onepart's parts, wired together. Nothing else chooses a store or an engine.
type app struct {
	config      *config.Config
	logger      *slog.Logger
	store       *store.Store
	engine      search.Engine
	connections *connections.Registry
	flags       *flags.Flags
	guard       *access.Guard

	closers []func() error
}

// openApp takes settings that are valid. The caller closes the app.
func openApp(ctx context.Context, settings *config.Config, logger *slog.Logger) (*app, error) {
	a := &app{config: settings, logger: logger}
	if err := a.wire(ctx); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

func (a *app) wire(ctx context.Context) (err error) {
	if a.store, err = store.Open(ctx, a.config.Data, a.config.Database); err != nil {
		return err
	}
	a.closers = append(a.closers, a.store.Close)
	defaults := connections.WithDefaults(a.config.ConnectionDefaults, a.connectionsWithRecords)
	if a.connections, err = connections.Open(ctx, a.store, a.config.Connections, a.logger, defaults); err != nil {
		return err
	}
	if a.flags, err = flags.Open(ctx, a.store, a.config.Flags, a.connections, a.logger); err != nil {
		return err
	}
	a.closers = append(a.closers, a.flags.Close)
	a.guard = access.NewGuard(a.store, a.connections, a.config.AccessLog, a.logger)

	engine, err := a.openEngine(ctx)
	if err != nil {
		return err
	}
	a.engine, a.closers = engine, append(a.closers, engine.Close)
	return nil
}

func (a *app) connectionsWithRecords(ctx context.Context) ([]string, error) {
	if lister, ok := a.engine.(search.ConnectionLister); ok {
		return lister.Connections(ctx)
	}
	return nil, nil
}

// newService returns a search service that is closed with the app. Commands pass no options.
func (a *app) newService(options search.Options) *search.Service {
	options.Logger = cmp.Or(options.Logger, a.logger)
	options.IndexMemory = int64(a.config.Limits.TwinIndexMemory)
	service := search.New(a.engine, a.store, options)
	a.closers = append(a.closers, func() error {
		service.Close()
		return nil
	})
	return service
}

// follow is for a server. Until the app is closed, it picks up the changes that other processes
// make to connections and flags, looks for unlisted connections, asks the flag provider, and prunes the access log.
func (a *app) follow() {
	for _, connection := range a.connections.Listed() {
		if keys := a.connections.Overridden(connection.ID); len(keys) > 0 {
			a.logger.Warn("changes made at run time override the config file", "connection", connection.ID, "keys", keys)
		}
	}
	ctx, stop := context.WithCancel(context.Background())
	starting, cancel := context.WithTimeout(ctx, discoveryWait)
	defer cancel()
	_ = a.connections.Discover(starting) // Run tries again at once, and logs a failure
	var group sync.WaitGroup
	for _, run := range []func(context.Context){a.connections.Run, a.flags.Run, a.guard.Run} {
		group.Go(func() { run(ctx) })
	}
	a.closers = append(a.closers, func() error {
		stop()
		group.Wait()
		return nil
	})
}

// Close releases the parts, the last opened first.
func (a *app) Close() (err error) {
	for _, closePart := range slices.Backward(a.closers) {
		err = errors.Join(err, closePart())
	}
	a.closers = nil
	return err
}

// connection resolves --connection.
func (a *app) connection(id string) (*config.Connection, error) {
	if connection, found := a.connections.Get(id); found {
		return connection, nil
	}
	if lookalike := a.lookalikeOf(id); lookalike != "" {
		return nil, fmt.Errorf("no connection has the id %q; did you mean %q?", id, lookalike)
	}
	const shown = 10
	var known []string
	for _, connection := range a.connections.List() {
		known = append(known, connection.ID)
	}
	switch {
	case !config.IsConnectionID(id) || a.config.ConnectionDefaults != nil:
		return nil, fmt.Errorf("no connection can have the id %q: an id is at most 64 letters, digits, - and _", id)
	case len(known) == 0:
		return nil, fmt.Errorf(`no connection has the id %q, and there are none: "import -c %s FILE" makes the first, or --config names a file that lists them`, id, id)
	}
	if len(known) > shown {
		known = append(known[:shown], fmt.Sprintf("and %d more", len(known)-shown))
	}
	return nil, fmt.Errorf("no connection has the id %q; the connections are %s", id, strings.Join(known, ", "))
}

// lookalikeOf finds the connection whose id differs from this one at most in letter case or punctuation.
func (a *app) lookalikeOf(id string) string {
	for _, connection := range a.connections.List() {
		if config.FoldID(connection.ID) == config.FoldID(id) {
			return connection.ID
		}
	}
	return ""
}

// scope resolves --connection to the connection and the mode that a server would answer in.
func (a *app) scope(ctx context.Context, id string) (search.Scope, error) {
	connection, err := a.connection(id)
	if err != nil {
		return search.Scope{}, err
	}
	return search.Scope{Connection: connection, Mode: a.modeOf(ctx, connection)}, nil
}

func (a *app) modeOf(ctx context.Context, connection *config.Connection) config.Mode {
	return a.flags.Decide(ctx, connection).Mode
}

// newTokens makes the signing secret if there is none yet.
func newTokens(settings *config.Config, logger *slog.Logger) (*access.Tokens, error) {
	secret, err := settings.SigningSecret()
	if err != nil {
		return nil, err
	}
	if settings.Database != "" && settings.Auth.Secret == "" && settings.Auth.OIDC.Issuer == "" {
		logger.Warn("auth.secret is not set, so replicas with data folders of their own will refuse each other's tokens")
	}
	return access.NewTokens(settings.Auth, secret), nil
}
