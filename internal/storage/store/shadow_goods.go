package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
)

// GoodOf names a decision's good within its connection.
func GoodOf(decision *domain.Decision) string {
	source := ""
	if decision.Source != nil {
		source = *decision.Source
	}
	return domain.NewHandle("", source, decision.KeptID)
}

// HasPriceConflict reports whether users would see a merged good whose records disagree on its price.
func HasPriceConflict(decision *domain.Decision) bool {
	return !decision.Hidden && slices.ContainsFunc(decision.Warnings, func(w domain.Warning) bool { return w.Code == "price_conflict" })
}

func addShadowGoods(ctx context.Context, tx *sql.Tx, connection string, goods map[string]domain.Decision) error {
	const rowsPerStatement, width = 50, 5
	for some := range slices.Chunk(slices.Sorted(maps.Keys(goods)), rowsPerStatement) {
		var tuples []string
		var args []any
		for _, good := range some {
			decision := goods[good]
			var conflicting []byte
			if HasPriceConflict(&decision) {
				conflicting, _ = json.Marshal(decision) // nothing in it can fail to encode
			}
			tuples = append(tuples, placeholders(len(args)+1, width))
			args = append(args, connection, good, decision.Hidden, !decision.Hidden && decision.PriceFrom != nil, string(conflicting))
		}
		// Most goods have been seen before, and their rows are not written again.
		err := exec(ctx, tx, `
			INSERT INTO shadow_goods (connection_id, good, is_hidden, is_priced, conflicting) VALUES `+strings.Join(tuples, ", ")+`
			ON CONFLICT (connection_id, good) DO UPDATE
			SET is_hidden = excluded.is_hidden, is_priced = excluded.is_priced, conflicting = excluded.conflicting
			WHERE (shadow_goods.is_hidden, shadow_goods.is_priced, shadow_goods.conflicting) <>
				(excluded.is_hidden, excluded.is_priced, excluded.conflicting)`, args...)
		if err != nil {
			return err
		}
	}
	return nil
}

// countShadowGoods adds the connection's goods to the counts, and lists those whose prices conflict.
func (s *Store) countShadowGoods(ctx context.Context, connection string, shadow *Shadow) error {
	goods, err := collectOne(ctx, s.db, func(c *Shadow) []any { return []any{&c.Merged, &c.Priced, &c.Hidden, &c.Conflicts} }, `
		SELECT count(*) FILTER (WHERE NOT is_hidden), count(*) FILTER (WHERE is_priced), count(*) FILTER (WHERE is_hidden),
			count(*) FILTER (WHERE conflicting <> '')
		FROM shadow_goods WHERE connection_id = $1`, connection)
	if err != nil {
		return err
	}
	shadow.Merged += goods.Merged
	shadow.Priced += goods.Priced
	shadow.Hidden += goods.Hidden
	shadow.Conflicts += goods.Conflicts

	texts, err := collect(ctx, s.db, oneColumn[string],
		`SELECT conflicting FROM shadow_goods WHERE connection_id = $1 AND conflicting <> '' ORDER BY good LIMIT $2`, connection, MaxShadowSamples)
	if err != nil {
		return err
	}
	shadow.Conflicting = make([]domain.Decision, len(texts))
	for i, text := range texts {
		if err := json.Unmarshal([]byte(text), &shadow.Conflicting[i]); err != nil {
			return fmt.Errorf("a price conflict of %s: %w", connection, err)
		}
	}
	return nil
}
