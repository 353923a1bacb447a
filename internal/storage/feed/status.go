package feed

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/onepart/onepart/internal/storage/feed/dialect"
)

// saleStatus is the languages' name for the headers, such as Status, that do not say which way a yes goes.
const saleStatus = "sale_status"

// statusColumns is what is known of a catalog's status columns.
type statusColumns struct {
	// inWords are the headers of those in which a 0 or an N means nothing for sure.
	inWords []string
	// unknown has, by header, the first few values that were not understood.
	unknown map[string][]string
}

// statusWord is what a status cell says.
type statusWord uint8

const (
	saysNothing statusWord = iota
	saysYes
	saysNo
	saysForSale
	saysNotForSale
)

var statusWords = sync.OnceValue(func() map[string]statusWord {
	meanings := map[string]statusWord{}
	for _, language := range dialect.Languages() {
		words := language.Words
		for meaning, spellings := range map[statusWord][]string{saysYes: words.Yes, saysNo: words.No, saysForSale: words.ForSale, saysNotForSale: words.NotForSale} {
			for _, spelling := range spellings {
				meanings[statusKey(spelling)] = meaning
			}
		}
	}
	return meanings
})

// statusKey keeps the sign of a number and the marks, such as a tick, that are no letter.
func statusKey(text string) string {
	if whole, is := cutZeroFraction(text); is {
		return whole
	}
	if !strings.ContainsFunc(text, unicode.IsLetter) {
		return text
	}
	return headerKey(text)
}

// readStatus takes a record off sale if any of its columns does, or its parent's did.
func (c *Catalog) readStatus(e *Entry) {
	isOff, isKnown := c.statusOf(&e.Row)
	e.Inactive = e.Inactive || isOff
	e.Record.Deleted = e.flag("delete_flag") || e.Inactive
	if isKnown || c.gives(&e.Row, "delete_flag") {
		e.Given |= Status
	}
}

func (c *Catalog) statusOf(row *Row) (isOff, isKnown bool) {
	for _, field := range []string{forSale, notForSale} {
		for header, cell := range row.cells(field) {
			word := c.statusWordIn(header, cell)
			isOff = isOff || word == saysNotForSale || word == saysNo && field == forSale || word == saysYes && field == notForSale
			// A box such as Archived is left empty to say no.
			isKnown = isKnown || word != saysNothing || field == notForSale && cell.Text == "" && c.gives(row, field)
		}
	}
	return isOff, isKnown
}

func (c *Catalog) statusWordIn(header string, cell Cell) statusWord {
	if cell.Text == "" {
		return saysNothing
	}
	key := statusKey(cell.Text)
	word := statusWords()[key]
	if (word == saysYes || word == saysNo) && (len(key) == 1 || key == "-1") && slices.Contains(c.statuses.inWords, header) {
		word = saysNothing
	}
	const mostShown = 5
	if seen := c.statuses.unknown[header]; word == saysNothing && key != "1" && len(seen) < mostShown && !slices.Contains(seen, cell.Text) {
		if c.statuses.unknown == nil {
			c.statuses.unknown = map[string][]string{}
		}
		c.statuses.unknown[header] = append(seen, strings.Clone(cell.Text))
	}
	return word
}

func (c *Catalog) noteUnknownStatuses() {
	for _, header := range slices.Sorted(maps.Keys(c.statuses.unknown)) {
		values, advice := c.statuses.unknown[header], "the connection's except can leave them out"
		if slices.ContainsFunc(values, func(value string) bool { return statusWords()[statusKey(value)] == saysNo }) {
			advice = "if that is a no, map " + forSale + " to the column"
		}
		c.note("column %s: the rows with %s are not taken off sale, since that is no known status; %s", quote(header), QuoteAll(values), advice)
	}
}
