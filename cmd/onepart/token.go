package main

import (
	"errors"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/search"
)

type tokenCommand struct {
	Subject     string      `help:"Who will use it, as the access log will name them." placeholder:"NAME" required:""`
	Role        access.Role `enum:"user,support,admin,pipeline" help:"user, support, admin or pipeline." placeholder:"ROLE" required:""`
	Connections []string    `help:"A connection that a user may search, or whose changes a pipeline may report. May be repeated." name:"connection" placeholder:"ID" short:"c"`
	TTL         string      `default:"1h" help:"How long it is valid, such as 15m, 8h or 30d." name:"ttl"`
}

// Run opens no store, so a token can be made for a connection that is yet to be created.
func (c *tokenCommand) Run(p *program) error {
	ttl, err := config.ParseDuration(c.TTL)
	if err != nil {
		return usageErrorf("--ttl: %w", err)
	}
	settings, err := p.loadConfig()
	if err != nil {
		return err
	}
	tokens, err := newTokens(settings, p.logger())
	if err != nil {
		return err
	}
	token, err := tokens.Issue(access.Principal{Subject: c.Subject, Role: c.Role, Connections: c.Connections}, ttl)
	if err != nil {
		return asUsageError(err)
	}
	switch {
	case c.Role == access.User && len(c.Connections) == 0:
		p.notef("warning: with no --connection, this token can search nothing")
	case c.Role == access.Pipeline && len(c.Connections) == 0:
		p.notef("warning: with no --connection, this token can report no changes")
	case c.Role == access.Support && len(c.Connections) > 0:
		p.notef("warning: --connection counts for nothing in a support token, which needs a grant from an admin")
	case c.Role == access.Admin && len(c.Connections) > 0:
		p.notef("warning: --connection does not confine an admin token, which reaches every connection")
	}
	p.printf("%s", token)
	return nil
}

// asUsageError is for a command whose flags are named as the parameters that they fill.
func asUsageError(err error) error {
	if input, ok := errors.AsType[*search.InputError](err); ok {
		return usageErrorf("--%w", input)
	}
	return err
}
