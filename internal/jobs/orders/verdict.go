package orders

import (
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/internal/ground/text/size"
	"github.com/onepart/onepart/internal/ground/text/words"
	"github.com/onepart/onepart/internal/lookup"
	"github.com/onepart/onepart/internal/lookup/query"
	"github.com/onepart/onepart/merge"
)

// maxCandidates bounds the goods listed for a line that is ambiguous or in conflict.
const maxCandidates = 25

// verdict decides a line, and returns the rows that its result shows.
func (o *order) verdict(l *line) (domain.LineResult, []lookup.Row) {
	result := domain.LineResult{Ref: l.Ref, Status: domain.Unmatched, NeedsReview: true, Candidates: []domain.Part{}, Warnings: []domain.Warning{}}
	warnings := &result.Warnings
	if l.Fault != "" {
		*warnings = append(*warnings, domain.Warning{Code: domain.InvalidLine, Message: l.Fault})
		return result, nil
	}
	binding, allFound := codeGoods(l, warnings)
	var named goodList
	if l.name != nil {
		named = l.name.goods
		domain.WarnIf(warnings, l.name.NotForSale() && len(named.rows) == 0, domain.NotForSale)
	}
	domain.WarnIf(warnings, l.isTruncated(), domain.ResultsTruncated)
	domain.WarnIf(warnings, l.isSkipped, domain.CandidatesSkipped)
	if !l.hasCode() && len(named.rows) > 0 {
		binding = []goodList{named}
	}

	shown := inAll(maxCandidates, binding...)
	switch withName := append(slices.Clone(binding), named); {
	case len(binding) == 0:
		shown = union(min(max(len(named.rows), candidatesOffered), maxCandidates), named.rows, l.candidates)
	case len(shown) == 0 || len(named.rows) > 0 && len(inAll(1, withName...)) == 0:
		var lists [][]lookup.Row
		for _, list := range withName {
			lists = append(lists, list.rows)
		}
		result.Status, shown = domain.Conflict, union(maxCandidates, lists...)
	case len(shown) > 1:
		result.Status = domain.Ambiguous
	default:
		result.Status, result.Part = domain.Matched, &o.Parts(shown)[0]
		domain.WarnIf(warnings, l.name != nil && len(named.rows) == 0, domain.NameDiffers)
		fits := o.checkFit(l, shown[0].Good, warnings)
		result.NeedsReview = !fits || !allFound || !bindsUnseen(binding) || l.isShortNumberGuess() || l.isTruncated() ||
			domain.HasWarning(*warnings, domain.NotForSale)
		return result, shown
	}
	result.Candidates = o.Parts(shown)
	return result, shown
}

// codeGoods lists the goods of each of the line's codes that found any.
func codeGoods(l *line, warnings *[]domain.Warning) (found []goodList, allFound bool) {
	allFound = true
	for _, k := range []*key{l.sku, l.upc} {
		if k == nil {
			continue
		}
		domain.WarnIf(warnings, k.NotForSale(), domain.NotForSale)
		if len(k.goods.rows) > 0 {
			found = append(found, k.goods)
			continue
		}
		allFound = false
		domain.WarnIf(warnings, !k.NotForSale(), domain.CodeNotFound)
		domain.WarnIf(warnings, !k.HasHidden() && k.reading.Scan.BadCheckDigit, domain.BadCheckDigit)
	}
	return found, allFound
}

// bindsUnseen reports whether the codes of ranks 1 and 2 are enough to single out the good.
func bindsUnseen(binding []goodList) bool {
	sure := slices.DeleteFunc(slices.Clone(binding), func(list goodList) bool { return list.rows[0].Rank > query.EqualCode })
	return len(inAll(2, sure...)) == 1
}

// isShortNumberGuess reports whether the line rests on a short number in its SKU column that is no
// SKU. An unknown part number can equal an absorbed ERP id or a UPC-E by chance.
func (l *line) isShortNumberGuess() bool {
	const shortestGTIN = 8
	if !l.sku.hasHits() || l.upc.hasHits() {
		return false
	}
	best, code := l.sku.Hits[0], l.sku.reading.SKU.Folded
	return best.By != domain.BySKU && best.Rank > query.AsTyped && gtin.IsDigits(code) && len(code) < shortestGTIN
}

// checkFit reports whether the good has a sure price, and agrees with all else that the line says.
func (o *order) checkFit(l *line, good *merge.Good, warnings *[]domain.Warning) bool {
	otherUnit := strings.TrimSpace(l.Unit) != "" && o.Policy.Unit(l.Unit) != o.Policy.Unit(good.Kept.Unit)
	otherPrice := l.price != nil && good.Price.IsPositive() && !l.price.Equal(good.Price)
	domain.WarnIf(warnings, otherUnit, domain.UnitDiffers)
	domain.WarnIf(warnings, otherPrice, domain.PriceDiffers)
	hasSurePrice := good.Price.IsPositive() && !good.Has(merge.PriceConflict) && !good.Has(merge.AmbiguousTwin)
	return hasSurePrice && !otherUnit && !otherPrice && (l.name == nil || l.name.hasHits() || describes(words.Normalize(l.Name), good))
}

// describes reports whether a normalised name that is not the good's own may still mean it.
func describes(name string, good *merge.Good) bool {
	return sharesWord(name, good) && !sizesClash(name, good.Kept)
}

// sizesClash reports whether the name gives a size in a unit in which the record gives only others.
func sizesClash(name string, record *merge.Record) bool {
	stored := size.In(words.Normalize(record.Name + " " + record.Pack))
	return slices.ContainsFunc(size.In(name), func(typed size.Size) bool {
		inUnit := slices.DeleteFunc(slices.Clone(stored), func(s size.Size) bool { return s.BaseUnit() != typed.BaseUnit() })
		return len(inUnit) > 0 && !slices.ContainsFunc(inUnit, func(s size.Size) bool { return s.Each() == typed.Each() })
	})
}

var fillerWords = []string{"a", "and", "for", "of", "the", "with"}

// sharesWord leaves out fillers, and sizes while the name has other words: "16 oz" is on half the catalog.
func sharesWord(name string, good *merge.Good) bool {
	typed := slices.DeleteFunc(stableWords(name), func(word string) bool { return slices.Contains(fillerWords, word) })
	return slices.ContainsFunc(good.Records(), func(record *merge.Record) bool {
		stored := words.Of(words.Normalize(record.Name))
		return slices.ContainsFunc(typed, func(word string) bool { return slices.Contains(stored, words.Fold(word)) })
	})
}
