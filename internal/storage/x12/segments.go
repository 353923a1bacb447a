package x12

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// segment is one segment of a document.
type segment struct {
	number   int
	text     string
	elements []string // the first is the segment's id
	// lostEnd says that the next segment began before this one's terminator, and lostStart that this is that one.
	lostEnd, lostStart bool
}

// at is the element at a position, as in 2 for PO102.
func (s *segment) at(position int) string {
	if position >= len(s.elements) {
		return ""
	}
	return s.elements[position]
}

func (s *segment) id() string { return s.at(0) }

// opening finds the first segment and its element separator. Without an envelope only the usual
// separators count, since a table's row may begin with ST or PO1 as well.
var opening = regexp.MustCompile(`(?m)^[ \t]*ISA([^\w\s,./-])\d\d[^\w\s]|^[ \t]*(?:GS([*|^])PO[*|^]|ST([*|^])\d{3}[*|^~])|\A\s*(?:BEG|PO1)(\*)`)

// Starts reports whether the text holds X12, going by its start.
func Starts(text string) bool { return opening.MatchString(text) }

// syntax is a document's delimiters.
type syntax struct {
	separator, terminator string
	// isWrapped says that lines are broken at a fixed width, even within a segment.
	isWrapped bool
	// runOn finds the start of a segment that bears on order lines, within another's text.
	runOn *regexp.Regexp
}

// syntaxOf takes the terminator from what stands before the usual segments. The ISA states it too, but
// is often padded wrongly or names another.
func syntaxOf(text, separator string) syntax {
	const sampleBytes = 16 << 10
	sample, quoted := text[:min(len(text), sampleBytes)], regexp.QuoteMeta(separator)
	s := syntax{separator: separator, terminator: "\n"}
	votes := map[string]int{}
	for _, found := range regexp.MustCompile(`(\S)(\s*)(?:GS|ST|BEG|PO1|PID|CTT|SE|GE|IEA)`+quoted).FindAllStringSubmatch(sample, -1) {
		before, _ := utf8.DecodeRuneInString(found[1])
		switch {
		case found[1] != separator && !unicode.IsLetter(before) && !unicode.IsDigit(before) && !strings.ContainsRune(`.)"-%`, before):
			if votes[found[1]]++; votes[found[1]] > votes[s.terminator] || found[1] == "~" && votes["~"] == votes[s.terminator] {
				s.terminator = found[1]
			}
		case strings.Contains(found[2], "\n"):
			if votes["\n"]++; votes["\n"] > votes[s.terminator] {
				s.terminator = "\n"
			}
		}
	}
	if (len(votes) == 0 || s.terminator == "\n") && strings.Contains(sample, "~") && separator != "~" &&
		(len(votes) == 0 || strings.Count(sample, "~\n") > 0) {
		s.terminator = "~"
	}
	lines := strings.Split(strings.TrimRight(sample, "\n"), "\n")
	full := lines[:len(lines)-1]
	s.isWrapped = len(full) > 1 && !slices.ContainsFunc(full, func(line string) bool { return len(line) != len(full[0]) })
	s.runOn = regexp.MustCompile(strings.NewReplacer("*", quoted).Replace(
		`PO1*[^*]{0,20}*-?[\d.]+*[A-Z\d]{2}(?:*|$)|PID*[FSX]*|PO4*[\d.]{0,9}*[\d.]+*|CUR*(?:BY|SE)*|DTM*\d{3}*\d{6}|CTT*\d+(?:*|$)|ST*850*|SE*\d+*\w{4,9}$`))
	return s
}

var segmentStart = regexp.MustCompile(`^[ \t]*[A-Z][A-Z\d]{1,2}$`)

// split cuts a document into its segments. Text ahead of the first is a segment without an id.
// It stops once it has more than the most.
func split(text string, most int) (segments []segment, isTerminated bool) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.ToValidUTF8(text, "\ufffd"))
	found := opening.FindStringSubmatchIndex(text)
	if found == nil {
		found = []int{len(text), len(text)}
	}
	if before := strings.TrimSpace(text[:found[0]]); before != "" {
		segments = append(segments, segment{number: 1, text: before})
	}
	if found[0] == len(text) {
		return segments, true
	}
	s := syntaxOf(text[found[0]:], strings.Join(opening.FindStringSubmatch(text)[1:], ""))
	for whole := range strings.SplitSeq(text[found[0]:], s.terminator) {
		parts := s.parts(strings.TrimFunc(whole, isPadding))
		for i, part := range parts {
			elements := strings.Split(part, s.separator)
			for j := range elements {
				elements[j] = strings.TrimSpace(elements[j])
			}
			segments = append(segments, segment{len(segments) + 1, part, elements, i < len(parts)-1, i > 0})
			if len(segments) > most {
				return segments, false
			}
		}
	}
	return segments, strings.HasSuffix(strings.TrimRightFunc(text, isPadding), s.terminator) || s.terminator == "\n"
}

func isPadding(r rune) bool {
	return r == ' ' || r == '\n' || r == '\t' || r == 0 || r == '\x1a' || r == '\ufeff'
}

// parts is one segment, or several where terminators were lost between them.
func (s *syntax) parts(whole string) (parts []string) {
	var part strings.Builder
	finish := func() {
		text, start := strings.TrimFunc(part.String(), isPadding), 0
		for _, found := range s.runOn.FindAllStringIndex(text, -1) {
			if found[0] > 0 {
				parts, start = append(parts, text[start:found[0]]), found[0]
			}
		}
		if text != "" {
			parts = append(parts, text[start:])
		}
		part.Reset()
	}
	for line := range strings.SplitSeq(whole, "\n") {
		if id, _, found := strings.Cut(line, s.separator); found && !s.isWrapped && segmentStart.MatchString(id) {
			finish()
		}
		part.WriteString(line)
	}
	finish()
	return parts
}
