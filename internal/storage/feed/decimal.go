package feed

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/shopspring/decimal"
)

// Numbers reads the numbers of one file, and knows the decimal marks that the file uses.
type Numbers struct {
	// IsLearning has Read note the mark of each number, and take 1,800 as it would with a point.
	IsLearning bool

	marks    decimalMarks
	isGiven  bool
	isUpload bool
}

// NewNumbers starts from the decimal mark of the options, if they have one.
func NewNumbers(options Options) (Numbers, error) {
	marks, known := map[string]decimalMarks{"": 0, "point": point, "comma": comma}[options.Decimal]
	if !known {
		return Numbers{}, valueError(0, "decimal", "--decimal: ", quote(options.Decimal)+" must be point or comma")
	}
	return Numbers{marks: marks, isGiven: marks != 0, isUpload: options.IsUpload}, nil
}

// UsesComma reports whether the file is known to have a decimal comma anywhere.
func (n *Numbers) UsesComma() bool { return n.marks&comma != 0 }

// learn notes the mark of a number in text that can be read in one way only.
func (n *Numbers) learn(cell Cell) {
	if cell.kind == plainText && cell.Text != "" && !n.isGiven {
		if seen := parseAmount(cell.Text).marks(); seen != either {
			n.marks |= seen
		}
	}
}

// Read gives a cell's exact value and the currency or currency sign that it names, or else its flaw.
// Where its text names none, a sheet's number format may.
func (n *Numbers) Read(cell Cell) (value decimal.Decimal, currency, flaw string) {
	if n.IsLearning {
		n.learn(cell)
	}
	plain := cell.Text
	if cell.kind != number {
		a := parseAmount(cell.Text)
		if a.marks() == 0 || cell.kind == date {
			return value, "", "is not a number"
		}
		if plain, currency = n.settle(a, cell.kind), a.currency; plain == "" {
			advice := "pass --decimal point or --decimal comma"
			if n.isUpload {
				advice = "set the decimal mark"
			}
			return value, "", fmt.Sprintf("could be %s or %s: write it without a thousands separator, or %s", a.byPoint, a.byComma, advice)
		}
	}
	if currency = cmp.Or(currency, cell.currency); currency == unknownCurrency {
		return value, "", "is formatted in a currency that is not known: format it as a plain number, and give the currency a column"
	}
	value, err := decimal.NewFromString(plain[:min(len(plain), maxNumberLength)])
	if err != nil || len(plain) > maxNumberLength || value.Exponent() < -maxDecimals || value.NumDigits()+int(value.Exponent()) > maxWholeDigits {
		return decimal.Decimal{}, "", fmt.Sprintf("is over the limit of %d digits and %d decimals", maxWholeDigits, maxDecimals)
	}
	return value, currency, ""
}

// settle picks an amount's reading. It is empty where there are two and nothing to choose by.
func (n *Numbers) settle(a amount, cell kind) string {
	switch {
	case !a.isAmbiguous() || n.IsLearning:
		return cmp.Or(a.byPoint, a.byComma)
	case cell == numberAsText && n.marks&comma == 0:
		return a.byPoint
	case cell == numberAsText && !n.isGiven:
		return ""
	case n.marks == point:
		return a.byPoint
	case n.marks == comma:
		return a.byComma
	}
	return ""
}

func (a amount) isAmbiguous() bool { return a.marks() == either && a.byPoint != a.byComma }

// Estimate is the cell's likelier value as a number. It serves to tell what a column holds.
func (c Cell) Estimate() (value decimal.Decimal, isNumber bool) {
	value, _, flaw := (&Numbers{marks: point}).Read(c)
	return value, flaw == ""
}

// Number reads the field as an exact decimal, with the currency or currency sign that it names, if
// any. It reports false for an empty cell, and for one that it makes the row's fault.
func (r *Row) Number(field string) (value decimal.Decimal, currency string, ok bool) {
	cell := r.scalar(field)
	if cell.Text == "" {
		return value, "", false
	}
	value, currency, flaw := r.table.numbers.Read(cell)
	// The file is only read through for its marks once a number needs them.
	if !r.table.marksKnown && (flaw != "" || cell.kind == numberAsText) && parseAmount(cell.Text).isAmbiguous() {
		r.table.learnMarks()
		value, currency, flaw = r.table.numbers.Read(cell)
	}
	if !r.accept(field, flaw) {
		return value, "", false
	}
	return value, cmp.Or(currency, r.table.columns[field].currency), true
}

// learnMarks reads the whole file for them.
func (t *Table) learnMarks() {
	t.marksKnown = true
	numbers := slices.DeleteFunc(slices.Clone(t.schema), func(field Field) bool { return !field.Number })
	for row, err := range t.Rows() {
		if err != nil {
			break // the pass that asked will meet it too
		}
		for _, field := range numbers {
			if row.Fault == "" {
				t.numbers.learn(row.cell(field.Name))
			}
		}
	}
	// Japanese and Chinese never have a decimal comma.
	if t.numbers.marks == 0 && strings.ContainsFunc(t.columns["list_price"].Header, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
		t.numbers.marks = point
	}
}
