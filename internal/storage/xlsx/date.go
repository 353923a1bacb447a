package xlsx

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

const (
	secondsPerDay = 24 * 60 * 60
	// lastDay is the end of the year 9999.
	lastDay = 2958466
)

// date shows a count of days as the section spells it, with English names.
func (s *section) date(days float64, countsFrom1904 bool) string {
	seconds, milliseconds := int64(math.Round(days*secondsPerDay)), int64(0)
	if s.has(placeholder, "0") {
		all := int64(math.Round(days * secondsPerDay * 1000))
		seconds, milliseconds = all/1000, all%1000
	}
	start := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	switch {
	case countsFrom1904:
		start = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	case days < 60:
		start = start.AddDate(0, 0, 1) // spreadsheets count a 29 February 1900
	}
	at := time.Unix(start.Unix()+seconds, 0).UTC()
	var shown strings.Builder
	decimals := fmt.Sprintf("%03d", milliseconds)
	for i, t := range s.tokens {
		switch {
		case t.kind == datePart:
			shown.WriteString(s.datePart(i, at, seconds))
		case t.kind == placeholder && decimals != "":
			shown.WriteString(decimals[:1])
			decimals = decimals[1:]
		default:
			shown.WriteString(t.text)
		}
	}
	return strings.TrimSpace(shown.String())
}

func (s *section) datePart(i int, at time.Time, seconds int64) string {
	part := s.tokens[i].text
	padded := func(n int64) string { return fmt.Sprintf("%0*d", min(2, len(strings.Trim(part, "[]"))), n) }
	switch {
	case part == "am/pm":
		return at.Format("PM")
	case part == "a/p":
		return at.Format("PM")[:1]
	case part[0] == '[':
		return padded(seconds / map[byte]int64{'h': 3600, 'm': 60, 's': 1}[part[1]])
	case part[0] == 'y' && len(part) <= 2:
		return at.Format("06")
	case part[0] == 'y':
		return at.Format("2006")
	case part[0] == 'h' && (s.has(datePart, "am/pm") || s.has(datePart, "a/p")):
		return padded(int64((at.Hour()+11)%12 + 1))
	case part[0] == 'h':
		return padded(int64(at.Hour()))
	case part[0] == 's':
		return padded(int64(at.Second()))
	case part[0] == 'd':
		return at.Format([]string{"2", "02", "Mon", "Monday"}[min(len(part), 4)-1])
	case len(part) <= 2 && s.isMinutes(i):
		return padded(int64(at.Minute()))
	case len(part) == 5:
		return at.Format("Jan")[:1]
	}
	return at.Format([]string{"1", "01", "Jan", "January"}[min(len(part), 4)-1])
}

// isMinutes tells an m that follows hours or comes before seconds from a month.
func (s *section) isMinutes(i int) bool {
	isPart := func(t token) bool { return t.kind == datePart }
	if next := slices.IndexFunc(s.tokens[i+1:], isPart); next >= 0 && s.tokens[i+1+next].text[0] == 's' {
		return true
	}
	for _, t := range slices.Backward(s.tokens[:i]) {
		if isPart(t) {
			return strings.Contains(t.text, "h")
		}
	}
	return false
}
