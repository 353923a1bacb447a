package ordertext

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/text/gtin"
)

// phrase is part of a sentence, taken apart as if it were one item.
type phrase struct {
	// lead are the words before the item, and hasStrangeLead says that some of them are no courtesy.
	lead           []token
	hasStrangeLead bool
	hasVerb        bool

	amount *token // the quantity, if there is one
	// isFirst says that the quantity stands before the good.
	isFirst bool
	good    []token
	prices  []token
	// guess says what about the quantity may be wrong.
	guess string
}

func isCourtesy(t token) bool {
	return t.kind == mark || t.kind == reference || t.kind == word && (courtesyWords[t.value] || orderingVerbs[t.value])
}

func isVerb(t token) bool { return t.kind == word && orderingVerbs[t.value] }

// leadLength counts the courtesy before an item. "Have" is one in "can we have", and none in "we have".
func leadLength(tokens []token) int {
	isRequest := false
	for i, t := range tokens {
		isRequest = isRequest || t.kind == word && slices.Contains([]string{"can", "could", "may", "i'll", "we'll", "please"}, t.value)
		isDate := t.kind == size && i > 0 && isWord(tokens[i-1]) && shortDate.MatchString(t.text)
		if !isCourtesy(t) && !isDate && (t.value != "have" || !isRequest) {
			return i
		}
	}
	return len(tokens)
}

var shortDate = regexp.MustCompile(`^\d\d?/\d\d?\s*$`)

// withoutTail drops the courtesy after an item, as in "for Thursday, thanks".
func withoutTail(tokens []token) []token {
	const longestTail = 12
	for i := max(1, len(tokens)-longestTail); i < len(tokens); i++ {
		opens := tokens[i].kind == word && tailOpeners[tokens[i].value] || tokens[i].kind == mark && !strings.Contains(`"”)]`, tokens[i].value)
		if opens && leadLength(tokens[i:]) == len(tokens)-i {
			return tokens[:i]
		}
	}
	return tokens
}

func parsePhrase(tokens []token) *phrase {
	p := &phrase{lead: tokens[:leadLength(tokens)]}
	body := withoutTail(tokens[len(p.lead):])
	p.hasVerb = slices.ContainsFunc(p.lead, func(t token) bool { return isVerb(t) || t.value == "have" })
	for i, t := range body {
		isTotal := len(p.prices) > 0 && (body[i-1].value == "=" || body[i-1].value == "total")
		if t.kind != price {
			p.good = append(p.good, t)
		} else if !isTotal {
			p.prices = append(p.prices, t)
		}
	}
	p.good = trimMarks(p.good)
	at := p.findQuantity()
	if at < 0 {
		p.keepLeadInName()
		return p
	}
	before, after := slices.Clone(trimMarks(p.good[:at])), trimMarks(p.good[at+1:])
	p.amount, p.isFirst = new(p.good[at]), len(before) == 0
	switch {
	case p.isFirst:
		p.good, p.hasStrangeLead = after, !p.hasVerb && isReport(p.lead)
	case len(after) == 0 || slices.ContainsFunc(before, token.isCode) || before[0].kind == number || onlyDescribes(after):
		p.good = append(before, after...)
		p.keepLeadInName()
	default:
		p.hasStrangeLead = p.good[at-1].value != ":"
		p.hasVerb = p.hasVerb || slices.ContainsFunc(before, isVerb)
		p.lead, p.good, p.isFirst = slices.Concat(p.lead, before), after, true
	}
	for len(p.good) > 0 && p.isFirst && (p.good[0].kind == word && fillers[p.good[0].value] || p.good[0].kind == mark) {
		p.good = p.good[1:]
	}
	return p
}

var reportWords = regexp.MustCompile(`(?i)\b(?:the|from|out|over|your|(?:thanks|thank you|thx) for)\b[^:]*$`)

// isReport tells "Thanks for the" from "For Thursday", though both are made of courtesies.
func isReport(lead []token) bool { return len(lead) > 0 && reportWords.MatchString(joined(lead)) }

// keepLeadInName gives back the start of a name such as "Morning Glory muffins".
func (p *phrase) keepLeadInName() {
	isRequest := func(t token) bool {
		return t.kind != word || slices.Contains([]string{"and", "also", "plus", "please", "the"}, t.value)
	}
	if !p.hasVerb && len(p.good) > 0 && p.good[0].kind == word && !slices.ContainsFunc(p.lead, isRequest) {
		p.lead, p.good = nil, slices.Concat(p.lead, p.good)
	}
}

func trimMarks(tokens []token) []token {
	for len(tokens) > 0 && tokens[0].kind == mark {
		tokens = tokens[1:]
	}
	for last := len(tokens) - 1; last >= 0 && (tokens[last].kind == mark && tokens[last].value != ")" || tokens[last].value == "total"); last-- {
		tokens = tokens[:last]
	}
	return tokens
}

// onlyDescribes reports whether the tokens name no good, as those of "the 5 gal pail" do not.
func onlyDescribes(tokens []token) bool {
	return !slices.ContainsFunc(tokens, func(t token) bool {
		return t.isCode() || t.isLongNumber() || t.kind == word && !fillers[t.value] && UnitOf(t.value) == "" && !courtesyWords[t.value]
	})
}

const shortestNumericCode = 3

func (t token) isLongNumber() bool {
	return t.kind == number && len(t.value) >= shortestNumericCode && gtin.IsDigits(t.value)
}

// isCount reports whether a bare number could be a quantity.
func (t token) isCount() bool {
	const longest = 4
	return t.kind == number && (!gtin.IsDigits(t.value) || len(t.value) <= longest && (t.value[0] != '0' || t.value == "0"))
}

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

// isWhole reports whether the phrase has both a quantity and a good.
func (p *phrase) isWhole() bool { return p.amount != nil && !onlyDescribes(p.good) }

func (p *phrase) hasCode() bool {
	return slices.ContainsFunc(p.good, token.isCode) || len(p.good) > 0 && p.good[0].isLongNumber()
}
