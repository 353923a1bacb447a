package store

import (
	"context"
	"database/sql"
	"fmt"
	"time"
)

// Grant lets one member of support look up parts in one connection, for a while.
type Grant struct {
	ID           string    `json:"id"`
	Subject      string    `json:"subject"`
	ConnectionID string    `json:"connectionId"`
	Reason       string    `json:"reason"`
	GrantedBy    string    `json:"grantedBy"`
	CreatedAt    time.Time `json:"createdAt"`
	ExpiresAt    time.Time `json:"expiresAt"`
	RevokedAt    time.Time `json:"revokedAt,omitzero"`
	RevokedBy    string    `json:"revokedBy,omitempty"`
	// InForce is not stored. The guard sets it on the grant under which lookups are logged now.
	InForce bool `json:"inForce,omitempty"`
}

// IsLiveAt reports whether the grant is neither revoked nor expired by then.
func (g Grant) IsLiveAt(at time.Time) bool {
	return g.RevokedAt.IsZero() && g.ExpiresAt.After(at)
}

// endedBefore reports whether the grant was over when the other was made.
func (g Grant) endedBefore(other Grant) bool {
	return !g.ExpiresAt.After(other.CreatedAt) || !g.RevokedAt.IsZero() && !g.RevokedAt.After(other.CreatedAt)
}

// GrantFilter picks grants. A zero field picks all.
type GrantFilter struct {
	ID, Subject, ConnectionID string
	// IDSuffix picks the grants whose ids end with it.
	IDSuffix string
	// LiveAt leaves out the grants that were revoked, and those that have expired by then.
	LiveAt time.Time
}

// CreateGrant stores the grant and its log entry, or neither.
func (s *Store) CreateGrant(ctx context.Context, g Grant, entry LogEntry) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		err := exec(ctx, tx, `
			INSERT INTO grants (id, subject, connection_id, reason, granted_by, created_at, expires_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7)`,
			g.ID, g.Subject, g.ConnectionID, g.Reason, g.GrantedBy, g.CreatedAt.UnixMicro(), g.ExpiresAt.UnixMicro())
		if err != nil {
			return err
		}
		return appendLog(ctx, tx, entry)
	})
}

// RevokeGrant ends the grant that the entry names, and the live grants of the same subject and connection
// that overlap it. It logs each, or does nothing at all. One that was already revoked is left as it is.
// It fails with ErrNotFound.
func (s *Store) RevokeGrant(ctx context.Context, entry LogEntry) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		named, err := lockGrant(ctx, tx, entry.GrantID)
		if err != nil {
			return err
		}
		live, err := readGrants(ctx, tx, GrantFilter{Subject: named.Subject, ConnectionID: named.ConnectionID, LiveAt: entry.At})
		if err != nil {
			return err
		}
		for _, other := range live {
			// A call that is repeated later must not end a grant that was made in the meantime.
			if other.ID == named.ID || !named.IsLiveAt(entry.At) && named.endedBefore(other) {
				continue
			}
			along := entry
			along.GrantID, along.Detail = other.ID, entry.Detail+", along with the grant "+named.ID
			if err := revoke(ctx, tx, along); err != nil {
				return err
			}
		}
		return revoke(ctx, tx, entry)
	})
}

func revoke(ctx context.Context, tx *sql.Tx, entry LogEntry) error {
	revoked, err := execCounting(ctx, tx, `UPDATE grants SET revoked_at = $1, revoked_by = $2 WHERE id = $3 AND revoked_at IS NULL`,
		entry.At.UnixMicro(), entry.Subject, entry.GrantID)
	if err != nil || revoked == 0 {
		return err
	}
	return appendLog(ctx, tx, entry)
}

// ExtendGrant stores the later end and the log entry that decide returns, or neither. No one else can extend or
// revoke the grant that decide is shown until then. It fails with ErrNotFound, or with the error of decide.
func (s *Store) ExtendGrant(ctx context.Context, id string, decide func(Grant) (time.Time, LogEntry, error)) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		grant, err := lockGrant(ctx, tx, id)
		if err != nil {
			return err
		}
		end, entry, err := decide(grant)
		if err != nil {
			return err
		}
		if err := exec(ctx, tx, `UPDATE grants SET expires_at = $1 WHERE id = $2`, end.UnixMicro(), grant.ID); err != nil {
			return err
		}
		return appendLog(ctx, tx, entry)
	})
}

// lockGrant reads a grant once it holds the row of the oldest of that subject and connection. Changes to
// any of their grants therefore take turns.
func lockGrant(ctx context.Context, tx *sql.Tx, id string) (Grant, error) {
	locked, err := execCounting(ctx, tx, `
		UPDATE grants SET reason = reason WHERE id = (
			SELECT oldest.id FROM grants AS named JOIN grants AS oldest USING (subject, connection_id)
			WHERE named.id = $1 ORDER BY oldest.created_at, oldest.id LIMIT 1)`, loggable(id, maxLoggedName))
	if err != nil {
		return Grant{}, err
	}
	if locked == 0 {
		return Grant{}, ErrNotFound
	}
	return collectOne(ctx, tx, grantFields, selectGrants+`WHERE id = $1`, id)
}

const selectGrants = `
	SELECT id, subject, connection_id, reason, granted_by, created_at, expires_at, revoked_at, COALESCE(revoked_by, '') FROM grants `

func grantFields(g *Grant) []any {
	return []any{
		&g.ID, &g.Subject, &g.ConnectionID, &g.Reason, &g.GrantedBy,
		(*microTime)(&g.CreatedAt), (*microTime)(&g.ExpiresAt), (*microTime)(&g.RevokedAt), &g.RevokedBy,
	}
}

// Grants lists grants, newest first.
func (s *Store) Grants(ctx context.Context, filter GrantFilter) ([]Grant, error) {
	return readGrants(ctx, s.db, filter)
}

func readGrants(ctx context.Context, db querier, filter GrantFilter) ([]Grant, error) {
	var where conditions
	where.equalUnlessEmpty("id", filter.ID)
	where.equalUnlessEmpty(fmt.Sprintf("substr(id, length(id) + 1 - %d)", len(filter.IDSuffix)), filter.IDSuffix)
	where.equalUnlessEmpty("subject", filter.Subject)
	where.equalUnlessEmpty("connection_id", filter.ConnectionID)
	if !filter.LiveAt.IsZero() {
		where.add("revoked_at IS NULL AND expires_at > ?", filter.LiveAt.UnixMicro())
	}
	return collect(ctx, db, grantFields, selectGrants+where.clause+` ORDER BY created_at DESC, id DESC`, where.args...)
}
