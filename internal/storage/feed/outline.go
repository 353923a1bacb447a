package feed

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/storage/feed/dialect"
)

// outline is what must be known of a system's whole export before its first row can be read.
type outline struct {
	seed maphash.Seed
	// sharedSKUs are the hashes of those that rows with different spare ids have.
	sharedSKUs map[uint64]bool
	// distant has the products, by key, that a row names without following them. One that the file lacks is nil.
	distant map[string]*product
	// priceRules are by the line of their product.
	priceRules map[int][]priceRule
}

// product is what a variant may have from its parent.
type product struct {
	line int
	// cells are those of the inherited fields.
	cells                 []Cell
	hasStatus, isInactive bool
}

// drawOutline reads the file once if its rows can depend on each other, and once more for distant parents.
func (s *systemRows) drawOutline() error {
	if s.outline != nil {
		return nil
	}
	o := &outline{seed: maphash.MakeSeed(), sharedSKUs: map[uint64]bool{}, distant: map[string]*product{}, priceRules: map[int][]priceRule{}}
	needsOtherRows := func(rule rowRule) bool {
		return rule.kind == dialect.PriceRule || s.parentName.from != nil && (rule.kind == dialect.Variant || rule.kind == dialect.Override)
	}
	if s.mayShareSKUs() || slices.ContainsFunc(s.rules, needsOtherRows) {
		if err := s.sketch(o); err != nil {
			return err
		}
	}
	if len(o.distant) > 0 {
		if err := s.fetchDistant(o); err != nil {
			return err
		}
	}
	s.outline = o
	return nil
}

func (s *systemRows) mayShareSKUs() bool {
	return (s.Has(spareID) || s.system.NameAsID) && s.Has("sku") && !s.Has("erp_product_id")
}

// sketch finds all but the distant products themselves.
func (s *systemRows) sketch(o *outline) error {
	holders, mayShare := map[uint64]uint64{}, s.mayShareSKUs()
	for row, err := range s.placedRows {
		if err != nil {
			return err
		}
		if name := s.parentNamedBy(&row.Row); name != "" && row.parent == nil && row.needsParent() {
			o.distant[strings.Clone(name)] = nil
		}
		if row.kind == dialect.PriceRule && row.parent != nil && row.Text("list_price") != "" && len(o.priceRules[row.parent.Line]) <= maxPriceRules {
			o.priceRules[row.parent.Line] = append(o.priceRules[row.parent.Line], s.priceRuleOf(&row.Row))
		}
		if !mayShare || row.kind != dialect.Product && row.kind != dialect.Variant || row.Text("sku") == "" {
			continue
		}
		sku, holder := o.hashSKU(&row.Row), maphash.String(o.seed, s.spareID(&row.Row).Text)
		if first, seen := holders[sku]; !seen {
			holders[sku] = holder
		} else if first != holder {
			o.sharedSKUs[sku] = true
		}
	}
	return nil
}

func (s *systemRows) fetchDistant(o *outline) error {
	for row, err := range s.placedRows {
		if err != nil {
			return err
		}
		for _, key := range s.keysOf(&row.Row) {
			if found, isWanted := o.distant[key]; isWanted && found == nil && row.kind == dialect.Product {
				o.distant[strings.Clone(key)] = s.productOf(&row.Row)
			}
		}
	}
	return nil
}

func (o *outline) hashSKU(row *Row) uint64 { return maphash.String(o.seed, row.cell("sku").Shown()) }

// isShared reports whether another record has the row's SKU, so that it cannot be the id.
func (s *systemRows) isShared(row *Row) bool {
	return len(s.outline.sharedSKUs) > 0 && s.outline.sharedSKUs[s.outline.hashSKU(row)]
}

// parentOf is nil for a row that needs none, and for one whose parent the file lacks.
func (s *systemRows) parentOf(row placedRow) *product {
	switch {
	case !row.needsParent():
		return nil
	case row.parent != nil:
		return s.productOf(row.parent)
	}
	return s.outline.distant[s.parentNamedBy(&row.Row)]
}

// productOf copies the cells, which would otherwise keep their whole line in memory.
func (s *systemRows) productOf(row *Row) *product {
	p := &product{line: row.Line}
	p.isInactive, p.hasStatus = s.statusOf(row)
	for _, field := range s.inheritedFields() {
		cell := row.cell(field)
		cell.Text = strings.Clone(cell.Text)
		p.cells = append(p.cells, cell)
	}
	return p
}
