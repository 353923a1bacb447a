package xlsx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// digitLayout is how a section lays out a number's digits.
type digitLayout struct {
	style digitStyle
	// whole and fraction are the tokens on either side of the decimal point.
	whole, fraction []token
	// zeros and decimals are how many digits are always shown on either side of it.
	zeros, decimals int
	isGrouped       bool
}

type digitStyle uint8

const (
	// asStored is for money, percentages, exponents and fractions, which are no way to write a code.
	asStored digitStyle = iota
	// asPlain is for formats that only group thousands or fix the decimals.
	asPlain
	asCode
	// asMeasure is for formats that only put words after the number, which may be a unit or the end of a code.
	asMeasure
)

func newDigitLayout(s *section) (d digitLayout) {
	isDigit := func(t token) bool { return t.kind == placeholder || t.kind == general }
	first, last, point := slices.IndexFunc(s.tokens, isDigit), -1, slices.Index(s.tokens, token{symbol, "."})
	if first < 0 || s.has(symbol, "%") || s.has(symbol, "e") || s.has(symbol, "/") && s.has(placeholder, "?") {
		return d
	}
	for i, t := range s.tokens {
		if isDigit(t) {
			last = i
		}
	}
	// With several points, as in 00.00.00, none is a decimal one. Nor is that of No. 000.
	if point < max(0, first-1) || point > last || slices.Contains(s.tokens[point+1:], token{symbol, "."}) {
		point = len(s.tokens)
	}
	var before, between, after string
	for i, t := range s.tokens {
		switch {
		case i == point:
			continue
		case t == token{symbol, ","} && i == last+1:
			return digitLayout{} // it shows thousands as ones
		case t == token{symbol, ","} && i > first && i < min(last, point):
			d.isGrouped = true
			continue
		case t == token{placeholder, "0"} && i < point:
			d.zeros++
		case t == token{placeholder, "0"}:
			d.decimals++
		case isDigit(t):
		case i < first:
			before += t.text
		case i < last:
			between += t.text
		default:
			after += t.text
		}
		if i < point {
			d.whole = append(d.whole, t)
		} else {
			d.fraction = append(d.fraction, t)
		}
	}
	// In # ##0.00 the space groups thousands.
	if d.zeros == 1 && d.decimals > 0 && between != "" && strings.Trim(between, " \u00a0'") == "" {
		d.isGrouped, between = true, ""
	}
	// The zeros of 0,000 and #,#00 only fill a group.
	isPadded := d.zeros > 1 && (!d.isGrouped || d.zeros > len("0000"))
	switch {
	case s.currency != "" && (s.has(declared, "") || !isPadded && !strings.HasSuffix(before, "-")):
		d.style = asStored
	case isPadded || between != "" || strings.Trim(before, " +") != "":
		d.style = asCode
	case strings.TrimSpace(after) != "":
		d.style = asMeasure
	default:
		d.style = asPlain
	}
	return d
}

// code lays out a number that is in plain notation and not negative. It never rounds. It is empty
// where the format has no bearing on a code.
func (s *section) code(plain string) string {
	d := &s.digits
	whole, fraction, _ := strings.Cut(plain, ".")
	missingDecimals := strings.Repeat("0", max(0, d.decimals-len(fraction)))
	switch {
	case d.style == asPlain && fraction != "" && missingDecimals != "" && (!d.isGrouped || len(whole) <= 3):
		return plain + missingDecimals // 12.500 is a code that 12.5 is not
	case d.style != asCode && d.style != asMeasure:
		return ""
	case s.has(general, ""):
		return s.around(plain)
	}
	whole = strings.Repeat("0", max(0, d.zeros-len(whole))) + whole
	for i := len(whole) - 3; i > 0 && d.isGrouped; i -= 3 {
		whole = whole[:i] + "," + whole[i:]
	}
	if fraction += missingDecimals; fraction != "" {
		fraction = "." + fraction
	}
	if len(d.fraction) > 0 {
		return strings.TrimSpace(fillFromRight(d.whole, whole, "") + fillFromLeft(d.fraction, fraction))
	}
	return strings.TrimSpace(fillFromRight(d.whole, whole, fraction))
}

func isPlaceholder(t token) bool { return t.kind == placeholder }

// fillFromRight gives each placeholder a digit, and the first all that are left. The fraction follows the last.
func fillFromRight(tokens []token, digits, fraction string) string {
	pieces, first := make([]string, len(tokens)), slices.IndexFunc(tokens, isPlaceholder)
	for i, t := range slices.Backward(tokens) {
		if pieces[i] = t.text; t.kind == placeholder {
			cut := max(0, len(digits)-1)
			if i == first {
				cut = 0
			}
			pieces[i], digits, fraction = digits[cut:]+fraction, digits[:cut], ""
		}
	}
	return strings.Join(pieces, "") + digits
}

// fillFromLeft is the same for a fraction, which starts with its point.
func fillFromLeft(tokens []token, fraction string) string {
	point := min(1, len(fraction))
	shown, digits := fraction[:point], fraction[point:]
	for i, t := range tokens {
		if t.kind == placeholder {
			cut := min(1, len(digits))
			if !slices.ContainsFunc(tokens[i+1:], isPlaceholder) {
				cut = len(digits)
			}
			t.text, digits = digits[:cut], digits[cut:]
		}
		shown += t.text
	}
	return shown
}

// Digits is the precision of a spreadsheet's numbers.
const Digits = 15

// plainNumber spells a stored number with no exponent and no noise: 18.899999999999999 was typed as 18.9.
// A whole number keeps its digits, however many.
func plainNumber(stored string) (plain string, value float64, isNumber bool) {
	whole, fraction, hasFraction := strings.Cut(strings.TrimPrefix(stored, "-"), ".")
	isDecimal := !strings.ContainsFunc(stored, func(r rune) bool { return (r < '0' || r > '9') && !strings.ContainsRune(".-+Ee", r) })
	hasExponent := strings.ContainsAny(stored, "Ee")
	value, err := strconv.ParseFloat(stored, 64)
	switch {
	case err != nil || !isDecimal || whole == "" || whole[0] == '+' || len(whole) > 1 && whole[0] == '0' && !hasExponent:
		return "", 0, false
	case value == 0:
		return "0", 0, true
	case !hasExponent && (!hasFraction || len(stored) <= Digits && !strings.HasSuffix(cmp.Or(fraction, "0"), "0")):
		return stored, value, true
	}
	value, err = strconv.ParseFloat(strconv.FormatFloat(value, 'e', Digits-1, 64), 64)
	return strconv.FormatFloat(value, 'f', -1, 64), value, err == nil
}
