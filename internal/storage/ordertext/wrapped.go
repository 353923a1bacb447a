package ordertext

import (
	"regexp"
	"strings"
)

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
					isFull && !isNextItem(above.Text, row.Text) && (asksForGoods.MatchString(above.Text) || IsSentence(above.Text) || Withdraws(above.Text))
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

// isNextItem reports whether a row starts with a quantity, under a single sentence that ends in an item.
func isNextItem(above, row string) bool {
	tokens := tokenize(above)
	last := tokens[len(tokens)-1]
	return nextToken(row).kind == quantity && HasQuantity(above) && len(sentences(tokens)) == 1 && !isCourtesy(last) && !hedges[last.value] && !Withdraws(above)
}

var endsInGrade = regexp.MustCompile(`(?:\sA|\dX|\d x)$`)

// startsWithCount tells a row that ends in "Vitamin A" or "2X", above another item, from a sentence that goes on.
func startsWithCount(above, row string) bool {
	return endsInGrade.MatchString(above) && (nextToken(row).kind == quantity || nextToken(row).isCount() || !asksForGoods.MatchString(above))
}
