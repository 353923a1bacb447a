package feed

import "testing"

func TestAmounts(t *testing.T) {
	for text, want := range map[string]amount{
		"18":             {"18", "18", ""},
		"18.90":          {"18.90", "", ""},
		"18,9":           {"", "18.9", ""},
		".5":             {"0.5", "", ""},
		"0.125":          {"0.125", "", ""},
		"0,125":          {"", "0.125", ""},
		"1234,567":       {"", "1234.567", ""},
		"1,800":          {"1800", "1.800", ""},
		"1,800,000":      {"1800000", "", ""},
		"1.800.000":      {"", "1800000", ""},
		"1,23,456.50":    {"123456.50", "", ""},
		"1'234.50 CHF":   {"1234.50", "", "CHF"},
		"1\u202f234,5 €": {"", "1234.5", "EUR"},
		"Rp250.000,00":   {"", "250000.00", "IDR"},
		"Rs. 45":         {"45", "45", "RS"},
		"$ 5 USD":        {"5", "5", "USD"},
		"１２．５":           {"12.5", "", ""},
		"1.25E+01":       {"1.25e+01", "", ""},
		"($3.25)":        {"-3.25", "", "$"},
		"3.25-":          {"-3.25", "", ""},
		"−3":             {"-3", "-3", ""},
		"$ -":            {"0", "0", "$"},
		"12,-":           {"12", "12", ""},

		"1,2,3": {}, "1.2.3": {}, "12 5": {}, "1,23.5": {}, "5-7": {}, "--5": {}, "(5": {}, "5%": {}, "5k": {}, "12 oz": {},
		"€5 USD": {}, "NaN": {}, "Inf": {}, "0x10": {}, "1_000": {}, "$": {}, "n/a": {}, "2024-01-05": {}, "50¢": {},
	} {
		got := parseAmount(text)
		if got.marks() == 0 {
			got.currency = ""
		}
		if got != want {
			t.Errorf("parseAmount(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestMarks(t *testing.T) {
	for _, c := range []struct {
		mark     Mark
		currency string
		fits     bool
	}{
		{"", "EUR", true}, {"EUR", "eur", true}, {"EUR", "USD", false},
		{"$", "CAD", true}, {"$", "MXN", true}, {"$", "EUR", false}, {"$", "VND", false}, {"¥", "CNY", true},
	} {
		if got := c.mark.Fits(c.currency); got != c.fits {
			t.Errorf("%q fits %s: %t, want %t", c.mark, c.currency, got, c.fits)
		}
	}
}
