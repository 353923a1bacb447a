package embedded

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/extra"
	"github.com/onepart/onepart/merge"
)

// Write implements [search.Engine]. It stores all the records or none.
func (e *Engine) Write(ctx context.Context, connection string, records []merge.Record) error {
	if len(records) == 0 {
		return nil
	}
	tx, err := e.writer.BeginTx(ctx, nil)
	if err != nil {
		return withCause(ctx, fmt.Errorf("write to the catalog: %w", err))
	}
	defer tx.Rollback() //nolint:errcheck // it fails only once the transaction has ended
	b := &batch{tx: tx}
	if err = b.write(ctx, connection, asStored(connection, records)); err == nil {
		err = tx.Commit()
	}
	if err != nil {
		return withCause(ctx, fmt.Errorf("write to the catalog: %w", err))
	}
	return nil
}

// asStored trims codes and fills in handles, in a copy. Of records with one handle the last wins.
func asStored(connection string, records []merge.Record) []merge.Record {
	stored := make([]merge.Record, 0, len(records))
	places := make(map[string]int, len(records))
	for _, r := range records {
		r = r.AsStored()
		r.Extra = storedExtra(&r)
		for _, code := range []*string{&r.ID, &r.SKU, &r.UPC, &r.UPCCase} {
			*code = strings.TrimSpace(*code)
		}
		r.MoreUPCs, r.MoreUPCCases = trimmed(r.MoreUPCs), trimmed(r.MoreUPCCases)
		if r.Handle == "" {
			r.Handle = domain.NewHandle(connection, r.Source, r.ID)
		}
		if place, repeated := places[r.Handle]; repeated {
			stored[place] = r
			continue
		}
		places[r.Handle] = len(stored)
		stored = append(stored, r)
	}
	return stored
}

// trimmed is a copy of the codes, without those that are blank.
func trimmed(codes []string) (kept []string) {
	for _, code := range codes {
		if code = strings.TrimSpace(code); code != "" {
			kept = append(kept, code)
		}
	}
	return kept
}

// batch is one write in progress.
type batch struct {
	connection
	tx           *sql.Tx
	searchFields []string
	lastNumber   int64
	staleWords   []int64
	freshWords   []wordsRow
	// staleBarcodes holds the numbers of the replaced records that may have rows in more_barcodes.
	staleBarcodes []int64
	freshBarcodes []barcodeRow
}

// searchedText is the part of a record that the words table indexes.
type searchedText struct{ name, pack, description, searchText string }

type wordsRow struct {
	rowid int64
	searchedText
}

// replaced is what a write must know of the row that it replaces.
type replaced struct {
	number        int64
	wordsRow      sql.NullInt64
	hasRareFields bool
	searchedText
}

// OR FAIL spares SQLite a journal for each row. A failure rolls the whole batch back anyway.
const insertRecord = `INSERT OR FAIL INTO records (` + recordColumns + `,
	number, connection, id_key, sku_key, upc_key, upc_case_key, words_row, search_text)
	VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`

func (b *batch) write(ctx context.Context, connectionID string, records []merge.Record) error {
	if err := b.begin(ctx, connectionID); err != nil {
		return err
	}
	old, err := b.removeReplaced(ctx, records)
	if err != nil {
		return err
	}
	err = execEach(ctx, b.tx, insertRecord, records, func(r *merge.Record) ([]any, error) { return b.place(r, old[r.Handle]) })
	if err != nil {
		return err
	}
	if err := b.updateBarcodes(ctx); err != nil {
		return err
	}
	if err := b.updateWords(ctx); err != nil {
		return err
	}
	// An insert counts even if it is deleted and has no words, since a folded record may lend a price.
	if len(b.staleWords)+len(b.freshWords) == 0 && len(old) == len(records) {
		return nil
	}
	_, err = b.tx.ExecContext(ctx, `UPDATE connections SET revision = revision + 1, live = live + ? WHERE number = ?`,
		len(b.freshWords)-len(b.staleWords), b.number)
	return err
}

func (b *batch) begin(ctx context.Context, connectionID string) error {
	err := b.tx.QueryRowContext(ctx, `INSERT INTO connections (id) VALUES (?)
		ON CONFLICT DO UPDATE SET id = id RETURNING number`, connectionID).Scan(&b.number)
	if err != nil {
		return err
	}
	if b.searchFields, err = readSearchFields(b.tx.QueryRowContext(ctx, selectSearchFields)); err != nil {
		return err
	}
	return b.tx.QueryRowContext(ctx, `SELECT coalesce(max(number), ?1) FROM records WHERE number BETWEEN ?1 AND ?2`,
		b.firstRecord(), b.lastRecord()).Scan(&b.lastNumber)
}

func (b *batch) removeReplaced(ctx context.Context, records []merge.Record) (map[string]replaced, error) {
	handles := make([]string, len(records))
	for i := range records {
		handles[i] = records[i].Handle
	}
	rows, err := b.tx.QueryContext(ctx, `DELETE FROM records WHERE connection = ? AND handle IN (SELECT value FROM json_each(?))
		RETURNING handle, number, words_row, rare_fields != '', name, pack, description, search_text`, b.number, jsonList(handles))
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	found := map[string]replaced{}
	for rows.Next() {
		var handle string
		var old replaced
		if err := rows.Scan(&handle, &old.number, &old.wordsRow, &old.hasRareFields, &old.name, &old.pack, &old.description, &old.searchText); err != nil {
			return nil, err
		}
		found[handle] = old
	}
	return found, rows.Err()
}

// place numbers a record, notes how its words and barcodes change, and returns the arguments of insertRecord.
func (b *batch) place(r *merge.Record, old replaced) ([]any, error) {
	values, err := recordValues(r)
	if err != nil {
		return nil, err
	}
	number := old.number
	if number == 0 {
		b.lastNumber++
		number = b.lastNumber
	}
	b.noteBarcodes(r, number, old)
	text, rowid := searchedText{r.Name, r.Pack, r.Description, extra.SearchText(b.searchFields, finderOf(r))}, old.wordsRow.Int64
	sameWords := old.wordsRow.Valid && !r.Deleted && old.searchedText == text
	if old.wordsRow.Valid && !sameWords {
		b.staleWords = append(b.staleWords, rowid)
	}
	if r.Deleted {
		return append(values, number, b.number, nil, nil, nil, nil, nil, ""), nil
	}
	if !sameWords {
		rowid = wordsRowid(number, r.Name)
		b.freshWords = append(b.freshWords, wordsRow{rowid, text})
	}
	return append(values, number, b.number, storedKey(r.ID), storedKey(r.SKU), storedKey(r.UPC), storedKey(r.UPCCase), rowid, text.searchText), nil
}

func storedKey(code string) any {
	if code == "" {
		return nil
	}
	return codeKey(code)
}

// updateWords goes in rowid order, because FTS5 writes a new segment at every step backwards.
func (b *batch) updateWords(ctx context.Context) error {
	if len(b.staleWords)+len(b.freshWords) == 0 {
		return nil
	}
	slices.Sort(b.staleWords)
	err := execEach(ctx, b.tx, `DELETE FROM words WHERE rowid = ?`, b.staleWords, func(rowid *int64) ([]any, error) {
		return []any{*rowid}, nil
	})
	if err != nil {
		return err
	}
	slices.SortFunc(b.freshWords, func(x, y wordsRow) int { return cmp.Compare(x.rowid, y.rowid) })
	tag := b.tag()
	return execEach(ctx, b.tx, `INSERT INTO words (rowid, name, pack, description) VALUES (?, ?, ?, ?)`, b.freshWords,
		func(w *wordsRow) ([]any, error) {
			// The search fields rank with the pack, so they need no column of their own.
			pack := indexedTokens(tag, w.pack) + indexedTokens(tag, w.searchText)
			return []any{w.rowid, indexedTokens(tag, w.name), pack, indexedTokens(tag, w.description)}, nil
		})
}

func execEach[T any](ctx context.Context, tx *sql.Tx, text string, items []T, arguments func(*T) ([]any, error)) (err error) {
	prepared, err := tx.PrepareContext(ctx, text)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, prepared.Close()) }()
	// The transaction already ends with ctx, and the driver would start a goroutine a row to watch it.
	ctx = context.WithoutCancel(ctx)
	for i := range items {
		args, err := arguments(&items[i])
		if err != nil {
			return err
		}
		if _, err := prepared.ExecContext(ctx, args...); err != nil {
			return err
		}
	}
	return nil
}
