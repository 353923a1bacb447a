package customers

import (
	"bufio"
	"context"
	"encoding/json"
	"io"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/store"
)

// Export writes a customer's entries as a table that can be imported again. Given no customer, it writes
// everyone's, with a column that names them.
func (b *Book) Export(ctx context.Context, customer string, table feed.RowWriter) error {
	write := func(owner string, cells []string) error {
		if customer == "" {
			cells = append([]string{owner}, cells...)
		}
		return table.Write(cells)
	}
	if err := write("customer", exportHeader); err != nil {
		return err
	}
	if err := b.eachEntry(ctx, customer, func(owner string, entry Entry) error { return write(owner, entry.cells()) }); err != nil {
		return err
	}
	return table.Flush()
}

// ExportJSON is Export for JSON Lines.
func (b *Book) ExportJSON(ctx context.Context, customer string, w io.Writer) error {
	type line struct {
		Customer string `json:"customer,omitempty"`
		domain.CustomerPart
	}
	buffered := bufio.NewWriter(w)
	encoder := json.NewEncoder(buffered)
	encoder.SetEscapeHTML(false)
	err := b.eachEntry(ctx, customer, func(owner string, entry Entry) error {
		if customer != "" {
			owner = ""
		}
		return encoder.Encode(line{owner, entry.CustomerPart})
	})
	if err != nil {
		return err
	}
	return buffered.Flush()
}

// eachEntry visits a customer's entries or, given none, everyone's.
func (b *Book) eachEntry(ctx context.Context, customer string, visit func(customer string, entry Entry) error) error {
	if customer == "" {
		return eachRow(
			func(page Page) ([]store.Customer, string, error) { return b.Customers(ctx, page) },
			func(next store.Customer) error { return b.eachEntry(ctx, next.ID, visit) })
	}
	return eachRow(
		func(page Page) ([]Entry, string, error) { return b.Entries(ctx, customer, page) },
		func(entry Entry) error { return visit(customer, entry) })
}

// eachRow reads a list a page at a time, so that a slow reader holds nothing in the store.
func eachRow[T any](read func(Page) ([]T, string, error), visit func(T) error) error {
	for page := (Page{Limit: MaxPageSize}); ; {
		rows, next, err := read(page)
		if err != nil {
			return err
		}
		for _, row := range rows {
			if err := visit(row); err != nil {
				return err
			}
		}
		if next == "" {
			return nil
		}
		page.Cursor = next
	}
}
