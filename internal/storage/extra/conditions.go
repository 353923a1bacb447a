package extra

import (
	"regexp"
	"slices"
	"strings"

	"github.com/shopspring/decimal"
	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/config"
)

// LeavesOut reports whether a record fails the connection's only, or meets its except, in any field but
// the ignored one.
func LeavesOut(connection *config.Connection, find Finder, ignored string) bool {
	for field := range connection.Only {
		if field != ignored && !holdsAny(find(field), connection.Only.Values(field)) {
			return true
		}
	}
	for field := range connection.Except {
		if field != ignored && holdsAny(find(field), connection.Except.Values(field)) {
			return true
		}
	}
	return false
}

func holdsAny(stored []gjson.Result, wanted []string) bool {
	return slices.ContainsFunc(wanted, func(text string) bool {
		if strings.TrimSpace(text) == "" {
			return len(stored) == 0
		}
		return slices.ContainsFunc(stored, func(value gjson.Result) bool { return means(value.String(), text) })
	})
}

// means reports whether two values say the same, whatever types a pipeline or a file has given them.
func means(a, b string) bool {
	a, b = strings.TrimSpace(a), strings.TrimSpace(b)
	isBool := func(text string) bool { return strings.EqualFold(text, "true") || strings.EqualFold(text, "false") }
	switch {
	case strings.EqualFold(a, b):
		return true
	case isBool(a) || isBool(b):
		x, isFlag := FlagOf(a)
		y, isFlagToo := FlagOf(b)
		return isFlag && isFlagToo && x == y
	}
	return IsPlainNumber(a) && IsPlainNumber(b) && decimal.RequireFromString(a).Equal(decimal.RequireFromString(b))
}

// FlagOf reads text that stands for true or false.
func FlagOf(text string) (flag, isFlag bool) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "true", "t", "yes", "y", "1", "1.0":
		return true, true
	case "false", "f", "no", "n", "0", "0.0":
		return false, true
	}
	return false, false
}

var plainNumber = regexp.MustCompile(`^-?(0|[1-9][0-9]*)(\.[0-9]+)?$`)

// IsPlainNumber reports false for a code with leading zeros, since 01 and 1 may be two categories.
func IsPlainNumber(text string) bool {
	return plainNumber.MatchString(text)
}
