package feed

import (
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/storage/feed/dialect"
)

// rowRule is a system's rule for a kind of row, with the places of its columns in one file.
type rowRule struct {
	kind          dialect.RowKind
	has           map[int][]string
	blank, filled []int
	sameParent    bool
}

// bindRule reports false if the header lacks what the rule asks about.
func bindRule(header *headerRow, rule dialect.RowRule) (bound rowRule, applies bool) {
	placesOf := func(names []string) (places []int) {
		for _, name := range names {
			if place := header.first(name); place >= 0 {
				places = append(places, place)
			}
		}
		return places
	}
	bound = rowRule{kind: rule.Kind, has: map[int][]string{}, blank: placesOf(rule.Blank), filled: placesOf(rule.Filled), sameParent: rule.SameParent}
	for name, values := range rule.Has {
		if header.first(name) < 0 {
			return bound, false
		}
		bound.has[header.first(name)] = values
	}
	return bound, (len(rule.Blank) == 0 || len(bound.blank) > 0) && (len(rule.Filled) == 0 || len(bound.filled) > 0)
}

func (r *rowRule) fits(row *Row, followsParent bool) bool {
	isFilled := func(index int) bool { return row.at(index).Text != "" }
	for index, values := range r.has {
		isValue := func(item string) bool {
			return slices.ContainsFunc(values, func(value string) bool { return strings.EqualFold(trim(item), value) })
		}
		if !slices.ContainsFunc(strings.Split(row.at(index).Text, ","), isValue) {
			return false
		}
	}
	return (followsParent || !r.sameParent) && !slices.ContainsFunc(r.blank, isFilled) && (len(r.filled) == 0 || slices.ContainsFunc(r.filled, isFilled))
}
