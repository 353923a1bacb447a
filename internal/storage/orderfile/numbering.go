package orderfile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/onepart/onepart/internal/ground/text/gtin"
)

// numbering is how far a column looks like the numbers of an order's lines.
type numbering int

const (
	notNumbering numbering = iota
	perhapsNumbering
	surelyNumbering
)

const mayBeLineNumber = "may be the line's number, and no SKU"

// lineNumber reads 3, 003, "3." or the subline 3.1.
func lineNumber(text string) (int, bool) {
	const longest = 6
	whole, sub, _ := strings.Cut(strings.TrimSuffix(text, ")"), ".")
	if len(whole) > longest || !gtin.IsDigits(whole) || len(sub) > 1 || sub != "" && !gtin.IsDigits(sub) {
		return 0, false
	}
	number, _ := strconv.Atoi(whole)
	return number, true
}

// isMultiples reports whether there are several numbers, and they are the first times 1, 2, 3 and so on.
func isMultiples(numbers []int) bool {
	for i, number := range numbers {
		if number != numbers[0]*(i+1) {
			return false
		}
	}
	return len(numbers) > 1
}

// numberingOf knows counts by 1 or by 10 that may start anew, leave gaps, or go on from a page that is not there.
func numberingOf(texts []string) numbering {
	var numbers []int
	step := 10
	for _, text := range texts {
		if number, is := lineNumber(text); is {
			if numbers = append(numbers, number); number%10 != 0 {
				step = 1
			}
		}
	}
	if 2*len(numbers) <= len(texts) {
		return notNumbering
	}
	steady, rising, lowest := 0, 0, numbers[0]/step
	for i := 1; i < len(numbers); i++ {
		before, now := numbers[i-1]/step, numbers[i]/step
		if now == before+1 || now == 1 {
			steady++
		}
		if now >= before || now == 1 {
			rising++
		}
		lowest = min(lowest, now)
	}
	// An order seldom goes on from its hundredth line, and never from its thousandth.
	const seldom, never = 100, 1000
	steps, isPure := len(numbers)-1, len(numbers) == len(texts)
	switch {
	case isPure && numbers[0] == 5 && isMultiples(numbers), isPure && lowest <= 1 && 2*steady >= steps && rising == steps, isPure && steps > 0 && steady == steps && lowest < seldom:
		return surelyNumbering
	case isMultiples(numbers), lowest < seldom && (3*rising >= 2*steps || lowest <= 1), steps > 0 && steady == steps && lowest*step < never:
		return perhapsNumbering
	}
	return notNumbering
}

// settleLineNumbers keeps a column of line numbers from being read as SKUs. Where that is in doubt, or
// the table has no other way to name a good, they are looked up and their lines held back.
func (l layout) settleLineNumbers(rows sample) {
	isNumbered := slices.ContainsFunc(l, func(c column) bool { return c.numbersLines && len(rows.texts(c.index)) > 0 })
	for i := range l {
		c := &l[i]
		if !c.mayNumberLines {
			continue
		}
		switch found := numberingOf(rows.texts(c.index)); {
		case found == surelyNumbering && !isNumbered && l.others(c, keys...), found != notNumbering && l.hasPlainSKU():
			c.role, isNumbered = ref, true
		case found == surelyNumbering, found == perhapsNumbering && !isNumbered:
			c.doubt, c.onlySmallNumbers = mayBeLineNumber, true
		}
	}
}

func (l layout) hasPlainSKU() bool {
	for _, c := range l.all(sku) {
		if !c.mayNumberLines {
			return true
		}
	}
	return false
}
