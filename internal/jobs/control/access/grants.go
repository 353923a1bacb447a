package access

import (
	"context"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/jobs/control/connections"
	"github.com/onepart/onepart/internal/storage/store"
)

const (
	maxGrantSeconds = 8 * 60 * 60
	maxReason       = 1000
)

// Grant lets one member of support look up parts in one connection, for a while.
type Grant = store.Grant

// GrantRequest is the body of a request for a grant.
type GrantRequest struct {
	Subject      string `json:"subject"`
	ConnectionID string `json:"connectionId"`
	Reason       string `json:"reason"`
	TTLSeconds   int64  `json:"ttlSeconds"`
}

// GrantFilter picks grants. Without All, only the live ones.
type GrantFilter struct {
	Subject, ConnectionID string
	All                   bool
}

// Grant stores a grant together with its log entry. It fails with ErrForbidden unless by is an
// admin, and with a *domain.InputError, connections.ErrNotFound or ErrUnavailable.
func (g *Guard) Grant(ctx context.Context, by Principal, request GrantRequest) (Grant, error) {
	attempt := Attempt{Action: ActionGrant, ConnectionID: request.ConnectionID}
	if err := g.RequireAdmin(ctx, by, attempt); err != nil {
		return Grant{}, err
	}
	request.Subject, request.Reason = strings.TrimSpace(request.Subject), strings.TrimSpace(request.Reason)
	if err := request.validate(); err != nil {
		return Grant{}, err
	}
	if _, exists := g.connections.Get(request.ConnectionID); !exists {
		return Grant{}, connections.ErrNotFound
	}
	entry := g.entryOf(by, attempt)
	now := entry.At.UTC().Truncate(time.Microsecond) // as it will be read back
	grant := Grant{
		ID: uuid.NewString(), Subject: request.Subject, ConnectionID: request.ConnectionID, Reason: request.Reason,
		GrantedBy: by.Subject, CreatedAt: now, ExpiresAt: now.Add(time.Duration(request.TTLSeconds) * time.Second),
	}
	entry.GrantID = grant.ID
	entry.Detail = fmt.Sprintf("to %s until %s: %s", grant.Subject, grant.ExpiresAt.Format(time.RFC3339), grant.Reason)
	if err := g.store.CreateGrant(ctx, grant, entry); err != nil {
		return Grant{}, unavailable(err)
	}
	return grant, nil
}

func (r *GrantRequest) validate() error {
	switch {
	case !validSubject(r.Subject):
		return &domain.InputError{Parameter: "subject", Reason: subjectRule}
	case r.ConnectionID == "":
		return &domain.InputError{Parameter: "connectionId", Reason: "is required"}
	case r.Reason == "":
		return &domain.InputError{Parameter: "reason", Reason: "is required"}
	case utf8.RuneCountInString(r.Reason) > maxReason || !utf8.ValidString(r.Reason) || strings.ContainsRune(r.Reason, 0):
		return &domain.InputError{Parameter: "reason", Reason: fmt.Sprintf("must be text of at most %d characters", maxReason)}
	case r.TTLSeconds < 1 || r.TTLSeconds > maxGrantSeconds:
		return &domain.InputError{Parameter: "ttlSeconds", Reason: fmt.Sprintf("must be from 1 to %d, which is 8 hours", maxGrantSeconds)}
	}
	return nil
}

// Revoke ends a grant at once on every replica, together with its log entry. Doing so twice is no
// error. It fails with ErrForbidden unless by is an admin, and with ErrNoGrant or ErrUnavailable.
func (g *Guard) Revoke(ctx context.Context, by Principal, id string) error {
	if err := g.RequireAdmin(ctx, by, Attempt{Action: ActionRevoke, Detail: id}); err != nil {
		return err
	}
	if id == "" {
		return ErrNoGrant
	}
	grants, err := g.store.Grants(ctx, store.GrantFilter{ID: id})
	if err != nil {
		return unavailable(err)
	}
	if len(grants) == 0 {
		return ErrNoGrant
	}
	entry := g.entryOf(by, Attempt{Action: ActionRevoke, ConnectionID: grants[0].ConnectionID, Detail: "from " + grants[0].Subject})
	entry.GrantID = id
	return unavailable(g.store.RevokeGrant(ctx, entry))
}

// Grants lists grants, newest first. It checks no role.
func (g *Guard) Grants(ctx context.Context, filter GrantFilter) ([]Grant, error) {
	stored := store.GrantFilter{Subject: filter.Subject, ConnectionID: filter.ConnectionID}
	if !filter.All {
		stored.LiveAt = g.now()
	}
	grants, err := g.store.Grants(ctx, stored)
	return grants, unavailable(err)
}
