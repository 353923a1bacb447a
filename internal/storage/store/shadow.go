package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"time"

	"github.com/onepart/onepart/internal/ground/domain"
)

// MaxShadowSamples is how many samples a connection keeps.
const MaxShadowSamples = 50

// Shadow is what the merge would have done to a connection's answers.
type Shadow struct {
	// Since is nil until a search has been counted.
	Since *time.Time `json:"since"`
	// Searches counts those that were compared, and Changed those whose answer would have differed.
	Searches int64 `json:"searches"`
	Changed  int64 `json:"changed"`
	// The other counts are of goods, each time that one was on a page.
	Merged    int64 `json:"merged"`
	Priced    int64 `json:"priced"`
	Hidden    int64 `json:"hidden"`
	Conflicts int64 `json:"conflicts"`
	// Samples are newest first.
	Samples []ShadowSample `json:"samples"`
}

// ShadowSample is one search whose answer would have differed. It has a decision or more.
type ShadowSample struct {
	At        time.Time         `json:"at"`
	Query     string            `json:"query"`
	Decisions []domain.Decision `json:"decisions"`
}

// Good names the sample's first good. A later sample of the same good replaces the earlier, so that
// one person's keystrokes do not fill the list.
func (s *ShadowSample) Good() string {
	first, source := &s.Decisions[0], ""
	if first.Source != nil {
		source = *first.Source
	}
	return domain.NewHandle("", source, first.KeptID)
}

// AddShadow adds one process's counts and samples to the connection's.
func (s *Store) AddShadow(ctx context.Context, connection string, more *Shadow) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		err := exec(ctx, tx, `
			INSERT INTO shadow_counts (connection_id, since, searches, changed, merged, priced, hidden, conflicts)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
			ON CONFLICT (connection_id) DO UPDATE SET
				searches = shadow_counts.searches + excluded.searches, changed = shadow_counts.changed + excluded.changed,
				merged = shadow_counts.merged + excluded.merged, priced = shadow_counts.priced + excluded.priced,
				hidden = shadow_counts.hidden + excluded.hidden, conflicts = shadow_counts.conflicts + excluded.conflicts`,
			connection, more.Since.UnixMicro(), more.Searches, more.Changed, more.Merged, more.Priced, more.Hidden, more.Conflicts)
		if err != nil || len(more.Samples) == 0 {
			return err
		}
		return addShadowSamples(ctx, tx, connection, more.Samples)
	})
}

func addShadowSamples(ctx context.Context, tx *sql.Tx, connection string, samples []ShadowSample) error {
	for _, sample := range samples {
		decisions, err := json.Marshal(sample.Decisions)
		if err != nil {
			return err
		}
		if err := exec(ctx, tx, `
			INSERT INTO shadow_samples (connection_id, good, seen_at, query, decisions) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (connection_id, good) DO UPDATE
			SET seen_at = excluded.seen_at, query = excluded.query, decisions = excluded.decisions
			WHERE excluded.seen_at >= shadow_samples.seen_at`,
			connection, sample.Good(), sample.At.UnixMicro(), sample.Query, string(decisions)); err != nil {
			return err
		}
	}
	return exec(ctx, tx, `
		DELETE FROM shadow_samples WHERE connection_id = $1 AND good NOT IN (
			SELECT good FROM shadow_samples WHERE connection_id = $1 ORDER BY seen_at DESC, good LIMIT $2)`,
		connection, MaxShadowSamples)
}

// Shadow returns the sum of what every process has added.
func (s *Store) Shadow(ctx context.Context, connection string) (*Shadow, error) {
	var since time.Time
	counts, err := collect(ctx, s.db,
		func(c *Shadow) []any {
			return []any{(*microTime)(&since), &c.Searches, &c.Changed, &c.Merged, &c.Priced, &c.Hidden, &c.Conflicts}
		},
		`SELECT since, searches, changed, merged, priced, hidden, conflicts FROM shadow_counts WHERE connection_id = $1`, connection)
	if err != nil {
		return nil, err
	}
	shadow := &Shadow{}
	if len(counts) > 0 {
		shadow = &counts[0]
		shadow.Since = &since
	}
	shadow.Samples, err = s.shadowSamples(ctx, connection)
	return shadow, err
}

func (s *Store) shadowSamples(ctx context.Context, connection string) ([]ShadowSample, error) {
	type row struct {
		at               time.Time
		query, decisions string
	}
	rows, err := collect(ctx, s.db, func(r *row) []any { return []any{(*microTime)(&r.at), &r.query, &r.decisions} },
		`SELECT seen_at, query, decisions FROM shadow_samples WHERE connection_id = $1 ORDER BY seen_at DESC, good`, connection)
	if err != nil {
		return nil, err
	}
	samples := make([]ShadowSample, len(rows))
	for i, r := range rows {
		samples[i] = ShadowSample{At: r.at, Query: r.query}
		if err := json.Unmarshal([]byte(r.decisions), &samples[i].Decisions); err != nil {
			return nil, fmt.Errorf("shadow sample of %s: %w", connection, err)
		}
	}
	return samples, nil
}

// ResetShadow forgets the connection's counts and samples.
func (s *Store) ResetShadow(ctx context.Context, connection string) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		if err := exec(ctx, tx, `DELETE FROM shadow_counts WHERE connection_id = $1`, connection); err != nil {
			return err
		}
		return exec(ctx, tx, `DELETE FROM shadow_samples WHERE connection_id = $1`, connection)
	})
}
