package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// Flag is a value that was set at run time. An empty Value is one that was cleared.
type Flag struct {
	// Kind says what set it: a person, a provider, the settings, or the kill switch, which has no connection.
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
	// From and To are the connection's own mode before and after, where those are known.
	From, To string
}

var errFlagUnchanged = errors.New("the flag already has this value")

// Flags lists the values that are set.
func (s *Store) Flags(ctx context.Context) ([]Flag, error) {
	return collect(ctx, s.db, func(f *Flag) []any { return []any{&f.Kind, &f.ConnectionID, &f.Value} },
		`SELECT kind, connection_id, value FROM flags WHERE value <> ''`)
}

// SetFlag stores the value, its line of history and its log entry, or none of them.
func (s *Store) SetFlag(ctx context.Context, flag Flag, reason string, entry LogEntry) error {
	return s.writeSettings(ctx, ChangeOfFlag(flag, reason, entry), nil)
}

// SetFlagIfChanged is SetFlag for a change that several replicas may each report.
func (s *Store) SetFlagIfChanged(ctx context.Context, flag Flag, reason string, entry LogEntry) error {
	err := s.writeSettings(ctx, ChangeOfFlag(flag, reason, entry), func(tx *sql.Tx, _ int64) error {
		current, err := collectOne(ctx, tx, oneColumn[string], `SELECT value FROM flags WHERE kind = $1 AND connection_id = $2`, flag.Kind, flag.ConnectionID)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return err
		}
		if current == flag.Value {
			return errFlagUnchanged
		}
		return nil
	})
	if errors.Is(err, errFlagUnchanged) {
		return nil
	}
	return err
}

// ChangeOfFlag is a value with its line of history and its log entry.
func ChangeOfFlag(flag Flag, reason string, entry LogEntry) SettingsChange {
	line := FlagChange{Flag: flag, At: entry.At, Subject: entry.Subject, Reason: reason}
	return SettingsChange{Flags: []Flag{flag}, History: []FlagChange{line}, Log: []LogEntry{entry}}
}

func putFlag(ctx context.Context, tx *sql.Tx, flag Flag) error {
	return exec(ctx, tx, `
		INSERT INTO flags (kind, connection_id, value) VALUES ($1, $2, $3)
		ON CONFLICT (kind, connection_id) DO UPDATE SET value = excluded.value`, flag.Kind, flag.ConnectionID, flag.Value)
}

func appendHistory(ctx context.Context, tx *sql.Tx, revision int64, line FlagChange) error {
	return exec(ctx, tx, `
		INSERT INTO flag_changes (revision, kind, connection_id, value, at, subject, reason, from_mode, to_mode)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
		revision, line.Kind, line.ConnectionID, line.Value, line.At.UnixMicro(), line.Subject, loggable(line.Reason, maxLoggedText), line.From, line.To)
}

// FlagChanges lists a connection's history, newest first. The kill switch's is under no connection.
func (s *Store) FlagChanges(ctx context.Context, connection string) ([]FlagChange, error) {
	return collect(ctx, s.db,
		func(c *FlagChange) []any {
			return []any{&c.Kind, &c.ConnectionID, &c.Value, (*microTime)(&c.At), &c.Subject, &c.Reason, &c.From, &c.To}
		},
		`SELECT kind, connection_id, value, at, subject, reason, from_mode, to_mode FROM flag_changes WHERE connection_id = $1 ORDER BY revision DESC`,
		loggable(connection, maxLoggedName))
}
