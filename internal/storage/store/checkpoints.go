package store

import (
	"context"
	"time"
)

// keptCheckpoints is how many finished imports are remembered for each connection.
const keptCheckpoints = 100

// Checkpoint is how far the last import of some content came.
type Checkpoint struct {
	Connection string
	Digest     string
	Written    int
	Finished   bool
	SavedAt    time.Time
}

// Checkpoint returns ErrNotFound for content that the connection has not seen.
func (s *Store) Checkpoint(ctx context.Context, connection, digest string) (Checkpoint, error) {
	return collectOne(ctx, s.db,
		func(c *Checkpoint) []any {
			return []any{&c.Connection, &c.Digest, &c.Written, &c.Finished, (*microTime)(&c.SavedAt)}
		},
		`SELECT connection_id, digest, written, finished, saved_at FROM import_checkpoints WHERE connection_id = $1 AND digest = $2`,
		connection, digest)
}

// SaveCheckpoint replaces the checkpoint of the same content.
func (s *Store) SaveCheckpoint(ctx context.Context, c Checkpoint) error {
	err := exec(ctx, s.writer, `
		INSERT INTO import_checkpoints (connection_id, digest, written, finished, saved_at) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (connection_id, digest) DO UPDATE
		SET written = excluded.written, finished = excluded.finished, saved_at = excluded.saved_at`,
		c.Connection, c.Digest, c.Written, c.Finished, c.SavedAt.UnixMicro())
	if err != nil || !c.Finished {
		return err
	}
	return exec(ctx, s.writer, `
		DELETE FROM import_checkpoints WHERE connection_id = $1 AND finished AND digest NOT IN (
			SELECT digest FROM import_checkpoints WHERE connection_id = $1 AND finished ORDER BY saved_at DESC LIMIT $2)`,
		c.Connection, keptCheckpoints)
}
