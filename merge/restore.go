package merge

import (
	"iter"
	"maps"
	"slices"

	"github.com/shopspring/decimal"
)

// IsFolded reports whether a reconcile, and not the ERP, has flagged the record deleted.
func (r *Record) IsFolded() bool {
	return r.Deleted && r.ReconciledInto != "" && r.Exclusion == NotExcluded
}

// Restorer returns a function that gives a live record back what a reconcile gave it, where a pipeline
// has since rewritten the record but not those that were folded into it: their ids and codes as former
// keys, a borrowed price with its tier prices, a price conflict, the searched fields that it lacks, and their
// units per case, or none if those differ from its own.
// It returns a changed copy, or the record itself if that lacks nothing. It never changes what is in a merge key.
//
// MergeDuplicateGoods does this by itself. Records that are not folded are ignored.
func (p *Policy) Restorer(folded []*Record) func(*Record) *Record {
	into := p.FoldedByKept(slices.Values(folded))
	links := map[[2]Ref]LinkKind{}
	for i := 0; i < len(p.Links) && len(into) > 0; i++ {
		first, second := p.Links[i].First, p.Links[i].Second
		first.Source, _ = p.CanonicalSource(first.Source)
		second.Source, _ = p.CanonicalSource(second.Source)
		if links[[2]Ref{first, second}] != Different {
			links[[2]Ref{first, second}], links[[2]Ref{second, first}] = p.Links[i].Kind, p.Links[i].Kind
		}
	}
	return func(kept *Record) *Record {
		own := into[p.Ref(kept)]
		if own == nil {
			return kept
		}
		return restoration{p, links, kept}.from(own)
	}
}

// FoldedByKept lists the folded ones among the records, under each identity that they may name.
func (p *Policy) FoldedByKept(records iter.Seq[*Record]) map[Ref][]*Record {
	folded := map[Ref][]*Record{}
	for r := range records {
		if r.IsFolded() {
			for _, kept := range p.FoldedInto(r) {
				folded[kept] = append(folded[kept], r)
			}
		}
	}
	return folded
}

// FoldedInto lists the identities that a folded record may name. There are several only where the text
// has a colon, which an id may hold too.
func (p *Policy) FoldedInto(folded *Record) []Ref {
	text := folded.ReconciledInto
	refs := []Ref{{ID: text}}
	for at := 1; at < len(text); at++ {
		if text[at] == ':' {
			source, _ := p.CanonicalSource(text[:at])
			refs = append(refs, Ref{Source: source, ID: text[at+1:]})
		}
	}
	return refs
}

type restoration struct {
	policy *Policy
	links  map[[2]Ref]LinkKind
	kept   *Record
}

func (r restoration) from(all []*Record) *Record {
	folded := slices.DeleteFunc(slices.Clone(all), func(f *Record) bool { return !r.stillFits(f) })
	slices.SortFunc(folded, compareIdentity)

	restored, changed := r.priced(folded)
	if r.kept.Uses != nil {
		restored.Extra = restored.withTiersOfLoan(folded, all)
		restored.Extra = restored.withSearchedOf(folded)
		changed = changed || !maps.EqualFunc(restored.Extra, r.kept.Extra, slices.Equal)
	}
	if count, differ := agreedCount(r.kept, folded); count != r.kept.UnitsPerCase || differ {
		restored.UnitsPerCase, restored.FoldedCountDiffers, changed = count, differ, true
	}
	forgotten := slices.DeleteFunc(folded, func(f *Record) bool { return slices.Contains(r.kept.FormerKeys, f.id()) })
	if len(forgotten) > 0 {
		restored.FormerKeys, changed = formerKeys(r.kept, forgotten), true
	}
	if !changed {
		return r.kept
	}
	return &restored
}

// stillFits reports false once a person has parted the two, or either has become another size or unit.
func (r restoration) stillFits(folded *Record) bool {
	switch r.link(folded) {
	case Same:
		return r.policy.CheckSame(r.kept, folded) == nil
	case Different:
		return false
	}
	return r.policy.Key(folded).SameMeasure(r.policy.Key(r.kept))
}

func (r restoration) link(folded *Record) LinkKind {
	return r.links[[2]Ref{r.policy.Ref(r.kept), r.policy.Ref(folded)}]
}

// priced is the kept record with the price and the conflict that the folded ones give it.
func (r restoration) priced(folded []*Record) (restored Record, changed bool) {
	restored = *r.kept
	price, isPriced := restored.Price()
	if !isPriced || slices.ContainsFunc(folded, r.isRepricedLender) {
		restored.ListPrice, restored.Price1 = decimal.Decimal{}, decimal.Decimal{}
		good := Good{Kept: &restored, Absorbed: folded}
		if good.choosePrice(); good.Lender == nil {
			return *r.kept, false
		}
		return good.pricedRecord(), true
	}
	if restored.PriceFrom != "" || len(restored.ReconciledConflicts) > 0 {
		return restored, false
	}
	for _, f := range folded {
		if own, priced := f.Price(); priced && f.PriceFrom == "" && !own.Equal(price) && f.ReconciledPrice.Equal(price) {
			restored.ReconciledPrice, restored.ReconciledConflicts = price, append(restored.ReconciledConflicts, f.id())
		}
	}
	return restored, len(restored.ReconciledConflicts) > 0
}

// isRepricedLender reports whether a feed of prices alone has changed the price that the kept record
// borrowed from this one. Such a feed leaves the flag as it is.
func (r restoration) isRepricedLender(folded *Record) bool {
	price, priced := folded.Price()
	return r.kept.borrowedFrom(folded) && priced && r.kept.hasReconciledPrice() && !price.Equal(r.kept.ReconciledPrice) &&
		(r.link(folded) == Same || r.policy.Key(folded) == r.policy.Key(r.kept))
}
