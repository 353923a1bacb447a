package orderfile

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/feed"
)

// ErrTooManyLines is Read's error for an order that one call to Match cannot take.
var ErrTooManyLines = fmt.Errorf("the order is over the limit of %d lines", domain.MaxLines)

// Reader reads an order of any length.
type Reader struct {
	// Table has the columns that are read.
	Table *feed.Table
	// LineCount is how many lines the order has.
	LineCount int

	hasQuantities bool
}

// Open reads the file through once, so a fault of the whole file shows before any line is answered.
func Open(ctx context.Context, file *feed.File, options feed.Options) (*Reader, error) {
	return open(ctx, file, options, math.MaxInt)
}

func open(ctx context.Context, file *feed.File, options feed.Options, mostLines int) (*Reader, error) {
	table, err := feed.OpenTable(file, orderSchema, options)
	if err != nil {
		return nil, err
	}
	r := &Reader{Table: table}
	for row, err := range table.Rows() {
		if r.LineCount++; r.LineCount > mostLines {
			err = ErrTooManyLines
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			_ = r.Close() // the first error says more
			return nil, err
		}
		r.hasQuantities = r.hasQuantities || objectLine(&row).Quantity != ""
	}
	return r, nil
}

// Close leaves the file open.
func (r *Reader) Close() error { return r.Table.Close() }

// Empty is the order without its lines.
func (r *Reader) Empty() *Order {
	return &Order{Header: r.Table.Header, HasQuantities: r.hasQuantities}
}

// Batches yields the order in runs of at most domain.MaxLines lines.
func (r *Reader) Batches() iter.Seq2[*Order, error] {
	return func(yield func(*Order, error) bool) {
		batch := r.Empty()
		for row, err := range r.Table.Rows() {
			if err != nil {
				yield(nil, err)
				return
			}
			if len(batch.Lines) == domain.MaxLines {
				if !yield(batch, nil) {
					return
				}
				batch = r.Empty()
			}
			batch.Lines = append(batch.Lines, Line{Line: objectLine(&row), Row: row.Line, Item: row.Item, cells: row.Texts()})
		}
		if len(batch.Lines) > 0 {
			yield(batch, nil)
		}
	}
}

// Read reads an order that came in a request. Its error is ErrTooManyLines, the context's, or one
// that says what is wrong with the file.
func Read(ctx context.Context, file *feed.File, options feed.Options) (*Order, error) {
	options.IsUpload = true
	r, err := open(ctx, file, options, domain.MaxLines)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	order := r.Empty()
	var skipped SkipList
	for batch, err := range r.Batches() {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		order.Lines = append(order.Lines, batch.Lines...)
		for _, row := range batch.Skipped {
			skipped.Add(row)
		}
	}
	order.Skipped = skipped.Rows()
	return order, nil
}
