package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/onepart/onepart/internal/ground/domain"
)

var _ domain.CustomerBook = (*Store)(nil)

// keysPerStatement is far below both databases' limits, since SQLite's time to parse numbered parameters grows
// with the square of their number.
const keysPerStatement = 200

// Customer is one that has entries.
type Customer struct {
	ID      string `json:"id"`
	Entries int64  `json:"entries"`
}

// Page picks a stretch of a list.
type Page struct {
	// Query is plain text that each row must hold, in any case.
	Query string
	// After is the last row of the page before: a customer's ID, or an entry's EntryKey.
	After string
	Limit int
}

// CustomerEntry is an entry with its EntryKey.
type CustomerEntry struct {
	Key string
	domain.CustomerPart
}

// selectCustomerParts leaves out the 32 characters of the owner's prefix.
const selectCustomerParts = `SELECT substr(entry_key, 33), customer_sku, name, part_id, source, unit, factor, price,
	part_unit, part_currency, author, updated_at FROM customer_parts `

func (p *CustomerEntry) fields() []any {
	return []any{&p.Key, &p.CustomerSKU, &p.Name, &p.PartID, &p.Source, &p.Unit, (*string)(&p.Factor), (*string)(&p.Price),
		&p.PartUnit, &p.PartCurrency, &p.Author, (*microTime)(&p.UpdatedAt)}
}

// CustomerParts lists, each once, those of one customer's entries that have any of the keys.
func (s *Store) CustomerParts(ctx context.Context, connection, customer string, keys domain.CustomerKeys) ([]domain.CustomerPart, error) {
	var found []domain.CustomerPart
	owner, seen := ownerOf(connection, customer), map[string]bool{}
	// Each column has statements of its own, since a planner may answer an OR by reading the whole table.
	for _, index := range [...]struct {
		column string
		keys   []string
	}{
		{"entry_key", distinctKeys(keys.SKUs, numberKey)},
		{"name_key", distinctKeys(keys.Names, indexKey)},
	} {
		for some := range slices.Chunk(index.keys, keysPerStatement) {
			where := owner.rowsWith(index.column, some)
			rows, err := collect(ctx, s.db, (*CustomerEntry).fields, selectCustomerParts+where.clause, where.args...)
			if err != nil {
				return nil, err
			}
			for _, row := range rows {
				if !seen[row.Key] {
					seen[row.Key] = true
					found = append(found, row.CustomerPart)
				}
			}
		}
	}
	return found, nil
}

// distinctKeys leaves out the empty key, which finds nothing.
func distinctKeys(keys []string, stored func(string) string) []string {
	distinct := make([]string, 0, len(keys))
	for _, key := range keys {
		if key != "" {
			distinct = append(distinct, stored(key))
		}
	}
	slices.Sort(distinct)
	return slices.Compact(distinct)
}

// CustomerEntries lists a customer's entries by EntryKey. The query is looked for in the number,
// the wording and the part's id.
func (s *Store) CustomerEntries(ctx context.Context, connection, customer string, page Page) ([]CustomerEntry, error) {
	where := ownerOf(connection, customer).rowsAfter(page.After)
	where.containsUnlessEmpty(page.Query)
	return collect(ctx, s.db, (*CustomerEntry).fields,
		fmt.Sprintf("%s %s ORDER BY entry_key LIMIT %d", selectCustomerParts, where.clause, page.Limit), where.args...)
}

// Customers lists a connection's customers by id. It reads no entry.
func (s *Store) Customers(ctx context.Context, connection string, page Page) ([]Customer, error) {
	var where conditions
	where.add("connection_id = ? AND customer_id > ?", connection, page.After)
	where.containsUnlessEmpty(page.Query)
	return collect(ctx, s.db, func(c *Customer) []any { return []any{&c.ID, &c.Entries} },
		fmt.Sprintf("SELECT customer_id, entries FROM customers %s ORDER BY customer_id LIMIT %d", where.clause, page.Limit), where.args...)
}
