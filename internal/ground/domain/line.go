package domain

import "encoding/json"

// MaxLines is the most order lines that one call to Match takes.
const MaxLines = 1000

// Line is one line of a purchase order. It needs a SKU, a UPC or a name.
type Line struct {
	SKU  string
	UPC  string
	Name string
	Unit string
	// Price and Quantity are plain decimal numbers, or empty.
	Price    json.Number
	Quantity json.Number
	// Ref is the caller's own mark, any JSON value. It is echoed.
	Ref json.RawMessage
	// Fault says why the line could not be read. Such a line is answered with it, and not looked up.
	Fault string
}

// Status is how far an order line could be bound to a good.
type Status string

// The statuses. A line that is empty or could not be read is Unmatched, with the warning invalid_line.
const (
	Matched   Status = "matched"
	Ambiguous Status = "ambiguous"
	Conflict  Status = "conflict"
	Unmatched Status = "unmatched"
)

// MatchAnswer holds one result for each order line, in order.
type MatchAnswer struct {
	Results []LineResult `json:"results"`
}

// LineResult is the answer to one order line. Only a Matched line has a Part.
type LineResult struct {
	Ref    json.RawMessage `json:"ref"`
	Status Status          `json:"status"`
	// NeedsReview is false only when the line can be booked unseen.
	NeedsReview bool      `json:"needsReview"`
	Part        *Part     `json:"part"`
	Candidates  []Part    `json:"candidates"`
	Warnings    []Warning `json:"warnings"`
}
