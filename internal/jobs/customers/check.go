package customers

import (
	"context"
	"iter"
	"maps"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/store"
)

const (
	// MaxFaults is how many are listed. The reading stops there.
	MaxFaults = 100
	// maxKnownGoods bounds the memory that spares a long file from looking up its goods again and again.
	maxKnownGoods = 50_000
)

// Fault is what is wrong with one entry of a Source.
type Fault struct {
	// Place is such as "line 7" or "parts[6]".
	Place  string
	Reason string
}

// Faults is the error of a Source of which nothing was saved.
type Faults []Fault

func (f Faults) Error() string {
	lines := make([]string, len(f))
	for i, fault := range f {
		lines[i] = fault.Place + ": " + fault.Reason
	}
	return strings.Join(lines, "\n")
}

// checker finds the faults of one Source.
type checker struct {
	*Book
	source *Source
	goods  map[goodName]*good
	faults Faults
}

func (b *Book) newChecker(source *Source) *checker {
	return &checker{Book: b, source: source, goods: map[goodName]*good{}}
}

func (c *checker) refuse(r *row, reason string) {
	if len(c.faults) < MaxFaults {
		c.faults = append(c.faults, Fault{c.source.place(r.position), reason})
	}
}

// checkRows reads the source, and passes on each row that is sound by itself, bound to its good.
func (c *checker) checkRows(ctx context.Context, keep func(row) error) error {
	batch := make([]row, 0, batchSize)
	for cells, err := range c.source.Rows() {
		if err != nil {
			return err
		}
		r := c.source.read(&cells)
		if r.fault == "" {
			r.fault = r.termsFault()
		}
		if batch = append(batch, r); len(batch) < batchSize {
			continue
		}
		if err := c.checkBatch(ctx, batch, keep); err != nil || len(c.faults) == MaxFaults {
			return err
		}
		batch = batch[:0]
	}
	return c.checkBatch(ctx, batch, keep)
}

func (c *checker) checkBatch(ctx context.Context, batch []row, keep func(row) error) error {
	if err := c.learnGoods(ctx, batch); err != nil {
		return err
	}
	for _, r := range batch {
		if len(c.faults) == MaxFaults {
			break
		}
		if r.fault == "" {
			if err := c.bind(ctx, &r); err != nil {
				return err
			}
		}
		if r.fault != "" {
			c.refuse(&r, r.fault)
		} else if err := keep(r); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (c *checker) learnGoods(ctx context.Context, batch []row) error {
	if len(c.goods) > maxKnownGoods {
		clear(c.goods)
	}
	var unknown []goodName
	for i := range batch {
		if name := batch[i].goodName(); batch[i].fault == "" && c.goods[name] == nil {
			unknown = append(unknown, name)
		}
	}
	found, err := c.findGoods(ctx, unknown)
	maps.Copy(c.goods, found)
	return err
}

// bind lets a file repeat a stored entry whose good is gone, so that an export always imports again.
func (c *checker) bind(ctx context.Context, r *row) error {
	good := c.goods[r.goodName()]
	r.fault = r.bind(good)
	if good.part != nil || c.source.IsList {
		return nil
	}
	changed, err := c.withoutStored(ctx, []row{*r})
	if len(changed) == 0 {
		r.fault = ""
	}
	return err
}

// withoutStored drops those of one customer's rows that say just what is stored.
func (b *Book) withoutStored(ctx context.Context, rows []row) (changed []row, err error) {
	var keys domain.CustomerKeys
	for _, r := range rows {
		if r.CustomerSKU != "" {
			keys.SKUs = append(keys.SKUs, domain.CustomerSKUKey(r.CustomerSKU))
		} else {
			keys.Names = append(keys.Names, domain.CustomerNameKey(r.Name))
		}
	}
	entries, err := b.Store.CustomerParts(ctx, b.Scope.Connection.ID, rows[0].customer, keys)
	if err != nil {
		return nil, err
	}
	stored := make(map[string]*domain.CustomerPart, len(entries))
	for i := range entries {
		stored[store.EntryKey(entries[i])] = &entries[i]
	}
	for _, r := range rows {
		if entry := stored[r.key]; entry == nil || !r.isAsStored(entry) {
			changed = append(changed, r)
		}
	}
	return changed, nil
}

// distinct takes rows in the order of compareRows. It yields the first of each entry's, and refuses
// those after it that say something else.
func (c *checker) distinct(sorted iter.Seq2[row, error]) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		var first row
		for r, err := range sorted {
			if err != nil || compareRows(first, r) != 0 {
				if first = r; !yield(r, err) {
					return
				}
			} else if field := disagreement(&first.CustomerPart, &r.CustomerPart); field != "" {
				c.refuse(&r, c.source.place(first.position)+" has "+identity(&r.CustomerPart)+" too, with another "+field)
			}
		}
	}
}
