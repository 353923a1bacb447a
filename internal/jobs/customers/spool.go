package customers

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"iter"

	_ "modernc.org/sqlite" // the driver
)

// spool keeps checked rows on disk and gives them back sorted. It is a temporary SQLite database, whose
// sorter needs little memory for any number of rows, and whose files go with the process.
type spool struct {
	db     *sql.DB
	tx     *sql.Tx
	insert *sql.Stmt
}

const spoolColumns = "customer, entry_key, position, customer_sku, name, part_id, source, unit, factor, price, part_unit, part_currency"

func (r *row) spooledFields() []any {
	return []any{
		&r.customer, &r.key, &r.position, &r.CustomerSKU, &r.Name, &r.PartID, &r.Source, &r.Unit,
		(*string)(&r.Factor), (*string)(&r.Price), &r.PartUnit, &r.PartCurrency,
	}
}

func spoolError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("keep the rows in a temporary file: %w", err)
}

func newSpool(ctx context.Context) (*spool, error) {
	db, err := sql.Open("sqlite", "")
	if err != nil {
		return nil, spoolError(err)
	}
	s := &spool{db: db}
	// Each connection has a database of its own, and the transaction holds on to one.
	if s.tx, err = db.BeginTx(context.WithoutCancel(ctx), nil); err != nil {
		return nil, spoolError(errors.Join(err, db.Close()))
	}
	if _, err = s.tx.ExecContext(ctx, "CREATE TABLE spooled ("+spoolColumns+")"); err == nil {
		s.insert, err = s.tx.PrepareContext(ctx, "INSERT INTO spooled VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")
	}
	if err != nil {
		return nil, spoolError(errors.Join(err, s.close()))
	}
	return s, nil
}

func (s *spool) close() error {
	return errors.Join(s.tx.Rollback(), s.db.Close())
}

func (s *spool) put(r row) error {
	// The driver would start a goroutine for each row to watch a context that can end.
	_, err := s.insert.ExecContext(context.Background(), r.spooledFields()...)
	return spoolError(err)
}

// sorted yields the rows in the order of compareRows, and equal ones in the order in which they were put.
func (s *spool) sorted(ctx context.Context) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		rows, err := s.tx.QueryContext(ctx, "SELECT "+spoolColumns+" FROM spooled ORDER BY customer, entry_key, rowid")
		if err != nil {
			yield(row{}, spoolError(err))
			return
		}
		defer rows.Close()
		for rows.Next() {
			var r row
			err := rows.Scan(r.spooledFields()...)
			if !yield(r, spoolError(err)) || err != nil {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(row{}, spoolError(err))
		}
	}
}
