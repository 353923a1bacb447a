package feed

import (
	"slices"
	"strings"

	"github.com/shopspring/decimal"
)

// Past so many rules for a product, or for one of its variants, they are not worked out.
const (
	maxPriceRules   = 1000
	maxRulesApplied = 10
)

// priceRule is a row that changes the price of some of a product's variants.
type priceRule struct {
	// sku names its variant. Where that is empty, options are the values that it asks for.
	sku     string
	options []string
	// change is a price, or after a sign an amount or a percentage to add.
	change string
}

func (s *systemRows) priceRuleOf(row *Row) priceRule {
	s.readAsVariant(row)
	return priceRule{sku: strings.Clone(row.Text("sku")), options: optionValues(row), change: strings.Clone(row.Text("list_price"))}
}

func optionValues(row *Row) []string {
	return strings.Split(strings.Clone(strings.Join(row.options(), ", ")), ", ")
}

// underRules is the price that a variant has from its product. Where a rule may or may not apply, or cannot
// be read, it has none, which is better than a wrong one.
func (s *systemRows) underRules(inherited Cell, rules []priceRule, row *Row) Cell {
	if len(rules) == 0 {
		return inherited
	}
	if len(rules) > maxPriceRules {
		return s.unknownPrice()
	}
	sku, values, applied := row.Text("sku"), optionValues(row), 0
	has := func(value string) bool { return slices.Contains(values, value) }
	for _, rule := range rules {
		if rule.sku != "" && rule.sku != sku || rule.sku == "" && !slices.ContainsFunc(rule.options, has) {
			continue
		}
		// Several values of one option are alternatives, so a variant with one option meets the rule by any.
		isMet := rule.sku != "" || len(values) == 1 || !slices.ContainsFunc(rule.options, func(value string) bool { return !has(value) })
		price, isRead := s.changed(inherited, rule.change)
		applied++
		if !isMet || !isRead || applied > maxRulesApplied {
			return s.unknownPrice()
		}
		inherited = Cell{Text: price.String(), kind: number}
	}
	return inherited
}

func (s *systemRows) unknownPrice() Cell {
	s.note("some variants have no price, since it depends on a rule that cannot be worked out: give their rows a price")
	return Cell{}
}

func (s *systemRows) changed(price Cell, change string) (decimal.Decimal, bool) {
	text, isPercent := strings.CutSuffix(change, "%")
	amount, _, flaw := s.numbers.Read(Cell{Text: text})
	if !strings.ContainsAny(change[:1], "+-") {
		return amount, flaw == "" && !isPercent
	}
	base, _, baseFlaw := s.numbers.Read(price)
	if isPercent {
		const cents = 2
		amount = base.Mul(amount).Shift(-2).Round(cents)
	}
	return base.Add(amount), flaw == "" && baseFlaw == ""
}
