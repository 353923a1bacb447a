package feed

import (
	"regexp"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/text/gtin"
)

// MissingNames is an error where the first rows give no names, although a column that is not read looks
// like them. It is nil if the names were left unread on purpose.
func (c *Catalog) MissingNames() error {
	rows := c.firstRows(headerDepth)
	if c.settled["name"] && !c.Has("name") || slices.ContainsFunc(rows, func(row Row) bool { return row.Text("name") != "" }) {
		return nil
	}
	var likely []string
	for i, header := range c.Header {
		if header != "" && c.couldHoldNames(i) && looksLikeNames(rows, i) {
			likely = append(likely, header)
		}
	}
	if len(likely) == 0 {
		return nil
	}
	cause := "no column is read as the name, though " + QuoteAll(likely) + " could hold it, among " + QuoteAll(c.Header) + ": "
	return OptionError(c.headerLine, "map", cause,
		"pass --map "+quote("name="+likely[0])+", or --map name= to store no names", "choose the name's column, or leave it unread")
}

// couldHoldNames is true of a description too, which is all that some systems fill in.
func (c *Catalog) couldHoldNames(index int) bool {
	for _, column := range c.columns {
		if column.Field != "description" && column.Reads(index) {
			return false
		}
	}
	return true
}

var (
	// Two characters are a word in Japanese and Chinese.
	nameWord       = regexp.MustCompile(`\pL{3}|[\p{Han}\p{Hiragana}\p{Katakana}]{2}`)
	codeCharacters = regexp.MustCompile(`^[\w.-]+$`)
)

// looksLikeNames wants words in most rows, and many different ones, which a category or a unit does not have.
func looksLikeNames(rows []Row, index int) bool {
	names := map[string]bool{}
	for _, row := range rows {
		cell := row.at(index)
		isCode := gtin.CountDigits(cell.Text) > 0 && codeCharacters.MatchString(cell.Text)
		isWords := nameWord.MatchString(cell.Text) && gtin.CountDigits(cell.Text)*2 < len(cell.Text) && !isCode
		if isWords && cell.Flaw() == "" && cell.kind != boolean && !cell.IsDate() && !strings.Contains(cell.Text, "://") {
			names[cell.Text] = true
		}
	}
	return len(names) > 0 && len(names)*2 >= len(rows)
}
