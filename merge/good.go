package merge

import (
	"cmp"
	"slices"

	"github.com/shopspring/decimal"
)

// Good is one thing that can be ordered, with the decision that made it. Its records point into the
// slice that was merged, but for one that Policy.Restorer has changed, which is a copy.
type Good struct {
	Kept     *Record
	Absorbed []*Record // by id
	Rule     Rule      // empty where nothing was absorbed

	// Price is zero for none. Lender is the absorbed record that it came from, if one did.
	Price    decimal.Decimal
	Lender   *Record
	Currency string

	Warnings []Warning
	// Intermediate is the policy's action for a good that is not for sale, and empty for any other.
	Intermediate Action
}

// Rule says why records were merged. A good that several rules built shows the last of this list.
type Rule string

// The rules.
const (
	SameAnchor    Rule = "same_anchor"    // anchors with one SKU, or one case UPC
	NoAnchor      Rule = "no_anchor"      // twins that disagree on nothing
	SingleAnchor  Rule = "single_anchor"  // twins joined their group's only anchor
	EqualBarcode  Rule = "equal_barcode"  // a barcode chose among several anchors
	LinkedRecords Rule = "linked_records" // a person linked them
)

var rulesByWeight = []Rule{"", SameAnchor, NoAnchor, SingleAnchor, EqualBarcode, LinkedRecords}

// Warning is a doubt about a good that whoever orders it should see.
type Warning string

// The warnings.
const (
	AmbiguousTwin  Warning = "ambiguous_twin"
	BarcodeDiffers Warning = "barcode_differs"
	GroupTooLarge  Warning = "group_too_large"
	NoPrice        Warning = "no_price"
	PriceConflict  Warning = "price_conflict"
)

// Unmerged is the good of one record by itself, as a connection with the merge off shows it.
func Unmerged(r *Record, policy Policy) Good {
	good := Good{Kept: r, Currency: policy.Scope(r).Currency}
	good.choosePrice()
	return good
}

// Records lists the kept record and then the absorbed ones.
func (g *Good) Records() []*Record {
	return append([]*Record{g.Kept}, g.Absorbed...)
}

// Has reports whether the good carries the warning.
func (g *Good) Has(warning Warning) bool {
	return slices.Contains(g.Warnings, warning)
}

// IDOf names one of the good's records: by its id, or as "source:id" where another of them has that id.
func (g *Good) IDOf(r *Record) string {
	repeats := func(other *Record) bool { return other.id() == r.id() && other.Source != r.Source }
	if r.Source != "" && (repeats(g.Kept) || slices.ContainsFunc(g.Absorbed, repeats)) {
		return Ref{Source: r.Source, ID: r.id()}.String()
	}
	return r.id()
}

// PriceFrom names the record that lent the price, now or in an earlier reconcile. It is empty for
// the kept record's own price.
func (g *Good) PriceFrom() string {
	switch {
	case g.Lender != nil:
		return g.IDOf(g.Lender)
	case g.Price.IsPositive() && g.Kept.PriceIsBorrowed():
		return g.Kept.PriceFrom
	}
	return ""
}

// choosePrice picks the price. A price that an earlier reconcile borrowed counts only while no
// record has one of its own, so the ERP's newer price replaces it without a conflict.
func (g *Good) choosePrice() {
	best, conflict := g.bestPriced(false)
	if best == nil {
		best, conflict = g.bestPriced(true)
	}
	if best == nil {
		g.Warnings = append(g.Warnings, NoPrice)
		return
	}
	if g.Price, _ = best.Price(); best != g.Kept {
		g.Lender = best
	}
	if conflict || len(g.standingConflicts()) > 0 {
		g.Warnings = append(g.Warnings, PriceConflict)
	}
}

func (g *Good) bestPriced(borrowed bool) (best *Record, conflict bool) {
	counts := func(r *Record) bool {
		_, priced := r.Price()
		return priced && r.PriceIsBorrowed() == borrowed
	}
	if counts(g.Kept) {
		best = g.Kept
	}
	for _, r := range g.Absorbed {
		if !counts(r) {
			continue
		}
		if best == nil {
			best = r
		} else if order := comparePrices(r, best); order != 0 {
			if conflict = true; order > 0 && best != g.Kept {
				best = r
			}
		}
	}
	return best, conflict
}

// complete fills in all that follows from the good's records.
func (g *Good) complete(intermediates Intermediates) {
	slices.SortFunc(g.Absorbed, compareIdentity)
	if slices.ContainsFunc(g.Absorbed, func(r *Record) bool { return barcodesDisagree(g.Kept, r) }) {
		g.Warnings = append(g.Warnings, BarcodeDiffers)
	}
	g.choosePrice()
	if !g.Price.IsPositive() && intermediates.Matches(g.Kept) {
		g.Intermediate = cmp.Or(intermediates.Action, Hide)
	}
}
