package ordertext

import (
	"regexp"
	"slices"
	"strings"
)

const (
	theLines = `(?:these|those|them|(?:the |all (?:of )?the )?above)`
	theOrder = `(?:this|that|it|` + theLines + `)`
)

var (
	multiplies = regexp.MustCompile(`(?i)\b(?:double|triple|quadruple|halve|twice|half(?: of)?|repeat) (?:` + theOrder + `|all|everything|up|as (?:much|many)|the|my|our|every|weekly|monthly)\b|` +
		`\bditto\b|\bsame (?:again|(?:order |thing )?(?:for|to))\b|\btimes (?:two|three|\d)\b|` +
		`\b(?:(?:for|to|at) (?:each|every|both)(?: one)?(?: of)?(?: our| the| my)?(?: \w+)?|per) (?:store|location|shop|branch|site|restaurant|warehouse)`)
	isNotFirm = regexp.MustCompile(`(?i)\b(?:draft|tentative|provisional|preliminary)(?: order| only|\W*$|,)|\bnot (?:yet )?(?:an?|our|the) (?:\w+ )?order\b|` +
		`(?:not|n[’']t) (?:\w+ ){1,3}(?:yet|until (?:i|we))\b|\b(?:wait|hold)(?: \w+){0,2} (?:for (?:my|our)|until|till|for now)\b|\bon hold\b|` +
		`\b(?:i|we)(?: will|[’']ll) confirm\b|\b(?:pending|awaiting) (?:\w+ )?(?:approval|confirmation)|\bwhichever (?:one|is|you)\b`)
	mayBeBooked = regexp.MustCompile(`(?i)\b` + theOrder + `(?: order| one| po)? (?:replaces|supersedes|(?:is|are) (?:\w+ ){0,2}(?:duplicate|copy|revis\w+))|` +
		`\b(?:i|we)(?: have|[’']ve)? (?:already )?(?:phoned|called|faxed|sent|ordered) ` + theOrder + ` (?:in|already|earlier|before|yesterday)\b|` +
		`\b(?:confirming order|confirmation only|do not duplicate)\b`)
	isNoPurchase = regexp.MustCompile(`(?i)\b(?:quote|price|pricing|credit|refund|return(?:ing)?|how much)(?: (?:me|us|on|for|of|all|are|would))* ` + theLines + `\b|` +
		`\b` + theLines + ` (?:\w+ ){0,3}(?:returns|damaged|broken|expired|missing)\b|\b` + theLines + ` (?:in stock|available)\?|` +
		`\b(?:just|only|is) (?:for )?(?:a )?(?:quote|quotation|price check)\b|\bquote only\b`)
	// A request to be told of a problem takes nothing back, and nor do an order's terms.
	isConditional = regexp.MustCompile(`(?i)\b(?:if|unless|must|shall|let (?:me|us) know|notify)\b`)
	givesUnit     = regexp.MustCompile(`(?i)\b(?:quantit(?:y|ies)|qtys?|counts|numbers|amounts|all|everything|they|` + theOrder + `)` +
		`(?: (?:are|is|all|above|below|in)|[’']s|[’']re)+ (?:individual |single |full )?(\pL+s|each)\b`)
)

// bearsOnAllLines reports whether a sentence with no item of its own may change how much is ordered, or
// whether anything is. A line that is right by itself is then no longer safe to book.
func bearsOnAllLines(sentence string) bool {
	namesUnit := func(match []string) bool { return UnitOf(match[1]) != "" || strings.EqualFold(match[1], "singles") }
	if multiplies.MatchString(sentence) || slices.ContainsFunc(givesUnit.FindAllStringSubmatch(sentence, -1), namesUnit) {
		return true
	}
	return !isConditional.MatchString(sentence) &&
		(isNotFirm.MatchString(sentence) || mayBeBooked.MatchString(sentence) || isNoPurchase.MatchString(sentence) && !headsLines.MatchString(sentence))
}

// What a heading says holds only for the lines below it.
var headsLines = regexp.MustCompile(`(?i):$|\b(?:following|below)\b`)
