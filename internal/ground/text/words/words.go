// Package words splits names and queries into the words that a search compares.
package words

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// Letters that have no decomposition, spelled as engines spell them in ASCII.
var plainLetters = strings.NewReplacer("ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "đ", "d", "ð", "d", "ł", "l", "þ", "th", "ı", "i", "ς", "σ", "’", "'", "‘", "'", "ʼ", "'", "´", "'")

// Fold removes letter case, width and accents.
func Fold(text string) string {
	text = strings.ToLower(text)
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	// Only accents go: in other scripts a combining mark is part of the letter.
	const firstAccent, lastAccent = '\u0300', '\u036f'
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if firstAccent <= r && r <= lastAccent {
			return -1
		}
		return r
	}, norm.NFD.String(plainLetters.Replace(width.Fold.String(text)))))
}

// Pieces splits folded text at spaces and punctuation. A number keeps its decimal point and fraction
// bar, and an apostrophe splits nothing.
func Pieces(folded string) []string {
	pieces := make([]string, 0, 8)
	start := -1
	for at, r := range folded {
		switch {
		case IsWordRune(r):
			if start < 0 {
				start = at
			}
		case start < 0, r == '\'', r == '`':
		case strings.ContainsRune("./,", r) && isDigitAt(folded, at-1) && isDigitAt(folded, at+1):
		default:
			pieces, start = append(pieces, dropApostrophes(folded[start:at])), -1
		}
	}
	if start >= 0 {
		pieces = append(pieces, dropApostrophes(folded[start:]))
	}
	return pieces
}

// Of lists every word under which a text can be found: its pieces, both sides of a fraction, and a
// word with inner punctuation as one, which is how Typesense indexes it.
func Of(text string) []string {
	all := make([]string, 0, 12)
	for field := range strings.FieldsSeq(Fold(text)) {
		if !strings.ContainsFunc(field, isPunctuation) {
			all = append(all, field)
			continue
		}
		pieces := Pieces(field)
		all = append(all, pieces...)
		for _, piece := range pieces {
			if strings.Contains(piece, "/") {
				all = append(all, strings.Split(piece, "/")...)
			}
		}
		if joined, ok := Join(pieces); ok {
			all = append(all, joined)
		}
	}
	return all
}

// Join runs several pieces together, unless that would make one number of two.
func Join(pieces []string) (string, bool) {
	for i := 1; i < len(pieces); i++ {
		if isDigitAt(pieces[i-1], len(pieces[i-1])-1) && isDigitAt(pieces[i], 0) {
			return "", false
		}
	}
	return strings.Join(pieces, ""), len(pieces) > 1
}

// IsWordRune reports whether r is a letter, a digit or a mark on one.
func IsWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r && r <= 'z' || '0' <= r && r <= '9' || 'A' <= r && r <= 'Z'
	}
	return unicode.In(r, unicode.L, unicode.N, unicode.M)
}

// HasText reports whether there is a letter or digit.
func HasText(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) })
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

func isPunctuation(r rune) bool { return !IsWordRune(r) }

func isDigitAt(text string, at int) bool {
	return at >= 0 && at < len(text) && '0' <= text[at] && text[at] <= '9'
}

func dropApostrophes(piece string) string {
	return strings.ReplaceAll(strings.ReplaceAll(piece, "'", ""), "`", "")
}
