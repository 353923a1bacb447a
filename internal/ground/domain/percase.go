package domain

import (
	"strconv"
	"strings"
)

// ParseUnitsPerCase reads a plain whole number above zero, such as 6 or 6.0. It gives zero for any other
// text, and for a number that a collection's int32 field could not hold.
func ParseUnitsPerCase(text string) int {
	whole, fraction, _ := strings.Cut(strings.TrimSpace(text), ".")
	if whole == "" || strings.Trim(fraction, "0") != "" {
		return 0
	}
	count, err := strconv.ParseInt(whole, 10, 32)
	if err != nil {
		return 0
	}
	return max(int(count), 0)
}
