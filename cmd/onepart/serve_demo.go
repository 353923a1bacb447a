package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/goccy/go-yaml"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/adopt/demo"
	"github.com/onepart/onepart/internal/jobs/control/access"
)

// demoMark starts the demo's config file, and tells its folder from one with real data.
const demoMark = "# Written by onepart serve --demo.\n"

func (c *serveCommand) runDemo(ctx context.Context, p *program) (err error) {
	c.Listen = cmp.Or(c.Listen, config.Default().Listen)
	if host, _, _ := net.SplitHostPort(c.Listen); host != "localhost" && !net.ParseIP(host).IsLoopback() {
		return usageErrorf("--listen: the demo prints an admin's token, so it listens only on loopback, such as 127.0.0.1:8080")
	}
	folder := p.dataDir
	if folder == "" {
		if folder, err = os.MkdirTemp("", "onepart-demo-"); err != nil {
			return err
		}
		defer os.RemoveAll(folder)
	}
	file, err := writeDemoConfig(folder)
	if err != nil {
		return err
	}
	warnOfIgnoredSettings(p, file)
	// ONEPART_* variables are left out: they may lead to a real engine or store.
	settings, err := config.Load(file, nil)
	if err != nil {
		return err
	}
	if settings.Listen != config.Default().Listen && settings.Listen != c.Listen {
		p.notef("warning: the demo ignores listen in %s; use --listen", file)
	}
	settings.Data = folder
	return c.serve(ctx, p, settings, func(a *app, address net.Addr) error {
		if err := loadDemoCatalogs(ctx, a); err != nil {
			return err
		}
		return greet(p, a, address, file)
	})
}

// writeDemoConfig leaves the file of an earlier demo as it is.
func writeDemoConfig(folder string) (file string, err error) {
	file = filepath.Join(folder, config.DefaultFile)
	text, err := os.ReadFile(file)
	if bytes.HasPrefix(text, []byte(demoMark)) {
		return file, nil
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if _, stateErr := os.Stat(filepath.Join(folder, "onepart.db")); err == nil || stateErr == nil {
		return "", fmt.Errorf("%s holds a config or data that is not the demo's: give --data a new folder", folder)
	}

	if folder, err = filepath.Abs(folder); err != nil {
		return "", err
	}
	if text, err = yaml.Marshal(yaml.MapSlice{{Key: "data", Value: folder}, {Key: "connections", Value: demo.Connections()}}); err != nil {
		return "", err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	return file, os.WriteFile(file, append([]byte(demoMark), text...), 0o600)
}

// loadDemoCatalogs skips a connection that was written before, so a restart keeps what was done to it.
func loadDemoCatalogs(ctx context.Context, a *app) error {
	revisions, err := a.store.Revisions(ctx)
	if err != nil {
		return err
	}
	for _, connection := range demo.Connections() {
		records := demo.Records(connection.ID)
		if len(records) == 0 || revisions[connection.ID].Catalog > 0 {
			continue
		}
		if err := a.engine.Write(ctx, connection.ID, records); err != nil {
			return err
		}
		if err := a.store.RaiseCatalog(ctx, connection.ID, false); err != nil {
			return err
		}
	}
	return nil
}

func greet(p *program, a *app, address net.Addr, configFile string) error {
	const day = 24 * time.Hour
	tokens, err := newTokens(a.config, a.logger)
	if err != nil {
		return err
	}
	var ids []string
	for _, connection := range a.connections.List() {
		ids = append(ids, connection.ID)
	}

	p.printf("The demo is running, with the connections %s. Ctrl-C stops it.\n", strings.Join(ids, ", "))
	// The demo's config may have been given an auth.roles that leaves one of these roles out.
	if user, err := tokens.Issue(access.Principal{Subject: "demo-user", Role: access.User, Connections: ids}, day); err != nil {
		p.notef("warning: the demo has no user's token: %v", err)
	} else {
		p.printf("This barcode is on two records, one with no SKU and one with no price. It answers one good:\n")
		p.printf("  curl -H 'Authorization: Bearer %s' 'http://%s/api/erp/parts?connectionId=ck&q=86998200005'\n", user, address)
	}
	if admin, err := tokens.Issue(access.Principal{Subject: "demo-admin", Role: access.Admin}, day); err != nil {
		p.notef("warning: the demo has no admin's token: %v", err)
	} else {
		p.printf("This link opens the console as an admin:\n")
		p.printf("  http://%s/#token=%s\n", address, admin)
	}
	p.printf("A page on localhost, 127.0.0.1 or [::1], at any port, may embed the modal from http://%s/parts-search.js\n", address)
	if p.dataDir != "" {
		p.printf("Other commands work on the same data, also while the demo runs:\n")
		p.printf("  onepart audit --config %s --connection ck\n", shellWord(configFile))
	}
	return nil
}
