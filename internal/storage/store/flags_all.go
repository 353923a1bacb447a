package store

import (
	"context"
	"database/sql"
)

// LoggedFlag is a flag with the log entry that tells of its change.
type LoggedFlag struct {
	Flag  Flag
	Entry LogEntry
}

// SetFlags is SetFlag for many. It stores all of them or none, so no replica sees a part of the change.
func (s *Store) SetFlags(ctx context.Context, flags []LoggedFlag, reason string) error {
	if len(flags) == 0 {
		return nil
	}
	return s.changeSettings(ctx, flags[0].Entry, func(tx *sql.Tx, revision int64) error {
		if err := setFlag(ctx, tx, revision, flags[0].Flag, reason, flags[0].Entry); err != nil {
			return err
		}
		for _, further := range flags[1:] {
			revision++ // each line of history has a revision of its own
			if err := setFlag(ctx, tx, revision, further.Flag, reason, further.Entry); err != nil {
				return err
			}
			if err := appendLog(ctx, tx, further.Entry); err != nil {
				return err
			}
		}
		return exec(ctx, tx, `UPDATE settings_revision SET revision = $1`, revision)
	})
}
