// Package orderfile reads purchase orders as they arrive, and writes them back with their results.
// Whatever has text and is no line or header is listed as skipped.
package orderfile

import (
	"fmt"

	"github.com/onepart/onepart/internal/ground/domain"
)

// Line is an order line with its place in the file.
type Line struct {
	domain.Line
	// Row is where the line starts in the file, or in X12 its segment.
	Row int
	// Item counts the objects of a JSON document, which may all be in one row. Elsewhere it is zero.
	Item int
	// Text is the line as it was written, where it is running text or could not be read.
	Text string

	cells []string
}

// Skipped is text that was not read as a line.
type Skipped struct {
	Row    int    `json:"row"`
	Text   string `json:"text"`
	Reason string `json:"reason"`
	// NeedsReview says that an order line may be hidden in it.
	NeedsReview bool `json:"needsReview"`

	cells []string
}

// Order is an order, or a run of it.
type Order struct {
	// Header is the file's own. It is nil for an order that is not one table.
	Header  []string
	Lines   []Line
	Skipped []Skipped
	// HasQuantities is true if any line of the whole file has a quantity.
	HasQuantities bool
}

// ToMatch is the order as the search service takes it.
func (o *Order) ToMatch(customerID string) domain.Order {
	order := domain.Order{CustomerID: customerID, HasQuantities: o.HasQuantities, Lines: make([]domain.Line, len(o.Lines))}
	for i := range o.Lines {
		order.Lines[i] = o.Lines[i].Line
	}
	return order
}

// A list of skipped rows holds so many that need review and so many that do not, and so many characters of each.
const (
	maxSkipped     = 1000
	maxSkippedText = 1000
)

func shorten(text string) string {
	if short := fmt.Sprintf("%.*s", maxSkippedText, text); len(short) < len(text) {
		return short + "…"
	}
	return text
}

// SkipList gathers skipped rows in bounded memory. Its zero value is empty.
type SkipList struct {
	rows              []Skipped
	toReview, settled int
	firstCut          int
}

// Add keeps the row, or counts it if the list is full.
func (l *SkipList) Add(row Skipped) {
	count := &l.settled
	if row.NeedsReview {
		count = &l.toReview
	}
	*count++
	switch {
	case *count <= maxSkipped:
		row.Text = shorten(row.Text)
		l.rows = append(l.rows, row)
	case l.firstCut == 0:
		l.firstCut = row.Row
	}
}

// Rows is never nil. If the list was cut, its last row says so.
func (l *SkipList) Rows() []Skipped {
	rows := append([]Skipped{}, l.rows...)
	if cut := l.toReview + l.settled - len(rows); cut > 0 {
		hiding := max(l.toReview-maxSkipped, 0)
		rows = append(rows, Skipped{
			Row: l.firstCut, NeedsReview: hiding > 0,
			Reason: fmt.Sprintf("The list is cut short: %d more rows were skipped from here on, of which %d may hold an order line.", cut, hiding),
		})
	}
	return rows
}
