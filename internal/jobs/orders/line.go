package orders

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/ground/text/words"
	"github.com/onepart/onepart/internal/lookup"
)

// line is an order line with what its codes and its name have found.
type line struct {
	domain.Line
	sku, upc, name *key // nil where the line has none
	price          *decimal.Decimal

	candidates []lookup.Row
	isSkipped  bool // there was no time to find candidates
}

func (o *order) readLine(given domain.Line) *line {
	l := &line{Line: given}
	if l.Fault == "" {
		l.price, l.Fault = checkLine(given)
	}
	if l.Fault != "" {
		return l
	}
	if words.HasText(l.SKU) {
		l.sku = o.key(skuColumn, l.SKU)
	}
	if words.HasText(strings.ReplaceAll(l.UPC, "0", "")) {
		l.upc = o.key(upcColumn, l.UPC)
	}
	if words.Normalize(l.Name) != "" {
		l.name = o.key(nameColumn, l.Name)
	}
	if len(l.keys()) == 0 {
		l.Fault = "a line needs a sku, a upc or a name"
	}
	return l
}

// checkLine returns the line's price, if it has one, or why the line cannot be looked up.
func checkLine(l domain.Line) (_ *decimal.Decimal, fault string) {
	for _, field := range [][2]string{{"sku", l.SKU}, {"upc", l.UPC}, {"name", l.Name}, {"unit", l.Unit}, {"price", string(l.Price)}} {
		if utf8.RuneCountInString(field[1]) > domain.MaxQueryLength || !utf8.ValidString(field[1]) {
			return nil, fmt.Sprintf("%s must be UTF-8 text of at most %d characters", field[0], domain.MaxQueryLength)
		}
	}
	if l.Price == "" {
		return nil, ""
	}
	// Comparing decimals costs time in their exponents, so a wild one is refused.
	const maxExponent = 40
	price, err := decimal.NewFromString(string(l.Price))
	if err != nil || max(price.Exponent(), -price.Exponent()) > maxExponent {
		return nil, fmt.Sprintf("price %q is not a number", l.Price)
	}
	return &price, ""
}

func (l *line) keys() (keys []*key) {
	for _, k := range []*key{l.sku, l.upc, l.name} {
		if k != nil {
			keys = append(keys, k)
		}
	}
	return keys
}

func (l *line) hasCode() bool { return l.sku != nil || l.upc != nil }

func (l *line) hasHits() bool { return l.sku.hasHits() || l.upc.hasHits() || l.name.hasHits() }

func (l *line) texts() (texts []string) {
	for _, k := range l.keys() {
		texts = append(texts, k.text)
	}
	return texts
}

// isTruncated leaves out a name beside a code, where it binds nothing.
func (l *line) isTruncated() bool {
	if l.hasCode() {
		return l.sku != nil && l.sku.Truncated || l.upc != nil && l.upc.Truncated
	}
	return l.name.Truncated
}
