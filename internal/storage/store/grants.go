package store

import (
	"context"
	"database/sql"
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
}

// GrantFilter picks grants. A zero field picks all.
type GrantFilter struct {
	ID, Subject, ConnectionID string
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

// RevokeGrant ends the grant that the entry names and logs it, or does neither. One that was already
// revoked is left as it is.
func (s *Store) RevokeGrant(ctx context.Context, entry LogEntry) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		revoked, err := execCounting(ctx, tx, `UPDATE grants SET revoked_at = $1, revoked_by = $2 WHERE id = $3 AND revoked_at IS NULL`,
			entry.At.UnixMicro(), entry.Subject, entry.GrantID)
		if err != nil || revoked == 0 {
			return err
		}
		return appendLog(ctx, tx, entry)
	})
}

// Grants lists grants, newest first.
func (s *Store) Grants(ctx context.Context, filter GrantFilter) ([]Grant, error) {
	var where conditions
	where.equalUnlessEmpty("id", filter.ID)
	where.equalUnlessEmpty("subject", filter.Subject)
	where.equalUnlessEmpty("connection_id", filter.ConnectionID)
	if !filter.LiveAt.IsZero() {
		where.add("revoked_at IS NULL AND expires_at > ?", filter.LiveAt.UnixMicro())
	}
	return collect(ctx, s.db,
		func(g *Grant) []any {
			return []any{
				&g.ID, &g.Subject, &g.ConnectionID, &g.Reason, &g.GrantedBy,
				(*microTime)(&g.CreatedAt), (*microTime)(&g.ExpiresAt), (*microTime)(&g.RevokedAt), &g.RevokedBy,
			}
		},
		`SELECT id, subject, connection_id, reason, granted_by, created_at, expires_at, revoked_at, COALESCE(revoked_by, '')
		FROM grants `+where.clause+` ORDER BY created_at DESC, id DESC`, where.args...)
}
