package merge

import (
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/internal/ground/text/gtin"
)

// Flatten is the good as one record: the kept one, with a borrowed price and a price conflict marked as
// such, the good's tier prices and units per case, the searched fields that only an absorbed record has, and
// the absorbed records' ids and codes among its former keys. Merging flattened goods changes nothing, unless
// an absorbed twin had a second barcode, which as a former key may claim another twin.
func (g *Good) Flatten() Record {
	if len(g.Absorbed) == 0 {
		return *g.Kept
	}
	flat := g.pricedRecord()
	flat.FormerKeys, flat.UnitsPerCase = formerKeys(g.Kept, g.Absorbed), g.UnitsPerCase()
	flat.Extra = flat.withSearchedOf(g.Absorbed)
	return flat
}

// Folded is one of the absorbed records as a reconcile leaves it: flagged deleted, and naming the kept
// one, so that Policy.Restorer can tell it from a record that the ERP has deleted.
func (g *Good) Folded(absorbed *Record) Record {
	folded := *absorbed
	folded.Deleted, folded.ReconciledInto = true, Ref{Source: g.Kept.Source, ID: g.Kept.id()}.String()
	// On a record that has borrowed, the reconciled price must go on saying what it borrowed.
	if folded.PriceFrom == "" {
		folded.ReconciledPrice, folded.ReconciledConflicts = decimal.Decimal{}, nil
		if price, priced := folded.Price(); priced && !price.Equal(g.Price) {
			folded.ReconciledPrice = g.Price
		}
	}
	return folded
}

// Unfolded is the record without the marks of Good.Folded. Whoever else deletes or revives a record
// takes them off, or it would go on lending its price.
func (r *Record) Unfolded() Record {
	plain := *r
	plain.ReconciledInto = ""
	if r.ReconciledInto != "" && r.PriceFrom == "" {
		plain.ReconciledPrice = decimal.Decimal{}
	}
	return plain
}

// FlaggedDeleted is the record as any deletion but a reconcile's folding leaves it.
func (r *Record) FlaggedDeleted() Record {
	deleted := new(r.AsStored()).Unfolded()
	// A pipeline that set the record live again may have left the mark.
	deleted.Deleted, deleted.Imported.Inactive = true, deleted.IsInactive()
	return deleted
}

// pricedRecord is the kept record with the good's price, and with the marks that describe that price.
func (g *Good) pricedRecord() Record {
	flat := *g.Kept
	flat.Extra = g.pricedExtra()
	if g.Lender != nil {
		flat.ListPrice = g.Price
		if flat.Price1.IsPositive() {
			flat.Price1 = g.Price
		}
	} else if flat.ListPriceIsBorrowed() && !flat.PriceIsBorrowed() && flat.Price1.IsPositive() {
		flat.ListPrice = decimal.Decimal{} // it would pass for the record's own once the mark is gone
	}
	flat.PriceFrom, flat.ReconciledConflicts, flat.ReconciledPrice = g.PriceFrom(), g.conflicts(), decimal.Decimal{}
	if flat.PriceFrom != "" || len(flat.ReconciledConflicts) > 0 {
		flat.ReconciledPrice = g.Price
	}
	return flat
}

// conflicts lists the records that must be seen again before the good's price conflict can be over.
func (g *Good) conflicts() []string {
	if !g.Has(PriceConflict) {
		return nil
	}
	ids := g.standingConflicts()
	for _, r := range g.Absorbed {
		if _, priced := r.Price(); priced {
			ids = append(ids, r.id())
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// standingConflicts lists the records that were in a price conflict when a reconcile folded them, and
// have not come back to show whether they still are.
func (g *Good) standingConflicts() (ids []string) {
	add := func(r *Record) {
		if len(r.ReconciledConflicts) == 0 || !r.hasReconciledPrice() {
			return
		}
		for _, id := range r.ReconciledConflicts {
			if !slices.ContainsFunc(g.Absorbed, func(back *Record) bool { return back.id() == id }) {
				ids = append(ids, id)
			}
		}
	}
	add(g.Kept)
	for _, r := range g.Absorbed {
		add(r)
	}
	return ids
}

// formerKeys is the kept record's former keys, with the ids and codes of the others.
func formerKeys(kept *Record, others []*Record) []string {
	keys := slices.Clone(kept.FormerKeys)
	for _, r := range others {
		keys = append(append(keys, r.id(), r.sku()), r.FormerKeys...)
		if r.Source != "" && r.Source != kept.Source {
			keys = append(keys, Ref{Source: r.Source, ID: r.id()}.String())
		}
		for barcode := range r.AllUPCs() {
			if gtin.Canonical(barcode) != "" {
				keys = append(keys, strings.TrimSpace(barcode))
			}
		}
	}
	keys = slices.DeleteFunc(keys, func(key string) bool { return key == "" })
	slices.Sort(keys)
	return slices.Compact(keys)
}

func (r *Record) hasReconciledPrice() bool {
	price, priced := r.Price()
	return priced && price.Equal(r.ReconciledPrice)
}

// PriceIsBorrowed reports whether Price is the one that a reconcile wrote.
func (r *Record) PriceIsBorrowed() bool {
	if r.PriceFrom == "" {
		return false
	}
	if r.ReconciledPrice.IsPositive() {
		return r.hasReconciledPrice()
	}
	// The mark does not say how much. A loan goes into ListPrice, so another Price1 is the ERP's.
	return !r.Price1.IsPositive() || !r.ListPrice.IsPositive() || r.Price1.Equal(r.ListPrice)
}

// ListPriceIsBorrowed reports whether ListPrice is the one that a reconcile wrote, whatever Price1 is.
func (r *Record) ListPriceIsBorrowed() bool {
	return r.PriceFrom != "" && (!r.ReconciledPrice.IsPositive() || r.ListPrice.Equal(r.ReconciledPrice))
}
