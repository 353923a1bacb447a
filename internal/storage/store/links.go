package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/onepart/onepart/merge"
)

// Link is a merge.Link with who decided it, when and why.
type Link struct {
	merge.Link
	ID        string
	Author    string
	Reason    string
	CreatedAt time.Time
	// Run is the reconcile run that made the link, and empty for a person's own.
	Run string
}

// Links lists the connection's links as the merge takes them.
func (s *Store) Links(ctx context.Context, connection string) ([]merge.Link, error) {
	return collect(ctx, s.db,
		func(l *merge.Link) []any {
			return []any{&l.Kind, &l.First.Source, &l.First.ID, &l.Second.Source, &l.Second.ID}
		},
		`SELECT kind, first_source, first_id, second_source, second_id FROM links WHERE connection_id = $1`, connection)
}

// SignedLinks lists the connection's links in full, newest first.
func (s *Store) SignedLinks(ctx context.Context, connection string) ([]Link, error) {
	return signedLinks(ctx, s.db, connection)
}

func signedLinks(ctx context.Context, db querier, connection string) ([]Link, error) {
	return collect(ctx, db,
		func(l *Link) []any {
			return []any{&l.ID, &l.Kind, &l.First.Source, &l.First.ID, &l.Second.Source, &l.Second.ID, &l.Author, &l.Reason, (*microTime)(&l.CreatedAt), &l.Run}
		},
		`SELECT id, kind, first_source, first_id, second_source, second_id, author, reason, created_at, run_id
		FROM links WHERE connection_id = $1 ORDER BY created_at DESC, first_id, second_id, id`, connection)
}

// AddLinks stores the links that decide returns. No other change to the connection's links comes
// between the list that decide is given and that write, so two that contradict cannot both get in.
func (s *Store) AddLinks(ctx context.Context, connection string, decide func(existing []Link) ([]Link, error)) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		if err := raiseLinks(ctx, tx, connection); err != nil {
			return err
		}
		existing, err := signedLinks(ctx, tx, connection)
		if err != nil {
			return err
		}
		added, err := decide(existing)
		if err != nil {
			return err
		}
		for _, l := range added {
			if err := exec(ctx, tx, `
				INSERT INTO links (id, connection_id, kind, first_source, first_id, second_source, second_id, author, reason, created_at, run_id)
				VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)`,
				l.ID, connection, string(l.Kind), l.First.Source, l.First.ID, l.Second.Source, l.Second.ID,
				l.Author, l.Reason, l.CreatedAt.UnixMicro(), l.Run); err != nil {
				return err
			}
		}
		return nil
	})
}

// RemoveLinks removes all of the links or, with ErrNotFound, none.
func (s *Store) RemoveLinks(ctx context.Context, connection string, ids ...string) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		if err := raiseLinks(ctx, tx, connection); err != nil {
			return err
		}
		for _, id := range ids {
			removed, err := execCounting(ctx, tx, `DELETE FROM links WHERE connection_id = $1 AND id = $2`, connection, id)
			if err != nil {
				return err
			}
			if removed == 0 {
				return ErrNotFound
			}
		}
		return nil
	})
}
