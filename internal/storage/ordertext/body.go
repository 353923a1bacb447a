package ordertext

import (
	"regexp"
	"slices"
	"strings"
)

// findings are what the sentences of one row hold.
type findings struct {
	items []item
	// withdrawn are the clauses that take something back, and unread the sentences that may ask for goods in other words.
	withdrawn, unread []string
	hasQuantity       bool
	// struck are the sentences with an item that is then taken back, as in "4 x 1616RG, cancelled".
	struck []string
	// correction is the first sentence that changes something written before, if any.
	correction string
	// aboutAll is the first sentence that bears on every line, if any.
	aboutAll     string
	lastSentence string
}

func (r *Reader) readBody(text string, isBesideTable bool) (found findings) {
	for _, tokens := range sentences(tokenize(text)) {
		sentence := joined(tokens)
		items, withdrawn := readSentence(r.Numbers, tokens)
		hasQuantity := slices.ContainsFunc(tokens, func(t token) bool { return t.kind == quantity })
		corrects := correction.MatchString(sentence) && !terms.MatchString(sentence)
		hasCode := slices.ContainsFunc(tokens, token.isCode)
		hasNumber := hasLooseNumber(tokens)
		// The head and foot of a table are full of numbers and codes.
		mayAsk := hasQuantity || corrects || asksLoosely.MatchString(sentence) && !pointsBelow.MatchString(sentence) || hasCode && hasNumber ||
			(hasCode || hasNumber) && (!isBesideTable || slices.ContainsFunc(tokens, isVerb))
		if len(items) == 0 && len(withdrawn) == 0 && mayAsk {
			found.unread = append(found.unread, sentence)
		}
		if len(items) == 0 && found.aboutAll == "" && bearsOnAllLines(sentence) {
			found.aboutAll = sentence
		}
		if corrects && found.correction == "" {
			found.correction = sentence
		}
		if len(items) > 0 && len(withdrawn) == 0 && Withdraws(sentence) {
			found.struck = append(found.struck, sentence)
		}
		found.items, found.withdrawn = append(found.items, items...), append(found.withdrawn, withdrawn...)
		found.hasQuantity, found.lastSentence = found.hasQuantity || hasQuantity, sentence
	}
	return found
}

var timeLeads = setOf("at by before after until till on from between #")

// hasLooseNumber leaves out a time of day, a date, and the "one" of "one more thing".
func hasLooseNumber(tokens []token) bool {
	for i, t := range tokens {
		isNumber := t.isCount() && !strings.EqualFold(t.value, "one") || t.kind == size && !shortDate.MatchString(t.text)
		if isNumber && (i == 0 || !timeLeads[tokens[i-1].value]) {
			return true
		}
	}
	return false
}

// changesLines reports whether the row bears on the lines of other rows.
func (f *findings) changesLines() bool {
	return len(f.withdrawn) > 0 || f.correction != "" || f.aboutAll != ""
}

func (f *findings) isClear() bool {
	return slices.ContainsFunc(f.items, func(it item) bool { return it.isClear })
}

func (f *findings) hasClearCode() bool {
	return slices.ContainsFunc(f.items, func(it item) bool { return it.isClear && it.SKU+it.UPC != "" && (it.bareCount == "" || it.Name == "") })
}

func (f *findings) hasCounts() bool {
	return slices.ContainsFunc(f.items, func(it item) bool { return it.Quantity != "" })
}

// HasClearLine reports whether a text clearly holds an order line, and whether that has a code.
func (r *Reader) HasClearLine(text string) (isClear, hasCode bool) {
	if len(text) > maxRowBytes {
		return false, false
	}
	// The text may turn out to be a table's row, so its numbers must not count as the file's.
	trial := Reader{Numbers: new(*r.Numbers)}
	found := trial.readBody(bullet.ReplaceAllString(text, ""), false)
	return found.isClear(), found.hasClearCode()
}

var footer = regexp.MustCompile(`(?i)^(?:(?:estimated|est\.?|grand|order|sub|sales|net|gross|invoice|p\.?o\.?|page|merchandise|goods|line|state|fuel|less|plus|incl\.?|excl\.?|cases?)[ -]*){0,3}` +
	`(?:totals?|sum|tax(?:es)?|vat|gst|hst|pst|freight|shipping|handling|s ?& ?h|postage|delivery|surcharge|discount|deposit|tariffs?|(?:balance|amount) due|balance|(?:carried|brought) forward)` +
	`(?:[ &/,:=-]+(?:and|handling|cases|units|pieces|items|lines|qty|quantity|amount|value|price|cost|costs|charges?|fees?|due|order|ordered|weight|net|before|incl\.?|excl\.?|tax|vat|rate|lbs?|cs|kg|usd|eur|gbp|cad|\([^)]*\)|[$€£]? ?-?[\d.,]+ ?[%€]?))*[\s:]*$`)

// IsFooter reports whether a text is the label of a total, a tax or a charge, with or without its amount.
func IsFooter(text string) bool {
	const longest = 80
	if len(text) > longest || !footer.MatchString(text) {
		return false
	}
	return !IsCode(text) || !strings.ContainsAny(text, "0123456789") // TAX-1 is a SKU
}
