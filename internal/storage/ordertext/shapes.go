package ordertext

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/onepart/onepart/internal/ground/domain"
)

var codeShape = regexp.MustCompile(`^[A-Za-z\d][\w#+/.-]{1,62}[A-Za-z\d+]$`)

// IsCode reports whether a text has the shape of a SKU that is more than digits: one word with letters
// and digits, or with a hyphen and no small letters.
func IsCode(text string) bool {
	hasDigit, hasLetter := strings.ContainsFunc(text, unicode.IsDigit), strings.ContainsFunc(text, unicode.IsLetter)
	isJoined := strings.ContainsAny(text, "-_") && !strings.ContainsFunc(text, unicode.IsLower)
	return (hasDigit && hasLetter || isJoined) && codeShape.MatchString(text)
}

// IsWording reports whether a text is a description, and no code: it has two words of letters.
func IsWording(text string) bool {
	const shortestWord = 3
	words := 0
	for field := range strings.FieldsSeq(text) {
		if len(field) >= shortestWord && !strings.ContainsFunc(field, unicode.IsDigit) && strings.ContainsFunc(field, unicode.IsLetter) {
			words++
		}
	}
	return words > 1
}

var placeholders = setOf("unknown none n/a na null nil tbd tba ? ?? ??? - -- --- – —")

// IsPlaceholder reports whether a text stands for nothing, as "N/A" does.
func IsPlaceholder(text string) bool { return text == "" || placeholders[strings.ToLower(text)] }

var sizeAlone = regexp.MustCompile(`^\d{1,3}(?:[x×/]\d{1,3}){1,2}$`)

// IsSize reports whether a text is a size or a pack and no more, as "6/16 oz" is.
func IsSize(text string) bool {
	return text != "" && isUnitNext(text) && isOnly(size, text) || sizeAlone.MatchString(text)
}

// IsReference reports whether a text is a date, a time, a phone number or an order's number and no more.
func IsReference(text string) bool { return isOnly(reference, text) }

func isOnly(wanted kind, text string) bool {
	if text == "" {
		return false
	}
	first := nextToken(text)
	return first.kind == wanted && first.text == text
}

// MayHideLine reports whether a text has a quantity or a code in it.
func MayHideLine(text string) bool {
	return len(text) > maxRowBytes || slices.ContainsFunc(tokenize(text), func(t token) bool {
		return t.kind == quantity || t.isCode() || t.kind == vague && strings.ContainsFunc(t.text, unicode.IsDigit)
	})
}

func (t token) isCode() bool { return t.kind == code || t.kind == labelledCode || t.kind == buyersCode }

// HasQuantity reports whether a text has a number that a unit or an x marks as a quantity.
func HasQuantity(text string) bool {
	return len(text) > maxRowBytes || slices.ContainsFunc(tokenize(text), func(t token) bool { return t.kind == quantity })
}

// ReadCodes reads a text of labelled codes and no more, such as "Vendor Item: 1616RG, UPC 869982000053".
func ReadCodes(text string) (codes domain.Line, ok bool) {
	tokens := slices.DeleteFunc(tokenize(text), func(t token) bool { return t.kind == mark })
	if len(tokens) == 0 || slices.ContainsFunc(tokens, func(t token) bool { return t.kind != labelledCode && t.kind != buyersCode }) {
		return codes, false
	}
	codes = (&phrase{good: tokens}).line(nil)
	return codes, len(codes.Doubts) == 0
}
