package feed

import (
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/onepart/onepart/internal/storage/feed/dialect"
)

// outline is what must be known of a system's whole export before its first row can be read.
type outline struct {
	seed maphash.Seed
	// sharedSKUs are the hashes of those that rows with different spare ids have.
	sharedSKUs map[uint64]bool
	// distant has the products, by the hash of their key, that a row names without following them.
	distant map[uint64]distantProduct
	// names are theirs, end to end.
	names []byte
	// priceRules are by the line of their product.
	priceRules map[int][]priceRule
}

// product is what a variant may have from its parent.
type product struct {
	name Cell
	// row is nil for a distant product, which gives no other field.
	row                   *Row
	hasStatus, isInactive bool
}

// distantProduct is small and holds no pointer, since half of a file's rows may be such.
type distantProduct struct {
	nameStart, nameEnd              int
	isInFile, hasStatus, isInactive bool
}

// drawOutline reads the file once if its rows can depend on each other, and once more for distant parents.
func (s *systemRows) drawOutline() error {
	if s.outline != nil {
		return nil
	}
	o := &outline{seed: maphash.MakeSeed(), sharedSKUs: map[uint64]bool{}, distant: map[uint64]distantProduct{}, priceRules: map[int][]priceRule{}}
	needsOtherRows := func(rule rowRule) bool {
		return rule.kind == dialect.PriceRule || s.parentName.from != nil && (rule.kind == dialect.Variant || rule.kind == dialect.Override)
	}
	if s.mayShareSKUs() || slices.ContainsFunc(s.rules, needsOtherRows) {
		if err := s.findDependencies(o); err != nil {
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

// findDependencies notes the shared SKUs, the price rules, and which distant products are wanted.
func (s *systemRows) findDependencies(o *outline) error {
	holders, mayShare := map[uint64]uint64{}, s.mayShareSKUs()
	for row, err := range s.placedRows {
		if err != nil {
			return err
		}
		if name := s.parentNamedBy(&row.Row); name != "" && row.parent == nil && row.needsParent() {
			o.distant[o.hash(name)] = distantProduct{}
		}
		if row.kind == dialect.PriceRule && row.parent != nil && row.Text("list_price") != "" && len(o.priceRules[row.parent.Line]) <= maxPriceRules {
			o.priceRules[row.parent.Line] = append(o.priceRules[row.parent.Line], s.priceRuleOf(&row.Row))
		}
		if !mayShare || row.kind != dialect.Product && row.kind != dialect.Variant || row.Text("sku") == "" {
			continue
		}
		sku, holder := o.hash(row.cell("sku").Shown()), o.hash(s.spareID(&row.Row).Text)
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
		if row.kind != dialect.Product {
			continue
		}
		for _, key := range row.keys {
			if known, isWanted := o.distant[o.hash(key)]; isWanted && !known.isInFile {
				p, start := s.productOf(&row.Row), len(o.names)
				o.names = append(o.names, p.name.Text...)
				o.distant[o.hash(key)] = distantProduct{start, len(o.names), true, p.hasStatus, p.isInactive}
			}
		}
	}
	return nil
}

func (o *outline) hash(text string) uint64 { return maphash.String(o.seed, text) }

// isShared reports whether another record has the row's SKU, so that it cannot be the id.
func (s *systemRows) isShared(row *Row) bool {
	return len(s.outline.sharedSKUs) > 0 && s.outline.sharedSKUs[s.outline.hash(row.cell("sku").Shown())]
}

// numbered tells apart the records that have nothing but one name to go by.
func (s *systemRows) numbered(name string) string {
	key := s.outline.hash(name)
	s.namesakes[key]++
	if s.namesakes[key] == 1 {
		return name
	}
	s.note("some rows have no id, no SKU and an earlier row's name, so only their order tells them apart: export the id too")
	return fmt.Sprintf("%s (%d)", name, s.namesakes[key])
}

// parentOf is nil for a row that needs none, and for one whose parent the file lacks.
func (s *systemRows) parentOf(row placedRow) *product {
	if !row.needsParent() {
		return nil
	}
	if row.parent != nil {
		return s.productOf(row.parent)
	}
	found := s.outline.distant[s.outline.hash(s.parentNamedBy(&row.Row))]
	if !found.isInFile {
		return nil
	}
	name := string(s.outline.names[found.nameStart:found.nameEnd])
	return &product{name: Cell{Text: name}, hasStatus: found.hasStatus, isInactive: found.isInactive}
}

func (s *systemRows) productOf(row *Row) *product {
	p := &product{name: row.cell("name"), row: row}
	p.isInactive, p.hasStatus = s.statusOf(row)
	return p
}
