package feed

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Field is something that a table may have a column for.
type Field struct {
	Name string
	// Headers are the column's other usual names, likeliest first. Letter case, spaces and
	// punctuation do not count.
	Headers []string
	// Fallbacks name it only in a file that has none of the above, and where no other field has them.
	Fallbacks []string
	// Key marks the fields of which a table needs at least one.
	Key bool
	// Number marks the fields that are read as numbers.
	Number bool
}

// Schema is the fields of one kind of table. Of two that share a header, the earlier takes it.
type Schema []Field

// Column is a field and the column that it is read from.
type Column struct {
	Field  string
	Header string
	Index  int
	// Rivals are the indexes of the other columns that could have been meant. They are read only
	// from a JSON object that lacks this one.
	Rivals []int

	currency string // as in "Price (EUR)"
}

// mapper recognises columns by their headers.
type mapper struct {
	schema Schema
	asked  map[string]string // field to header
	// keyed is for JSON, where two spellings of a key need not meet in one object.
	keyed bool
}

func newMapper(schema Schema, asked map[string]string) (*mapper, error) {
	m := &mapper{schema: schema, asked: map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(asked)) {
		isName := func(other string) bool { return foldHeader(other) == foldHeader(name) }
		i := slices.IndexFunc(schema, func(f Field) bool { return isName(f.Name) })
		if i < 0 {
			i = slices.IndexFunc(schema, func(f Field) bool { return slices.ContainsFunc(f.Headers, isName) })
		}
		if i < 0 {
			return nil, NoFieldError(name, schema.names(false))
		}
		m.asked[schema[i].Name] = trim(asked[name])
	}
	return m, nil
}

func (s Schema) names(onlyKeys bool) []string {
	var names []string
	for _, field := range s {
		if field.Key || !onlyKeys {
			names = append(names, field.Name)
		}
	}
	return names
}

// layout is one row read as a header.
type layout struct {
	header  []string
	columns map[string]Column
	hasKey  bool
	named   int // the columns that are not taken by a fallback
	// fault says why it cannot be used, even if it is the header.
	fault func(line int) error
}

// headerRow is a row's cells in the form in which headers are compared.
type headerRow struct {
	header     []string
	places     map[string][]int
	currencies []string
	taken      []bool
}

func (m *mapper) layout(header []string) layout {
	row := headerRow{header: header, places: map[string][]int{}, currencies: make([]string, len(header)), taken: make([]bool, len(header))}
	for i, text := range header {
		if text != "" && len(text) <= MaxCodeLength {
			text, row.currencies[i] = cutHeaderCurrency(text)
			folded := foldHeader(text)
			row.places[folded] = append(row.places[folded], i)
		}
	}
	l := layout{header: header, columns: map[string]Column{}}
	take := func(field Field, places []int) {
		if _, has := l.columns[field.Name]; has || len(places) == 0 {
			return
		}
		i := places[0]
		if len(places) > 1 && !m.keyed {
			l.fault = func(line int) error { return RivalColumnsError(line, header, i, places[1], field.Name) }
		}
		l.columns[field.Name] = Column{Field: field.Name, Header: header[i], Index: i, currency: row.currencies[i]}
		l.hasKey, row.taken[i] = l.hasKey || field.Key, true
	}
	var unasked Schema
	for _, field := range m.schema {
		switch name, asked := m.asked[field.Name]; {
		case !asked:
			unasked = append(unasked, field)
		case name != "":
			places := PlacesOf(header, name)
			if take(field, places); len(places) == 0 {
				l.fault = func(line int) error { return NoColumnError(line, header, name, field.Name) }
			}
		}
	}
	takeBy := func(names func(Field) []string) {
		for _, field := range unasked {
			for _, name := range names(field) {
				take(field, row.free(name))
			}
		}
	}
	takeBy(m.unsharedName)
	takeBy(func(f Field) []string { return f.Headers })
	l.named = len(l.columns)
	takeBy(func(f Field) []string { return f.Fallbacks })
	takeBy(func(f Field) []string { return []string{f.Name} })
	l.noteRivals(unasked, &row)
	return l
}

// RivalColumnsError says that two columns, counted from 0, have the same claim to a field.
func RivalColumnsError(line int, header []string, first, second int, field string) error {
	cause := fmt.Sprintf("columns %d (%s) and %d (%s) could both be %s: rename one, or ",
		first+1, quote(header[first]), second+1, quote(header[second]), field)
	return OptionError(line, "map", cause, "choose with --map", "name the columns, as in "+field+"=COLUMN")
}

// NoFieldError says that a column was given for a field that is none of those known.
func NoFieldError(field string, known []string) error {
	return valueError(0, "map", "--map: ", quote(field)+" is no field: use "+strings.Join(known, ", "))
}

// NoColumnError says that the header lacks the column that was given for a field.
func NoColumnError(line int, header []string, column, field string) error {
	return valueError(line, "map", "--map ", field+": there is no column "+quote(column)+", only "+QuoteAll(header))
}

func (l *layout) noteRivals(fields Schema, row *headerRow) {
	for _, field := range fields {
		if column, has := l.columns[field.Name]; has {
			column.Rivals = row.free(field.Name)
			for _, name := range field.Headers {
				column.Rivals = append(column.Rivals, row.free(name)...)
			}
			column.Rivals = slices.DeleteFunc(column.Rivals, func(i int) bool { return row.currencies[i] != column.currency })
			l.columns[field.Name] = column
		}
	}
}

// unsharedName holds back a field's own name where another falls back on it: "Description" alone is the name.
func (m *mapper) unsharedName(field Field) []string {
	if slices.ContainsFunc(m.schema, func(other Field) bool { return slices.Contains(other.Fallbacks, field.Name) }) {
		return nil
	}
	return []string{field.Name}
}

// free lists the columns of that name that no field has taken, the one that is spelled so first.
func (r *headerRow) free(name string) []int {
	if !slices.Contains(r.taken, false) {
		return nil
	}
	places := slices.DeleteFunc(slices.Clone(r.places[foldHeader(name)]), func(i int) bool { return r.taken[i] })
	if exact := slices.IndexFunc(places, func(i int) bool { return r.header[i] == name }); exact > 0 {
		places[0], places[exact] = places[exact], places[0]
	}
	return places
}

// PlacesOf finds the column that a user named: as typed if there is one, else by its folded form.
func PlacesOf(header []string, name string) []int {
	var exact, folded []int
	wanted := foldHeader(name)
	for i, text := range header {
		if text == name {
			exact = append(exact, i)
		} else if text != "" && foldHeader(text) == wanted {
			folded = append(folded, i)
		}
	}
	if len(exact) > 0 {
		return exact
	}
	return folded
}

// foldHeader keeps letters and digits, and the signs that tell "Item #" from "Item".
func foldHeader(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '#' || r == '%' {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(text))
}

// cutHeaderCurrency splits "Price (EUR)", "Price €" and "price_eur".
func cutHeaderCurrency(header string) (name, currency string) {
	text := strings.TrimRight(header, ")] ")
	if i := strings.LastIndexAny(text, "([ _"); i > 0 && strings.Contains(strings.ToLower(text[:i]), "price") {
		if currency, ok := currencyOf(text[i+1:]); ok {
			return text[:i], currency
		}
	}
	return header, ""
}

// QuoteAll lists the first few names that are not blank, for a message.
func QuoteAll(names []string) string {
	const most = 25
	var quoted []string
	for _, name := range names {
		if name != "" {
			quoted = append(quoted, quote(name))
		}
	}
	if len(quoted) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted[:most], ", "), len(quoted)-most)
	}
	return strings.Join(quoted, ", ")
}
