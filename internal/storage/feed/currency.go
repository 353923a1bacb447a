package feed

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/currency"
	"golang.org/x/text/width"
)

// soleSigns are the signs that stand for one currency, in upper case and without a closing point.
var soleSigns = map[string]string{
	"€": "EUR", "₹": "INR", "₩": "KRW", "₪": "ILS", "₫": "VND", "฿": "THB", "₱": "PHP", "₺": "TRY", "₽": "RUB",
	"₴": "UAH", "₦": "NGN", "RP": "IDR", "RM": "MYR", "ZŁ": "PLN", "KČ": "CZK", "円": "JPY", "元": "CNY",
	"US$": "USD", "CA$": "CAD", "C$": "CAD", "A$": "AUD", "AU$": "AUD", "NZ$": "NZD", "HK$": "HKD", "S$": "SGD",
	"R$": "BRL", "MX$": "MXN", "NT$": "TWD", "£": "GBP", "EURO": "EUR", "EUROS": "EUR",
}

// sharedSigns are the signs that stand for several. For "$" see fits.
var sharedSigns = map[string][]string{
	"$":  {"CLP", "COP", "ARS", "MXN", "BRL", "UYU", "DOP", "CUP"},
	"¥":  {"JPY", "CNY"},
	"KR": {"SEK", "NOK", "DKK", "ISK"},
	"RS": {"INR", "PKR", "LKR", "NPR", "MUR"},
	"FR": {"CHF", "XOF", "XAF"},
}

// currencyOf reads a word beside a price. It gives a three-letter code, or a sign that is shared.
func currencyOf(word string) (string, bool) {
	word = strings.ToUpper(strings.TrimSuffix(word, "."))
	if code, sole := soleSigns[word]; sole {
		return code, true
	}
	if _, shared := sharedSigns[word]; shared {
		return word, true
	}
	unit, err := currency.ParseISO(word)
	return word, err == nil && unit != currency.XXX
}

// declaredSigns only stand for a currency where a sheet's format says that they are one: Ft is also a length.
var declaredSigns = map[string]string{
	"FT": "HUF", "R": "ZAR", "LEI": "RON", "ЛВ": "BGN", "Р": "RUB", "РУБ": "RUB", "ГРН": "UAH", "₸": "KZT", "TL": "TRY",
	"SFR": "CHF", "S/": "PEN", "₡": "CRC", "₲": "PYG", "৳": "BDT", "KSH": "KES", "د.إ": "AED", "ر.س": "SAR",
}

// unknownCurrency marks a number whose format declares a currency that is in none of the lists.
const unknownCurrency = "¤"

// formatCurrency reads a piece of a number format. It is empty for one that names no currency.
func formatCurrency(text string, isDeclared bool) string {
	text = strings.TrimFunc(width.Fold.String(text), func(r rune) bool { return unicode.Is(unicode.Bidi_Control, r) })
	mark, known := currencyOf(text)
	switch {
	case isDeclared && !known && text != "":
		return cmp.Or(declaredSigns[strings.ToUpper(strings.TrimSuffix(text, "."))], unknownCurrency)
	case !known, !isDeclared && slices.Contains(unitLikeCodes, mark):
		return ""
	}
	return mark
}

// unitLikeCodes are the currencies whose code, in the format of a quantity, is likelier a unit.
var unitLikeCodes = []string{"KGS", "CUP", "PEN", "TOP", "ALL", "MTL", "LTL"}

// fits reports whether a price that is marked with a code or sign can be in the currency.
func fits(mark, code string) bool {
	code = strings.ToUpper(code)
	isDollar := mark == "$" && strings.HasSuffix(code, "D") && code != "VND" && code != "AED"
	return mark == code || isDollar || slices.Contains(sharedSigns[mark], code)
}

// Mark is the currency code or sign that stood beside a price, or in its column's header.
type Mark string

// Fits reports whether the price can be in the currency. With no mark, it can be in any.
func (m Mark) Fits(currency string) bool { return m == "" || fits(string(m), currency) }

// Code is the currency, or empty where the mark stands for several, as $ does.
func (m Mark) Code() string {
	if _, shared := sharedSigns[string(m)]; shared {
		return ""
	}
	return string(m)
}

// MarkOf reads a currency's code or sign.
func MarkOf(word string) (mark Mark, known bool) {
	code, known := currencyOf(word)
	return Mark(code), known
}
