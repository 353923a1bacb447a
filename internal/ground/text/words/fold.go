package words

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// Letters that have no decomposition, spelled as engines spell them in ASCII.
var plainLetters = strings.NewReplacer("ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "đ", "d", "ð", "d", "ł", "l", "þ", "th", "ı", "i", "ς", "σ", "’", "'", "‘", "'", "ʼ", "'", "´", "'")

// Fold removes letter case, width and accents, which a search ignores.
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

// foldName removes what Unicode and keyboards add: case, composition, width and typographic variants.
// Accents stay, since Peña is not Pena. NFKC is avoided, since it would turn 10² into 102.
func foldName(name string) string {
	for i := range len(name) {
		if name[i] >= utf8.RuneSelf || name[i] == '`' || name[i] < ' ' {
			return norm.NFC.String(strings.Map(plainRune, cases.Fold().String(norm.NFC.String(width.Fold.String(name)))))
		}
	}
	return strings.ToLower(name)
}

func plainRune(r rune) rune {
	switch {
	case strings.ContainsRune("’‘ʼ′´`", r):
		return '\''
	case strings.ContainsRune("”“″", r):
		return '"'
	case r == '⁄' || r == '∕':
		return '/'
	case r == '−' || unicode.Is(unicode.Pd, r):
		return '-'
	case unicode.IsSpace(r) || strings.ContainsRune("\u200b®™©", r):
		return ' '
	case unicode.Is(unicode.Cf, r):
		return -1
	}
	return r
}

// Compact keeps a code's letters and digits, in lower case, so that "KR-16" equals "kr 16".
func Compact(code string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, code)
}
