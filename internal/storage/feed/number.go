package feed

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/shopspring/decimal"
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

// Number reads the field as an exact decimal, with the currency or currency sign that it names, if
// any. It reports false for an empty cell, and for one that it makes the row's fault.
func (r *Row) Number(field string) (value decimal.Decimal, currency string, ok bool) {
	cell := r.scalar(field)
	if cell.Text == "" {
		return value, "", false
	}
	plain := cell.Text
	if cell.kind != number {
		a := parseAmount(cell.Text)
		if a.marks() == 0 || cell.kind == date {
			r.refuse(field, "is not a number")
			return value, "", false
		}
		if plain, currency = r.table.settle(a, cell.kind), a.currency; plain == "" {
			r.refuse(field, "could be %s or %s: %s", a.byPoint, a.byComma, decimalAdvice(r.table.isUpload))
			return value, "", false
		}
	}
	value, err := decimal.NewFromString(plain[:min(len(plain), maxNumberLength)])
	if err != nil || len(plain) > maxNumberLength || value.Exponent() < -maxDecimals || value.NumDigits()+int(value.Exponent()) > maxWholeDigits {
		r.refuse(field, "is over the limit of %d digits and %d decimals", maxWholeDigits, maxDecimals)
		return decimal.Decimal{}, "", false
	}
	return value, cmp.Or(currency, r.table.columns[field].currency), true
}

func decimalAdvice(isUpload bool) string {
	if isUpload {
		return "write it without a thousands separator, or set the decimal mark"
	}
	return "write it without a thousands separator, or pass --decimal point or --decimal comma"
}

// settle picks an amount's reading. It is empty where there are two and nothing to choose by.
func (t *Table) settle(a amount, cell kind) string {
	if a.marks() != either || a.byPoint == a.byComma {
		return cmp.Or(a.byPoint, a.byComma)
	}
	if !t.marksKnown {
		t.marks, t.marksKnown = t.findMarks(), true
	}
	switch {
	case cell == numberOrText && (t.marks&comma == 0 || t.marksGiven):
		return a.byPoint
	case cell == numberOrText:
		return ""
	case t.marks == point:
		return a.byPoint
	case t.marks == comma:
		return a.byComma
	}
	return ""
}

// findMarks reads the whole file for the numbers in text that can be read in one way only.
func (t *Table) findMarks() (marks decimalMarks) {
	numbers := slices.DeleteFunc(slices.Clone(t.schema), func(field Field) bool { return !field.Number })
	for row, err := range t.Rows() {
		if err != nil {
			break // the pass that asked will meet it too
		}
		for _, field := range numbers {
			if cell := row.cell(field.Name); cell.kind == plainText && cell.Text != "" && row.Fault == "" {
				if seen := parseAmount(cell.Text).marks(); seen != either {
					marks |= seen
				}
			}
		}
	}
	return marks
}

func (t *Table) setDecimal(name string) error {
	switch name {
	case "":
		return nil
	case "point":
		t.marks = point
	case "comma":
		t.marks = comma
	default:
		return valueError(0, "decimal", "--decimal: ", quote(name)+" must be point or comma")
	}
	t.marksKnown, t.marksGiven = true, true
	return nil
}

// sheetNumber spells a number for CSV. A fourth decimal keeps 4.125 from being read as 4125.
func sheetNumber(plain string) string {
	if a := parseAmount(plain); a.marks() == either && a.byPoint != a.byComma {
		return plain + "0"
	}
	return plain
}
