package orderfile

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/ordertext"
)

// askedColumns are the columns that the user gave to fields. An empty name leaves the field unread.
type askedColumns map[role]string

func newAskedColumns(byField map[string]string) (askedColumns, error) {
	asked := askedColumns{}
	for _, field := range slices.Sorted(maps.Keys(byField)) {
		named := meaningOf(field).role
		if i := slices.IndexFunc(fields, func(r role) bool { return feed.FoldHeader(string(r)) == feed.FoldHeader(field) }); i >= 0 {
			named = fields[i]
		}
		if !slices.Contains(fields, named) {
			return nil, feed.NoFieldError(field, namesOf(fields))
		}
		asked[named] = feed.Trim(byField[field])
	}
	return asked, nil
}

func namesOf(roles []role) (names []string) {
	for _, r := range roles {
		names = append(names, string(r))
	}
	return names
}

// placesIn finds the column that was asked for a field: as typed if there is one, else by its folded form.
func (a askedColumns) placesIn(names []string, field role) []int {
	if a[field] == "" {
		return nil
	}
	return feed.PlacesOf(names, a[field])
}

// header is a row read as the names of columns.
type header struct {
	names    []string
	meanings []meaning
	// spans are where the names stand, if spaces part them.
	spans []span
}

func newHeader(names []string, asked askedColumns) header {
	h := header{names: names, meanings: make([]meaning, len(names))}
	for i, text := range names {
		h.meanings[i] = meaningOf(text)
	}
	for _, field := range fields {
		for _, i := range asked.placesIn(names, field) {
			if h.meanings[i].role != field {
				h.meanings[i] = meaning{role: field}
			}
			m := &h.meanings[i]
			*m = meaning{role: field, unit: m.unit, per: m.per, currency: m.currency, isAsked: true}
		}
	}
	return h
}

// roles counts the kinds of column that are known.
func (h *header) roles() int {
	seen := map[role]bool{unknown: true, remark: true}
	for _, m := range h.meanings {
		if !m.isVague {
			seen[m.role] = true
		}
	}
	return len(seen) - 2
}

func (h *header) has(roles ...role) bool {
	return slices.ContainsFunc(h.meanings, func(m meaning) bool { return slices.Contains(roles, m.role) })
}

func startsWithDigit(text string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, "$€£-"))
	return unicode.IsDigit(first)
}

// standing is how sure it is that a row is a header.
type standing int

const (
	noHeader standing = iota
	// A title such as "Name, Corner Market" looks the same, so a better header below may overrule it.
	likelyHeader
	sureHeader
)

var listHeading = regexp.MustCompile(`(?i)^(?:items|products|goods)$`)

// standing weighs the row. Within a table it takes more, since a data row must not be lost to it.
func (h *header) standing(isInTable, isFirstRow bool) standing {
	var numbers, codes, sentences, others int
	for i, text := range h.names {
		switch {
		case h.meanings[i].role != unknown && !h.meanings[i].isVague || text == "":
		case startsWithDigit(text):
			numbers++
		case ordertext.IsCode(text):
			codes++
		case ordertext.IsSentence(text) || ordertext.IsCourtesy(text):
			sentences++
		default:
			others++
		}
	}
	roles, hasKey := h.roles(), h.has(keys...)
	isPlainWord := func(m meaning) bool { return m.role == sku && m.mayNumberLines && m.orElse == unknown }
	isQuantity := func(m meaning) bool { return m.role == quantity && m.orElse != remark && m.orElse != price }
	isPlainQuantity := func(m meaning) bool { return m.role == quantity && m.unit == "" && m.orElse == unknown }
	switch {
	case numbers+codes == 0 && hasKey && roles > 1:
		return sureHeader
	case isInTable && numbers+codes+sentences+others == 0 && h.has(sku, upc) && !slices.ContainsFunc(h.meanings, isPlainWord) && !h.endsInColon():
		return sureHeader
	case numbers+codes+sentences == 0 && !hasKey && slices.ContainsFunc(h.meanings, isQuantity) && others > 0 && (!isInTable || roles > 1 && slices.ContainsFunc(h.meanings, isPlainQuantity)):
		return likelyHeader
	case isInTable || !hasKey, len(h.names) == 1 && listHeading.MatchString(h.names[0]):
		return noHeader
	case roles > 1 && (isFirstRow || numbers+codes < roles):
		return likelyHeader
	case numbers == 0 && (isFirstRow || codes+sentences == 0) && !h.endsInColon():
		return likelyHeader
	}
	return noHeader
}

func (h *header) endsInColon() bool {
	return slices.ContainsFunc(h.names, func(text string) bool { return strings.HasSuffix(text, ":") })
}

// named leaves out the blank names at the end.
func (h *header) named() []string {
	names := h.names
	for len(names) > 0 && names[len(names)-1] == "" {
		names = names[:len(names)-1]
	}
	return names
}

// clash is the error for two columns of one name, where it matters which is read.
func (h *header) clash(line int, chosen []column) error {
	for _, c := range chosen {
		if c.role == ref || c.role == size || c.role == pack || !slices.Contains(fields, c.role) {
			continue
		}
		for i, m := range h.meanings {
			if i > c.index && m == h.meanings[c.index] && !m.isVague {
				return feed.RivalColumnsError(line, h.names, c.index, i, string(c.role))
			}
		}
	}
	return nil
}
