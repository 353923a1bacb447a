package channels

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// gap is a place where a name can be taken apart. The later kinds cost more readability.
type gap int

const (
	betweenParts   gap = iota // "Cover / Green", "Cover, Green"
	betweenPhrases            // "Kraut" and "5 gallon", "Crock" and "(Blue Glaze)"
	betweenWords              // "5" and "gallon"
	nowhere                   // "6/16", "w/Lid", and inside brackets
)

var (
	gaps = regexp.MustCompile(`[\s\pZ]+[\p{Pd}/|·•]+[\s\pZ]+|[,;:][\s\pZ]+|[，、；]|[\s\pZ]+|[/|_]`)
	// A label belongs with the word after it, and a joint with the words on both sides.
	label = regexp.MustCompile(`(?i)^(size|no\.?|model|type|grade|batch|with|without|for|in)$`)
	joint = regexp.MustCompile(`(?i)^(of|x|×|and|&|\+)$`)
)

// segment is a stretch of a name, with what stood between it and the one before.
type segment struct {
	separator string
	text      string
}

// split takes a name apart at the gaps of the given kind, and at those that cost less.
func split(name string, finest gap) []segment {
	var segments []segment
	places := gaps.FindAllStringIndex(name, -1)
	start, wordStart, brackets, separator := 0, 0, 0, ""
	for i, place := range places {
		wordEnd := len(name)
		if i+1 < len(places) {
			wordEnd = places[i+1][0]
		}
		before, between, after := name[wordStart:place[0]], name[place[0]:place[1]], name[place[1]:wordEnd]
		brackets += strings.Count(before, "(") + strings.Count(before, "[") - strings.Count(before, ")") - strings.Count(before, "]")
		if kindOf(before, between, after, brackets > 0) <= finest {
			segments = append(segments, segment{separator, name[start:place[0]]})
			start, separator = place[1], between
		}
		wordStart = place[1]
	}
	return append(segments, segment{separator, name[start:]})
}

func kindOf(before, between, after string, inBrackets bool) gap {
	isNumber := func(word string) bool { return word != "" && !strings.ContainsFunc(word, unicode.IsLetter) }
	tight := between == "/" || between == "|" || between == "_"
	switch {
	case inBrackets, before == "", after == "", strings.EqualFold(before+between, "w/"),
		isNumber(before) && strings.IndexFunc(after, unicode.IsDigit) == 0 && strings.TrimSpace(between) == "/":
		return nowhere
	case tight:
		return betweenPhrases
	case strings.TrimSpace(between) != "":
		return betweenParts
	case isNumber(before) || label.MatchString(before) || joint.MatchString(before) || joint.MatchString(after):
		return betweenWords
	}
	return betweenPhrases
}

// rearrangement orders the segments of each name of one collision. It gives their places in the
// name, and the names come sorted.
type rearrangement func(names [][]segment) [][]int

func reorder(variants []*variant, finest gap, rearrange rearrangement) []string {
	names := make([][]segment, len(variants))
	for i, v := range variants {
		names[i] = split(v.name, finest)
	}
	reordered := make([]string, len(names))
	for i, order := range rearrange(names) {
		segments := names[i]
		// The segment that comes to the front leaves its separator to the one that was there.
		segments[0].separator, segments[order[0]].separator = segments[order[0]].separator, ""
		var name strings.Builder
		for _, place := range order {
			name.WriteString(segments[place].separator + segments[place].text)
		}
		reordered[i] = name.String()
	}
	return reordered
}

// afterSharedStart moves what all the names start with to the end.
func afterSharedStart(names [][]segment) [][]int {
	shared := len(names[0])
	for _, name := range names {
		shared = min(shared, sharedStart(names[0], name))
	}
	orders := make([][]int, len(names))
	for i, name := range names {
		orders[i] = rotation(len(name), shared)
	}
	return orders
}

// afterNearestStart moves to the end what a name shares with the one that is most like it.
func afterNearestStart(names [][]segment) [][]int {
	orders := make([][]int, len(names))
	for i, name := range names {
		shared := 0
		if i > 0 {
			shared = sharedStart(name, names[i-1])
		}
		if i+1 < len(names) {
			shared = max(shared, sharedStart(name, names[i+1]))
		}
		orders[i] = rotation(len(name), shared)
	}
	return orders
}

// rarestFirst leads with the segments that the fewest names have.
func rarestFirst(names [][]segment) [][]int {
	uses := map[string]int{}
	for _, name := range names {
		for _, s := range name {
			uses[s.text]++
		}
	}
	orders := make([][]int, len(names))
	for i, name := range names {
		orders[i] = rotation(len(name), 0)
		slices.SortStableFunc(orders[i], func(a, b int) int {
			return cmp.Compare(min(uses[name[a].text], len(names)), min(uses[name[b].text], len(names)))
		})
	}
	return orders
}

func sharedStart(a, b []segment) int {
	n := 0
	for n < len(a) && n < len(b) && a[n].text == b[n].text {
		n++
	}
	return n
}

func rotation(length, first int) []int {
	order := make([]int, length)
	for i := range order {
		order[i] = (first + i) % length
	}
	return order
}
