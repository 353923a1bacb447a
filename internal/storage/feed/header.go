package feed

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// The header is looked for among so many rows that are not empty, and past so many that are.
const (
	headerDepth  = 30
	maxEmptyRows = 1000
)

// candidate is one way to read a file: a sheet, or the text split at one separator.
type candidate struct {
	layout
	rows  rowSource
	sheet string

	line   int   // of the likeliest header, or zero if there are no rows
	titles int   // the rows above it
	below  []Row // the first rows under it
	err    error // what ended the search for it
}

// survey takes the row in which the most fields are recognised for the header.
func survey(rows rowSource, m *mapper) candidate {
	c := candidate{layout: m.layout(nil), rows: rows}
	seen, empty, widest := 0, 0, 0
	for row, err := range rows {
		if c.err = err; err != nil || seen == headerDepth || empty == maxEmptyRows {
			break
		}
		if row.isBlank() {
			empty++
			continue
		}
		// A header is wider than its titles. Failing that it takes two columns, one of them named
		// beyond doubt, or a record with a cell that says "No" or "ID" would pass for one.
		l, width := m.layout(row.Texts()), row.filled()
		plausible := width > widest || widest == 1 || l.named > 0 && l.found > 1
		// Where no column is known, the first row that is wider than a title is shown to the user.
		followsTitle := c.found == 0 && widest == 1 && width > 1
		if widest = max(widest, width); c.line == 0 || followsTitle || plausible && compareLayouts(l, c.layout) > 0 {
			c.layout, c.line, c.titles, c.below = l, row.Line, seen, nil
		} else {
			c.below = append(c.below, row)
		}
		seen++
	}
	if c.key == doubtfulKey && c.numbersRows(c.columns["sku"].Index) {
		c.key = noKey
	}
	return c
}

// numbersRows reports whether the column counts from 1. As a key, it would lead the next list's rows to other goods.
func (c *candidate) numbersRows(index int) bool {
	for i, row := range c.below[:min(len(c.below), 3)] {
		if strings.TrimSuffix(row.at(index).Text, ".") != strconv.Itoa(i+1) {
			return false
		}
	}
	return true
}

func compareLayouts(a, b layout) int {
	return cmp.Or(compareKinds(a, b), cmp.Compare(a.found, b.found))
}

// compareKinds prefers a better key, and then a surer system.
func compareKinds(a, b layout) int {
	return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.signs, b.signs))
}

var errHiddenSheets = OptionError(0, "sheet", "every sheet is hidden: ", "choose one with --sheet", "choose the sheet by its name")

// choose picks the best candidate. It does not guess between sheets that each hold as likely a table.
func choose(candidates []candidate) (candidate, error) {
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(compareLayouts(b.layout, a.layout), cmp.Compare(len(b.header), len(a.header)))
	})
	best := candidates[0]
	var sheets []string
	for _, c := range candidates {
		if c.sheet == "" || c.key == noKey || len(c.below) == 0 || c.found < min(2, best.found) || len(sheets) > 0 && compareKinds(c.layout, best.layout) < 0 {
			continue
		}
		if sheets = append(sheets, c.sheet); len(sheets) == 1 {
			best = c
		}
	}
	if len(sheets) > 1 {
		return best, SeveralSheetsError(sheets)
	}
	return best, nil
}

// check says why the candidate's header cannot be used. Keyed rows each say for themselves what they lack.
func (c *candidate) check(schema Schema, keyed bool) error {
	keys := schema.names(true)
	switch {
	case c.err != nil && c.key == noKey:
		return c.err
	case c.line == 0:
		return errorAt(0, "the file is empty: no header is at its top")
	case c.fault != nil:
		return c.fault(c.line)
	case c.key == noKey && len(keys) > 0 && !keyed:
		return NoKeyError(c.line, keys, c.header)
	}
	return nil
}

// SeveralSheetsError asks for a choice among the sheets.
func SeveralSheetsError(sheets []string) error {
	names := QuoteAll(sheets)
	return OptionError(0, "sheet", "several sheets could hold the table: ", "choose with --sheet among "+names, "choose the sheet among "+names)
}

// NoKeyError says that a header has none of the fields of which a table needs one.
func NoKeyError(line int, keys, header []string) error {
	cause := "no header names a column for " + strings.Join(keys, " or ") + " among " + QuoteAll(header) + ": "
	return OptionError(line, "map", cause, "name one, as in --map "+keys[0]+"=COLUMN", "name the columns, as in "+keys[0]+"=COLUMN")
}

// widestRow is the most cells that a row may have. That is more than the header has only where all
// rows end in a separator: in a single row, the spare cell is the mark of an unquoted one.
func (c *candidate) widestRow() int {
	endsBlank := func(row Row) bool { return len(row.Cells) == len(c.header)+1 && row.Cells[len(c.header)].Text == "" }
	if len(c.below) > 1 && !slices.ContainsFunc(c.below, func(row Row) bool { return !endsBlank(row) }) {
		return len(c.header) + 1
	}
	return len(c.header)
}
