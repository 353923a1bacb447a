package store

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/postgres"
)

// Every statement runs through this file, which marks the database's errors with domain.ErrStore.

// querier is a database or a transaction.
type querier interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

func storeError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", domain.ErrStore, err)
}

// retryReadOnly writes again if a read-only server refused. A connection is checked before each use, but
// its server can be demoted just after that, and a pooler can lend another session for the write.
func retryReadOnly(write func() error) (err error) {
	const attempts = 3
	for range attempts {
		if err = write(); !postgres.IsReadOnly(err) {
			break
		}
	}
	return err
}

// transact runs work in one transaction, which an error rolls back. Work must write through it alone,
// and starts again if a read-only server refuses its first write. Its error is returned as it is, since
// a refusal is no failure of the store.
func (s *Store) transact(ctx context.Context, work func(*sql.Tx) error) error {
	return retryReadOnly(func() error { return s.transactOnce(ctx, work) })
}

func (s *Store) transactOnce(ctx context.Context, work func(*sql.Tx) error) error {
	tx, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return storeError(err)
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // the work's error says more
		return err
	}
	return storeError(tx.Commit())
}

func exec(ctx context.Context, db querier, statement string, args ...any) error {
	_, err := execCounting(ctx, db, statement, args...)
	return err
}

// execCounting runs a statement and returns how many rows it changed.
func execCounting(ctx context.Context, db querier, statement string, args ...any) (changed int64, err error) {
	if _, inTransaction := db.(*sql.Tx); inTransaction {
		return execOnce(ctx, db, statement, args...)
	}
	err = retryReadOnly(func() error {
		changed, err = execOnce(ctx, db, statement, args...)
		return err
	})
	return changed, err
}

func execOnce(ctx context.Context, db querier, statement string, args ...any) (int64, error) {
	result, err := db.ExecContext(ctx, statement, args...)
	if err != nil {
		return 0, storeError(err)
	}
	changed, err := result.RowsAffected()
	return changed, storeError(err)
}

// execEach prepares a statement once and runs it for each value. It closes the statement before the
// transaction ends, after which a pooler lends the session to others.
func execEach[T any](ctx context.Context, tx *sql.Tx, statement string, values []T, args func(T) []any) error {
	prepared, err := tx.PrepareContext(ctx, statement)
	if err != nil {
		return storeError(err)
	}
	defer prepared.Close()
	for _, value := range values {
		if _, err := prepared.ExecContext(ctx, args(value)...); err != nil {
			return storeError(err)
		}
	}
	return nil
}

// insertRows completes an INSERT with its VALUES. It sends several rows at a time, to spare PostgreSQL's round trips.
func insertRows(ctx context.Context, tx *sql.Tx, insert string, rows [][]any) error {
	const rowsPerStatement = 20
	for len(rows) > 0 {
		count, width := min(rowsPerStatement, len(rows)), len(rows[0])
		tuples := make([]string, count)
		for i := range tuples {
			tuples[i] = placeholders(i*width+1, width)
		}
		filled := len(rows) / count * count
		err := execEach(ctx, tx, insert+" VALUES "+strings.Join(tuples, ", "), slices.Collect(slices.Chunk(rows[:filled], count)),
			func(some [][]any) []any { return slices.Concat(some...) })
		if err != nil {
			return err
		}
		rows = rows[filled:]
	}
	return nil
}

// placeholders is a list such as "($3, $4)".
func placeholders(first, count int) string {
	list := make([]string, count)
	for i := range list {
		list[i] = "$" + strconv.Itoa(first+i)
	}
	return "(" + strings.Join(list, ", ") + ")"
}

// collect runs a query and reads each row into a T, through the pointers that fields returns.
func collect[T any](ctx context.Context, db querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, storeError(err)
	}
	defer rows.Close()
	values := []T{}
	for rows.Next() {
		var value T
		if err := rows.Scan(fields(&value)...); err != nil {
			return nil, storeError(err)
		}
		values = append(values, value)
	}
	return values, storeError(rows.Err())
}

// collectOne is collect for a query of at most one row. It returns ErrNotFound if there is none.
func collectOne[T any](ctx context.Context, db querier, fields func(*T) []any, query string, args ...any) (none T, err error) {
	values, err := collect(ctx, db, fields, query, args...)
	if err != nil {
		return none, err
	}
	if len(values) == 0 {
		return none, ErrNotFound
	}
	return values[0], nil
}

// oneColumn gives collect the fields of a row that is a single value.
func oneColumn[T any](value *T) []any {
	return []any{value}
}
