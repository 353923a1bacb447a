package orderfile

import (
	"strings"

	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/ordertext"
)

// isText reports whether a row is running text that happens to stand under the header. A row that
// might be either is a line, since that is the more likely to be seen.
func (t *table) isText(r *row, text *ordertext.Reader, followsText bool) bool {
	if t.spans != nil || r.cells == nil && r.fault == "" {
		return r.cells == nil
	}
	words, texts := feed.Trim(r.text), filled(r.cells)
	if len(texts) == 1 {
		words = texts[0]
	}
	hasAmount := t.hasAmount(r.cells)
	hasCode := (!hasAmount || len(texts) == 1) && t.hasCode(r.cells)
	// A bare row has no separator, where the header has.
	isBare := len(r.cells) == 1 && len(t.named()) > 1 && t.separator != 0
	switch {
	case strings.HasPrefix(words, "> "), t.isPunctuated(r) && (ordertext.IsMailMarker(words) || !hasAmount && !hasCode):
		return true
	case len(r.cells) < len(t.named()) && !hasAmount && gtin.IsDigits(t.layout.cell(r.cells, name).Text):
		return true // cells of another table, which has no header
	case len(texts) > 1 && (hasAmount || hasCode):
		return false
	case hasCode:
		return isBare && text.IsSigned()
	case ordertext.IsMailMarker(words) || text.IsSigned():
		return true
	case !hasAmount && t.layout.first(quantity) != nil && len(texts) > 0 && (ordertext.IsLabel(texts[0]) && len(texts[0]) > 1 || pageMark.MatchString(words)):
		return true
	case len(texts) > 1:
		return strings.HasSuffix(texts[0], ":") || strings.Contains(words, ", ") && t.separator == ',' && ordertext.IsSentence(words) && !strings.Contains(words, `"`)
	}
	isClear, isClearWithCode := text.HasClearLine(words)
	isWorded := ordertext.IsSentence(words) || ordertext.IsCourtesy(words) || ordertext.IsLabel(words) && strings.Contains(words, ":")
	if t.layout.cell(r.cells, name).Text != "" && t.layout.cell(r.cells, sku).Text == "" {
		// A good's name may be worded in any way.
		return isBare && (isWorded || isClear || followsText || ordertext.Withdraws(words)) ||
			strings.HasSuffix(words, ":") || ordertext.IsClosing(words) || (isClearWithCode || isClear && t.line > 1) && t.standing != sureHeader
	}
	return isWorded || isClear || ordertext.Withdraws(words) || isBare && (followsText || strings.ContainsAny(words, "\t|")) ||
		ordertext.IsWording(words) || !t.hasKey(r.cells) && !hasAmount
}

// isPunctuated tells the commas of a sentence or an address, which a space follows, from those that part cells.
func (t *table) isPunctuated(r *row) bool {
	mark := string(t.separator)
	spaced := strings.Count(r.text, mark+" ")
	return (mark == "," || mark == ";") && spaced > 0 && spaced == strings.Count(r.text, mark) && !strings.Contains(r.text, `"`) &&
		(len(t.names) > 1 || t.layout.first(name) == nil) && (!t.isSpacious || ordertext.IsSentence(r.text) || ordertext.Withdraws(r.text) || ordertext.IsMailMarker(r.text))
}
