package access

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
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

// ExtendRequest is the body of a request to extend a grant.
type ExtendRequest struct {
	Reason string `json:"reason"`
	// Seconds are added to the grant's end.
	Seconds int64 `json:"seconds"`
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
		GrantedBy: by.Subject, CreatedAt: now, ExpiresAt: now.Add(time.Duration(request.TTLSeconds) * time.Second), InForce: true,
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
	}
	return cmp.Or(validateReason(r.Reason), validateSeconds("ttlSeconds", r.TTLSeconds))
}

func validateReason(reason string) error {
	switch {
	case reason == "":
		return &domain.InputError{Parameter: "reason", Reason: "is required"}
	case utf8.RuneCountInString(reason) > maxReason || !utf8.ValidString(reason) || strings.ContainsRune(reason, 0):
		return &domain.InputError{Parameter: "reason", Reason: fmt.Sprintf("must be text of at most %d characters", maxReason)}
	}
	return nil
}

func validateSeconds(parameter string, seconds int64) error {
	if seconds < 1 || seconds > maxGrantSeconds {
		return &domain.InputError{Parameter: parameter, Reason: fmt.Sprintf("must be from 1 to %d, which is 8 hours", maxGrantSeconds)}
	}
	return nil
}

// Extend moves a live grant's end, together with its log entry, to no more than 8 hours after its start. It fails
// with ErrForbidden unless by is an admin, and with a *domain.InputError, ErrNoGrant, ErrGrantEnded or ErrUnavailable.
func (g *Guard) Extend(ctx context.Context, by Principal, id string, request ExtendRequest) (Grant, error) {
	if err := g.RequireAdmin(ctx, by, Attempt{Action: ActionExtend, Detail: id}); err != nil {
		return Grant{}, err
	}
	reason := strings.TrimSpace(request.Reason)
	if err := cmp.Or(validateReason(reason), validateSeconds("seconds", request.Seconds)); err != nil {
		return Grant{}, err
	}
	var extended Grant
	err := g.store.ExtendGrant(ctx, id, func(grant Grant) (time.Time, Entry, error) {
		extended = grant
		extended.ExpiresAt = grant.ExpiresAt.Add(time.Duration(request.Seconds) * time.Second)
		detail := fmt.Sprintf("for %s until %s: %s", grant.Subject, extended.ExpiresAt.Format(time.RFC3339), reason)
		entry := g.entryOf(by, Attempt{Action: ActionExtend, ConnectionID: grant.ConnectionID, Detail: detail})
		entry.GrantID = grant.ID
		return extended.ExpiresAt, entry, checkExtension(grant, request.Seconds, entry.At)
	})
	switch {
	case errors.Is(err, store.ErrNotFound):
		return Grant{}, ErrNoGrant
	case errors.Is(err, domain.ErrStore):
		return Grant{}, unavailable(err)
	case err != nil:
		return Grant{}, err
	}
	// The extension is stored, so a failure to read the other grants must not invite a second one.
	live, _ := g.Grants(ctx, GrantFilter{Subject: extended.Subject, ConnectionID: extended.ConnectionID})
	extended.InForce = slices.ContainsFunc(live, func(grant Grant) bool { return grant.ID == id && grant.InForce })
	return extended, nil
}

func checkExtension(grant Grant, seconds int64, now time.Time) error {
	if !grant.IsLiveAt(now) {
		return ErrGrantEnded
	}
	room := maxGrantSeconds - int64(grant.ExpiresAt.Sub(grant.CreatedAt).Seconds())
	if seconds <= room {
		return nil
	}
	advice := fmt.Sprintf("add no more than %d minutes, or make a new grant", room/60)
	if room < 2*60 {
		advice = "make a new grant"
	}
	return &domain.InputError{Parameter: "seconds", Reason: "a grant lasts at most 8 hours in all, so " + advice}
}

// Revoke ends a grant at once on every replica, and the subject's grants for that connection that overlap it,
// each with its log entry. Doing so twice is no error. It fails with ErrForbidden unless by is an admin, and
// with ErrNoGrant or ErrUnavailable.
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
	stored, now := store.GrantFilter{Subject: filter.Subject, ConnectionID: filter.ConnectionID}, g.now()
	if !filter.All {
		stored.LiveAt = now
	}
	grants, err := g.store.Grants(ctx, stored)
	markInForce(grants, now)
	return grants, unavailable(err)
}

// markInForce is the one rule for several live grants of a subject and a connection: the newest is in force,
// since its reason is the latest. The grants come newest first.
func markInForce(grants []Grant, now time.Time) {
	taken := map[[2]string]bool{}
	for i, grant := range grants {
		holder := [2]string{grant.Subject, grant.ConnectionID}
		if grant.IsLiveAt(now) && !taken[holder] {
			grants[i].InForce, taken[holder] = true, true
		}
	}
}
