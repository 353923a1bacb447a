package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/onepart/onepart/api"
	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/internal/jobs/control/tally"
	"github.com/onepart/onepart/internal/jobs/control/telemetry"
	"github.com/onepart/onepart/internal/jobs/proxy"
	"github.com/onepart/onepart/search"
)

const (
	// indexWait is how long a search waits for a catalog view before it answers unmerged.
	indexWait = 2 * time.Second
	// drainTimeout and the telemetry's flush together fit in the 30 seconds that Kubernetes allows.
	drainTimeout = 20 * time.Second
)

type serveCommand struct {
	Demo     bool   `help:"Serve invented catalogs on loopback, with no config."`
	Listen   string `help:"Address to listen on (default: 127.0.0.1:8080)." placeholder:"ADDR"`
	LogLevel string `default:"info" enum:"debug,info,warn,error" help:"Least level to log: debug, info, warn or error." placeholder:"LEVEL"`
}

func (c *serveCommand) Run(ctx context.Context, p *program) error {
	if _, _, err := net.SplitHostPort(c.Listen); err != nil && c.Listen != "" {
		return usageErrorf("--listen: %q must be a host and a port, such as 127.0.0.1:8080", c.Listen)
	}
	if c.Demo {
		return c.runDemo(ctx, p)
	}
	settings, err := p.loadConfig()
	if err != nil {
		return err
	}
	return c.serve(ctx, p, settings, func(a *app, address net.Addr) error {
		return p.welcome(a, address.(*net.TCPAddr), isTerminal(p.stdout))
	})
}

// serve calls prepare once it has its address, before it answers. It returns when ctx has ended and
// the requests in progress are done.
func (c *serveCommand) serve(ctx context.Context, p *program, settings *config.Config, prepare func(*app, net.Addr) error) (err error) {
	options := telemetry.Options{Log: p.stderr, Version: currentBuild().Version, Prometheus: settings.MetricsListen != ""}
	if err := options.Level.UnmarshalText([]byte(c.LogLevel)); err != nil {
		return err
	}
	// These come before the telemetry, whose own Prometheus exporter must not take either address.
	listener, err := net.Listen("tcp", cmp.Or(c.Listen, settings.Listen))
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	defer listener.Close()
	var scraped net.Listener
	if options.Prometheus {
		if scraped, err = net.Listen("tcp", settings.MetricsListen); err != nil {
			return fmt.Errorf("metrics_listen: %w", err)
		}
		defer scraped.Close()
	}
	signals, err := telemetry.Start(ctx, options)
	if err != nil {
		return err
	}
	defer signals.Close()

	a, err := openApp(ctx, settings, signals.Logger)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, a.Close()) }()
	if err := prepare(a, listener.Addr()); err != nil {
		return err
	}
	handler, err := a.startServices(ctx, signals, c.Demo)
	if err != nil {
		return err
	}

	servers, ctx := errgroup.WithContext(ctx)
	if scraped != nil {
		metrics := http.NewServeMux()
		metrics.Handle("GET /metrics", signals.Prometheus)
		servers.Go(func() error { return serveHTTP(ctx, scraped, metrics, a.logger.With("server", "metrics")) })
	}
	servers.Go(func() error { return serveHTTP(ctx, listener, handler, a.logger.With("server", "api")) })
	return servers.Wait()
}

// startServices starts the background work, which goes on until the app is closed so that it
// outlasts the last request.
func (a *app) startServices(ctx context.Context, signals *telemetry.Telemetry, isDemo bool) (http.Handler, error) {
	tokens, err := newTokens(a.config, a.logger)
	if err != nil {
		return nil, err
	}
	if auth := a.config.Auth; access.HasUnmappedSharedRoles(auth) {
		a.logger.Warn("auth.roles is not set, so whoever is admin in another application is admin of every connection", "claim", auth.Claims.Role)
	}
	counts := tally.New(a.store, a.logger)
	service := a.newService(search.Options{
		TracerProvider: signals.TracerProvider, MeterProvider: signals.MeterProvider,
		IndexWait: indexWait, OnShadow: counts.RecordShadow, OnMiss: counts.RecordMiss, OnUnmatched: counts.RecordUnmatched,
	})
	var front *proxy.Service
	if a.config.Typesense.Proxy {
		if front, err = a.newProxy(service, a.modeOf); err != nil {
			return nil, err
		}
	}
	a.follow()

	ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
	var running sync.WaitGroup
	running.Go(func() { service.Run(ctx) })
	running.Go(func() { counts.Run(ctx) })
	running.Go(func() { a.acceptor().Watch(ctx, a.logger) })
	running.Go(func() { limitGarbage(ctx) })
	running.Go(func() {
		// An unlisted connection is scanned at its first lookup, since most of a fleet is idle.
		for _, connection := range a.connections.Listed() {
			service.Warm(search.Scope{Connection: connection, Mode: a.modeOf(ctx, connection)})
		}
	})
	a.closers = append(a.closers, func() error {
		stop()
		running.Wait()
		return nil
	})

	return api.New(a.config, api.Services{
		Search: service, Engine: a.engine, Store: a.store, Connections: a.connections, Flags: a.flags,
		Tokens: tokens, Guard: a.guard, Tally: counts, Importers: a, Acceptor: a.acceptor(), Proxy: front, AllowsLoopbackOrigins: isDemo,
		Logger: a.logger, TracerProvider: signals.TracerProvider, MeterProvider: signals.MeterProvider, Propagator: signals.Propagator,
	}), nil
}

func serveHTTP(ctx context.Context, listener net.Listener, handler http.Handler, logger *slog.Logger) error {
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       20 * time.Second,
		WriteTimeout:      30 * time.Second, // each of the API's routes adds its own deadline
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          slog.NewLogLogger(logger.Handler(), slog.LevelWarn),
	}
	logger.Info("listening", "address", listener.Addr().String())
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	logger.Info("stopping")
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTimeout)
	defer cancel()
	if err := server.Shutdown(ctx); err != nil {
		logger.Warn("requests in progress were cut off", "error", err)
		return server.Close()
	}
	return nil
}
