package embedded

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"

	"github.com/onepart/onepart/internal/storage/extra"
	"github.com/onepart/onepart/merge"
)

// The catalog says itself which fields it indexes, so processes whose settings differ still write one index.
const selectSearchFields = `SELECT json_group_array(name) FROM (SELECT name FROM search_fields ORDER BY name)`

func readSearchFields(row *sql.Row) (fields []string, err error) {
	var list string
	if err := row.Scan(&list); err != nil {
		return nil, err
	}
	err = json.Unmarshal([]byte(list), &fields)
	return fields, err
}

// indexSearchFields indexes the stored records by these fields, unless it has done so. An index of more
// fields stays, since every hit is checked anyway, and a server with the longer list may still be running.
func (e *Engine) indexSearchFields(ctx context.Context, fields []string) error {
	indexed, err := readSearchFields(e.db.QueryRowContext(ctx, selectSearchFields))
	if err != nil || !slices.ContainsFunc(fields, func(name string) bool { return !slices.Contains(indexed, name) }) {
		return err
	}
	fields = slices.Compact(slices.Sorted(slices.Values(fields)))
	tx, err := e.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it fails only once the transaction has ended
	for _, step := range []statement{
		bind(`DELETE FROM search_fields`),
		bind(`INSERT INTO search_fields SELECT value FROM json_each(?)`, jsonList(fields)),
	} {
		if _, err := tx.ExecContext(ctx, step.text, step.args...); err != nil {
			return err
		}
	}
	if err := reindex(ctx, tx, fields); err != nil {
		return err
	}
	return tx.Commit()
}

// reindex goes through the live records of every connection, a stretch at a time.
func reindex(ctx context.Context, tx *sql.Tx, fields []string) error {
	const selectStretch = `SELECT connections.id, max(stretch.number) FROM
		(SELECT number, connection FROM records WHERE number > ? ORDER BY number LIMIT 5000) AS stretch
		JOIN connections ON connections.number = connection GROUP BY connection ORDER BY connection LIMIT 1`
	for after := int64(0); ; {
		var id string
		var last int64
		if err := tx.QueryRowContext(ctx, selectStretch, after).Scan(&id, &last); errors.Is(err, sql.ErrNoRows) {
			return nil
		} else if err != nil {
			return err
		}
		stale, err := staleRecords(ctx, tx, fields, after, last)
		if err == nil && len(stale) > 0 {
			err = (&batch{tx: tx}).write(ctx, id, stale)
		}
		if err != nil {
			return err
		}
		after = last
	}
}

// staleRecords lists those live records of a stretch that are, or ought to be, indexed by a search field.
func staleRecords(ctx context.Context, tx *sql.Tx, fields []string, after, last int64) (stale []merge.Record, err error) {
	const selectLiveAfter = `SELECT ` + recordColumns + ` FROM records WHERE number > ? AND number <= ? AND NOT deleted AND (search_text != '') = ?`
	for _, isIndexed := range []bool{true, false} {
		rows, err := tx.QueryContext(ctx, selectLiveAfter, after, last, isIndexed)
		if err != nil {
			return nil, err
		}
		isStale := func(r *merge.Record) bool { return isIndexed || extra.SearchText(fields, finderOf(r)) != "" }
		for record, err := range readRecords(rows, func(*merge.Record) {}) {
			if err != nil {
				return nil, err
			}
			if isStale(&record) {
				stale = append(stale, record)
			}
		}
	}
	return stale, nil
}
