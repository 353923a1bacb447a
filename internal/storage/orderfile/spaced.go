package orderfile

import (
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/storage/feed"
)

// span is text at its place in a printed row, in characters.
type span struct {
	text       string
	start, end int
}

func (s span) overlap(other span) int { return min(s.end, other.end) - max(s.start, other.start) }

func joinSpans(words []span) span {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = word.text
	}
	return span{strings.Join(texts, " "), words[0].start, words[len(words)-1].end}
}

// groupsOf cuts a row into words, and groups those that only one space parts. A currency's sign stays with its number.
func groupsOf(row string) (groups [][]span) {
	const tabWidth = 8
	var word []rune
	place, lastEnd := 0, -2
	for _, r := range row + " " {
		if r != ' ' && r != '\t' && r != '\u00a0' && r != '\f' {
			word, place = append(word, r), place+1
			continue
		}
		if len(word) > 0 {
			next := span{string(word), place - len(word), place}
			last := len(groups) - 1
			switch {
			case last >= 0 && next.text == "€" && next.start == lastEnd+1 && startsWithDigit(groups[last][len(groups[last])-1].text):
				number := &groups[last][len(groups[last])-1]
				number.text, number.end = number.text+next.text, next.end
			case last >= 0 && slices.Contains([]string{"$", "€", "£"}, groups[last][len(groups[last])-1].text) && startsWithDigit(next.text):
				sign := &groups[last][len(groups[last])-1]
				sign.text, sign.end = sign.text+next.text, next.end
			case next.start > lastEnd+1:
				groups = append(groups, []span{next})
			default:
				groups[last] = append(groups[last], next)
			}
			word, lastEnd = word[:0], place
		}
		if place++; r == '\t' {
			place, lastEnd = (place+tabWidth-1)/tabWidth*tabWidth, -2
		}
	}
	return groups
}

// spacedHeaders lists the ways to read a row as a header that spaces part. "Unit Price" is one column, or two.
func spacedHeaders(row string, asked askedColumns) (headers []header) {
	const most, longestRow = 32, 400
	if len(row) > longestRow {
		return nil
	}
	groups := groupsOf(row)
	ways := [][]span{nil}
	for _, group := range groups {
		choices := phrasings(group, asked)
		if len(choices) == 0 && len(groups) == 1 {
			return nil
		} else if len(choices) == 0 {
			choices = [][]span{{joinSpans(group)}}
		}
		var longer [][]span
		for _, way := range ways {
			for _, choice := range choices {
				longer = append(longer, slices.Concat(way, choice))
			}
		}
		ways = longer[:min(len(longer), most)]
	}
	for _, way := range ways {
		names := make([]string, len(way))
		for i := range way {
			names[i] = way[i].text
		}
		if h := newHeader(names, asked); len(names) > 1 {
			h.spans = way
			headers = append(headers, h)
		}
	}
	return headers
}

// phrasings are the ways to cut words into known headers, those with the longest first.
func phrasings(words []span, asked askedColumns) (ways [][]span) {
	const most, longestPhrase, mostWords = 16, 4, 24
	if len(words) > mostWords {
		return nil
	}
	from := make([][][]span, len(words)+1)
	from[len(words)] = [][]span{nil}
	for start := len(words) - 1; start >= 0; start-- {
		for end := min(len(words), start+longestPhrase); end > start; end-- {
			if len(from[end]) == 0 {
				continue
			}
			phrase := joinSpans(words[start:end])
			if h := newHeader([]string{phrase.text}, asked); h.meanings[0].role != unknown && !h.meanings[0].isVague {
				for _, rest := range from[end][:min(len(from[end]), most)] {
					from[start] = append(from[start], append([]span{phrase}, rest...))
				}
			}
		}
	}
	return from[0][:min(len(from[0]), most)]
}

// byPlace puts a row's words under the names that they stand under. It is a guess where a word stands under none.
func (h *header) byPlace(groups [][]span) (cells []feed.Cell, isGuess bool) {
	cells = make([]feed.Cell, len(h.spans))
	put := func(column int, text string) { cells[column].Text = strings.TrimSpace(cells[column].Text + " " + text) }
	for _, group := range groups {
		column, isUnder := h.columnOf(joinSpans(group))
		isGuess = isGuess || !isUnder && h.meanings[column].role != name
		for _, word := range group {
			for column+1 < len(h.spans) && word.overlap(h.spans[column+1]) > 0 && word.overlap(h.spans[column]) <= 0 {
				column++
			}
			put(column, word.text)
		}
	}
	return cells, isGuess
}

// columnOf is the first column that the text stands under. Failing that, words belong to the column on
// their left and a number to the nearest.
func (h *header) columnOf(text span) (column int, isUnder bool) {
	for i, name := range h.spans {
		switch {
		case text.overlap(name) > 0:
			return i, true
		case startsWithDigit(text.text) && text.overlap(name) > text.overlap(h.spans[column]), !startsWithDigit(text.text) && name.start <= text.start:
			column = i
		}
	}
	return column, false
}

// byOrder fills the columns from both ends of the row, and leaves the words between them to the name.
// It is for text in which the spaces were lost. It is nil if a word does not suit its column.
func (h *header) byOrder(groups [][]span) []feed.Cell {
	words, cells := slices.Concat(groups...), make([]feed.Cell, len(h.spans))
	middle := h.nameColumn()
	fill := func(column int, next func(count int) (taken, rest []span)) bool {
		m := h.meanings[column]
		for count := min(len(words), 2); count > 0; count-- {
			if taken, rest := next(count); (count == 1 || m.role == pack || m.role == size) && suits(m.role, joinSpans(taken).text) {
				cells[column].Text, words = joinSpans(taken).text, rest
				return true
			}
		}
		return !slices.Contains([]role{sku, quantity, price, total}, m.role)
	}
	for column := 0; column < len(cells) && column != middle; column++ {
		if !fill(column, func(count int) ([]span, []span) { return words[:count], words[count:] }) {
			return nil
		}
	}
	for column := len(cells) - 1; middle >= 0 && column > middle; column-- {
		if !fill(column, func(count int) ([]span, []span) { return words[len(words)-count:], words[:len(words)-count] }) {
			return nil
		}
	}
	if len(words) > 0 && middle < 0 {
		return nil
	} else if len(words) > 0 {
		cells[middle].Text = joinSpans(words).text
	}
	return cells
}

// nameColumn is the column that holds wording, or -1.
func (h *header) nameColumn() int {
	if at := slices.IndexFunc(h.meanings, func(m meaning) bool { return m.role == name }); at >= 0 {
		return at
	}
	return slices.IndexFunc(h.meanings, func(m meaning) bool { return m.orElse == name })
}
