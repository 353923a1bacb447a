package ordertext

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/text/gtin"
)

var measured = regexp.MustCompile(`^(?i)(` + digits + `) ?(pk|pack|` + anyOf(bulkMeasures) + `|gallons|gals|liters|litres)\s*$`)

// Unlike "12 x 750ml", neither "1 x 5 gal" nor "4 x 6/16 oz" can be a pack.
var countedSize = regexp.MustCompile(`^((\d+) ?[xX×] ?)(\d.*\pL.*)$`)

// findQuantity is an index into the good's tokens, or -1. It may first mend what the tokens are.
func (p *phrase) findQuantity() int {
	tokens, last := p.good, len(p.good)-1
	if at := slices.IndexFunc(tokens, func(t token) bool { return t.kind == quantity || t.kind == vague }); at >= 0 {
		return p.settleTimes(at)
	}
	if last < 1 {
		return -1
	}
	if parts := countedSize.FindStringSubmatch(tokens[0].text); parts != nil && tokens[0].kind == size && (parts[2] == "1" || strings.Contains(parts[3], "/")) {
		p.good = slices.Concat([]token{{kind: quantity, text: parts[1], value: parts[2]}, {kind: size, text: parts[3]}}, tokens[1:])
		return 0
	}
	endsInCount := tokens[last].isCount() && !cents.MatchString(tokens[last].value) && (tokens[last-1].kind == mark && tokens[last-1].value != "#" || tokens[last-1].isCode() || tokens[last-1].isLongNumber())
	switch first := tokens[0]; {
	case endsInCount && (!first.isCount() || first.isLongNumber() && len(first.value) > len(tokens[last].value)):
		if first.isCount() && strings.HasSuffix(first.value, "0") || strings.Contains(tokens[last].value, ".") {
			p.guess = "may not be the quantity"
		}
		return last
	case first.isCount() && len(p.lead) > 0 && slices.Contains([]string{"to", "at", "by", "on", "before", "from"}, p.lead[len(p.lead)-1].value):
		return -1 // an address, or a time of day
	case first.isCount():
		if first.isLongNumber() && !strings.HasSuffix(first.value, "0") && !tokens[1].isCode() {
			p.guess = "may be a code"
		}
		return 0
	case (first.isCode() || first.isLongNumber()) && tokens[last].isCount() && !cents.MatchString(tokens[last].value):
		p.guess = "may be part of the description"
		return last
	}
	for at, t := range tokens {
		follows := func(texts ...string) bool { return at > 0 && slices.Contains(texts, tokens[at-1].value) }
		switch {
		case t.isCount() && at < last && (follows(":") || isVerb(tokens[at-1]) || tokens[at+1].isCode()):
			return at
		case t.isCount() && at == 1 && at < last && tokens[0].isCode():
			p.guess = "may be part of the description"
			return at
		case t.kind == size && (at == 0 || at == last && follows("-", "–", ":", "=")) && measured.MatchString(t.text):
			parts := measured.FindStringSubmatch(t.text)
			if at > 0 || !tokens[1].isCode() {
				p.guess = "may be the good's size"
			}
			tokens[at] = token{kind: quantity, text: t.text, value: parts[1], unit: parts[2]}
			return at
		}
	}
	return -1
}

// settleTimes tells which of two numbers around an x is the quantity, as in "4 x 12345" and "12345 x 4".
func (p *phrase) settleTimes(at int) int {
	if at+1 == len(p.good) || p.good[at].unit != "" || p.good[at+1].kind != number || slices.ContainsFunc(p.good, token.isCode) {
		return at
	}
	left, right := p.good[at].value, p.good[at+1].value
	if len(left) > len(right) && gtin.IsDigits(left) {
		p.good[at], p.good[at+1].kind = token{kind: number, text: left + " ", value: left}, quantity
		left, right, at = right, left, at+1
	}
	if len(right) < len(left)+2 || len(right) < 5 && strings.HasSuffix(right, "00") {
		p.guess = fmt.Sprintf("may be the code, and %s the quantity", right)
	}
	return at
}
