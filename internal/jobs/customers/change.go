package customers

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/internal/storage/store"
)

// MaxEntries is the most that one call to Save or Forget takes. Import takes any number.
const MaxEntries = 10_000

// ErrTooManyEntries is the error for more.
var ErrTooManyEntries = fmt.Errorf("must hold at most %d entries: send several requests, or import the file with the command", MaxEntries)

// maxLogDetail is in bytes, and is less than the access log keeps of one line.
const maxLogDetail = 7500

// Save adds or replaces the entries of the source's one customer in one transaction, and returns how
// many the source holds. Its error is Faults, ErrTooManyEntries or a *feed.Error where the source is to blame.
func (b *Book) Save(ctx context.Context, source *Source) (saved int, err error) {
	if err := domain.CheckCustomerID(source.Customer); err != nil {
		return 0, err
	}
	c := b.newChecker(source)
	var rows []row
	err = c.checkRows(ctx, func(r row) error {
		if rows = append(rows, r); len(rows) > MaxEntries {
			return ErrTooManyEntries
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	slices.SortStableFunc(rows, compareRows)
	var entries []row
	for r := range c.distinct(withNoError(rows)) {
		entries = append(entries, r)
	}
	if len(c.faults) > 0 {
		return 0, c.faults
	}
	_, err = b.write(ctx, source, entries)
	return len(entries), err
}

func withNoError(rows []row) func(func(row, error) bool) {
	return func(yield func(row, error) bool) {
		slices.Values(rows)(func(r row) bool { return yield(r, nil) })
	}
}

// write logs and saves rows of one customer. An entry that a file only repeats keeps its author, and
// the unit and currency that its factor and price were agreed for.
func (b *Book) write(ctx context.Context, source *Source, rows []row) (written int, err error) {
	if len(rows) > 0 && !source.IsList {
		rows, err = b.withoutStored(ctx, rows)
	}
	if err != nil || len(rows) == 0 {
		return 0, err
	}
	customer, now := rows[0].customer, time.Now()
	entries, changes := make([]domain.CustomerPart, len(rows)), make([]string, len(rows))
	for i, r := range rows {
		r.Author, r.UpdatedAt = b.Author, now
		entries[i], changes[i] = r.CustomerPart, describe(&r.CustomerPart)
	}
	if err := b.log(ctx, access.ActionRemember, customer, changes); err != nil {
		return 0, err
	}
	if err := b.Store.SaveCustomerParts(ctx, b.Scope.Connection.ID, customer, entries); err != nil {
		return 0, err
	}
	return len(entries), nil
}

// ReadIdentities reads which entries a source names. It fails as Save does.
func ReadIdentities(source *Source) ([]domain.CustomerPart, error) {
	var entries []domain.CustomerPart
	for cells, err := range source.Rows() {
		if err != nil {
			return nil, err
		}
		r := source.read(&cells)
		if r.fault != "" {
			return nil, Faults{{source.place(r.position), r.fault}}
		}
		if entries = append(entries, r.CustomerPart); len(entries) > MaxEntries {
			return nil, ErrTooManyEntries
		}
	}
	return entries, nil
}

// Forget deletes the entries with these numbers or, where one has none, wordings. It returns how many there were.
func (b *Book) Forget(ctx context.Context, customer string, entries []domain.CustomerPart) (int64, error) {
	if err := domain.CheckCustomerID(customer); err != nil {
		return 0, err
	}
	keys, changes := make([]string, len(entries)), make([]string, len(entries))
	for i := range entries {
		keys[i], changes[i] = store.EntryKey(entries[i]), identity(&entries[i])
	}
	if err := b.log(ctx, access.ActionForget, customer, changes); err != nil {
		return 0, err
	}
	return b.Store.ForgetCustomerParts(ctx, b.Scope.Connection.ID, customer, keys)
}

// ForgetAll deletes all of a customer's entries, and returns how many there were.
func (b *Book) ForgetAll(ctx context.Context, customer string) (int64, error) {
	if err := domain.CheckCustomerID(customer); err != nil {
		return 0, err
	}
	if err := b.log(ctx, access.ActionForget, customer, []string{"all"}); err != nil {
		return 0, err
	}
	return b.Store.ForgetCustomer(ctx, b.Scope.Connection.ID, customer)
}

// log takes as many lines of the access log as the changes need, so that none is cut off.
func (b *Book) log(ctx context.Context, action, customer string, changes []string) error {
	const separator = "; "
	for len(changes) > 0 {
		count, size := 1, len(changes[0])
		for ; count < len(changes) && size+len(separator)+len(changes[count]) <= maxLogDetail; count++ {
			size += len(separator) + len(changes[count])
		}
		line := access.Attempt{Action: action, ConnectionID: b.Scope.Connection.ID, Query: customer, Detail: strings.Join(changes[:count], separator)}
		if err := b.Log(ctx, line); err != nil {
			return err
		}
		changes = changes[count:]
	}
	return nil
}

func identity(entry *domain.CustomerPart) string {
	if entry.CustomerSKU != "" {
		return fmt.Sprintf("customerSku=%q", entry.CustomerSKU)
	}
	return fmt.Sprintf("name=%q", entry.Name)
}

func describe(entry *domain.CustomerPart) string {
	var fields []string
	add := func(format, value string) {
		if value != "" {
			fields = append(fields, fmt.Sprintf(format, value))
		}
	}
	add("customerSku=%q", entry.CustomerSKU)
	add("name=%q", entry.Name)
	add("partId=%q", entry.PartID)
	add("source=%q", entry.Source)
	add("unit=%q", entry.Unit)
	add("factor=%s", string(entry.Factor))
	add("price=%s", string(entry.Price))
	return strings.Join(fields, " ")
}
