package orders

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/ground/text/words"
)

// placeholders stand where a buyer has no number, and so for a different good each time.
var placeholders = []string{"", "na", "none", "null", "unknown", "tbd", "tba", "new", "misc", "special", "other", "x", "xx", "xxx"}

// entryToRemember is the entry that would settle a picked line the next time. It is nil where the line
// has nothing by which it could safely be known again.
func (b *booker) entryToRemember() *domain.CustomerPart {
	ref := b.order.Policy.Ref(b.good().Kept)
	e := &domain.CustomerPart{PartID: ref.ID, Source: ref.Source}
	if b.name != nil && utf8.RuneCountInString(b.description()) <= domain.MaxQueryLength {
		e.Name = b.description()
	}
	if !b.hasWrongWording() {
		e.CustomerSKU = strings.TrimSpace(b.numberToRemember())
	}
	if e.CustomerSKU == "" && (e.Name == "" || b.hasAnotherGoodsCode()) {
		return nil
	}
	if b.guess != "" || b.hasStatedFactor(b.unit) || domain.HasWarning(b.warnings, domain.CaseBarcode) {
		e.Unit, e.Factor = cmp.Or(b.unit, unstatedUnit), spell(b.factor, storedPlaces)
	} else if b.canonical(b.unit) != b.ownUnit() {
		e.Unit = b.unit
	}
	if b.isAgreed {
		e.Price = spell(times(b.unitPrice, b.factor), storedPlaces)
	}
	return e
}

// hasWrongWording reports whether the line's wording is remembered for another good. That entry is
// mended first, since it would contradict any new one.
func (l *line) hasWrongWording() bool {
	return slices.ContainsFunc(l.entries.worded, func(e *entry) bool { return e.CustomerSKU == "" && !e.isFor(l.good()) })
}

// hasAnotherGoodsCode is true of a slip or a substitution, and neither says what the line's words mean.
func (l *line) hasAnotherGoodsCode() bool {
	return slices.ContainsFunc(l.codes(), func(k *key) bool { return k.isInCatalog() && !k.goods.has(l.good()) })
}

// numberToRemember takes first a number that would hold the line back again, and then one that finds it.
func (b *booker) numberToRemember() string {
	good := b.good()
	if known := b.entries.customerSKU; known != nil && !known.isFor(good) {
		return b.CustomerSKU
	}
	var finding string
	for _, k := range b.codes() {
		known := b.entries.of(k)
		switch {
		case !b.identifies(k.text):
		case !k.isInCatalog() && !known.isFor(good), known.isLost():
			return k.text
		case known != nil && !known.isFor(good):
			// It stays the customer's number for that other good.
		case !k.isInCatalog() || k.goods.has(good) && (len(k.goods.rows) == 1 || k == b.sku && b.name == nil):
			finding = cmp.Or(finding, k.text)
		}
	}
	if b.terms != nil {
		return b.terms.CustomerSKU
	}
	if b.identifies(b.CustomerSKU) {
		return b.CustomerSKU
	}
	return finding
}

// identifies reports whether a number stands for one thing: it is no placeholder, and no other line of
// the order has it with another description.
func (b *booker) identifies(number string) bool {
	if slices.Contains(placeholders, strings.Trim(words.Compact(number), "0")) {
		return false
	}
	number = strings.TrimSpace(number)
	isNumber := func(text string) bool { return strings.EqualFold(strings.TrimSpace(text), number) }
	return !slices.ContainsFunc(b.order.lines, func(other *line) bool {
		hasNumber := isNumber(other.CustomerSKU) || isNumber(other.SKU) || isNumber(other.UPC)
		return hasNumber && other.name != nil && b.name != nil && !strings.EqualFold(other.description(), b.description())
	})
}
