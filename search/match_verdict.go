package search

import (
	"context"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/internal/ground/text/words"
	"github.com/onepart/onepart/merge"
)

// maxCandidates bounds the goods listed for a line that is ambiguous or in conflict.
const maxCandidates = 25

func (b *orderBatch) results(ctx context.Context) []LineResult {
	results := make([]LineResult, len(b.lines))
	var answered []row
	for i, line := range b.lines {
		var shown []row
		results[i], shown = b.verdict(line)
		answered = append(answered, shown...)
	}
	b.report(ctx, "", union(answered))
	return results
}

// verdict decides a line, and returns the rows that its result shows.
func (b *orderBatch) verdict(line *orderLine) (LineResult, []row) {
	result := LineResult{Ref: line.Ref, Status: Unmatched, NeedsReview: true, Candidates: []Part{}, Warnings: []Warning{}}
	if line.Fault != "" {
		result.Warnings = append(result.Warnings, Warning{Code: domain.InvalidLine, Message: line.Fault})
		return result, nil
	}
	byCode, allFound := b.codeRows(line, &result.Warnings)
	byName := b.rowsOf(line.nameHits)
	named := byName.visible()
	domain.WarnIf(&result.Warnings, byName.notForSale() && len(named) == 0, domain.NotForSale)
	domain.WarnIf(&result.Warnings, line.truncated, domain.ResultsTruncated)
	domain.WarnIf(&result.Warnings, line.skipped, domain.CandidatesSkipped)
	if line.sku == nil && line.upc == nil && len(named) > 0 {
		byCode = [][]row{named}
	}

	shown := agreed(byCode)
	switch {
	case len(byCode) == 0:
		b.sortHits(line.candidates)
		shown = union(named, b.rowsOf(line.candidates).visible())
		shown = shown[:min(len(shown), max(len(named), candidatesOffered))]
	case len(shown) == 0 || len(named) > 0 && len(agreed([][]row{shown, named})) == 0:
		result.Status, shown = Conflict, union(append(byCode, named)...)
	case len(shown) > 1:
		result.Status = Ambiguous
	default:
		result.Status, result.Part = Matched, new(b.part(shown[0]))
		domain.WarnIf(&result.Warnings, line.name != "" && len(named) == 0, domain.NameDiffers)
		fits := b.checkFit(line, shown[0].good, &result.Warnings)
		result.NeedsReview = !fits || !allFound || !bindsUnseen(byCode) || line.isShortNumberGuess() || line.truncated || domain.HasWarning(result.Warnings, domain.NotForSale)
		return result, shown
	}
	shown = shown[:min(len(shown), maxCandidates)]
	result.Candidates = b.parts(shown)
	return result, shown
}

// codeRows lists the goods of each code that found any.
func (b *orderBatch) codeRows(line *orderLine, warnings *[]Warning) (found [][]row, all bool) {
	all = true
	for i, r := range []*reading{line.sku, line.upc} {
		if r == nil {
			continue
		}
		rows := b.rowsOf([][]hit{line.skuHits, line.upcHits}[i])
		visible := rows.visible()
		domain.WarnIf(warnings, rows.notForSale(), domain.NotForSale)
		if len(visible) > 0 {
			found = append(found, visible)
			continue
		}
		all = false
		domain.WarnIf(warnings, !rows.notForSale(), domain.CodeNotFound)
		domain.WarnIf(warnings, len(rows.hidden) == 0 && r.scan.BadCheckDigit, domain.BadCheckDigit)
	}
	return found, all
}

// bindsUnseen reports whether the codes of ranks 1 and 2 are enough to single out the good.
func bindsUnseen(byCode [][]row) bool {
	sure := slices.DeleteFunc(slices.Clone(byCode), func(rows []row) bool { return rows[0].rank > equalCode })
	return len(agreed(sure)) == 1
}

// isShortNumberGuess reports whether the line rests on a short number in its SKU column that is no
// SKU. An unknown part number can equal an absorbed ERP id or a UPC-E by chance.
func (o *orderLine) isShortNumberGuess() bool {
	const shortestGTIN = 8
	return len(o.skuHits) > 0 && len(o.upcHits) == 0 && o.skuHits[0].by != BySKU && o.skuHits[0].rank > asTyped &&
		gtin.IsDigits(o.sku.sku.folded) && len(o.sku.sku.folded) < shortestGTIN
}

// checkFit reports whether the good has a sure price, and agrees with all else that the line says.
func (b *orderBatch) checkFit(line *orderLine, good *merge.Good, warnings *[]Warning) bool {
	otherUnit := strings.TrimSpace(line.Unit) != "" && b.policy.Unit(line.Unit) != b.policy.Unit(good.Kept.Unit)
	otherPrice := line.price != nil && good.Price.IsPositive() && !line.price.Equal(good.Price)
	domain.WarnIf(warnings, otherUnit, domain.UnitDiffers)
	domain.WarnIf(warnings, otherPrice, domain.PriceDiffers)
	sure := good.Price.IsPositive() && !good.Has(merge.PriceConflict) && !good.Has(merge.AmbiguousTwin)
	return sure && !otherUnit && !otherPrice && (line.name == "" || len(line.nameHits) > 0 || sharesWord(line.name, good) && !sizesClash(line.Name, good.Kept))
}

// sizesClash reports whether the name gives a size in a unit in which the record gives only others.
func sizesClash(name string, record *merge.Record) bool {
	stored := newNearText(record.Name + " " + record.Pack)
	return slices.ContainsFunc(newNearText(name).sizes, func(typed size) bool {
		return stored.sizeCredit(typed) == 0 && slices.ContainsFunc(stored.sizes, func(s size) bool { return s.unit == typed.unit })
	})
}

var fillerWords = []string{"a", "and", "for", "of", "the", "with"}

// sharesWord leaves out fillers, and sizes while the name has other words: "16 oz" is on half the catalog.
func sharesWord(name string, good *merge.Good) bool {
	typed := slices.DeleteFunc(stableWords(name), func(word string) bool { return slices.Contains(fillerWords, word) })
	return slices.ContainsFunc(good.Records(), func(record *merge.Record) bool {
		stored := words.Of(merge.NormalizeName(record.Name))
		return slices.ContainsFunc(typed, func(word string) bool { return slices.Contains(stored, words.Fold(word)) })
	})
}

// agreed lists the goods that are in every list, each with its best match.
func agreed(lists [][]row) []row {
	if len(lists) == 0 {
		return nil
	}
	common := slices.Clone(lists[0])
	for _, list := range lists[1:] {
		matches := make(map[*merge.Good]match, len(list))
		for _, r := range list {
			matches[r.good] = r.match
		}
		common = slices.DeleteFunc(common, func(r row) bool { return !matches[r.good].found() })
		for i, r := range common {
			common[i].match = r.or(matches[r.good])
		}
	}
	return common
}

// union lists the goods of all the lists, each once.
func union(lists ...[]row) []row {
	seen := map[*merge.Good]bool{}
	return slices.DeleteFunc(slices.Concat(lists...), func(r row) bool {
		again := seen[r.good]
		seen[r.good] = true
		return again
	})
}
