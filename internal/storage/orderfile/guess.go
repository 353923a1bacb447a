package orderfile

import (
	"regexp"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/text/gtin"
)

// guesser gives roles to columns that no header names.
type guesser struct {
	rows    sample
	columns [contents][]int
	layout  layout
}

// take gives the first column of a content its role, and reports whether there was one.
func (g *guesser) take(from content, as role, doubt string) bool {
	if len(g.columns[from]) == 0 {
		return false
	}
	g.layout = append(g.layout, column{meaning: meaning{role: as}, index: g.columns[from][0], doubt: doubt})
	g.columns[from] = g.columns[from][1:]
	return true
}

func (g *guesser) drop(index int) {
	for i := range g.columns {
		g.columns[i] = slices.DeleteFunc(g.columns[i], func(other int) bool { return other == index })
	}
}

func (g *guesser) takeKeys(doubt string) {
	codeDoubt := doubt
	if len(g.columns[aCode]) > 1 {
		codeDoubt = "is one of several codes in a row with no header, and may not be the seller's"
	}
	g.take(aCode, sku, codeDoubt)
	g.take(aBarcode, upc, doubt)
	slices.SortStableFunc(g.columns[wording], func(a, b int) int {
		return len(strings.Join(g.rows.texts(b), "")) - len(strings.Join(g.rows.texts(a), ""))
	})
	g.take(wording, name, "")
}

// guessKeys finds the codes and the name under a header that only names the quantity and the like.
func guessKeys(h *header, rows sample) layout {
	g := guesser{rows: rows, columns: rows.byContent(func(i int) bool { return i < len(h.meanings) && h.meanings[i].role != unknown })}
	g.takeKeys("stands under a header that is not known")
	return g.layout
}

// guessLayout reads cells that have no header. It is nil unless they name a good and give a quantity.
func guessLayout(rows sample) layout {
	g := guesser{rows: rows, columns: rows.byContent(func(int) bool { return false })}
	isPriced := g.takeProduct()
	g.takeLineNumbers(isPriced)
	if len(g.columns[aCode])+len(g.columns[aBarcode]) == 0 {
		g.takeShortCodes(isPriced)
	}
	g.takeKeys("")
	if !g.layout.has(keys...) || !isPriced && !g.takeAmounts() {
		return nil
	}
	g.take(aUnit, unit, "")
	g.take(aSize, pack, "")
	for g.take(wording, remark, "") {
	}
	return g.layout
}

// takeProduct finds a quantity, a price and a total, which confirm each other.
func (g *guesser) takeProduct() bool {
	const most = 6
	numbers := slices.Concat(g.columns[aCount], g.columns[money])
	slices.Sort(numbers)
	numbers = numbers[max(0, len(numbers)-most):]
	for k := len(numbers) - 1; k >= 0; k-- {
		for j := k - 1; j >= 0; j-- {
			for i := j - 1; i >= 0; i-- {
				amount, each := numbers[i], numbers[j]
				if slices.Contains(g.columns[money], amount) && slices.Contains(g.columns[aCount], each) {
					amount, each = each, amount
				}
				if g.rows.isProduct(amount, each, numbers[k]) {
					for index, r := range map[int]role{amount: quantity, each: price, numbers[k]: total} {
						g.layout = append(g.layout, column{meaning: meaning{role: r}, index: index})
						g.drop(index)
					}
					return true
				}
			}
		}
	}
	return false
}

// takeLineNumbers takes a first column of 1, 2, 3 for the lines' numbers, if another can be the quantity.
func (g *guesser) takeLineNumbers(isPriced bool) {
	if numberingOf(g.rows.texts(0)) != surelyNumbering || slices.ContainsFunc(g.layout, func(c column) bool { return c.index == 0 }) {
		return
	}
	if isPriced || slices.ContainsFunc(g.columns[aCount], func(i int) bool { return i > 0 }) {
		doubt := ""
		if len(g.rows) == 1 && !isPriced {
			doubt = "was taken for the line's number, but may be the quantity"
		}
		g.drop(0)
		g.layout = append(g.layout, column{meaning: meaning{role: ref}, doubt: doubt})
	}
}

// takeShortCodes tells SKUs of up to four digits from the quantities beside them.
func (g *guesser) takeShortCodes(isPriced bool) {
	counts := g.columns[aCount]
	if len(counts) == 0 || len(counts) == 1 && !isPriced {
		return
	}
	isLong := func(text string) bool { return len(text) == 4 && gtin.IsDigits(text) && !strings.HasSuffix(text, "00") }
	if at := slices.IndexFunc(counts, func(i int) bool { return mostly(g.rows.texts(i), isLong) }); at >= 0 {
		counts[0], counts[at] = counts[at], counts[0]
		g.take(aCount, sku, "")
		slices.Sort(g.columns[aCount])
	} else if len(g.columns[wording]) == 0 || counts[0] < g.columns[wording][0] && mostly(g.rows.texts(counts[0]), func(text string) bool { return len(text) > 2 }) {
		g.take(aCount, sku, "was taken for the SKU in a row with no header, but may be a quantity")
	}
}

var priceShape = regexp.MustCompile(`[.,]\d\d$|[^\d.,/ ]`)

// takeAmounts reports whether there is a quantity.
func (g *guesser) takeAmounts() bool {
	const oneOfSeveral = "was taken for the quantity, but the row has no header and another number could be"
	counts, doubt := g.columns[aCount], ""
	hasUnit := func(i int) bool {
		return slices.Contains(g.columns[aUnit], i+1) || mostly(g.rows.texts(i), func(text string) bool { return !gtin.IsDigits(text) })
	}
	switch at := slices.IndexFunc(counts, hasUnit); {
	case len(counts) == 0:
		if len(g.columns[money]) == 0 || len(g.columns[money]) == 1 && mostly(g.rows.texts(g.columns[money][0]), priceShape.MatchString) {
			return false
		}
		g.take(money, quantity, "was taken for the quantity in a row with no header, but may be a price")
		g.take(money, price, "")
		return true
	case at >= 0:
		counts[0], counts[at] = counts[at], counts[0]
	case len(counts) > 1:
		doubt = oneOfSeveral
	case counts[0] == 0 && len(g.rows) > 1 && numberingOf(g.rows.texts(0)) == surelyNumbering:
		doubt = "was taken for the quantity in a row with no header, but may be the line's number"
	}
	g.take(aCount, quantity, doubt)
	if !g.take(money, price, "") && len(counts) > 1 && counts[1] > counts[0] {
		g.take(aCount, price, "")
	}
	return true
}
