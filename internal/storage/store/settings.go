package store

import (
	"context"
	"database/sql"
	"errors"
)

var errSettingsMoved = errors.New("the settings changed since they were read")

// SettingsChange is a change of connections and flags that is stored whole or not at all.
type SettingsChange struct {
	// Created must have an id that is not taken, and Changed replaces a connection's earlier settings.
	Created, Changed *Connection
	Flags            []Flag
	History          []FlagChange
	Log              []LogEntry
}

// Add makes another change's flags, history and log entries a part of this one.
func (c *SettingsChange) Add(more SettingsChange) {
	c.Flags, c.History, c.Log = append(c.Flags, more.Flags...), append(c.History, more.History...), append(c.Log, more.Log...)
}

// SettingsRevision changes whenever a connection or a flag does. Read it before them, not after.
func (s *Store) SettingsRevision(ctx context.Context) (int64, error) {
	return collectOne(ctx, s.db, oneColumn[int64], `SELECT revision FROM settings_revision`)
}

// ChangeSettings stores what plan returns, provided that no process has changed a connection or a flag
// since plan was called. If one has, it calls plan again. So whatever plan reads and checks still holds
// when the change is stored. Plan is given the revision that it builds on, and its error is returned as it is.
func (s *Store) ChangeSettings(ctx context.Context, plan func(revision int64) (SettingsChange, error)) error {
	for {
		revision, err := s.SettingsRevision(ctx)
		if err != nil {
			return err
		}
		change, err := plan(revision)
		if err != nil {
			return err
		}
		if change.Created == nil && change.Changed == nil && len(change.Flags) == 0 {
			return nil
		}
		err = s.writeSettings(ctx, change, func(_ *sql.Tx, previous int64) error {
			if previous != revision {
				return errSettingsMoved
			}
			return nil
		})
		if !errors.Is(err, errSettingsMoved) {
			return err
		}
	}
}

// writeSettings locks the revision first, which makes changes wait for one another. The check, if there
// is one, runs under that lock, and may refuse the change.
func (s *Store) writeSettings(ctx context.Context, change SettingsChange, check func(tx *sql.Tx, previous int64) error) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		previous, err := collectOne(ctx, tx, oneColumn[int64], `UPDATE settings_revision SET revision = revision RETURNING revision`)
		if err != nil {
			return err
		}
		if check != nil {
			if err := check(tx, previous); err != nil {
				return err
			}
		}
		// The revision rises to the clock, since a failover can lose the last change, and a replica that saw
		// that one would take the next for it if the number came again. Each line of history takes a number.
		last, err := collectOne(ctx, tx, oneColumn[int64], `
			UPDATE settings_revision SET revision = $1 + CASE WHEN `+s.now+` > revision THEN `+s.now+` ELSE revision + 1 END RETURNING revision`,
			int64(max(len(change.History)-1, 0)))
		if err != nil {
			return err
		}
		return change.write(ctx, tx, last-int64(len(change.History))+1)
	})
}

func (c *SettingsChange) write(ctx context.Context, tx *sql.Tx, firstLine int64) error {
	if c.Created != nil {
		if err := putConnection(ctx, tx, c.Created, `connections.is_override`); err != nil {
			return err
		}
	}
	if c.Changed != nil {
		if err := putConnection(ctx, tx, c.Changed, `connections.is_override OR connections.id = excluded.id`); err != nil {
			return err
		}
	}
	for _, flag := range c.Flags {
		if err := putFlag(ctx, tx, flag); err != nil {
			return err
		}
	}
	for i, line := range c.History {
		if err := appendHistory(ctx, tx, firstLine+int64(i), line); err != nil {
			return err
		}
	}
	for _, entry := range c.Log {
		if err := appendLog(ctx, tx, entry); err != nil {
			return err
		}
	}
	return nil
}
