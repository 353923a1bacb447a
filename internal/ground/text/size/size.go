// Package size reads the sizes in names and queries, such as "16 oz" and "6/16 oz", and compares them.
package size

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/onepart/onepart/internal/ground/text/words"
)

const fluidOunce = "fl oz"

// Size is a number and its unit, both in canonical spelling.
type Size struct {
	// Number may have bars, as "6/16" has. "6x16" is read as "6/16".
	Number string
	// Unit is "fl oz" for a fluid ounce, and "in" for an inch mark.
	Unit string
}

// In lists every size in a name that went through words.Normalize.
func In(normalized string) []Size {
	var sizes []Size
	previous := ""
	for word := range strings.SplitSeq(normalized, " ") {
		if s, found := Of(previous, word); found {
			sizes = append(sizes, s)
		}
		previous = word
	}
	return sizes
}

// Parse reads raw text that is exactly one size: "16oz" and "16 fl oz", but not "16 pickles".
func Parse(text string) (Size, bool) {
	number, unit, _ := strings.Cut(words.Normalize(text), " ")
	s, found := Of(number, unit)
	if !found || hasLetter(s.Number) {
		return Size{}, false
	}
	return s, true
}

// Of reads two neighbouring words of a normalized name as a size. Letters may stand before a bar, as
// in "m8x20 mm", but "b12 pack" is a model in a pack.
func Of(number, unit string) (Size, bool) {
	if last, _ := utf8.DecodeLastRuneInString(number); !unicode.IsNumber(last) {
		return Size{}, false
	}
	switch {
	case unit == "fl" || unit == fluidOunce:
		unit = fluidOunce
	case unit == `"`:
		unit = "in"
	case !words.IsUnit(unit):
		return Size{}, false
	}
	// The x leads the word in "6 x16 oz".
	s := Size{Number: strings.ReplaceAll(strings.TrimPrefix(number, "x"), "x", "/"), Unit: unit}
	if hasLetter(s.Each()) {
		return Size{}, false
	}
	return s, true
}

// Each is the number after the last bar: the 16 of "6/16 oz" and of "16 oz".
func (s Size) Each() string {
	return s.Number[strings.LastIndexByte(s.Number, '/')+1:]
}

// Count is what stands before the last bar, if there is one. It may also be a fraction's numerator.
func (s Size) Count() string {
	return s.Number[:max(0, strings.LastIndexByte(s.Number, '/'))]
}

// BaseUnit is Unit with "fl oz" as "oz", since people who type a size leave the "fl" out.
func (s Size) BaseUnit() string {
	return strings.TrimPrefix(s.Unit, "fl ")
}

func hasLetter(text string) bool {
	return strings.ContainsFunc(text, unicode.IsLetter)
}
