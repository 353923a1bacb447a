package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// Flag is a value that was set at run time. An empty Value is one that was cleared.
type Flag struct {
	// Kind says what set it: a person, a provider or the kill switch, which has no connection.
	Kind         string
	ConnectionID string
	Value        string
}

// FlagChange is one line of a flag's history.
type FlagChange struct {
	Flag
	At      time.Time
	Subject string
	Reason  string
}

var errFlagUnchanged = errors.New("the flag already has this value")

// Flags lists the values that are set.
func (s *Store) Flags(ctx context.Context) ([]Flag, error) {
	return collect(ctx, s.db, func(f *Flag) []any { return []any{&f.Kind, &f.ConnectionID, &f.Value} },
		`SELECT kind, connection_id, value FROM flags WHERE value <> ''`)
}

// SetFlag stores the value, its line of history and its log entry, or none of them.
func (s *Store) SetFlag(ctx context.Context, flag Flag, reason string, entry LogEntry) error {
	return s.changeSettings(ctx, entry, func(tx *sql.Tx, revision int64) error {
		return setFlag(ctx, tx, revision, flag, reason, entry)
	})
}

// SetFlagIfChanged is SetFlag for a change that several replicas may each report.
func (s *Store) SetFlagIfChanged(ctx context.Context, flag Flag, reason string, entry LogEntry) error {
	err := s.changeSettings(ctx, entry, func(tx *sql.Tx, revision int64) error {
		current, err := collectOne(ctx, tx, oneColumn[string], `SELECT value FROM flags WHERE kind = $1 AND connection_id = $2`, flag.Kind, flag.ConnectionID)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return err
		}
		if current == flag.Value {
			return errFlagUnchanged
		}
		return setFlag(ctx, tx, revision, flag, reason, entry)
	})
	if errors.Is(err, errFlagUnchanged) {
		return nil
	}
	return err
}

func setFlag(ctx context.Context, db querier, revision int64, flag Flag, reason string, entry LogEntry) error {
	err := exec(ctx, db, `
		INSERT INTO flags (kind, connection_id, value) VALUES ($1, $2, $3)
		ON CONFLICT (kind, connection_id) DO UPDATE SET value = excluded.value`, flag.Kind, flag.ConnectionID, flag.Value)
	if err != nil {
		return err
	}
	return exec(ctx, db, `
		INSERT INTO flag_changes (revision, kind, connection_id, value, at, subject, reason) VALUES ($1, $2, $3, $4, $5, $6, $7)`,
		revision, flag.Kind, flag.ConnectionID, flag.Value, entry.At.UnixMicro(), entry.Subject, loggable(reason, maxLoggedText))
}

// FlagChanges lists a connection's history, newest first. The kill switch's is under no connection.
func (s *Store) FlagChanges(ctx context.Context, connection string) ([]FlagChange, error) {
	return collect(ctx, s.db,
		func(c *FlagChange) []any {
			return []any{&c.Kind, &c.ConnectionID, &c.Value, (*microTime)(&c.At), &c.Subject, &c.Reason}
		},
		`SELECT kind, connection_id, value, at, subject, reason FROM flag_changes WHERE connection_id = $1 ORDER BY revision DESC`,
		loggable(connection, maxLoggedName))
}
