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
	corrects          bool
	correction        string
	lastSentence      string
}

func (r *Reader) readBody(text string, isBesideTable bool) (found findings) {
	for _, tokens := range sentences(tokenize(text)) {
		sentence := joined(tokens)
		items, withdrawn := readSentence(r.Numbers, tokens)
		hasQuantity := slices.ContainsFunc(tokens, func(t token) bool { return t.kind == quantity })
		corrects := correction.MatchString(sentence) && !terms.MatchString(sentence)
		hasCode := slices.ContainsFunc(tokens, token.isCode)
		hasNumber := slices.ContainsFunc(tokens, func(t token) bool {
			return t.isCount() && t.value != "one" && t.value != "One" || t.kind == size && !shortDate.MatchString(t.text)
		})
		// The head and foot of a table are full of numbers and codes.
		mayAsk := hasQuantity || corrects || asksLoosely.MatchString(sentence) && !pointsBelow.MatchString(sentence) || hasCode && hasNumber ||
			(hasCode || hasNumber) && (!isBesideTable || slices.ContainsFunc(tokens, isVerb))
		if len(items) == 0 && len(withdrawn) == 0 && mayAsk {
			found.unread = append(found.unread, sentence)
		}
		if corrects && !found.corrects {
			found.corrects, found.correction = true, sentence
		}
		found.items, found.withdrawn = append(found.items, items...), append(found.withdrawn, withdrawn...)
		found.hasQuantity, found.lastSentence = found.hasQuantity || hasQuantity, sentence
	}
	return found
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

// IsSentence reports whether a text is worded as a request, a heading or a remark, and not as a good's name.
func IsSentence(text string) bool { return sentenceShape.MatchString(text) }

// IsBulleted reports whether a row starts as the entry of a list does.
func IsBulleted(row string) bool { return bullet.MatchString(row) }

var (
	sentenceShape = regexp.MustCompile(`(?i):$|\?$|^(?:please|pls|we|i|also|and|note|notes|p\.?s|can|could|let|do not|don't|deliver|ship|send|call|cancel|thanks?|for the)\b[ :,.']|^(?:\S+ ){4,}\S+[a-z]{3}[.!]$`)
	dangling      = regexp.MustCompile(`(?i)(?:^|\s)(?:of|and|the|an?|for|with|to|plus|or|not|don't|instead|\d+ ?x)$`)
	fieldRow      = regexp.MustCompile(`(?i)^(?:qty|quantity|price)\.?\s*[:=]?\s*\S+(?: \w+)?$`)
)

// joinWrapped joins the rows that a mail program has broken within a sentence, and a quantity that
// stands alone under its good.
func joinWrapped(rows []Row) (whole []Row) {
	const wrapWidth = 60
	lastWidth := 0
	for _, row := range rows {
		if len(whole) > 0 {
			above := &whole[len(whole)-1]
			isProse := len(above.Text) <= maxRowBytes/2 && above.Last+1 == row.Number && !IsMailMarker(above.Text) && !IsMailMarker(row.Text) &&
				!IsBulleted(row.Text) && !closing.MatchString(row.Text)
			isBroken := func() bool {
				isFull := lastWidth >= wrapWidth && !strings.ContainsAny(above.Text[len(above.Text)-1:], ".!?:") && !strings.Contains(above.Text, "  ")
				return dangling.MatchString(above.Text) && strings.Count(above.Text, " ") > 1 && !startsWithCount(above.Text, row.Text) ||
					isFull && (asksForGoods.MatchString(above.Text) || IsSentence(above.Text) || Withdraws(above.Text))
			}
			if isProse && (fieldRow.MatchString(row.Text) || isBroken()) {
				above.Text, above.Last, lastWidth = above.Text+" "+row.Text, row.Last, len(row.Text)
				continue
			}
		}
		whole, lastWidth = append(whole, row), len(row.Text)
	}
	return whole
}

var endsInGrade = regexp.MustCompile(`(?:\sA|\dX|\d x)$`)

// startsWithCount tells a row that ends in "Vitamin A" or "2X", above another item, from a sentence that goes on.
func startsWithCount(above, row string) bool {
	return endsInGrade.MatchString(above) && (nextToken(row).kind == quantity || nextToken(row).isCount() || !asksForGoods.MatchString(above))
}

var footer = regexp.MustCompile(`(?i)^(?:(?:estimated|est\.?|grand|order|sub|sales|net|gross|invoice|p\.?o\.?|page|merchandise|goods|line|state|fuel|less|plus|incl\.?|excl\.?|cases?)[ -]*){0,3}` +
	`(?:totals?|sum|tax(?:es)?|vat|gst|hst|pst|freight|shipping|handling|s ?& ?h|postage|delivery|surcharge|discount|deposit|tariffs?|(?:balance|amount) due|balance|(?:carried|brought) forward)` +
	`(?:[ &/,:=-]+(?:and|handling|cases|units|pieces|items|lines|qty|quantity|amount|value|price|cost|costs|charges?|fees?|due|order|ordered|weight|net|before|incl\.?|excl\.?|tax|vat|rate|lbs?|cs|kg|usd|eur|gbp|cad|\([^)]*\)|[$€£]? ?-?[\d.,]+ ?[%€]?))*[\s:]*$`)

// IsFooter reports whether a text is the label of a total, a tax or a charge, with or without its amount.
func IsFooter(text string) bool {
	const longest = 80
	return len(text) <= longest && footer.MatchString(text)
}
