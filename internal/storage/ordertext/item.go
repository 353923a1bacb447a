package ordertext

import (
	"regexp"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/internal/storage/feed"
)

// line reads the phrase.
func (p *phrase) line(numbers *feed.Numbers) (line domain.Line) {
	doubt := func(field string, t token, flaw string) {
		if flaw != "" {
			line.Doubts = append(line.Doubts, Doubt(field, strings.TrimSpace(t.text), flaw))
		}
	}
	switch {
	case p.amount == nil:
	case p.amount.kind == vague:
		doubt("quantity", *p.amount, "is not one number")
	default:
		amount := readProseCount(numbers, p.amount.value)
		line.Quantity, line.Unit = amount.Value, UnitOf(p.amount.unit)
		doubt("quantity", *p.amount, amount.Flaw)
		doubt("number", *p.amount, p.guess)
	}
	if last := len(p.good) - 1; len(p.prices) == 0 && last > 0 && p.good[last].kind == number && cents.MatchString(p.good[last].value) {
		p.prices, p.good = p.good[last:], trimMarks(p.good[:last])
	}
	for i, t := range p.prices {
		if i > 0 {
			doubt("price", t, "is the second on this line")
			break
		}
		amount := ReadPrice(numbers, feed.Cell{Text: t.value})
		line.Price, line.PricePer, line.PriceUnit, line.Currency = amount.Value, amount.Per, amount.Unit, amount.Currency
		doubt("price", t, amount.Flaw)
	}
	p.readGood(&line, doubt)
	return line
}

var (
	cents     = regexp.MustCompile(`^\d+[.,]\d\d$`)
	thousands = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+$`)
)

// readProseCount takes 1,000 as English has it, unless the file is seen to have a decimal comma.
func readProseCount(numbers *feed.Numbers, text string) Amount {
	if thousands.MatchString(text) && !numbers.UsesComma() {
		text = strings.ReplaceAll(text, ",", "")
	}
	return readCount(numbers, text)
}

// readGood shares the good's tokens out among the codes and the name.
func (p *phrase) readGood(line *domain.Line, doubt func(field string, t token, flaw string)) {
	const shortestBarcode, shortestSureCode = 12, 5
	var name []token
	for i, t := range p.good {
		isSure := len(t.value) >= shortestSureCode || i > 0 && p.good[i-1].value == "("
		isBare := t.kind == code || t.isLongNumber() || len(p.good) == 1 && isCapitals(t)
		isCode := t.kind == labelledCode || isBare && (isSure || i == 0 && !hasSureCode(p.good[1:]))
		switch {
		case t.kind == buyersCode && line.CustomerSKU == "":
			line.CustomerSKU = t.value
		case isCode && line.UPC == "" && len(t.value) >= shortestBarcode && gtin.Valid(t.value):
			line.UPC = t.value
		case isCode && line.SKU == "":
			line.SKU = strings.TrimSpace(t.text)
			if t.kind != word {
				line.SKU = t.value
			}
		default:
			switch {
			case isCode || t.kind == buyersCode:
				doubt("code", t, "is the second on this line")
			case t.kind == quantity || t.kind == vague || t.kind == number && (i == 0 || p.good[i-1].kind != word) && i < len(p.good)-1 && p.good[i+1].isCode():
				doubt("number", t, "may be the quantity too")
			case t.kind == number && (len(name) == 0 || name[len(name)-1].kind != word) && !slices.ContainsFunc(p.good[i:], isWord):
				doubt("number", t, "is not understood")
			}
			name = append(name, t)
		}
	}
	text := strings.Trim(emptyBrackets.ReplaceAllString(joined(trimMarks(name)), " "), " ,")
	if strings.Count(text, "(") < strings.Count(text, ")") {
		text = strings.TrimSpace(strings.Replace(text, ")", "", 1))
	}
	switch {
	case IsSize(text):
		line.Pack = text
	case line.SKU+line.UPC == "" || !destination.MatchString(text):
		line.Name = text
	}
}

// After a code, such words tell where or when the good is wanted, and not what it is.
var destination = regexp.MustCompile(`(?i)^(?:for|at)$|^(?:for (?:the|our|my|delivery)|to (?:the|our|\d+)|when you (?:can|get))\b`)

var emptyBrackets = regexp.MustCompile(`\s*[(\[][\s,]*(?:[)\]]|$)\s*`)

func isWord(t token) bool { return t.kind == word }

// isCapitals reports whether a word could be a SKU of letters alone.
func isCapitals(t token) bool {
	return t.kind == word && len(t.value) >= shortestNumericCode && strings.ToUpper(t.text) == t.text && strings.ToLower(t.text) != t.text
}

func hasSureCode(tokens []token) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.kind == labelledCode })
}
