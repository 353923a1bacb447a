package feed

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/onepart/onepart/internal/ground/text/gtin"
)

// decimalMarks is the set of marks under which a number can be read, or that a file is seen to use.
type decimalMarks uint8

const (
	point decimalMarks = 1 << iota
	comma
	either = point | comma
)

// The bounds keep an exponent such as 1e999999999 from being spelled out.
const (
	maxNumberLength = 64
	maxWholeDigits  = 15
	maxDecimals     = 30
)

// amount is a cell that has been read as a number under each decimal mark. A reading is in plain
// notation, or empty if that mark makes no sense of the cell.
type amount struct {
	byPoint, byComma string
	currency         string
}

// marks is zero for a cell that is no number, and either for 1,800 and for 18.
func (a amount) marks() (marks decimalMarks) {
	if a.byPoint != "" {
		marks |= point
	}
	if a.byComma != "" {
		marks |= comma
	}
	return marks
}

var (
	// The groups are the sign or currency before the digits, the digits, and what follows them.
	amountParts = regexp.MustCompile(`^([^\d.,]*|[^\d.,]*\pL\.\s*)([.,]?\d(?:[\d.,' ]*\d)?(?:[Ee][-+]?\d{1,3})?)(?:[.,]-{1,2}|\.)?(\D*)$`)
	// Thousands are in threes, or in twos above the first thousand as in India's 1,23,456.
	grouped = regexp.MustCompile(`^[1-9]\d{0,2}(_\d{3})+$|^[1-9]\d?(_\d\d)+_\d{3}$`)

	lookalikes = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u2009", " ", "’", "'", "−", "-", "–", "-", "—", "-")
)

func parseAmount(text string) amount {
	if len(text) > maxNumberLength {
		return amount{}
	}
	if whole, fraction, found := strings.Cut(text, "."); gtin.IsDigits(whole) && !found {
		return amount{byPoint: text, byComma: text}
	} else if gtin.IsDigits(whole) && gtin.IsDigits(fraction) && len(fraction) != 3 {
		return amount{byPoint: text}
	}
	text = lookalikes.Replace(width.Fold.String(text))
	if before, after, dashed := strings.Cut(text, "-"); dashed && !strings.ContainsAny(text, "0123456789") {
		text = before + "0" + after // the accounting format's zero, as in "$ -"
	}
	parts := amountParts.FindStringSubmatch(text)
	if parts == nil {
		return amount{}
	}
	sign, currency, ok := readAffixes(parts[1], parts[3])
	if !ok {
		return amount{}
	}
	return amount{byPoint: plainNumber(sign, parts[2], ".", ","), byComma: plainNumber(sign, parts[2], ",", "."), currency: currency}
}

// readAffixes reads what stands around the digits: a sign or an accountant's brackets, and a currency.
func readAffixes(before, after string) (sign, currency string, ok bool) {
	isSign := func(r rune) bool { return strings.ContainsRune("+-()", r) }
	switch strings.Join(strings.FieldsFunc(before+"|"+after, func(r rune) bool { return !isSign(r) && r != '|' }), "") {
	case "|", "+|":
	case "-|", "|-", "(|)":
		sign = "-"
	default:
		return "", "", false
	}
	for _, word := range strings.FieldsFunc(before+" "+after, func(r rune) bool { return isSign(r) || unicode.IsSpace(r) }) {
		named, known := currencyOf(word)
		switch {
		case !known:
			return "", "", false
		case currency == "" || fits(currency, named):
			currency = named
		case !fits(named, currency):
			return "", "", false
		}
	}
	return sign, currency, true
}

// plainNumber is empty unless the digits are well formed with that decimal mark.
func plainNumber(sign, digits, mark, thousands string) string {
	digits, exponent, hasExponent := strings.Cut(strings.ToLower(digits), "e")
	whole, fraction, hasFraction := strings.Cut(digits, mark)
	for _, separator := range []string{thousands, " ", "'"} {
		if strings.Contains(whole, separator) && !hasExponent && grouped.MatchString(strings.ReplaceAll(whole, separator, "_")) {
			whole = strings.ReplaceAll(whole, separator, "")
		}
	}
	whole = cmp.Or(whole, "0")
	if !gtin.IsDigits(whole) || hasFraction && !gtin.IsDigits(fraction) {
		return ""
	}
	if hasFraction {
		whole += "." + fraction
	}
	if hasExponent {
		whole += "e" + exponent
	}
	return sign + whole
}

// sheetNumber spells a number for CSV. A fourth decimal keeps 4.125 from being read as 4125.
func sheetNumber(plain string) string {
	if parseAmount(plain).isAmbiguous() {
		return plain + "0"
	}
	return plain
}
