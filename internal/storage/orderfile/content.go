package orderfile

import (
	"regexp"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/ordertext"
)

// content is what a cell holds, going by its text alone.
type content int

const (
	nothing content = iota
	aCount          // 4, or "2 cs"
	money           // or any number with decimals
	aCode
	aBarcode
	aUnit
	aSize
	aReference
	wording
	contents
)

var countWithUnit = regexp.MustCompile(`^(?:[x×] ?)?(?:\d[\d.,/ ]{0,6}?)(?: ?[x×]| ?([A-Za-z]+\.?))?$`)

func contentOf(cell feed.Cell) content {
	const longestCount, shortestBarcode = 4, 12
	text := strings.TrimSuffix(cell.Shown(), ".0") // as a data frame prints a whole number
	if gtin.IsDigits(text) {
		switch {
		case len(text) >= shortestBarcode && gtin.Valid(text):
			return aBarcode
		case len(text) > longestCount || len(text) > 1 && text[0] == '0':
			return aCode
		}
		return aCount
	}
	parts := countWithUnit.FindStringSubmatch(text)
	switch {
	case text == "":
		return nothing
	case cell.IsDate() || ordertext.IsReference(text):
		return aReference
	case parts != nil && (ordertext.IsContainer(parts[1]) && !ordertext.IsSize(text) || parts[1] == "" && strings.ContainsAny(text, "x×")):
		return aCount
	case ordertext.IsSize(text):
		return aSize
	case strings.Contains(text, "E+"), ordertext.IsCode(text):
		return aCode
	case ordertext.ReadPrice(&feed.Numbers{IsLearning: true}, cell).Value != "":
		return money
	case ordertext.UnitOf(text) != "":
		return aUnit
	}
	return wording
}

// contentAt is what most of a column's cells hold. Short numbers among codes are codes, and among prices prices.
func (s sample) contentAt(index int) content {
	var counts [contents]int
	for _, cells := range s {
		counts[contentOf(cellAt(cells, index))]++
	}
	counts[nothing] = 0
	switch {
	case counts[aCode] > 0 && counts[aCode]+counts[aCount]+counts[aBarcode] >= counts[wording]:
		return aCode
	case counts[money] > 0 && 4*counts[money] >= counts[aCount] && counts[money]+counts[aCount] >= counts[wording]:
		return money
	}
	return content(slices.Index(counts[:], slices.Max(counts[:])))
}

// byContent lists the columns of each content, but for those that are taken.
func (s sample) byContent(isTaken func(index int) bool) (columns [contents][]int) {
	const widest = 40
	width := 0
	for _, cells := range s {
		width = min(max(width, len(cells)), widest)
	}
	for i := range width {
		if !isTaken(i) {
			found := s.contentAt(i)
			columns[found] = append(columns[found], i)
		}
	}
	return columns
}

var unitCode = regexp.MustCompile(`^[A-Z]{2}$`)

// suits reports whether a text is what such a column usually holds.
func suits(r role, text string) bool {
	const shortestBarcode = 8
	cell := feed.Cell{Text: text}
	switch r {
	case sku, customerSKU:
		return isCodeOrNumber(text)
	case upc, caseUPC:
		return len(text) >= shortestBarcode && gtin.IsDigits(strings.ReplaceAll(text, "-", ""))
	case quantity:
		amount := ordertext.ReadQuantity(&feed.Numbers{IsLearning: true}, cell)
		return amount.Value != "" && amount.Flaw == "" && (len(text) < shortestBarcode || !gtin.IsDigits(text)) && (startsWithDigit(text) || text[0] == 'x')
	case price, total:
		return ordertext.ReadPrice(&feed.Numbers{IsLearning: true}, cell).Value != ""
	case unit:
		named, _ := ordertext.ReadUnit(text)
		return ordertext.UnitOf(named) != "" || unitCode.MatchString(text)
	case pricePer:
		_, _, isBasis := ordertext.ReadBasis(text)
		return isBasis
	case currency:
		_, isKnown := feed.MarkOf(text)
		return isKnown
	case pack, size:
		return ordertext.IsSize(text)
	case ref:
		_, isNumber := lineNumber(text)
		return isNumber
	}
	return ordertext.IsReference(text)
}
