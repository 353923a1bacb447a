package feed

import (
	"slices"
	"strings"

	"golang.org/x/text/currency"
)

// soleSigns are the signs that stand for one currency, in upper case and without a closing point.
var soleSigns = map[string]string{
	"€": "EUR", "₹": "INR", "₩": "KRW", "₪": "ILS", "₫": "VND", "฿": "THB", "₱": "PHP", "₺": "TRY", "₽": "RUB",
	"₴": "UAH", "₦": "NGN", "RP": "IDR", "RM": "MYR", "ZŁ": "PLN", "KČ": "CZK", "円": "JPY", "元": "CNY",
	"US$": "USD", "CA$": "CAD", "C$": "CAD", "A$": "AUD", "AU$": "AUD", "NZ$": "NZD", "HK$": "HKD", "S$": "SGD",
	"R$": "BRL", "MX$": "MXN", "NT$": "TWD", "£": "GBP",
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
