// Package customers checks, saves, lists and forgets what customers call goods. Package orders uses the entries.
package customers

import (
	"context"
	"encoding/base64"
	"strings"
	"unicode/utf8"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/internal/lookup"
	"github.com/onepart/onepart/internal/storage/store"
)

const (
	// MaxPageSize is the greatest Limit of a Page.
	MaxPageSize = 1000
	// batchSize is how many rows are looked up in the catalog, or written by an import, at a time.
	batchSize = 1000
)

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
	entries, err = b.withGoods(ctx, stored)
	return entries, next, err
}

// Find lists the entry that this one would replace, if there is one.
func (b *Book) Find(ctx context.Context, customer string, entry domain.CustomerPart) ([]Entry, error) {
	keys := domain.CustomerKeys{SKUs: []string{domain.CustomerSKUKey(entry.CustomerSKU)}, Names: []string{domain.CustomerNameKey(entry.Name)}}
	alike, err := b.Store.CustomerParts(ctx, b.Scope.Connection.ID, customer, keys)
	if err != nil {
		return nil, err
	}
	var found []store.CustomerEntry
	for _, stored := range alike {
		if store.EntryKey(stored) == store.EntryKey(entry) {
			found = append(found, store.CustomerEntry{CustomerPart: stored})
		}
	}
	return b.withGoods(ctx, found)
}

func (b *Book) withGoods(ctx context.Context, stored []store.CustomerEntry) ([]Entry, error) {
	names := make([]goodName, len(stored))
	for i := range stored {
		names[i] = goodName{text: stored[i].PartID, source: stored[i].Source, isStored: true}
	}
	goods, err := b.findGoods(ctx, names)
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, len(stored))
	for i := range stored {
		entries[i] = Entry{stored[i].CustomerPart, goods[names[i]].part}
	}
	return entries, nil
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
