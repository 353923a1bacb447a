package customers

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/feed"
)

// The limits on an entry. Texts are in characters, and a number or an id has feed.MaxCodeLength.
const (
	maxNameLength = domain.MaxQueryLength
	maxUnitLength = 64
	// A factor or a price has at most so many digits before its point, and its first within so many after it.
	factorDigits, priceDigits, fractionDigits = 6, 12, 6
)

// row is an entry on its way from a Source to the store.
type row struct {
	domain.CustomerPart
	customer, key string
	// position is what Source.place takes.
	position int
	fault    string

	partSKU string
	// currencies are what the price's own cell, and the currency column, say it is in.
	currencies [2]feed.Mark
}

func (s *Source) customerFault(customer string) string {
	switch {
	case s.Customer != "" && customer != s.Customer:
		return fmt.Sprintf("the row is for the customer %q, and not for %q", customer, s.Customer)
	case customer == "":
		return "the row names no customer"
	}
	if err := domain.CheckCustomerID(customer); err != nil {
		return err.Error()
	}
	return ""
}

func identityFault(entry *domain.CustomerPart) string {
	if entry.CustomerSKU == "" && domain.CustomerNameKey(entry.Name) == "" {
		return "an entry needs the customer's number (customerSku), or their wording (name) with a letter or digit in it"
	}
	return ""
}

// termsFault is what is wrong with a row that is to be saved, as far as that needs no catalog.
func (r *row) termsFault() string {
	switch {
	case r.PartID == "" && r.partSKU == "":
		return "an entry needs the good's id (partId) or, in a file, its SKU (part_sku)"
	case r.Factor != "" && r.Unit == "":
		return "a factor needs the unit that it is for"
	}
	return cmp.Or(
		textFault("customerSku", r.CustomerSKU, feed.MaxCodeLength), textFault("name", r.Name, maxNameLength),
		textFault("unit", r.Unit, maxUnitLength), textFault("source", r.Source, feed.MaxCodeLength),
		textFault("partUnit", r.PartUnit, maxUnitLength), textFault("partCurrency", r.PartCurrency, maxUnitLength),
		amountFault("factor", r.Factor, factorDigits), amountFault("price", r.Price, priceDigits))
}

func textFault(field, text string, limit int) string {
	switch {
	case utf8.RuneCountInString(text) > limit:
		return fmt.Sprintf("%s is over the limit of %d characters", field, limit)
	case !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl):
		return field + " must be UTF-8 text with no control character"
	}
	return ""
}

func amountFault(field string, amount json.Number, digits int32) string {
	if amount == "" {
		return ""
	}
	least, most := decimal.New(1, -fractionDigits), decimal.New(1, digits)
	if value, err := decimal.NewFromString(string(amount)); err != nil || value.LessThan(least) || value.GreaterThan(most) {
		return fmt.Sprintf("%s is %s, and must be from %s to %s or left out", field, amount, least, most)
	}
	return ""
}

func (r *row) goodName() goodName {
	if r.PartID == "" {
		return goodName{text: r.partSKU, source: r.Source, isSKU: true}
	}
	return goodName{text: r.PartID, source: r.Source}
}

// bind makes the row an entry for the good that it names, or says why it cannot be one.
func (r *row) bind(g *good) (fault string) {
	if g.part == nil {
		return g.fault
	}
	if r.PartID != "" && r.partSKU != "" && !g.hasSKU(r.partSKU) {
		return fmt.Sprintf("the good with %s is %q, which does not have the SKU %q: empty the cell that is wrong", r.goodName(), g.part.Name, r.partSKU)
	}
	currency := feed.OrBlank(g.part.Currency)
	for _, mark := range r.currencies {
		if currency != "" && !mark.Fits(currency) {
			return fmt.Sprintf("the price is in %s, and the good is sold in %s", mark, currency)
		}
	}
	r.PartID, r.Source, r.PartUnit, r.PartCurrency = g.record.ID, g.record.Source, cmp.Or(r.PartUnit, g.unit), cmp.Or(r.PartCurrency, currency)
	return ""
}

// compareRows puts each customer's rows together, and those of one entry next to each other.
func compareRows(a, b row) int {
	return cmp.Or(strings.Compare(a.customer, b.customer), strings.Compare(a.key, b.key))
}

// disagreement names the first thing in which two entries with one identity differ, or is empty.
func disagreement(a, b *domain.CustomerPart) string {
	differs := []bool{
		a.PartID != b.PartID || a.Source != b.Source, !strings.EqualFold(a.Unit, b.Unit), a.Factor != b.Factor, a.Price != b.Price,
		a.Name != b.Name && domain.CustomerNameKey(a.Name) != domain.CustomerNameKey(b.Name),
	}
	if i := slices.Index(differs, true); i >= 0 {
		return []string{"part", "unit", "factor", "price", "name"}[i]
	}
	return ""
}

// isAsStored reports whether the row says just what the stored entry does.
func (r *row) isAsStored(stored *domain.CustomerPart) bool {
	return r.CustomerSKU == stored.CustomerSKU && r.Name == stored.Name && r.Unit == stored.Unit && disagreement(&r.CustomerPart, stored) == ""
}
