package orderfile

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/feed"
)

// Result also has the line, for a caller that has sent a file without reading it.
type Result struct {
	domain.LineResult
	Line shownLine `json:"line"`
}

type shownLine struct {
	Row         int          `json:"row"`
	SKU         string       `json:"sku,omitempty"`
	UPC         string       `json:"upc,omitempty"`
	CustomerSKU string       `json:"customerSku,omitempty"`
	Name        string       `json:"name,omitempty"`
	Pack        string       `json:"pack,omitempty"`
	Unit        string       `json:"unit,omitempty"`
	Price       json.Number  `json:"price,omitempty"`
	PricePer    json.Number  `json:"pricePer,omitempty"`
	PriceUnit   string       `json:"priceUnit,omitempty"`
	Currency    string       `json:"currency,omitempty"`
	Quantity    json.Number  `json:"quantity,omitempty"`
	Pick        *domain.Pick `json:"pick,omitempty"`
	Text        string       `json:"text,omitempty"`
}

// Beside gives each result its line. A text that is cut short was too long to be matched.
func (o *Order) Beside(results []domain.LineResult) []Result {
	beside := make([]Result, len(results))
	for i, result := range results {
		l := &o.Lines[i]
		beside[i] = Result{result, shownLine{
			l.Row, l.SKU, l.UPC, l.CustomerSKU, shorten(l.Name), shorten(l.Pack), shorten(l.Unit),
			l.Price, l.PricePer, shorten(l.PriceUnit), l.Currency, l.Quantity, l.Pick, l.Text,
		}}
	}
	return beside
}

var (
	// plainHeader stands in for the header of an order that is not one table.
	plainHeader = []string{
		"row", "text", "ref", "sku", "upc", "customer_sku", "name", "pack", "quantity", "unit", "price", "price_per", "price_unit", "currency",
	}
	resultHeader = []string{
		"match_status", "needs_review", "match_id", "match_source", "match_sku", "match_upc", "match_name", "match_unit",
		"match_price", "match_currency", "matched_by", "candidates", "warnings", "booking_quantity", "booking_unit", "booking_unit_price",
	}
)

// ResultHeader is the header of the rows that WriteRows writes.
func (o *Order) ResultHeader() []string {
	if o.Header == nil {
		return slices.Concat(plainHeader, resultHeader)
	}
	return slices.Concat(o.Header, resultHeader)
}

// WriteCSV writes the order back, header and all, with each line's result beside it.
func (o *Order) WriteCSV(w io.Writer, results []domain.LineResult) error {
	rows := feed.NewCSVWriter(w)
	if err := rows.Write(o.ResultHeader()); err != nil {
		return err
	}
	if err := o.WriteRows(rows, results); err != nil {
		return err
	}
	return rows.Flush()
}

// WriteRows writes each line's own cells and then its result. A skipped row that needs review is
// written in its place among them.
func (o *Order) WriteRows(rows feed.RowWriter, results []domain.LineResult) error {
	if len(results) != len(o.Lines) {
		return fmt.Errorf("%d results for %d order lines", len(results), len(o.Lines))
	}
	skipped := slices.DeleteFunc(slices.Clone(o.Skipped), func(row Skipped) bool { return !row.NeedsReview })
	for next := 0; next < len(o.Lines) || len(skipped) > 0; {
		var cells []string
		if len(skipped) > 0 && (next == len(o.Lines) || skipped[0].Row < o.Lines[next].Row) {
			cells, skipped = o.skippedCells(&skipped[0]), skipped[1:]
		} else {
			cells = append(o.ownCells(&o.Lines[next]), resultCells(&results[next])...)
			next++
		}
		if err := rows.Write(cells); err != nil {
			return err
		}
	}
	return nil
}

func (o *Order) ownCells(l *Line) []string {
	if o.Header == nil {
		var ref string
		if json.Unmarshal(l.Ref, &ref) != nil {
			ref = string(l.Ref)
		}
		return []string{
			strconv.Itoa(l.Row), l.Text, ref, l.SKU, l.UPC, l.CustomerSKU, l.Name, l.Pack, numberCell(&l.Quantity), l.Unit,
			numberCell(&l.Price), numberCell(&l.PricePer), l.PriceUnit, l.Currency,
		}
	}
	cells := make([]string, len(o.Header))
	if last := len(cells) - 1; copy(cells, l.cells) < len(l.cells) && last >= 0 {
		// Cells with no header stay in sight, and the results stay in their columns.
		cells[last] = strings.TrimRight(strings.Join(l.cells[last:], ", "), ", ")
	}
	return cells
}

func (o *Order) skippedCells(row *Skipped) []string {
	line := Line{Row: row.Row, Text: row.Text, cells: row.cells}
	if line.cells == nil {
		line.cells = []string{row.Text}
	}
	result := domain.LineResult{Status: "skipped", NeedsReview: true, Warnings: []domain.Warning{{Code: "skipped", Message: row.Reason}}}
	return append(o.ownCells(&line), resultCells(&result)...)
}

func resultCells(result *domain.LineResult) []string {
	part, booking := cmp.Or(result.Part, &domain.Part{}), cmp.Or(result.Booking, &domain.Booking{})
	var candidates, warnings []string
	for _, candidate := range result.Candidates {
		candidates = append(candidates, fmt.Sprintf("%s (%s)", cmp.Or(feed.OrBlank(candidate.SKU), candidate.ID), candidate.Name))
	}
	for _, warning := range slices.Concat(result.Warnings, part.Warnings) {
		if text := warning.Code + ": " + warning.Message; !slices.Contains(warnings, text) {
			warnings = append(warnings, text)
		}
	}
	status, matchedBy := string(result.Status), feed.OrBlank(part.MatchedBy)
	if matchedBy == string(domain.ByPick) {
		status = "picked"
	}
	return []string{
		status, strconv.FormatBool(result.NeedsReview), part.ID, feed.OrBlank(part.Source), feed.OrBlank(part.SKU),
		feed.OrBlank(part.UPC), part.Name, feed.OrBlank(part.UnitOfMeasure), numberCell(part.Price), feed.OrBlank(part.Currency),
		matchedBy, strings.Join(candidates, " | "), strings.Join(warnings, " | "),
		numberCell(&booking.Quantity), feed.OrBlank(booking.Unit), numberCell(booking.UnitPrice),
	}
}

func numberCell(number *json.Number) string { return feed.SheetNumber(feed.OrBlank(number)) }
