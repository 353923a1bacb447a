package store

import (
	"context"
	"database/sql"
	"maps"
	"slices"

	"github.com/onepart/onepart/internal/ground/domain"
)

// SaveCustomerParts adds the entries, or replaces those that have their EntryKey: all of them or none.
// It checks nothing. Of two with one key, the later stands.
func (s *Store) SaveCustomerParts(ctx context.Context, connection, customer string, parts []domain.CustomerPart) error {
	byKey := make(map[string]*domain.CustomerPart, len(parts))
	for i := range parts {
		byKey[EntryKey(parts[i])] = &parts[i]
	}
	keys := slices.Sorted(maps.Keys(byKey))
	owner, rows := ownerOf(connection, customer), make([][]any, len(keys))
	for i, key := range keys {
		p := byKey[key]
		name := domain.CustomerNameKey(p.Name)
		rows[i] = []any{
			connection, customer, owner.prefix + key, sql.NullString{String: owner.prefix + indexKey(name), Valid: name != ""},
			searchText(p.CustomerSKU, p.Name, p.PartID),
			p.CustomerSKU, p.Name, p.PartID, p.Source, p.Unit, string(p.Factor), string(p.Price), p.PartUnit, p.PartCurrency, p.Author,
			sql.NullInt64{Int64: p.UpdatedAt.UnixMicro(), Valid: !p.UpdatedAt.IsZero()},
		}
	}
	_, err := s.changeCustomer(ctx, connection, customer, func(tx *sql.Tx) (int64, error) {
		replaced, err := deleteEntries(ctx, tx, owner, keys)
		if err != nil {
			return 0, err
		}
		return int64(len(keys)) - replaced, insertRows(ctx, tx, `
			INSERT INTO customer_parts (connection_id, customer_id, entry_key, name_key, search_text,
				customer_sku, name, part_id, source, unit, factor, price, part_unit, part_currency, author, updated_at)`, rows)
	})
	return err
}

// ForgetCustomerParts deletes the entries that have these EntryKeys, and returns how many there were.
func (s *Store) ForgetCustomerParts(ctx context.Context, connection, customer string, keys []string) (int64, error) {
	growth, err := s.changeCustomer(ctx, connection, customer, func(tx *sql.Tx) (int64, error) {
		deleted, err := deleteEntries(ctx, tx, ownerOf(connection, customer), keys)
		return -deleted, err
	})
	return -growth, err
}

// ForgetCustomer deletes all of a customer's entries, in batches that hold no lock for long, and returns how many.
func (s *Store) ForgetCustomer(ctx context.Context, connection, customer string) (forgotten int64, err error) {
	for page := (Page{Limit: 2000}); ; {
		entries, err := s.CustomerEntries(ctx, connection, customer, page)
		if err != nil {
			return forgotten, err
		}
		keys := make([]string, len(entries))
		for i := range entries {
			keys[i] = entries[i].Key
		}
		deleted, err := s.ForgetCustomerParts(ctx, connection, customer, keys)
		forgotten += deleted
		if err != nil || len(keys) < page.Limit {
			return forgotten, err
		}
		page.After = keys[len(keys)-1]
	}
}

// changeCustomer runs a change that returns by how many the customer's entries have grown, and keeps
// their count. It writes the customer's row first, so that changes to one customer take turns.
func (s *Store) changeCustomer(ctx context.Context, connection, customer string, change func(*sql.Tx) (int64, error)) (int64, error) {
	var growth int64
	err := s.transact(ctx, func(tx *sql.Tx) error {
		before, err := collectOne(ctx, tx, oneColumn[int64], `
			INSERT INTO customers (connection_id, customer_id, search_text, entries) VALUES ($1, $2, $3, 0)
			ON CONFLICT (connection_id, customer_id) DO UPDATE SET entries = customers.entries
			RETURNING entries`, connection, customer, searchText(customer))
		if err != nil {
			return err
		}
		if growth, err = change(tx); err != nil {
			return err
		}
		if before+growth == 0 {
			return exec(ctx, tx, `DELETE FROM customers WHERE connection_id = $1 AND customer_id = $2`, connection, customer)
		}
		return exec(ctx, tx, `UPDATE customers SET entries = $3 WHERE connection_id = $1 AND customer_id = $2`, connection, customer, before+growth)
	})
	if err != nil {
		return 0, err
	}
	return growth, nil
}

func deleteEntries(ctx context.Context, tx *sql.Tx, owner owner, keys []string) (deleted int64, err error) {
	for some := range slices.Chunk(keys, keysPerStatement) {
		where := owner.rowsWith("entry_key", some)
		count, err := execCounting(ctx, tx, "DELETE FROM customer_parts "+where.clause, where.args...)
		if err != nil {
			return 0, err
		}
		deleted += count
	}
	return deleted, nil
}
