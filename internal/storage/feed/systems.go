package feed

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/onepart/onepart/internal/storage/feed/dialect"
)

// NoSystem is the Options.System that has a catalog read by its headers alone.
const NoSystem = "none"

// spareID is the field for a system's own key to a row, which stands in where the SKU cannot be the id.
const spareID = "spare_id"

// SystemName names a system whose exports are known.
type SystemName struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Systems lists them by id.
func Systems() (names []SystemName) {
	for _, system := range dialect.Systems() {
		names = append(names, SystemName{system.ID, system.Name})
	}
	return names
}

// allowSystems takes Options.System.
func (m *mapper) allowSystems(id string) error {
	all := dialect.Systems()
	switch i := slices.IndexFunc(all, func(s *dialect.System) bool { return headerKey(s.ID) == headerKey(id) }); {
	case id == "":
		m.systems = all
	case i >= 0:
		m.systems, m.isSystemGiven = all[i:i+1], true
	case id != NoSystem:
		var ids []string
		for _, system := range all {
			ids = append(ids, system.ID)
		}
		return valueError(0, "system", "--system: ", quote(id)+" is unknown: use "+strings.Join(ids, ", ")+" or "+NoSystem)
	}
	return nil
}

// systemOf is the system with the largest sign in the header, or nil, and that sign's size.
func (m *mapper) systemOf(row *headerRow) (best *dialect.System, largest int) {
	if m.isSystemGiven {
		best = m.systems[0]
	}
	if row.isExport() {
		return best, 0
	}
	for _, system := range m.systems {
		if !m.isSystemGiven && row.outranks(system, "sku") {
			continue
		}
		for _, sign := range system.Signs {
			if len(sign) > largest && !slices.ContainsFunc(sign, func(name string) bool { return row.first(name) < 0 }) {
				best, largest = system, len(sign)
			}
		}
	}
	return best, largest
}

// plainNames are the headers that leave no doubt about their field.
var plainNames = map[string]string{"sku": "sku", "name": "name", "list_price": "price"}

// outranks reports whether the header has a column of the field's plain name, of which the system knows nothing.
func (r *headerRow) outranks(system *dialect.System, field string) bool {
	name := plainNames[field]
	_, isListed := system.Fields[field]
	if name == "" || !isListed || r.first(name) < 0 {
		return false
	}
	known := slices.Concat(append(slices.Collect(maps.Values(system.Fields)), system.Misleading)...)
	return !slices.ContainsFunc(known, func(other string) bool { return strings.EqualFold(other, name) })
}

// isExport reports whether the header is onepart's own. Such rows are records as they are stored, so
// nothing is to be made of a status or the like that was passed through.
func (r *headerRow) isExport() bool {
	return slices.Contains(r.header, "erp_product_id") && slices.Contains(r.header, "delete_flag")
}

func (l *layout) takeSystemColumns(schema Schema) {
	askedFor := slices.Clone(l.taken)
	for _, field := range schema {
		texts, isListed := l.system.Fields[field.Name]
		if !isListed || l.outranks(l.system, field.Name) {
			continue
		}
		column, has := l.systemColumn(field, texts)
		if l.settled[field.Name] {
			// A user who names the system's own column still means it as the system writes it.
			if asked := l.columns[field.Name]; has && asked.Header != "" && asked.from == nil && column.Reads(asked.Index) {
				asked.from, asked.tidy = []template{columnTemplate(l.header, asked.Index)}, column.tidy
				l.columns[field.Name] = asked
			}
			continue
		}
		// A column that a user gave to another field is no longer the system's to give.
		if has && !askedFor[column.Index] {
			l.add(field, column)
		}
		l.settled[field.Name] = len(texts) == 0 || has && !askedFor[column.Index]
	}
}

func (l *layout) takeSpareID() {
	if _, hasID := l.columns["erp_product_id"]; hasID {
		return
	}
	if column, has := l.systemColumn(Field{Name: spareID, Key: true}, l.system.SpareID); has {
		l.columns[spareID], l.key = column, ownKey
	}
	if _, hasName := l.columns["name"]; hasName && l.system.NameAsID {
		l.key = ownKey
	}
}

// placesOfNumbered takes a * in the name for each number from 1 on that the header has.
func (r *headerRow) placesOfNumbered(name string) (places []int) {
	if !strings.Contains(name, "*") {
		return r.placesOf(name)
	}
	for number := 1; ; number++ {
		found := r.placesOf(strings.Replace(name, "*", strconv.Itoa(number), 1))
		if len(found) == 0 {
			return places
		}
		places = append(places, found...)
	}
}

// systemColumn reports false if the file has none of the columns that the texts name.
func (l *layout) systemColumn(field Field, texts []string) (Column, bool) {
	var from []template
	for _, text := range texts {
		if placeholder.MatchString(text) {
			if built, has := parseTemplate(text, l.first); has {
				from = append(from, built)
			}
			continue
		}
		for _, index := range l.placesOfNumbered(text) {
			from = append(from, columnTemplate(l.header, index))
			// Only barcodes and options are in each column of a repeated header.
			if !field.isSpareKey && field.Name != variant {
				break
			}
		}
	}
	if len(from) == 0 {
		return Column{}, false
	}
	column := l.columnFrom(field, from)
	column.tidy = l.system.Tidy[field.Name]
	return column, true
}
