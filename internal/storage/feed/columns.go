package feed

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/storage/feed/dialect"
)

// Field is something that a table may have a column for.
type Field struct {
	Name string
	// Headers are the column's other usual names, likeliest first. Letter case, accents, spaces and
	// punctuation do not count.
	Headers []string
	// Fallbacks name it only in a file that has none of the above, and where no other field has them.
	Fallbacks []string
	// Key marks the fields of which a table needs at least one.
	Key bool
	// Number marks the fields that are read as numbers.
	Number bool

	// foreignHeaders and foreignFallbacks are those in other languages than English.
	foreignHeaders, foreignFallbacks []string
	// lastResorts may as well head a name or a row's number. They count only beside a name, in a table with no key.
	lastResorts []string
	// isSpareKey marks a field that will do as the key of a table that has no other.
	isSpareKey bool
	// isQualifier marks a field that only qualifies others, as a status does. It has no say in which row is the header.
	isQualifier bool
}

func (f *Field) allHeaders() []string { return slices.Concat(f.Headers, f.foreignHeaders) }

// Schema is the fields of one kind of table. Of two that share a header, the earlier takes it.
type Schema []Field

func (s Schema) names(onlyKeys bool) []string {
	var names []string
	for _, field := range s {
		if field.Key || !onlyKeys {
			names = append(names, field.Name)
		}
	}
	return names
}

// Column is a field and the column that it is read from.
type Column struct {
	Field  string
	Header string
	// Index is that of its first column, or -1 for a constant.
	Index int
	// Rivals are the indexes of the other columns that could have been meant. They are read only
	// from a JSON object that lacks this one.
	Rivals []int

	currency string // as in "Price (EUR)"
	// from is set where the field is more than one column's cell.
	from   []template
	tidy   []dialect.Rewrite
	isCode bool
	// isChosen says that a user or a system named it, where the others are found by their headers.
	isChosen bool
}

// Reads reports whether the field takes anything from the column at that index.
func (c *Column) Reads(index int) bool { return slices.Contains(c.indexes(), index) }

func (c *Column) indexes() (indexes []int) {
	if c.from == nil {
		return []int{c.Index}
	}
	for _, t := range c.from {
		for _, part := range t.parts {
			if part.index >= 0 && !slices.Contains(indexes, part.index) {
				indexes = append(indexes, part.index)
			}
		}
	}
	return indexes
}

// cell is the first of the row's cells for the field that holds something.
func (c *Column) cell(row *Row) Cell {
	first := Cell{kind: absent}
	if c.from == nil {
		first = row.at(c.Index)
		for _, rival := range c.Rivals {
			if first.kind == absent && row.table.format == jsonObjects {
				first = row.at(rival)
			}
		}
		return first
	}
	for _, cell := range c.cells(row) {
		if cell.Text != "" {
			return cell
		}
		if first.kind == absent || cell.Flaw() != "" {
			first = cell
		}
	}
	return first
}

// cells yields all of them, each with its header.
func (c *Column) cells(row *Row) iter.Seq2[string, Cell] {
	return func(yield func(string, Cell) bool) {
		if c.from == nil {
			yield(c.Header, c.cell(row))
		}
		for i := range c.from {
			if !yield(c.from[i].text, c.tidied(c.from[i].cell(row, c.isCode))) {
				return
			}
		}
	}
}

func (c *Column) tidied(cell Cell) Cell {
	for _, rewrite := range c.tidy {
		if cell.Flaw() == "" && rewrite.Find.MatchString(cell.Text) {
			cell = Cell{Text: trim(rewrite.Find.ReplaceAllString(cell.Text, rewrite.Put))}
		}
	}
	return cell
}

// RivalColumnsError says that two columns, counted from 0, have the same claim to a field.
func RivalColumnsError(line int, header []string, first, second int, field string) error {
	cause := fmt.Sprintf("columns %d (%s) and %d (%s) could both be %s: rename one, or ",
		first+1, quote(header[first]), second+1, quote(header[second]), field)
	return OptionError(line, "map", cause, "choose with --map", "name the columns, as in "+field+"=COLUMN")
}

// NoFieldError says that a column was given for a field that is none of those known.
func NoFieldError(field string, known []string) error { return noFieldError("map", field, known) }

func noFieldError(option, field string, known []string) error {
	return valueError(0, option, "--"+option+": ", quote(field)+" is no field: use "+strings.Join(known, ", "))
}

// NoColumnError says that the header lacks the column that was given for a field.
func NoColumnError(line int, header []string, column, field string) error {
	return valueError(line, "map", "--map ", field+": there is no column "+quote(column)+", only "+QuoteAll(header))
}
