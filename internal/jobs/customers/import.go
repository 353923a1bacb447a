package customers

import (
	"context"
	"iter"
)

// Report counts what an import did.
type Report struct {
	// Saved counts the entries that were added or replaced, and Unchanged those that were stored already.
	Saved     int `json:"saved"`
	Unchanged int `json:"unchanged"`
	Customers int `json:"customers"`
}

// Progress hears how many rows a stage of an import has done, of a total that is -1 while it is not known.
type Progress func(stage string, done, total int64)

// Import is Save for a source of any length and any number of customers. It writes nothing until all
// of it is checked, and then a batch at a time, so that others' writes need not wait long. The report
// also counts what an import that failed had written. Running it again writes the rest.
func (b *Book) Import(ctx context.Context, source *Source, progress Progress) (report Report, err error) {
	waiting, err := newSpool(ctx)
	if err != nil {
		return report, err
	}
	defer waiting.close()
	c := b.newChecker(source)
	var checked, entries int64
	err = c.checkRows(ctx, func(r row) error {
		if checked++; checked%batchSize == 0 {
			progress("checking", checked, -1)
		}
		return waiting.put(r)
	})
	if err != nil {
		return report, err
	}
	for _, err := range c.distinct(waiting.sorted(ctx)) {
		if err != nil {
			return report, err
		}
		entries++
	}
	if len(c.faults) > 0 {
		return report, c.faults
	}

	lastCustomer := ""
	for batch, err := range batchesOf(c.distinct(waiting.sorted(ctx))) {
		if err != nil {
			return report, err
		}
		written, err := b.write(ctx, source, batch)
		if err != nil {
			return report, err
		}
		report.Saved, report.Unchanged = report.Saved+written, report.Unchanged+len(batch)-written
		if batch[0].customer != lastCustomer {
			report.Customers, lastCustomer = report.Customers+1, batch[0].customer
		}
		progress("saving", int64(report.Saved+report.Unchanged), entries)
	}
	return report, nil
}

// batchesOf yields runs of one customer's rows.
func batchesOf(rows iter.Seq2[row, error]) iter.Seq2[[]row, error] {
	return func(yield func([]row, error) bool) {
		var batch []row
		for r, err := range rows {
			if err != nil {
				yield(nil, err)
				return
			}
			if len(batch) == batchSize || len(batch) > 0 && batch[0].customer != r.customer {
				if !yield(batch, nil) {
					return
				}
				batch = nil
			}
			batch = append(batch, r)
		}
		if len(batch) > 0 {
			yield(batch, nil)
		}
	}
}
