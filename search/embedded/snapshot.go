package embedded

import (
	"context"
	"database/sql"
	"errors"
)

// connection is a row of the connections table. Its number is zero if it was never written to.
type connection struct {
	number   int64
	revision int64
	live     int
}

// firstRecord and lastRecord bound the numbers of the connection's records.
func (c connection) firstRecord() int64 { return c.number << 32 }
func (c connection) lastRecord() int64  { return c.firstRecord() + 1<<32 - 1 }

// snapshot is one connection as it stood at one moment, whatever is written meanwhile.
type snapshot struct {
	connection
	engine *Engine
	tx     *sql.Tx
}

// statement is SQL with its arguments.
type statement struct {
	text string
	args []any
}

func bind(text string, args ...any) statement {
	return statement{text, args}
}

const selectConnection = `SELECT number, revision, live FROM connections WHERE id = ?`

func (e *Engine) read(ctx context.Context, connectionID string, use func(*snapshot) error) error {
	if err := e.readers.Acquire(ctx, 1); err != nil {
		return err
	}
	defer e.readers.Release(1)
	tx, err := e.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return withCause(ctx, err)
	}
	defer tx.Rollback() //nolint:errcheck // nothing was written
	s := &snapshot{engine: e, tx: tx}
	err = s.scanRow(ctx, bind(selectConnection, connectionID), &s.number, &s.revision, &s.live)
	if err == nil || errors.Is(err, sql.ErrNoRows) {
		err = use(s)
	}
	return withCause(ctx, err)
}

func (s *snapshot) query(ctx context.Context, q statement) (*sql.Rows, error) {
	if prepared, ok := s.engine.statements[q.text]; ok {
		return s.tx.StmtContext(ctx, prepared).QueryContext(ctx, q.args...)
	}
	return s.tx.QueryContext(ctx, q.text, q.args...)
}

func (s *snapshot) scanRow(ctx context.Context, q statement, into ...any) error {
	if prepared, ok := s.engine.statements[q.text]; ok {
		return s.tx.StmtContext(ctx, prepared).QueryRowContext(ctx, q.args...).Scan(into...)
	}
	return s.tx.QueryRowContext(ctx, q.text, q.args...).Scan(into...)
}

// withCause names the deadline or cancellation behind an error that only says "interrupted" or
// "transaction has already been rolled back".
func withCause(ctx context.Context, err error) error {
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}
