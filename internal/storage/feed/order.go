package feed

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
)

// ErrTooManyLines is ReadOrder's error for an order that one call to Match cannot take.
var ErrTooManyLines = fmt.Errorf("the order is over the limit of %d lines", domain.MaxLines)

// OrderTable is a table of order lines, of any length.
type OrderTable struct{ *Table }

// OpenOrder opens a table of order lines.
func OpenOrder(file *File, options Options) (*OrderTable, error) {
	table, err := OpenTable(file, orderSchema, options)
	if err != nil {
		return nil, err
	}
	return &OrderTable{table}, nil
}

// Order is a run of order lines, with the rows that they were read from.
type Order struct {
	Header []string
	Lines  []domain.Line
	Rows   []Row
}

// Batches yields the order in runs of at most domain.MaxLines lines.
func (t *OrderTable) Batches() iter.Seq2[*Order, error] {
	return func(yield func(*Order, error) bool) {
		batch := &Order{Header: t.Header}
		for row, err := range t.Rows() {
			if err != nil {
				yield(nil, err)
				return
			}
			if len(batch.Lines) == domain.MaxLines {
				if !yield(batch, nil) {
					return
				}
				batch = &Order{Header: t.Header}
			}
			batch.add(row)
		}
		if len(batch.Lines) > 0 {
			yield(batch, nil)
		}
	}
}

func (o *Order) add(row Row) {
	o.Lines, o.Rows = append(o.Lines, orderLine(&row)), append(o.Rows, row)
}

// ReadOrder reads an order from a request's body or an upload: see NewFile. Its error is
// ErrTooManyLines, or one that says what is wrong with the file.
func ReadOrder(file *File, options Options) (*Order, error) {
	options.workbookLimit = MaxUploadBytes
	table, err := OpenOrder(file, options)
	if err != nil {
		return nil, err
	}
	defer table.Close()
	order := &Order{Header: table.Header}
	for row, err := range table.Rows() {
		if err != nil {
			return nil, err
		}
		if len(order.Lines) == domain.MaxLines {
			return nil, ErrTooManyLines
		}
		order.add(row)
	}
	return order, nil
}

// DecodeLine reads one JSON order line. A code that is a JSON number stays exact text, and a line
// that is malformed comes back with its Fault.
func DecodeLine(value json.RawMessage) domain.Line {
	keys := newJSONColumns(nil)
	keys.learn(string(value))
	layout := (&mapper{schema: orderSchema, keyed: true}).layout(keys.header)
	row := Row{table: &Table{format: jsonObjects, columns: layout.columns, marksKnown: true}}
	keys.fill(&row, string(value))
	return orderLine(&row)
}

func orderLine(row *Row) domain.Line {
	number := func(field string) json.Number {
		if value, _, ok := row.Number(field); ok {
			return json.Number(value.String())
		}
		return ""
	}
	line := domain.Line{
		SKU: row.Code("sku"), UPC: row.barcode("upc"), Name: row.words("name"), Unit: row.unit("unit"),
		Price: number("price"), Quantity: number("quantity"),
	}
	if ref := row.cell("ref"); ref.Text != "" || ref.raw != "" {
		line.Ref = row.value("ref")
	}
	if row.Fault != "" {
		return domain.Line{Ref: line.Ref, Fault: row.Fault}
	}
	return line
}

var resultHeader = []string{
	"match_status", "needs_review", "match_id", "match_source", "match_sku", "match_upc", "match_name", "match_unit",
	"match_price", "match_currency", "matched_by", "candidates", "warnings",
}

// ResultHeader is an order's header with the columns that WriteRows adds.
func ResultHeader(header []string) []string {
	return slices.Concat(header, resultHeader)
}

// WriteCSV writes the order back, header and all, with each line's result beside it.
func (o *Order) WriteCSV(w io.Writer, results []domain.LineResult) error {
	rows := NewCSVWriter(w)
	if err := rows.Write(ResultHeader(o.Header)); err != nil {
		return err
	}
	if err := o.WriteRows(rows, results); err != nil {
		return err
	}
	return rows.Flush()
}

// WriteRows writes each line's own cells and then its result.
func (o *Order) WriteRows(rows RowWriter, results []domain.LineResult) error {
	if len(results) != len(o.Rows) {
		return fmt.Errorf("%d results for %d order lines", len(results), len(o.Rows))
	}
	for i, row := range o.Rows {
		cells, texts := make([]string, len(o.Header)), row.Texts()
		if last := len(cells) - 1; copy(cells, texts) < len(texts) && last >= 0 {
			// Cells with no header stay in sight, and the results stay in their columns.
			cells[last] = strings.TrimRight(strings.Join(texts[last:], ", "), ", ")
		}
		if err := rows.Write(append(cells, resultCells(&results[i])...)); err != nil {
			return err
		}
	}
	return nil
}

func resultCells(result *domain.LineResult) []string {
	part := cmp.Or(result.Part, &domain.Part{})
	var candidates, warnings []string
	for _, candidate := range result.Candidates {
		candidates = append(candidates, fmt.Sprintf("%s (%s)", cmp.Or(OrBlank(candidate.SKU), candidate.ID), candidate.Name))
	}
	for _, warning := range slices.Concat(result.Warnings, part.Warnings) {
		if text := warning.Code + ": " + warning.Message; !slices.Contains(warnings, text) {
			warnings = append(warnings, text)
		}
	}
	return []string{
		string(result.Status), strconv.FormatBool(result.NeedsReview), part.ID, OrBlank(part.Source), OrBlank(part.SKU),
		OrBlank(part.UPC), part.Name, OrBlank(part.UnitOfMeasure), sheetNumber(OrBlank(part.Price)), OrBlank(part.Currency),
		OrBlank(part.MatchedBy), strings.Join(candidates, " | "), strings.Join(warnings, " | "),
	}
}

// OrBlank is an optional value as a cell.
func OrBlank[T ~string](optional *T) string {
	if optional == nil {
		return ""
	}
	return string(*optional)
}
