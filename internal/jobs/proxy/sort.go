package proxy

import (
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/storage/searchapi"
)

const (
	textMatch = "_text_match"
	eval      = "_eval"
)

// segment is some keys of a sort that can be ranked by in one step.
type segment struct {
	keys []searchapi.Item
	// side is the records that Typesense sorts, unless the segment is the text match or has a test.
	side side
	// test is the filter of an _eval.
	test *searchapi.Filter
	// hidesTies says that the hits do not show which of them are equal.
	hidesTies bool
}

func (s *segment) isMatch() bool { return len(s.keys) > 0 && s.keys[0].Field() == textMatch }

func (s *segment) isAsked() bool { return !s.isMatch() && s.test == nil }

func (s *segment) fields() (fields []string) {
	for _, key := range s.keys {
		if !s.hidesTies {
			fields = append(fields, key.Field())
		}
	}
	return fields
}

func (s *segment) sortBy() string {
	texts := make([]string, len(s.keys))
	for i, key := range s.keys {
		texts[i] = string(key)
	}
	return strings.Join(texts, ",")
}

// sortKeys is the sort as Typesense completes it.
func (m *merger) sortKeys() (keys []searchapi.Item) {
	const mostKeys = 3
	isMatch := func(key searchapi.Item) bool { return key.Field() == textMatch }
	for _, key := range searchapi.SplitList(m.search.Params["sort_by"]) {
		keys = append(keys, searchapi.Item(key))
	}
	if len(keys) == 0 {
		keys = append(keys, textMatch+":desc")
		if m.schema.defaultSort != "" {
			keys = append(keys, searchapi.Item(m.schema.defaultSort+":desc"))
		}
	}
	if m.isBrowse() {
		return slices.DeleteFunc(keys, isMatch)
	}
	if len(keys) < mostKeys && !slices.ContainsFunc(keys, isMatch) {
		keys = append(keys, textMatch+":desc")
	}
	return keys
}

func (m *merger) sortsByMatchFirst() bool {
	keys := m.sortKeys()
	return len(keys) > 0 && keys[0].Field() == textMatch
}

func (m *merger) sortsByPrice() bool {
	return slices.ContainsFunc(m.sortKeys(), m.isPriceKey)
}

func (m *merger) isPriceKey(key searchapi.Item) bool {
	if key.Field() == eval {
		return m.fields.mentionsPrice(key.Options())
	}
	return m.fields.sideOfField(key.Field()) == priceSide
}

func (f *fields) mentionsPrice(text string) bool {
	return slices.ContainsFunc(f.prices, func(field string) bool { return strings.Contains(text, field+":") })
}

// sortSegments cuts the sort wherever it goes from one side to another. It has at least one.
func (m *merger) sortSegments() (segments []segment, err error) {
	keys := m.sortKeys()
	for i, key := range keys {
		field, options := key.Field(), key.Options()
		next := segment{keys: []searchapi.Item{key}, side: m.fields.sideOfField(field)}
		isPriceAfter := slices.ContainsFunc(keys[i+1:], m.isPriceKey)
		switch {
		case field == eval && m.sortsByPrice() && !strings.HasPrefix(options, "["):
			if next.test, err = searchapi.ParseFilter(options); err != nil || next.test == nil {
				return nil, errSort
			}
		case field == eval && m.isPriceKey(key), field == textMatch && options != "" && isPriceAfter:
			return nil, errSort
		case field != textMatch:
			isComputed := strings.HasPrefix(field, "_") || options != "" && !strings.HasPrefix(options, "missing_values")
			next.hidesTies = isComputed || !m.search.Key.Fixed.Shows(field)
			if next.hidesTies && isPriceAfter {
				return nil, errSort
			}
		}
		if n := len(segments); n > 0 && next.isAsked() && segments[n-1].isAsked() && segments[n-1].side == next.side {
			last := &segments[n-1]
			last.keys, last.hidesTies = append(last.keys, key), last.hidesTies || next.hidesTies
		} else {
			segments = append(segments, next)
		}
	}
	if len(segments) == 0 {
		segments = []segment{{hidesTies: true}}
	}
	return segments, nil
}
