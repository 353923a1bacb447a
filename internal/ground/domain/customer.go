package domain

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/onepart/onepart/internal/ground/text/words"
)

// MaxCustomerIDLength is in characters.
const MaxCustomerIDLength = 128

// CheckCustomerID returns an InputError for an id that no customer can have. Ids are compared exactly.
func CheckCustomerID(id string) error {
	if id == "" || id != strings.TrimSpace(id) || !utf8.ValidString(id) || strings.ContainsFunc(id, unicode.IsControl) ||
		utf8.RuneCountInString(id) > MaxCustomerIDLength {
		return &InputError{"customerId", fmt.Sprintf("must be text of 1 to %d characters, with no space around it", MaxCustomerIDLength)}
	}
	return nil
}

// CustomerPart is what one customer calls a good, and on what terms they buy it. An entry is known by
// its CustomerSKU, or by its Name if it has none.
type CustomerPart struct {
	CustomerSKU string `json:"customerSku,omitempty"`
	// Name is the customer's wording. Beside a CustomerSKU, it is a description that a person has accepted.
	Name string `json:"name,omitempty"`
	// PartID and Source name a record of the good.
	PartID string `json:"partId"`
	Source string `json:"source,omitempty"`

	// Unit is what the customer orders in, and Factor how many of the good's units one of those is.
	Unit   string      `json:"unit,omitempty"`
	Factor json.Number `json:"factor,omitempty"`
	// Price is the agreed price of one Unit, or without a Unit of one of the good's.
	Price json.Number `json:"price,omitempty"`

	// PartUnit and PartCurrency are the good's when the entry was saved. Factor and Price only hold
	// while it still has them.
	PartUnit     string    `json:"partUnit,omitempty"`
	PartCurrency string    `json:"partCurrency,omitempty"`
	Author       string    `json:"author,omitempty"`
	UpdatedAt    time.Time `json:"updatedAt,omitzero"`
}

// CustomerSKUKey is a customer's number as it is stored and compared. Its separators count, since
// nothing is known of the customer's numbering.
func CustomerSKUKey(number string) string {
	return strings.Join(strings.Fields(strings.ToLower(width.Fold.String(number))), " ")
}

// CustomerNameKey is a customer's wording as it is stored and compared.
func CustomerNameKey(name string) string {
	return words.Normalize(name)
}

// CustomerKeys asks for the entries that have any of these.
type CustomerKeys struct {
	SKUs  []string // each a CustomerSKUKey
	Names []string // each a CustomerNameKey
}

// CustomerBook is a State that also keeps customers' entries. It is only read for a request that names a customer.
type CustomerBook interface {
	// CustomerParts lists, each once, those of one customer's entries that have any of the keys.
	CustomerParts(ctx context.Context, connection, customer string, keys CustomerKeys) ([]CustomerPart, error)
}
