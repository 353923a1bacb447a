package feed

import (
	"maps"
	"slices"

	"github.com/onepart/onepart/internal/storage/feed/dialect"
)

// mapper recognises columns by their headers.
type mapper struct {
	schema    Schema
	asked     map[string]string // field to header or template
	constants map[string]string
	// systems are those that may have written the file. With isSystemGiven, the one there did.
	systems       []*dialect.System
	isSystemGiven bool
	// keyed is for JSON, where two spellings of a key need not meet in one object.
	keyed bool
}

func newMapper(schema Schema, options Options) (m *mapper, err error) {
	m = &mapper{schema: schema}
	if m.asked, err = schema.byField("map", options.Map); err != nil {
		return nil, err
	}
	if m.constants, err = schema.byField("set", options.Set); err != nil {
		return nil, err
	}
	for _, field := range schema {
		_, isAsked := m.asked[field.Name]
		switch _, isSet := m.constants[field.Name]; {
		case isSet && isAsked:
			return nil, valueError(0, "set", "--set: ", field.Name+" has both a column and a constant: give it one")
		case isSet && (field.Key || field.isSpareKey):
			return nil, valueError(0, "set", "--set: ", field.Name+" tells the rows apart, so it cannot be a constant")
		}
	}
	return m, nil
}

// byField spells an option's fields as the schema does.
func (s Schema) byField(option string, given map[string]string) (map[string]string, error) {
	spelled := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		i := s.indexOf(name)
		if i < 0 {
			return nil, noFieldError(option, name, s.names(false))
		}
		spelled[s[i].Name] = trim(given[name])
	}
	return spelled, nil
}

// indexOf finds a field by its name, or else by one of its headers.
func (s Schema) indexOf(name string) int {
	folded := foldHeader(name)
	isName := func(other string) bool { return foldHeader(other) == folded }
	if i := slices.IndexFunc(s, func(f Field) bool { return isName(f.Name) }); i >= 0 {
		return i
	}
	return slices.IndexFunc(s, func(f Field) bool { return slices.ContainsFunc(f.allHeaders(), isName) })
}

// wanted lists the names of columns that a field may be read from by its own name or on request.
func (m *mapper) wanted() []string {
	names := m.schema.names(false)
	for _, text := range m.asked {
		names = append(names, columnNames(text)...)
	}
	return names
}

// keyStrength is how well a table's rows can be told apart.
type keyStrength uint8

const (
	noKey keyStrength = iota
	// doubtfulKey is a column that a last resort named.
	doubtfulKey
	spareKey
	ownKey
)

// layout is one row read as a header.
type layout struct {
	*headerRow
	columns map[string]Column
	// settled are the fields that a user or the system has spoken for, if only to leave them unread,
	// and isAsked those of the user.
	settled, isAsked map[string]bool
	system           *dialect.System
	key              keyStrength
	// signs is how many of its columns show the system.
	signs int
	// found counts the fields that have a column, and named those that a fallback did not give it.
	found, named int
	// fault says why it cannot be used, even if it is the header.
	fault func(line int) error
}

// layout gives the fields their columns: first as asked, then as the system has them, then by their headers.
func (m *mapper) layout(header []string) layout {
	l := layout{headerRow: newHeaderRow(header), columns: map[string]Column{}, settled: map[string]bool{}}
	for _, field := range m.schema {
		m.takeAsked(&l, field)
	}
	l.isAsked = maps.Clone(l.settled)
	if l.system, l.signs = m.systemOf(l.headerRow); l.system != nil {
		l.takeSystemColumns(m.schema)
	}
	m.takeByHeaders(&l)
	if l.system != nil {
		l.takeSpareID()
	}
	return l
}

// takeByHeaders tries the surer names first. One foreign word among English headers may mean anything, so it comes last.
func (m *mapper) takeByHeaders(l *layout) {
	open := slices.DeleteFunc(slices.Clone(m.schema), func(f Field) bool { return l.settled[f.Name] || f.isQualifier })
	takeBy := func(names func(Field) []string) {
		for _, field := range open {
			for _, name := range names(field) {
				if _, has := l.columns[field.Name]; !has {
					m.take(l, field, l.free(name))
				}
			}
		}
	}
	foreignHeaders := func(f Field) []string { return f.foreignHeaders }
	isForeign := l.foreignColumns(m.schema) > 1
	takeBy(m.unsharedName)
	takeBy(func(f Field) []string { return f.Headers })
	if isForeign {
		takeBy(foreignHeaders)
	}
	l.named = l.found
	takeBy(func(f Field) []string { return f.Fallbacks })
	takeBy(func(f Field) []string { return []string{f.Name} })
	takeBy(foreignHeaders)
	takeBy(func(f Field) []string {
		if f.Key && !isForeign && l.key != noKey {
			return nil
		}
		return f.foreignFallbacks
	})
	if _, hasName := l.columns["name"]; hasName && l.key == noKey && l.system == nil {
		takeBy(func(f Field) []string { return f.lastResorts })
		if l.key != noKey {
			l.key = doubtfulKey
		}
	}
	l.noteRivals(open)
}

// foreignColumns counts those whose header is a usual one in another language than English.
func (r *headerRow) foreignColumns(schema Schema) int {
	var places []int
	for _, field := range schema {
		for _, name := range slices.Concat(field.foreignHeaders, field.foreignFallbacks) {
			places = append(places, r.placesOf(name)...)
		}
	}
	slices.Sort(places)
	return len(slices.Compact(places))
}

func (m *mapper) takeAsked(l *layout, field Field) {
	if constant, isSet := m.constants[field.Name]; isSet {
		l.setConstant(field.Name, constant)
	}
	text, isAsked := m.asked[field.Name]
	if isAsked {
		l.settled[field.Name] = true
	}
	if text == "" {
		return
	}
	place := func(name string) int {
		places := PlacesOf(l.header, name)
		if len(places) == 0 {
			header := l.header
			l.fault = func(line int) error { return NoColumnError(line, header, name, field.Name) }
			return -1
		}
		m.refuseRivals(l, field, places)
		return places[0]
	}
	if !isTemplate(l.header, text) {
		if index := place(text); index >= 0 {
			column := l.columnAt(field, index)
			column.isChosen = true
			l.add(field, column)
		}
	} else if built, has := parseTemplate(text, place); has {
		l.add(field, l.columnFrom(field, []template{built}))
	}
}

func (l *layout) setConstant(field, value string) {
	l.columns[field] = Column{Field: field, Header: field, Index: -1, from: []template{{text: field, lead: value}}, isChosen: true}
	l.settled[field] = true
}

// take gives the field the first of the places, if there is one.
func (m *mapper) take(l *layout, field Field, places []int) {
	if len(places) == 0 {
		return
	}
	// A system repeats a header for a table within its own, and every barcode column is read.
	if l.system == nil && !field.isSpareKey {
		m.refuseRivals(l, field, places)
	}
	l.add(field, l.columnAt(field, places[0]))
}

func (m *mapper) refuseRivals(l *layout, field Field, places []int) {
	if header := l.header; len(places) > 1 && !m.keyed {
		l.fault = func(line int) error { return RivalColumnsError(line, header, places[0], places[1], field.Name) }
	}
}

func (r *headerRow) columnAt(field Field, index int) Column {
	return Column{Field: field.Name, Header: r.header[index], Index: index, currency: r.currencies[index], isCode: field.Key || field.isSpareKey}
}

// columnFrom takes templates that each have a column.
func (r *headerRow) columnFrom(field Field, from []template) Column {
	column := r.columnAt(field, from[0].parts[0].index)
	column.Header, column.from, column.isChosen = from[0].text, from, true
	return column
}

func (l *layout) add(field Field, column Column) {
	l.columns[field.Name] = column
	for _, index := range column.indexes() {
		l.taken[index] = true
	}
	switch {
	case field.Key:
		l.key = ownKey
	case field.isSpareKey:
		l.key = max(l.key, spareKey)
	}
	if !field.isQualifier {
		l.found++
	}
}

func (l *layout) noteRivals(fields Schema) {
	for _, field := range fields {
		if column, has := l.columns[field.Name]; has {
			column.Rivals = l.free(field.Name)
			for _, name := range field.allHeaders() {
				column.Rivals = append(column.Rivals, l.free(name)...)
			}
			column.Rivals = slices.DeleteFunc(column.Rivals, func(i int) bool {
				return l.currencies[i] != column.currency || l.system != nil && l.header[i] == column.Header
			})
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
