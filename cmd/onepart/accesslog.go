package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/internal/storage/store"
)

// logRead comes before a command looks into a connection's data. As with an admin's request, a read
// that cannot be logged is not made.
func (p *program) logRead(ctx context.Context, state *store.Store, read access.Attempt) error {
	if err := p.logAccess(ctx, state, read); err != nil {
		return fmt.Errorf("the access log cannot be written, so the catalog was not read: %w", err)
	}
	return nil
}

// logAccess writes a line of the access log under the operator's name.
func (p *program) logAccess(ctx context.Context, state *store.Store, attempt access.Attempt) error {
	return state.AppendLog(ctx, access.Entry{
		At: time.Now(), Actor: operatorAsAdmin().Actor(), Action: attempt.Action, ConnectionID: attempt.ConnectionID, Query: attempt.Query,
		Detail: strings.TrimSpace(attempt.Detail + " " + p.origin()),
	})
}

// origin tells apart the people who share a service account.
func (p *program) origin() string {
	var facts []string
	if host, err := os.Hostname(); err == nil {
		facts = append(facts, "host="+host)
	}
	for _, variable := range p.environ {
		if name, found := strings.CutPrefix(variable, "SUDO_USER="); found && name != "" {
			facts = append(facts, "sudo="+name)
		}
	}
	return strings.Join(facts, " ")
}
