package orderfile

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/ordertext"
)

// hasText is false for a blank row, and for a rule such as |---|---|.
func hasText(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) })
}

// textScan feeds a text's rows to a walker.
type textScan struct {
	*walker
	scanner *feed.Scanner
	// separators are those that a header may have, the likeliest first.
	separators string
}

func (w *walker) scanText(text feed.Text, separators string) error {
	s := textScan{w, text.Scan(), separators}
	for line, number, ok := s.scanner.Next(); ok && w.err == nil; line, number, ok = s.scanner.Next() {
		r := row{number: number, last: number, text: line}
		if named, is := strings.CutPrefix(line, "sep="); is && len(named) == 1 && number == 1 {
			s.separators = named
			w.emit(entry{first: 1, last: 1})
		} else if hasText(line) || strings.Contains(line, `"`) || feed.Trim(line) == "--" {
			s.take(r)
		}
	}
	if w.err = cmp.Or(w.err, s.scanner.Err()); w.err == nil {
		w.flush(false)
	}
	return w.err
}

func (s *textScan) take(r row) {
	var more int
	if t := s.table; t != nil && t.separator != 0 {
		var split feed.Row
		split, more = s.scanner.Split(t.separator)
		r.cells, r.fault = t.linedUp(withoutBorders(split.Cells, t.hasBorders)), split.Fault
		if t.isRepeatedBy(r.cells) {
			s.begin(t, s.spanning(r, more))
			return
		}
		// Most rows have a number, and need no closer look.
		if s.isInTable() && len(r.cells) > 1 && slices.ContainsFunc(r.cells[1:], func(cell feed.Cell) bool { return startsWithDigit(cell.Text) }) && len(r.cells) == len(t.names) {
			s.add(s.spanning(r, more))
			return
		}
	}
	if s.stacksHeader(r) || s.extendsUprightHeader(r) {
		return
	}
	if t, lines := s.headerAt(r.text); t != nil {
		s.begin(t, s.spanning(r, lines))
	} else if r = s.spanning(r, more); hasText(r.text) || feed.Trim(r.text) == "--" {
		s.add(r)
	}
}

// spanning takes the further lines that the row's quoted cells run over.
func (s *textScan) spanning(r row, more int) row {
	lines := []string{r.text}
	for range more {
		line, number, _ := s.scanner.Next()
		lines, r.last = append(lines, line), number
	}
	r.text = strings.Join(lines, "\n")
	return r
}

func (t *table) isRepeatedBy(cells []feed.Cell) bool {
	names := t.named()
	return len(cells) >= len(names) && slices.EqualFunc(cells[:len(names)], names, func(cell feed.Cell, name string) bool { return cell.Text == name })
}

// linedUp puts a row's cells under the names where tabs were typed until the columns looked even. That
// takes a cell for each name, and another number of tabs than the header has.
func (t *table) linedUp(cells []feed.Cell) []feed.Cell {
	if t.separator != '\t' || len(cells) == len(t.names) || len(cells) < len(t.names) && !slices.Contains(t.named()[1:], "") {
		return cells
	}
	texts, even := filled(cells), make([]feed.Cell, len(t.names))
	for i, name := range t.names {
		if name != "" && len(texts) == 0 {
			return cells
		} else if name != "" {
			even[i].Text, texts = texts[0], texts[1:]
		}
	}
	if len(texts) > 0 || !t.fits(even) {
		return cells
	}
	return even
}

// withoutBorders also takes off Markdown's marks for bold text and code.
func withoutBorders(cells []feed.Cell, hasBorders bool) []feed.Cell {
	if !hasBorders || len(cells) < 2 || cells[0].Text != "" {
		return cells
	}
	if cells = cells[1:]; len(cells) > 1 && cells[len(cells)-1].Text == "" {
		cells = cells[:len(cells)-1]
	}
	for i := range cells {
		for _, mark := range []string{"**", "`"} {
			if inner, is := strings.CutPrefix(cells[i].Text, mark); is && strings.HasSuffix(inner, mark) {
				cells[i].Text = strings.TrimSuffix(inner, mark)
			}
		}
	}
	return cells
}

// headerAt reads the current line as a header, split in the way that names the most columns. More is
// how many further lines it spans.
func (s *textScan) headerAt(line string) (best *table, more int) {
	if s.rows > 0 && startsWithDigit(line) || ordertext.IsMailMarker(line) && !strings.Contains(line, "\t") || ordertext.IsBulleted(line) {
		return nil, 0
	}
	offer := func(t *table, lines int) {
		t.standing = t.header.standing(s.isInTable(), s.rows == 0)
		if t.standing != noHeader && (best == nil || cmp.Or(t.roles()-best.roles(), len(t.named())-len(best.named())) > 0) {
			best, more = t, lines
		}
	}
	isSplit := false
	for i, separator := range []byte(s.separators) {
		if i > 0 && !strings.Contains(line, string(separator)) && !strings.Contains(line, `"`) {
			continue
		}
		split, lines := s.scanner.Split(separator)
		hasBorders := separator == '|' && strings.HasPrefix(feed.Trim(line), "|") && strings.HasSuffix(feed.Trim(line), "|")
		if split.Fault == "" {
			offer(&table{header: newHeader(textsOf(withoutBorders(split.Cells, hasBorders)), s.asked), separator: separator, hasBorders: hasBorders}, lines)
			isSplit = isSplit || len(split.Cells) > 1
		}
	}
	isLoneName := best != nil && len(best.names) == 1 && !strings.Contains(line, "  ")
	if (best == nil || len(best.names) == 1) && !isLoneName && (!isSplit || strings.Contains(line, "  ")) {
		headers := spacedHeaders(line, s.asked)
		if at := slices.IndexFunc(headers, func(h header) bool { return h.standing(true, false) == sureHeader && h.roles() > 1 }); at >= 0 {
			return &table{header: headers[at], printed: headers[at:], standing: sureHeader}, 0
		}
	}
	return best, more
}

// stacksHeader takes a row for the second half of the printed header right above it, if it is.
func (s *textScan) stacksHeader(r row) bool {
	if s.table == nil || s.table.spans == nil || len(s.pending) == 0 {
		return false
	}
	top := &s.pending[len(s.pending)-1]
	if !top.isHeader || top.number+1 != r.number {
		return false
	}
	stacked := stack(top.text, r.text, s.asked)
	if stacked != nil {
		if top.last = r.number; !s.table.isSettled {
			s.table.printed = stacked
		}
	}
	return stacked != nil
}
