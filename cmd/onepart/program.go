package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"os/user"

	"github.com/onepart/onepart/config"
)

// program is what every command is given: the shared flags, the environment and the streams.
type program struct {
	configFile string // empty unless --config was given
	dataDir    string // empty unless --data was given
	environ    []string
	stdin      io.Reader
	stdout     io.Writer
	stderr     io.Writer
}

// connectionFlag is embedded by the commands that work on one connection.
type connectionFlag struct {
	Connection string `help:"The connection's id." placeholder:"ID" required:"" short:"c"`
}

// jsonFlag is embedded by the commands that print a table unless told otherwise.
type jsonFlag struct {
	JSON bool `help:"Print JSON." name:"json"`
}

func (p *program) loadConfig() (*config.Config, error) {
	settings, err := config.Load(p.configFile, p.environ)
	if err != nil {
		return nil, err
	}
	for _, name := range config.UnknownVariables(p.environ) {
		p.notef("warning: %s is no setting of onepart's, and is ignored", name)
	}
	settings.Data = cmp.Or(p.dataDir, settings.Data)
	return settings, nil
}

// open loads the config and opens the app, which the caller closes.
func (p *program) open(ctx context.Context) (*app, error) {
	settings, err := p.loadConfig()
	if err != nil {
		return nil, err
	}
	return openApp(ctx, settings, p.logger())
}

// openConnection is open for a command that works on one connection.
func (p *program) openConnection(ctx context.Context, id string) (*app, *config.Connection, error) {
	a, err := p.open(ctx)
	if err != nil {
		return nil, nil, err
	}
	connection, err := a.connection(id)
	if err == nil {
		err = a.narrowTo(connection)
	}
	if err != nil {
		return nil, nil, errors.Join(err, a.Close())
	}
	return a, connection, nil
}

// logger is for commands that print a result, which need no line for each merge.
func (p *program) logger() *slog.Logger {
	return slog.New(slog.NewTextHandler(p.stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
}

// operator is who a change made at the command line is recorded under.
func operator() string {
	if account, err := user.Current(); err == nil {
		return "cli:" + account.Username
	}
	return "cli"
}
