package domain

import "encoding/json"

// MaxLines is the most order lines that one call to Match takes.
const MaxLines = 1000

// Order is a purchase order, or a run of its lines.
type Order struct {
	// CustomerID names who sent it. Empty is nobody in particular.
	CustomerID string
	Lines      []Line
	// HasQuantities says that the order has a line with a quantity, even if this run has none.
	HasQuantities bool
	// IsRecheck keeps an order that was sent before out of the metrics and the missed searches.
	IsRecheck bool
}

// Line is one line of a purchase order. It needs a SKU, a UPC, a customer's SKU, a name or a pick.
type Line struct {
	SKU string
	UPC string
	// CustomerSKU is the buyer's own number for the good.
	CustomerSKU string
	Name        string
	// Pack is the pack or size where the order gives it apart from the name, such as "24/12 oz".
	Pack string
	Unit string
	// Price and Quantity are plain decimal numbers, or empty.
	Price    json.Number
	Quantity json.Number
	// Price is for PricePer of PriceUnit, as in 100 of "each". They default to 1 and to Unit.
	PricePer  json.Number
	PriceUnit string
	// Currency is the price's three-letter code, or a sign that several share, such as "$".
	Currency string
	// Ref is the caller's own mark, any JSON value. It is echoed.
	Ref json.RawMessage

	// Pick is what a person has decided about the line.
	Pick *Pick
	// Doubts each tell of something on the line that was not understood, such as a price of "TBD".
	// The line is looked up, and needs review.
	Doubts []string
	// Fault says why the line could not be read. Such a line is answered with it, and not looked up.
	Fault string
}

// Pick is a person's decision on an order line. It overrules the line's codes and name.
type Pick struct {
	PartID string `json:"partId,omitempty"`
	Source string `json:"source,omitempty"`
	// LeaveOut says that nothing is to be booked for the line.
	LeaveOut bool `json:"leaveOut,omitempty"`
	// Quantity replaces the line's, in the line's unit.
	Quantity json.Number `json:"quantity,omitempty"`
	// Factor is how many of the good's units one of the line's is.
	Factor json.Number `json:"factor,omitempty"`
	// AgreesPrice books the line at its own price.
	AgreesPrice bool `json:"agreesPrice,omitempty"`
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
	// NeedsReview is false only when the line can be booked unseen, or a pick has settled it.
	NeedsReview bool  `json:"needsReview"`
	Part        *Part `json:"part"`
	// Booking is nil without a Part or a quantity, and where the line's unit does not convert.
	Booking    *Booking  `json:"booking"`
	Candidates []Part    `json:"candidates"`
	Warnings   []Warning `json:"warnings"`
	// Remember is the customer's entry that would settle a picked line the next time.
	Remember *CustomerPart `json:"remember,omitempty"`
}

// Booking is what to key into the ERP for a line, in the good's own unit.
type Booking struct {
	Quantity  json.Number  `json:"quantity"`
	Unit      *string      `json:"unit"`
	UnitPrice *json.Number `json:"unitPrice"`
}
