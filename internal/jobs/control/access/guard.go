package access

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/jobs/control/connections"
	"github.com/onepart/onepart/internal/storage/store"
)

// The actions of the access log that this package and its callers write. Flags and connections
// write their own: flag, kill_switch, create_connection and change_connection.
const (
	ActionSearch  = "search"
	ActionGet     = "get"
	ActionMatch   = "match"
	ActionRefused = "refused"
	ActionGrant   = "grant"
	ActionExtend  = "extend"
	ActionRevoke  = "revoke"

	ActionCustomers     = "customers"
	ActionCustomerParts = "customer_parts"
	ActionRemember      = "remember"
	ActionForget        = "forget"

	ActionAudit       = "audit"
	ActionSuggestions = "suggestions"
	ActionCompare     = "compare"
	ActionExport      = "export"
	ActionLinks       = "links"
	ActionKeys        = "keys"
	ActionDiscover    = "discover"
	ActionReconcile   = "reconcile"
	ActionAccessLog   = "access_log"
)

const (
	// logTimeout is how long a lookup waits for the store before it is refused.
	logTimeout = 3 * time.Second
	// refusalLogTimeout is shorter, since the answer is known and a user may be waiting for it.
	refusalLogTimeout = time.Second
)

// Guard decides what a principal may do, and logs it.
type Guard struct {
	store       *store.Store
	connections *connections.Registry
	retention   time.Duration
	logger      *slog.Logger
	now         func() time.Time
}

// NewGuard returns a guard whose log is pruned only while Run runs.
func NewGuard(s *store.Store, registry *connections.Registry, log config.AccessLog, logger *slog.Logger) *Guard {
	return &Guard{store: s, connections: registry, retention: log.Retention, logger: logger, now: time.Now}
}

// Attempt is what a principal wants to do, as the access log will have it.
type Attempt struct {
	// Action is ActionSearch, ActionGet, ActionMatch, or the name of another operation.
	Action       string
	ConnectionID string
	// Query is the text searched for, the id got, the codes of an order, or the customer whose entries are meant.
	Query  string
	Detail string
}

// MatchAttempt is the matching of an order's lines.
func MatchAttempt(connectionID string, lines []domain.Line) Attempt {
	var codes []string
	for _, line := range lines {
		if code := cmp.Or(line.SKU, line.UPC, line.CustomerSKU, line.Name); code != "" {
			codes = append(codes, code)
		}
	}
	return Attempt{Action: ActionMatch, ConnectionID: connectionID, Query: strings.Join(codes, ", "), Detail: fmt.Sprintf("lines=%d", len(lines))}
}

// Permit allows one lookup.
type Permit struct {
	Connection *config.Connection
	// GrantID is set for support.
	GrantID string
}

// Lookup decides on a look into a connection's catalog, and must come before it. A user's is decided
// from memory. One by support or an admin is logged first, and is ErrUnavailable if it cannot be.
// A refusal is ErrForbidden, and logged. Only an admin is told connections.ErrNotFound.
func (g *Guard) Lookup(ctx context.Context, p Principal, attempt Attempt) (Permit, error) {
	connection, exists := g.connections.Get(attempt.ConnectionID)
	switch {
	case p.Role == User && exists && slices.Contains(p.Connections, connection.ID):
		return Permit{Connection: connection}, nil
	case p.Role == Support:
		return g.lookupUnderGrant(ctx, p, attempt, connection)
	case p.Role == Admin && !exists:
		return Permit{}, connections.ErrNotFound
	case p.Role == Admin:
		if err := g.Record(ctx, p, attempt); err != nil {
			return Permit{}, err
		}
		return Permit{Connection: connection}, nil
	}
	return Permit{}, g.Refuse(ctx, p, attempt)
}

// lookupUnderGrant asks the store each time, so a revocation holds at once on every replica. It asks
// for an unknown connection too, whose answer must not differ in an outage either.
func (g *Guard) lookupUnderGrant(ctx context.Context, p Principal, attempt Attempt, connection *config.Connection) (Permit, error) {
	ctx, cancel := context.WithTimeout(ctx, logTimeout)
	defer cancel()
	grants, err := g.liveGrants(ctx, p)
	if err != nil {
		return Permit{}, err
	}
	held := slices.IndexFunc(grants, func(grant Grant) bool { return grant.InForce && grant.ConnectionID == attempt.ConnectionID })
	if held < 0 || connection == nil {
		return Permit{}, g.Refuse(ctx, p, attempt)
	}
	entry := g.entryOf(p, attempt)
	entry.GrantID = grants[held].ID
	if err := g.store.AppendLog(ctx, entry); err != nil {
		return Permit{}, unavailable(err)
	}
	return Permit{Connection: connection, GrantID: entry.GrantID}, nil
}

// AllowEntryChange decides on a change to a customer's entries, which no grant allows, and fails as
// Lookup does. It logs only a refusal: the caller must Record what it changes, whoever the principal is.
func (g *Guard) AllowEntryChange(ctx context.Context, p Principal, attempt Attempt) (Permit, error) {
	connection, exists := g.connections.Get(attempt.ConnectionID)
	switch {
	case p.Role == Admin && !exists:
		return Permit{}, connections.ErrNotFound
	case p.Role == Admin, p.Role == User && exists && slices.Contains(p.Connections, connection.ID):
		return Permit{Connection: connection}, nil
	}
	return Permit{}, g.Refuse(ctx, p, attempt)
}

// AllowChangeReport decides on a report that a connection's catalog has changed, and fails as Lookup
// does. An admin's is logged first. A pipeline's is not, since it reads nothing and may come many times
// a second.
func (g *Guard) AllowChangeReport(ctx context.Context, p Principal, attempt Attempt) error {
	connection, exists := g.connections.Get(attempt.ConnectionID)
	switch {
	case p.Role == Pipeline && exists && slices.Contains(p.Connections, connection.ID):
		return nil
	case p.Role == Admin && !exists:
		return connections.ErrNotFound
	case p.Role == Admin:
		return g.Record(ctx, p, attempt)
	}
	return g.Refuse(ctx, p, attempt)
}

// RequireAdmin refuses everyone else, and logs only that.
func (g *Guard) RequireAdmin(ctx context.Context, p Principal, attempt Attempt) error {
	if p.Role == Admin {
		return nil
	}
	return g.Refuse(ctx, p, attempt)
}

// Record logs what a principal is about to do, or fails with ErrUnavailable. It checks no role.
func (g *Guard) Record(ctx context.Context, p Principal, attempt Attempt) error {
	ctx, cancel := context.WithTimeout(ctx, logTimeout)
	defer cancel()
	return unavailable(g.store.AppendLog(ctx, g.entryOf(p, attempt)))
}

// Refuse logs a refusal and returns ErrForbidden. Hanging up does not keep it out of the log, and
// while the store is down it goes to the server's own log.
func (g *Guard) Refuse(ctx context.Context, p Principal, attempt Attempt) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), refusalLogTimeout)
	defer cancel()
	entry := g.entryOf(p, attempt)
	entry.Action, entry.Detail = ActionRefused, attempt.Action
	if attempt.Detail != "" {
		entry.Detail += ": " + attempt.Detail
	}
	if err := g.store.AppendLog(ctx, entry); err != nil {
		g.logger.ErrorContext(ctx, "a refusal could not be written to the access log",
			"subject", p.Subject, "role", p.Role, "action", attempt.Action, "connection", attempt.ConnectionID, "error", err)
	}
	return ErrForbidden
}

// Reach lists the ids of the connections that the principal may look into now, and support's live
// grants. Neither is nil. Only support's reads the store.
func (g *Guard) Reach(ctx context.Context, p Principal) (ids []string, grants []Grant, err error) {
	ids, grants = []string{}, []Grant{}
	switch p.Role {
	case Admin:
		for _, connection := range g.connections.List() {
			ids = append(ids, connection.ID)
		}
	case User:
		ids = append(ids, p.Connections...)
	case Support:
		if grants, err = g.liveGrants(ctx, p); err != nil {
			return nil, nil, err
		}
		for _, grant := range grants {
			ids = append(ids, grant.ConnectionID)
		}
	case Pipeline:
	}
	ids = slices.DeleteFunc(ids, func(id string) bool {
		_, exists := g.connections.Get(id)
		return !exists
	})
	slices.Sort(ids)
	return slices.Compact(ids), grants, nil
}

func (g *Guard) liveGrants(ctx context.Context, p Principal) ([]Grant, error) {
	if p.Subject == "" { // as a filter it would pick everyone's
		return []Grant{}, nil
	}
	return g.Grants(ctx, GrantFilter{Subject: p.Subject})
}

func (g *Guard) entryOf(p Principal, a Attempt) Entry {
	return Entry{At: g.now(), Actor: p.Actor(), Action: a.Action, ConnectionID: a.ConnectionID, Query: a.Query, Detail: a.Detail}
}

func unavailable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}
