package orderfile

import (
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/storage/feed"
)

// extendsUprightHeader takes a row for the next name of a header that has one name to a row, as a table
// has that is copied from some mail programs and PDF viewers. It reports whether the row is one.
func (s *textScan) extendsUprightHeader(r row) bool {
	const mostColumns = 20
	if len(s.pending) == 0 {
		return false
	}
	roleOf := func(text string) role {
		if m := meaningOf(text); !m.isVague && !strings.ContainsAny(text, ",;:|\t") && !strings.Contains(text, "  ") {
			return m.role
		}
		return unknown
	}
	above, text := &s.pending[len(s.pending)-1], feed.Trim(r.text)
	first := feed.Trim(above.text)
	switch {
	case s.isInTable() && !above.isHeader || roleOf(text) == unknown:
		return false
	case above.isHeader && s.table.isUpright:
		if len(s.table.names) == mostColumns || s.table.isSettled {
			return false
		}
		s.table.header, above.last = newHeader(append(s.table.names, text), s.asked), r.last
	case slices.Contains(fields, roleOf(first)) && first != text && (!above.isHeader || len(s.table.names) == 1):
		if r.number = above.number; above.isHeader {
			s.table = nil
		}
		s.pending = s.pending[:len(s.pending)-1]
		s.begin(&table{header: newHeader([]string{first, text}, s.asked), isUpright: true, standing: sureHeader}, r)
	default:
		return false
	}
	return true
}

// gatherUpright makes a row of each run of cells that fits the header. An empty cell leaves no trace in
// such text, so a code or a number that is left over puts all lines in doubt.
func (t *table) gatherUpright(rows []row) (gathered []row) {
	hasLeftover := false
	for len(rows) > 0 {
		run := rows[:min(len(rows), len(t.names))]
		cells := make([]feed.Cell, len(run))
		for i := range run {
			cells[i].Text = feed.Trim(run[i].text)
		}
		if len(run) < len(t.names) || slices.ContainsFunc(run, func(r row) bool { return r.isHeader }) || !t.fits(cells) {
			hasLeftover = hasLeftover || isCodeOrNumber(cells[0].Text)
			gathered, rows = append(gathered, rows[0]), rows[1:]
			continue
		}
		text := strings.Join(filled(cells), "\t")
		gathered, rows = append(gathered, row{number: run[0].number, last: run[len(run)-1].last, text: text, cells: cells}), rows[len(run):]
	}
	for i := 0; i < len(gathered) && hasLeftover; i++ {
		gathered[i].doubts = []string{splitDoubt}
	}
	return gathered
}
