package ordertext

import (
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
		opens := tokens[i].kind == word && tailOpeners[tokens[i].value] || tokens[i].kind == mark && !strings.ContainsAny(tokens[i].value, `"”)]`)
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
	before, after := trimMarks(p.good[:at]), trimMarks(p.good[at+1:])
	p.amount, p.isFirst = new(p.good[at]), len(before) == 0
	switch {
	case p.isFirst:
		p.good, p.hasStrangeLead = after, !p.hasVerb && isReport(p.lead)
	case len(after) == 0 || slices.ContainsFunc(before, token.isCode) || before[0].kind == number || onlyDescribes(after):
		p.good = slices.Concat(before, after)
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

// isWhole reports whether the phrase has both a quantity and a good.
func (p *phrase) isWhole() bool { return p.amount != nil && !onlyDescribes(p.good) }

func (p *phrase) hasCode() bool {
	return slices.ContainsFunc(p.good, token.isCode) || len(p.good) > 0 && p.good[0].isLongNumber()
}
