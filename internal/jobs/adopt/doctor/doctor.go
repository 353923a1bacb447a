// Package doctor says what is wrong with an installation, and what to do about it. It writes no record.
package doctor

import (
	"context"
	"fmt"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
)

// callTimeout bounds each call, so that a server that never answers is a finding and not a hang.
const callTimeout = 10 * time.Second

// Status is how a check came out.
type Status string

// The statuses. A Fault breaks searches or hides goods; a Warning is a limit worth knowing of.
const (
	OK      Status = "ok"
	Warning Status = "warning"
	Fault   Status = "fault"
)

// Check is one finding.
type Check struct {
	Status  Status `json:"status"`
	Subject string `json:"subject"`
	Detail  string `json:"detail"`
	Advice  string `json:"advice,omitempty"`
	// Connection is set for a finding on one connection, or on its own collection.
	Connection string `json:"connection,omitempty"`
}

// Report gathers checks in the order that they were made.
type Report struct {
	Checks   []Check `json:"checks"`
	Faults   int     `json:"faults"`
	Warnings int     `json:"warnings"`
}

// Pass notes something that is in order.
func (r *Report) Pass(subject, format string, args ...any) {
	r.Checks = append(r.Checks, Check{Status: OK, Subject: subject, Detail: fmt.Sprintf(format, args...)})
}

// Warn notes a limit or a doubt.
func (r *Report) Warn(subject, detail, advice string) {
	r.Checks, r.Warnings = append(r.Checks, Check{Status: Warning, Subject: subject, Detail: detail, Advice: advice}), r.Warnings+1
}

// Fail notes a fault.
func (r *Report) Fail(subject, detail, advice string) {
	r.Checks, r.Faults = append(r.Checks, Check{Status: Fault, Subject: subject, Detail: detail, Advice: advice}), r.Faults+1
}

// take adds the findings on one connection.
func (r *Report) take(connection string, found *Report) {
	for _, check := range found.Checks {
		check.Connection = connection
		r.Checks = append(r.Checks, check)
	}
	r.Faults, r.Warnings = r.Faults+found.Faults, r.Warnings+found.Warnings
}

// CheckAuth checks the signing secret and the identity provider.
func (r *Report) CheckAuth(ctx context.Context, settings *config.Config) {
	switch _, err := settings.SigningSecret(); {
	case err != nil:
		r.Fail("tokens", err.Error(), "Set auth.secret, or let onepart write to its data folder.")
	case settings.Database != "" && settings.Auth.Secret == "" && settings.Auth.OIDC.Issuer == "":
		r.Warn("tokens", "the store is shared, but each replica makes a signing secret of its own", "Give every replica the same auth.secret.")
	case settings.Auth.Secret == "":
		r.Pass("tokens", "signed with the secret in the data folder")
	default:
		r.Pass("tokens", "signed with auth.secret")
	}
	if issuer := settings.Auth.OIDC.Issuer; issuer != "" {
		ctx, cancel := context.WithTimeout(ctx, callTimeout)
		defer cancel()
		if _, err := oidc.NewProvider(ctx, issuer); err != nil {
			r.Fail("identity provider", fmt.Sprintf("%.300s", err), "Check auth.oidc.issuer: it must equal the iss claim of the provider's tokens.")
		} else {
			r.Pass("identity provider", "%s answers", issuer)
		}
	}
}

// CheckEmbedded checks the embedded engine, and that each connection has records in it.
func (r *Report) CheckEmbedded(ctx context.Context, engine domain.Engine, connections []*config.Connection) {
	const advice = "Restore the data folder from a backup, or move it away and import the catalogs again."
	if err := engine.Ping(ctx); err != nil {
		r.Fail("engine", err.Error(), advice)
		return
	}
	r.Pass("engine", "embedded, since typesense.nodes is not set")
	if len(connections) == 0 {
		r.Warn("connections", "there are none", "The first import makes one: onepart import --connection ID FILE")
	}
	for _, connection := range connections {
		var found Report
		switch hits, err := engine.Search(ctx, connection.ID, []domain.Query{{Limit: 1}}); {
		case err != nil:
			found.Fail(subjectOf(connection.ID), err.Error(), advice)
		case len(hits[0].Records) == 0 && hits[0].Next == "":
			found.warnEmpty(connection.ID)
		default:
			found.Pass(subjectOf(connection.ID), "has records")
		}
		r.take(connection.ID, &found)
	}
}

func (r *Report) warnEmpty(connection string) {
	r.Warn(subjectOf(connection), "has no records, so every search finds nothing",
		fmt.Sprintf("Check its id, or load it: onepart import --connection %s FILE", connection))
}

func subjectOf(connection string) string {
	return "connection " + connection
}
