package searchapi

import "strings"

// SplitList cuts a sort_by, a facet_by or a list of fields at the commas between its items.
func SplitList(list string) (items []string) {
	start := 0
	add := func(end int) {
		if item := strings.TrimSpace(list[start:end]); item != "" {
			items = append(items, item)
		}
		start = end + 1
	}
	for i := range outsideBrackets(list, "([", ")]") {
		if list[i] == ',' {
			add(i)
		}
	}
	add(len(list))
	return items
}

// Item is an item of a sort_by or a facet_by, such as "price(missing_values: last):asc".
type Item string

// Field is what the item sorts or counts by.
func (i Item) Field() string {
	field, _, _ := strings.Cut(string(i), ":")
	field, _, _ = strings.Cut(field, "(")
	return strings.TrimSpace(field)
}

// Options is what stands in the item's brackets.
func (i Item) Options() string {
	_, rest, _ := strings.Cut(string(i), "(")
	return strings.TrimSpace(rest[:max(strings.LastIndex(rest, ")"), 0)])
}

// IsDescending reports the direction of a sort.
func (i Item) IsDescending() bool {
	return strings.HasSuffix(strings.ToLower(string(i)), "desc")
}
