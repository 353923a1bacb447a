package words

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsWordRune reports whether r is a letter, a digit or a mark on one.
func IsWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r && r <= 'z' || '0' <= r && r <= '9' || 'A' <= r && r <= 'Z'
	}
	return unicode.In(r, unicode.L, unicode.N, unicode.M)
}

// HasText reports whether there is a letter or digit.
func HasText(text string) bool {
	return strings.ContainsFunc(text, isLetterOrNumber)
}

// HasDigit reports whether there is a digit.
func HasDigit(text string) bool {
	return strings.ContainsFunc(text, unicode.IsDigit)
}

// IsUnspaced reports whether the text is in a script that puts no spaces between words, so that a
// word may start at any character.
func IsUnspaced(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool {
		return r > unicode.MaxLatin1 &&
			unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
	})
}

func isLetterOrNumber(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

func isPunctuation(r rune) bool { return !IsWordRune(r) }

// isDigitAt knows only ASCII digits, and must stay so: embedded catalogs store the words that it parts.
func isDigitAt(text string, at int) bool {
	return at >= 0 && at < len(text) && '0' <= text[at] && text[at] <= '9'
}

func startsWithDigit(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsNumber(r)
}

func startsWithLetter(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(r)
}

func endsInDigit(out []byte) bool {
	r, _ := utf8.DecodeLastRune(out)
	return unicode.IsNumber(r)
}

func runeAt(text string, at int) (rune, int) {
	if text[at] < utf8.RuneSelf {
		return rune(text[at]), 1
	}
	return utf8.DecodeRuneInString(text[at:])
}
