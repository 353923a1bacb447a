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
	// The other counts are of goods. Each counts once, by what the merge last made of it.
	Merged    int64 `json:"merged"`
	Priced    int64 `json:"priced"`
	Hidden    int64 `json:"hidden"`
	Conflicts int64 `json:"conflicts"`
	// HasRepeats says that they include an earlier release's, which counted a good each time that it was found.
	HasRepeats bool `json:"hasRepeats,omitempty"`
	// Conflicting are goods whose prices conflict, at most MaxShadowSamples of them.
	Conflicting []domain.Decision `json:"conflicting"`
	// Samples are newest first.
	Samples []ShadowSample `json:"samples"`
}

// ShadowBatch is what one process has seen since it last told the store.
type ShadowBatch struct {
	Since             time.Time
	Searches, Changed int64
	// Goods has the latest decision for each good that would have been merged or hidden, by GoodOf.
	Goods   map[string]domain.Decision
	Samples []ShadowSample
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
	return GoodOf(&s.Decisions[0])
}

// AddShadow adds one process's counts, goods and samples to the connection's.
func (s *Store) AddShadow(ctx context.Context, connection string, more *ShadowBatch) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		// This locks the connection's row, so replicas take turns for the rest.
		err := exec(ctx, tx, `
			INSERT INTO shadow_counts (connection_id, since, searches, changed, merged, priced, hidden, conflicts)
			VALUES ($1, $2, $3, $4, 0, 0, 0, 0)
			ON CONFLICT (connection_id) DO UPDATE SET
				searches = shadow_counts.searches + excluded.searches, changed = shadow_counts.changed + excluded.changed`,
			connection, more.Since.UnixMicro(), more.Searches, more.Changed)
		if err != nil || len(more.Samples) == 0 {
			return err
		}
		if err := addShadowGoods(ctx, tx, connection, more.Goods); err != nil {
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
		shadow.Since, shadow.HasRepeats = &since, shadow.Merged+shadow.Hidden > 0
	}
	if err := s.countShadowGoods(ctx, connection, shadow); err != nil {
		return nil, err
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
		for _, table := range []string{"shadow_counts", "shadow_goods", "shadow_samples"} {
			if err := exec(ctx, tx, `DELETE FROM `+table+` WHERE connection_id = $1`, connection); err != nil {
				return err
			}
		}
		return nil
	})
}
