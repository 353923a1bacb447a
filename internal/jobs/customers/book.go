// Package customers checks, saves, lists and forgets what customers call goods. Package orders uses the entries.
package customers

import (
	"context"
	"encoding/base64"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/internal/lookup"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/store"
)

// batchSize is how many entries are looked up in the catalog, or read from the store, at a time.
const batchSize = 1000

// Book is one person's hold on the entries of one connection. It checks no role.
type Book struct {
	Lookups *lookup.Service
	Store   *store.Store
	Scope   domain.Scope

	// Author and Log are only needed for changes. A change that Log fails on is not made.
	Author string
	Log    func(context.Context, access.Attempt) error
}

// Page asks for a stretch of a list.
type Page struct {
	// Query is plain text that each row must hold, in any case.
	Query string
	// Cursor is the one that came with the page before.
	Cursor string
	Limit  int
}

// Entry is a stored entry with its good as it is now, which is nil if it is gone or hidden.
type Entry struct {
	domain.CustomerPart
	Part *domain.Part `json:"part"`
}

// Customers lists those who have entries. The cursor of the next page is empty on the last.
func (b *Book) Customers(ctx context.Context, page Page) (customers []store.Customer, next string, err error) {
	return readPage(page, func(c store.Customer) string { return c.ID }, func(page store.Page) ([]store.Customer, error) {
		return b.Store.Customers(ctx, b.Scope.Connection.ID, page)
	})
}

// Entries lists a customer's entries, by number and then by wording.
func (b *Book) Entries(ctx context.Context, customer string, page Page) (entries []Entry, next string, err error) {
	if err := domain.CheckCustomerID(customer); err != nil {
		return nil, "", err
	}
	stored, next, err := readPage(page, func(e store.CustomerEntry) string { return e.Key }, func(page store.Page) ([]store.CustomerEntry, error) {
		return b.Store.CustomerEntries(ctx, b.Scope.Connection.ID, customer, page)
	})
	if err != nil {
		return nil, "", err
	}
	names := make([]goodName, len(stored))
	for i := range stored {
		names[i] = nameByID(&stored[i].CustomerPart)
	}
	goods, err := b.findGoods(ctx, names)
	if err != nil {
		return nil, "", err
	}
	entries = make([]Entry, len(stored))
	for i := range stored {
		entries[i] = Entry{stored[i].CustomerPart, goods[names[i]].part}
	}
	return entries, next, nil
}

func readPage[T any](page Page, key func(T) string, read func(store.Page) ([]T, error)) (rows []T, next string, err error) {
	after, err := base64.RawURLEncoding.DecodeString(page.Cursor)
	if err != nil || !utf8.Valid(after) || strings.ContainsRune(string(after), 0) {
		return nil, "", &domain.InputError{Parameter: "cursor", Reason: "must be the next of an earlier page"}
	}
	rows, err = read(store.Page{Query: page.Query, After: string(after), Limit: page.Limit + 1})
	if err != nil || len(rows) <= page.Limit {
		return rows, "", err
	}
	return rows[:page.Limit], base64.RawURLEncoding.EncodeToString([]byte(key(rows[page.Limit-1]))), nil
}

// everyRow reads a list a page at a time, so that a slow reader holds nothing in the store.
func everyRow[T any](read func(Page) ([]T, string, error)) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for page := (Page{Limit: batchSize}); ; {
			rows, next, err := read(page)
			if err != nil {
				yield(*new(T), err)
				return
			}
			for _, row := range rows {
				if !yield(row, nil) {
					return
				}
			}
			if page.Cursor = next; next == "" {
				return
			}
		}
	}
}

// Export writes a customer's entries as a table that can be imported again.
func (b *Book) Export(ctx context.Context, customer string, table feed.RowWriter) error {
	if err := table.Write(exportHeader); err != nil {
		return err
	}
	if err := b.writeEntries(ctx, customer, table); err != nil {
		return err
	}
	return table.Flush()
}

// ExportAll is Export for all customers, with a column that names them.
func (b *Book) ExportAll(ctx context.Context, table feed.RowWriter) error {
	if err := table.Write(append([]string{"customer"}, exportHeader...)); err != nil {
		return err
	}
	for customer, err := range everyRow(func(page Page) ([]store.Customer, string, error) { return b.Customers(ctx, page) }) {
		if err == nil {
			err = b.writeEntries(ctx, customer.ID, table, customer.ID)
		}
		if err != nil {
			return err
		}
	}
	return table.Flush()
}

func (b *Book) writeEntries(ctx context.Context, customer string, table feed.RowWriter, firstCells ...string) error {
	for entry, err := range everyRow(func(page Page) ([]Entry, string, error) { return b.Entries(ctx, customer, page) }) {
		if err == nil {
			err = table.Write(append(firstCells, entry.cells()...))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
