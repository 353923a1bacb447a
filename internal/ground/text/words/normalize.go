package words

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Normalize reduces a name to what the merge key compares: lower-case words, numbers and
// meaningful symbols, one space apart. It is empty for a name with no letter or digit.
func Normalize(name string) string {
	if name == "" {
		return ""
	}
	text := foldName(name)
	out := make([]byte, 0, 128)
	for at := 0; at < len(text); {
		r, size := runeAt(text, at)
		switch {
		case r == ' ':
			at++
		case IsWordRune(r) || opensNumber(text, at):
			out, at = appendToken(out, text, at)
		default:
			if strings.HasPrefix(text[at:], "''") {
				r, size = '"', 2 // inches, typed as two apostrophes
			}
			if isSymbol(r) || (r == '"' || r == '\'') && endsInDigit(out) || r == '-' && closesGrade(text, at) || r == '*' && ratesStars(text, at) {
				out = utf8.AppendRune(separate(out), r)
			}
			at += size
		}
	}
	switch {
	case !bytes.ContainsFunc(out, isLetterOrNumber):
		return ""
	case string(out) == text:
		return text
	}
	return string(out)
}

// appendToken copies the word or number at text[at:] and returns where it ends.
func appendToken(out []byte, text string, at int) ([]byte, int) {
	afterNumber := endsInDigit(out) || bytes.HasSuffix(out, []byte(" fl"))
	out = separate(out)
	start := len(out)
	letters := start // where the run of letters that ends the token begins
	for at < len(text) {
		r, size := runeAt(text, at)
		switch {
		case unicode.IsNumber(r):
			if letters > start && unitSpellings[string(out[letters:])] != "" {
				return spellUnit(out, start, letters, afterNumber), at // the first size of "2lb8oz"
			}
			out = utf8.AppendRune(out, r)
			letters = len(out)
		case IsWordRune(r):
			out = utf8.AppendRune(out, r)
		case len(out) == start || letters == start+1 && out[start] == '-' && r == '.':
			out = append(out, text[at]) // the sign or point that opensNumber saw
			letters = len(out)
		case r == '\'' && letters < len(out) && startsWithLetter(text[at+1:]):
		default:
			if size = numberJoint(text[at:]); size == 0 || letters < len(out) {
				return spellUnit(out, start, letters, afterNumber), at
			}
			out = append(out, strings.TrimSpace(text[at:at+size])...)
		}
		at += size
	}
	return spellUnit(out, start, letters, afterNumber), at
}

// spellUnit parts the letters that end a token from the number before them, and gives a unit its
// canonical spelling: "16OZ" and "16 ounces" both become "16 oz".
func spellUnit(out []byte, start, letters int, afterNumber bool) []byte {
	attached := letters > start
	if letters == len(out) || !attached && !afterNumber {
		return out
	}
	unit, known := unitSpellings[string(out[letters:])]
	if !known {
		if !attached || bytes.ContainsFunc(out[start:letters], unicode.IsLetter) {
			return out
		}
		unit = string(out[letters:])
	}
	if unit == "floz" {
		unit = "fl oz"
	}
	if out = out[:letters]; attached {
		out = append(out, ' ')
	}
	return append(out, unit...)
}

// numberJoint is the length of a mark that binds the digit before it to the one after it: a decimal
// point or comma, a ratio, or a fraction bar, which may have spaces around it.
func numberJoint(text string) int {
	if strings.IndexByte(".,:*^", text[0]) >= 0 && startsWithDigit(text[1:]) {
		return 1
	}
	rest, found := strings.CutPrefix(strings.TrimLeft(text, " "), "/")
	if rest = strings.TrimLeft(rest, " "); found && startsWithDigit(rest) {
		return len(text) - len(rest)
	}
	return 0
}

// opensNumber reports whether text[at] is the sign of "-5" or the point of ".5".
func opensNumber(text string, at int) bool {
	before, after := text[:at], text[at+1:]
	switch text[at] {
	case '-':
		standsFree := at == 0 || strings.IndexByte(" ([{/,;:=", text[at-1]) >= 0
		return standsFree && startsWithDigit(strings.TrimPrefix(after, ".")) || startsWithLetter(text[max(at, 1)-1:]) && isBareDecimal(after)
	case '.':
		return startsWithDigit(after) && before != "no" && !strings.HasSuffix(before, " no")
	}
	return false
}

// isBareDecimal tells the "2.00" of "SPH-2.00", where the hyphen is a sign, from the size in "Mix-2.5 lb".
func isBareDecimal(text string) bool {
	rest := strings.TrimLeft(text, "0123456789.")
	next, _, _ := strings.Cut(strings.TrimLeft(rest, " "), " ")
	return strings.Contains(strings.TrimRight(text[:len(text)-len(rest)], "."), ".") && !IsUnit(strings.TrimRight(next, ".,)"))
}

// closesGrade reports whether text[at] is the minus of "A-" or "(AB-)", or of a "2.00-" that ends the name.
func closesGrade(text string, at int) bool {
	grade, after := text[strings.LastIndexAny(text[:at], " (")+1:at], text[at+1:]
	if len(grade) == 1 && startsWithLetter(grade) || grade == "ab" || grade == "rh" {
		return after == "" || after[0] == ' ' || after[0] == ')'
	}
	return endsInDigit([]byte(grade)) && strings.Trim(after, " )") == ""
}

// ratesStars reports whether text[at] is a star of "3*" or "***", rather than of "*NEW*".
func ratesStars(text string, at int) bool {
	before, after := strings.TrimRight(text[:at], "*"), strings.TrimLeft(text[at:], "*")
	last, _ := utf8.DecodeLastRuneInString(before)
	return unicode.IsNumber(last) || len(text)-len(before)-len(after) > 1 && !unicode.IsLetter(last) && !startsWithLetter(after)
}

func isSymbol(r rune) bool {
	return r == '#' || r == '%' || r == '‰' || r != '|' && unicode.IsSymbol(r)
}

func separate(out []byte) []byte {
	if len(out) == 0 {
		return out
	}
	return append(out, ' ')
}
