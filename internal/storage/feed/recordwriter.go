package feed

import (
	"bufio"
	"io"
	"slices"
	"strconv"

	"github.com/onepart/onepart/merge"
)

// RecordWriter writes live records in a form that an import reads back. Its output is complete only
// after Flush.
type RecordWriter interface {
	// Expect must be shown every record before the first is written, so that a table knows its columns.
	Expect(*merge.Record)
	Write(*merge.Record) error
	Flush() error
}

// NewRecordLines writes JSON Lines.
func NewRecordLines(w io.Writer) RecordWriter {
	return recordLines{bufio.NewWriterSize(w, 64<<10)}
}

type recordLines struct{ out *bufio.Writer }

func (recordLines) Expect(*merge.Record) {}

func (w recordLines) Write(r *merge.Record) error {
	live := *r
	live.ReconciledInto = "" // a pipeline that revives a record may leave this, where it means nothing
	live.Imported = merge.ImportMarks{}
	_, err := w.out.Write(append(appendRecord(w.out.AvailableBuffer(), &live, exportedCount(r), nil), '\n'))
	return err
}

func (w recordLines) Flush() error { return w.out.Flush() }

// recordTable writes a header and then rows, with a column for each of the pass-through fields in extra.
// The count has one among those, if it is passed through or some record has it.
type recordTable struct {
	rows      RowWriter
	extra     []string
	prices    []string
	needsRare bool
	hasHeader bool
}

func (w *recordTable) Expect(r *merge.Record) {
	w.needsRare = w.needsRare || len(r.MoreUPCs)+len(r.MoreUPCCases)+len(r.ReconciledConflicts) > 0 || !r.ReconciledPrice.IsZero()
	if r.UnitsPerCase > 0 && !slices.Contains(w.extra, perCase) {
		w.extra = append(w.extra, perCase)
	}
}

func (w *recordTable) writeHeader() error {
	if w.hasHeader {
		return nil
	}
	w.hasHeader = true
	header := slices.Concat(recordHeader, w.extra)
	if w.needsRare {
		header = append(header, rareHeader...)
	}
	return w.rows.Write(header)
}

func (w *recordTable) Write(r *merge.Record) error {
	if err := w.writeHeader(); err != nil {
		return err
	}
	cells := []string{
		r.ID, r.Name, r.SKU, r.UPC, r.UPCCase, r.Unit,
		sheetNumber(plainPrice(r.ListPrice)), sheetNumber(plainPrice(r.Price1)), strconv.FormatBool(r.Deleted),
		r.Pack, r.Description, r.Source, r.RawSource, r.Currency, r.PriceFrom, listCell(r.FormerKeys),
	}
	for _, name := range w.extra {
		value := r.Extra[name]
		if name == perCase {
			value = exportedCount(r)
		}
		cell := ValueText(value)
		if slices.Contains(w.prices, name) {
			cell = sheetNumber(cell)
		}
		cells = append(cells, cell)
	}
	if w.needsRare {
		cells = append(cells, listCell(r.MoreUPCs), listCell(r.MoreUPCCases), sheetNumber(priceOrNothing(r.ReconciledPrice)), listCell(r.ReconciledConflicts))
	}
	return w.rows.Write(cells)
}

func listCell(items []string) string {
	if len(items) == 0 {
		return ""
	}
	return string(appendJSON(nil, items))
}

func (w *recordTable) Flush() error {
	if err := w.writeHeader(); err != nil {
		return err
	}
	return w.rows.Flush()
}
