package ordertext

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/feed"
)

// item is an order line in running text.
type item struct {
	domain.Line
	// isClear says that it could hardly be anything else, such as an address or a remark.
	isClear bool
	// bareCount is the number that starts the item with nothing to mark it as a quantity, if any.
	bareCount string
}

var abbreviations = setOf("no nr qty approx mr mrs ms dr st inc co p.s p.o art cat asst lg sm med")

// sentences cuts at the marks that end a sentence.
func sentences(tokens []token) (all [][]token) {
	start := 0
	for i, t := range tokens {
		if t.kind != mark || !strings.ContainsAny(t.value, ".!?;") || i == len(tokens)-1 {
			continue
		}
		next, _ := utf8.DecodeRuneInString(tokens[i+1].text)
		isAbbreviation := i > 0 && (abbreviations[tokens[i-1].value] || tokens[i-1].kind == size && tokens[i+1].kind == word && !isCourtesy(tokens[i+1]))
		if t.value != "." || t.text != "." && !isAbbreviation && (!unicode.IsLower(next) || isCourtesy(tokens[i+1]) || tokens[i+1].kind != word) {
			all, start = append(all, tokens[start:i+1]), i+1
		}
	}
	return append(all, tokens[start:])
}

var joiners = setOf(", and & + plus also but then / | instead rather or")

// cuts are the places where another item may start: after a comma or an "and", or for want of one
// where the pattern of code and quantity repeats.
func cuts(tokens []token) (places []int) {
	hasItem := false
	for i := 1; i < len(tokens); i++ {
		t, before := tokens[i], tokens[i-1]
		hasItem = hasItem || before.isCode()
		isJoiner := (t.kind == word || t.kind == mark) && joiners[t.value]
		repeats := i+1 < len(tokens) && (t.kind == quantity && tokens[i+1].isCode() && before.kind != mark || t.isCode() && tokens[i+1].kind == quantity && before.kind == quantity)
		if isJoiner && !joiners[before.value] || repeats && hasItem && !isCourtesy(before) {
			places, hasItem = append(places, i), false
		}
	}
	return append(places, len(tokens))
}

// clauses cuts a sentence only between two items, so "beet kraut, the 5 gal" and "salt and pepper" stay whole.
func clauses(tokens []token) (all [][]token) {
	start, places := 0, cuts(tokens)
	for i, place := range places[:len(places)-1] {
		const longestItem = 60
		if place-start > longestItem {
			break
		}
		next := tokens[place:places[i+1]]
		sofar, following := parsePhrase(tokens[start:place]), parsePhrase(next)
		if following.amount == nil && i+2 < len(places) && !sofar.isFirst {
			following = parsePhrase(tokens[place:places[i+2]]) // as in "1616RG, 4, 1616NK, 2"
		}
		startsItem := following.isWhole() || startsWithLikeCode(following, sofar) ||
			sofar.isFirst && following.amount == nil && startsAnother(next)
		hasItem := sofar.isWhole() || sofar.hasCode() && following.isWhole() && following.hasCode()
		if hasItem && (startsItem || Withdraws(joined(trimMarks(next)))) {
			all, start = append(all, tokens[start:place]), place
		}
	}
	return append(all, tokens[start:])
}

// startsWithLikeCode tells a second good's code from the barcode or the buyer's number of the first.
func startsWithLikeCode(p, before *phrase) bool {
	return len(p.good) > 0 && p.good[0].isCode() && slices.ContainsFunc(before.good, func(t token) bool { return t.kind == p.good[0].kind })
}

// startsAnother reports whether the words after an item are "and a ..." or "plus the ...", which name a good of their own.
func startsAnother(tokens []token) bool {
	tokens = trimMarks(tokens)
	return len(tokens) > 2 && slices.Contains([]string{"and", "plus", "also"}, tokens[0].value) &&
		slices.Contains([]string{"a", "an", "the", "another", "also"}, tokens[1].value) && !onlyDescribes(tokens)
}

// readSentence returns the sentence's items, and the clauses that take something back.
func readSentence(numbers *feed.Numbers, tokens []token) (items []item, withdrawn []string) {
	var kept []token
	all := clauses(tokens)
	for _, clause := range all {
		p := parsePhrase(clause)
		// In "4 x 1616RG, cancelled" the item is doubted. Here the words come first.
		lead := clause[:max(0, slices.IndexFunc(clause, func(t token) bool { return t.isCode() || t.kind == quantity || t.kind == number }))]
		if len(lead) == 0 && p.amount == nil && !p.hasCode() {
			lead = clause
		}
		if len(withdrawn) > 0 && !p.hasVerb || Withdraws(joined(trimMarks(lead))+" ") {
			withdrawn = append(withdrawn, joined(trimMarks(clause)))
			continue
		}
		if it, isItem := p.item(numbers, len(all) > 1); isItem {
			items, kept = append(items, it), append(kept, clause...)
		}
	}
	if doubt := sentenceDoubt(tokens, kept, items, len(withdrawn) > 0); doubt != "" {
		for i := range items {
			items[i].Doubts = append(items[i].Doubts, doubt)
		}
	}
	return items, withdrawn
}

// sentenceDoubt is what holds back every item of a sentence, if anything.
func sentenceDoubt(tokens, kept []token, items []item, withdraws bool) string {
	if len(items) == 0 {
		return ""
	}
	text := joined(tokens)
	isHedge := func(t token) bool { return t.kind == word && (hedges[t.value] || strings.HasSuffix(t.value, "n't")) }
	switch at := slices.IndexFunc(kept, isHedge); {
	case at >= 0:
		return fmt.Sprintf("The word %s in %s may change what is ordered.", feed.Quote(kept[at].value), feed.Quote(text))
	case wavers.MatchString(text):
		return fmt.Sprintf("%s may be no firm order.", feed.Quote(text))
	case withdraws || Withdraws(text):
		return fmt.Sprintf("The sentence %s also takes something back.", feed.Quote(text))
	case strings.Contains(text, "?") && !slices.ContainsFunc(tokens, func(t token) bool { return isVerb(t) || t.value == "have" }):
		return fmt.Sprintf("%s may be a question, and no order.", feed.Quote(text))
	case len(items) > 1 && slices.ContainsFunc(items, func(it item) bool { return it.Quantity == "" && it.SKU != "" }) &&
		slices.ContainsFunc(items, func(it item) bool { return it.Quantity != "" }):
		return fmt.Sprintf("Not every good in %s has a quantity of its own.", feed.Quote(text))
	}
	return ""
}

// Words that follow a number without being a good.
var notGoods = setOf("thing things question questions note notes other others item items line lines people guests times moment second last quick " +
	"is are was were will would has have we i you it they them us and or to in on at for from with by per")

// A phone number without its area code is spelled like a SKU.
var localNumber = regexp.MustCompile(`^\d{3}-\d{4}$`)

// item reports false for a phrase that is no order line.
func (p *phrase) item(numbers *feed.Numbers, isListed bool) (_ item, isItem bool) {
	if len(p.good) == 0 || onlyDescribes(p.good) {
		return item{}, false
	}
	first, hasCode := p.good[0], slices.ContainsFunc(p.good, token.isCode)
	isMarked := p.amount != nil && p.amount.kind != number
	switch {
	case first.kind == word && notGoods[first.value] && !hasCode:
		return item{}, false
	case p.amount == nil && !isListed && !first.isCode() && first.kind != size && (first.kind != number || first.isCount()):
		return item{}, false
	case p.amount == nil && !isListed && len(p.lead) > 0 && !p.hasVerb && slices.ContainsFunc(p.lead, isWord):
		return item{}, false
	case p.amount == nil && localNumber.MatchString(first.value):
		return item{}, false
	case p.hasStrangeLead && !p.hasVerb && !hasCode:
		return item{}, false
	case p.amount != nil && p.amount.kind == vague && !hasCode && !p.hasVerb && !isListed && len(p.lead) > 0:
		return item{}, false
	}
	it := item{Line: p.line(numbers)}
	it.isClear = p.amount != nil && (isMarked && (hasCode || p.isFirst && !p.hasStrangeLead || first.isLongNumber()) || first.isCode() || p.hasVerb && hasCode)
	if p.amount != nil && !isMarked && p.isFirst && len(p.lead) == 0 {
		it.bareCount = p.amount.value
	}
	switch {
	case p.hasStrangeLead:
		it.Doubts = append(it.Doubts, fmt.Sprintf("The words %s before the quantity are not understood.", feed.Quote(joined(p.lead))))
	case p.amount == nil && (len(p.good) > 1 || len(p.lead) > 0 || isListed):
		it.Doubts = append(it.Doubts, fmt.Sprintf("No quantity was found in %s.", feed.Quote(joined(p.good))))
	}
	return it, it.SKU+it.UPC+it.CustomerSKU+it.Name != ""
}
