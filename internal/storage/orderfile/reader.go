package orderfile

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math"
	"slices"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/ordertext"
)

// Reader reads an order of any length.
type Reader struct {
	// Tables tell which columns are read, for the file's first few headers.
	Tables []*feed.Table
	// LineCount is how many lines the order has.
	LineCount int

	source   source
	asked    askedColumns
	isUpload bool
	// What the whole file says bears on each line: its decimal mark, and what it takes back.
	numbers       feed.Numbers
	retractions   ordertext.Retractions
	readsQuotes   bool
	hasQuantities bool
	// namesGoods is false while all lines stand in tables that have no column for a code or a name.
	namesGoods bool
	onlyTable  *table // nil unless all lines stand under one header
}

// Open reads the file through once, so a fault of the whole file shows before any line is answered.
func Open(ctx context.Context, file *feed.File, options feed.Options) (_ *Reader, err error) {
	r := &Reader{isUpload: options.IsUpload}
	if r.numbers, err = feed.NewNumbers(options); err != nil {
		return nil, err
	}
	if r.asked, err = newAskedColumns(options.Map); err != nil {
		return nil, err
	}
	if r.source, err = r.openSource(file, options); err != nil {
		return nil, err
	}
	w, err := r.survey(ctx)
	if err == nil && r.LineCount == 0 && w.text.HasQuotedLines {
		r.readsQuotes = true // the quoted message is all there is
		w, err = r.survey(ctx)
	}
	if err == nil {
		err = r.checkHeaders(w)
	}
	if err != nil {
		_ = r.Close() // the first error says more
		return nil, err
	}
	for _, t := range w.tables {
		r.Tables = append(r.Tables, t.described(r.source.sheet))
	}
	if r.source.objects != nil {
		r.Tables = []*feed.Table{r.source.objects}
	}
	return r, nil
}

func (r *Reader) newWalker(numbers *feed.Numbers, visit func(entry) error) *walker {
	w := &walker{asked: r.asked, text: &ordertext.Reader{Numbers: numbers, ReadsQuotes: r.readsQuotes}, visit: visit, textBudget: math.MaxInt}
	if r.isUpload {
		w.textBudget = maxUploadedText
	}
	return w
}

func (r *Reader) survey(ctx context.Context) (*walker, error) {
	others := 0
	r.numbers.IsLearning = true
	defer func() { r.numbers.IsLearning = false }()
	w := r.newWalker(&r.numbers, func(e entry) error {
		if e.line == nil {
			if others++; r.isUpload && others > maxUploadedOthers {
				return errTooManyOthers
			}
			return ctx.Err()
		}
		if r.LineCount++; r.isUpload && r.LineCount > domain.MaxLines {
			return ErrTooManyLines
		}
		if r.LineCount == 1 && e.table != nil && e.table.names != nil {
			r.onlyTable = e.table
		} else if r.onlyTable != nil && !r.onlyTable.hasHeaderOf(e.table) {
			r.onlyTable = nil
		}
		r.namesGoods = r.namesGoods || e.table == nil || e.table.hasKeyColumn()
		r.hasQuantities = r.hasQuantities || e.line.Quantity != ""
		return ctx.Err()
	})
	err := r.source.walk(w)
	if r.retractions = w.text.Retractions; r.LineCount == 0 && len(w.tables) == 1 {
		r.onlyTable = w.tables[0]
	}
	return w, err
}

func (t *table) hasHeaderOf(other *table) bool {
	return t == other || other != nil && slices.Equal(t.named(), other.named())
}

// Close leaves the file open.
func (r *Reader) Close() error {
	if r.source.close == nil {
		return nil
	}
	return r.source.close()
}

// Empty is the order without its lines.
func (r *Reader) Empty() *Order {
	order := &Order{HasQuantities: r.hasQuantities}
	if r.source.objects != nil {
		order.Header = append([]string{}, r.source.objects.Header...)
	} else if r.onlyTable != nil {
		order.Header = r.onlyTable.named()
	}
	return order
}

var errStopped = errors.New("the caller wants no more")

// Batches yields the order in runs of at most domain.MaxLines lines, each with what was skipped among them.
func (r *Reader) Batches() iter.Seq2[*Order, error] {
	return func(yield func(*Order, error) bool) {
		batch := r.Empty()
		err := r.source.walk(r.newWalker(&r.numbers, func(e entry) error {
			if e.line != nil && len(batch.Lines) == domain.MaxLines || len(batch.Skipped) == maxSkipped {
				if !yield(batch, nil) {
					return errStopped
				}
				batch = r.Empty()
			}
			r.add(batch, e)
			return nil
		}))
		switch {
		case err == nil && len(batch.Lines)+len(batch.Skipped) > 0:
			yield(batch, nil)
		case err != nil && !errors.Is(err, errStopped):
			yield(nil, err)
		}
	}
}

func (r *Reader) add(batch *Order, e entry) {
	if e.line != nil {
		line := *e.line
		line.Doubts = slices.Clip(line.Doubts)
		r.retractions.Doubt(&line.Line, line.Row)
		batch.Lines = append(batch.Lines, line)
	}
	if e.skipped != nil {
		skipped := *e.skipped
		if r.onlyTable == nil || !r.onlyTable.hasHeaderOf(e.table) {
			skipped.cells = nil
		}
		// Whoever sent a text with no lines meant something by it.
		skipped.NeedsReview = skipped.NeedsReview || r.LineCount == 0 && skipped.Reason == ordertext.NoItemReason
		batch.Skipped = append(batch.Skipped, skipped)
	}
}

// Read reads an order that came in a request. Its error is ErrTooManyLines, the context's, or one
// that says what is wrong with the file.
func Read(ctx context.Context, file *feed.File, options feed.Options) (*Order, error) {
	options.IsUpload = true
	r, err := Open(ctx, file, options)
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
