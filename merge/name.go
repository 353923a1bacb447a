package merge

import "github.com/onepart/onepart/internal/ground/text/words"

// NormalizeName reduces a name to what the merge key compares: lower-case words, numbers and
// meaningful symbols, one space apart. It is empty for a name with no letter or digit.
func NormalizeName(name string) string {
	return words.Normalize(name)
}

// IsUnit reports whether a lower-case word is a built-in spelling of a unit of measure.
//
// Deprecated: Compare units with [Policy.Unit], which also knows a connection's own spellings.
func IsUnit(word string) bool {
	return words.IsUnit(word)
}
