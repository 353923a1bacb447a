package main

import (
	"context"
	"errors"
	"net/url"

	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/search"
)

type accessLogCommand struct {
	Connection string `help:"Only this connection's entries."                                   placeholder:"ID"   short:"c"`
	All        bool   `help:"The entries of every connection, and those of none."`
	Subject    string `help:"Only what this person did."                                        placeholder:"NAME"`
	Action     string `help:"Only this action, such as search."                                 placeholder:"NAME"`
	Grant      string `help:"Only what happened under this grant: its id, or the last 8 characters." placeholder:"ID"`
	From       string `help:"The first day."                                                    placeholder:"YYYY-MM-DD"`
	To         string `help:"The last day, which is included."                                  placeholder:"YYYY-MM-DD"`
	TimeZone   string `help:"The zone of those days, such as America/Chicago (default: UTC)."   placeholder:"ZONE"`
}

func (c *accessLogCommand) Run(ctx context.Context, p *program) error {
	if isConfined := c.Connection != "" || c.Grant != ""; isConfined == c.All {
		return usageErrorf("say whose entries to print: either -c or --grant, or else --all for those of every connection")
	}
	days := access.Days{From: c.From, To: c.To, TimeZone: c.TimeZone}
	filter, err := days.Narrow(access.LogFilter{ConnectionID: c.Connection, Subject: c.Subject, Action: c.Action, GrantID: c.Grant})
	if err != nil {
		return logFilterError(err)
	}
	a, err := p.open(ctx)
	if err != nil {
		return err
	}
	defer a.Close()
	if err := p.logAccess(ctx, a.store, access.Attempt{Action: access.ActionAccessLog, ConnectionID: c.Connection, Detail: c.filters()}); err != nil {
		return err
	}
	return logFilterError(a.guard.WriteCSV(ctx, filter, feed.NewCSVWriter(p.stdout)))
}

// filters are written as the route's are, so that the log's entries for both read alike.
func (c *accessLogCommand) filters() string {
	given := url.Values{}
	for name, value := range map[string]string{
		"subject": c.Subject, "action": c.Action, "grantId": c.Grant, "from": c.From, "to": c.To, "timeZone": c.TimeZone,
	} {
		if value != "" {
			given.Set(name, value)
		}
	}
	return given.Encode()
}

// logFilterError names the flag in place of the route's parameter.
func logFilterError(err error) error {
	flags := map[string]string{"grantId": "grant", "timeZone": "time-zone"}
	if input, ok := errors.AsType[*search.InputError](err); ok && flags[input.Parameter] != "" {
		return usageErrorf("--%s: %s", flags[input.Parameter], input.Reason)
	}
	return asUsageError(err)
}
