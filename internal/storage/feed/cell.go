package feed

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/internal/storage/xlsx"
)

// kind is what a format says about a cell's type.
type kind uint8

const (
	plainText    kind = iota
	absent            // the row has no such cell or key
	number            // its decimal mark is a point, whatever the locale
	numberAsText      // a sheet's text that is spelled as the sheet stores numbers
	boolean
	date
	uncalculated // a formula that was saved without its value
	nested       // a JSON list or object
	repeated     // a JSON key that one object has twice, with different values
)

// Cell is one value of a row. A flaw that its methods return is a phrase to follow the cell's text.
type Cell struct {
	// Text is trimmed. A JSON number is spelled as the file has it, and null is empty.
	Text string

	kind kind
	// mayBeLabel says that shown only adds words, as in 750 ml, which count in a code and nowhere else.
	mayBeLabel bool
	// mergedFrom is the line of the cell above that is merged over this one, or zero.
	mergedFrom int32
	shown      string // a sheet's cell under a format that adds text, zeros or separators
	currency   string // the one that a sheet's format names
	raw        string // the JSON value
}

// Shown is the cell as it stands, with the text, zeros and separators that a sheet's format gives a code.
func (c Cell) Shown() string {
	if c.shown == "" || c.mayBeLabel {
		return c.Text
	}
	return c.shown
}

// IsMerged reports whether the value is that of a cell above, which is merged over this one.
func (c Cell) IsMerged() bool { return c.mergedFrom != 0 }

var spreadsheetErrors = []string{"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"}

// Flaw is empty if the cell holds one sound value, or none.
func (c Cell) Flaw() string {
	switch {
	case c.kind == nested:
		return "is a list or an object, where one value is expected"
	case c.kind == uncalculated:
		return "is a formula with no saved value: open the workbook in a spreadsheet program, recalculate and save it"
	case c.kind == repeated:
		return "is the second value under this key"
	case strings.HasPrefix(c.Text, "#") && slices.Contains(spreadsheetErrors, c.Text):
		return "is a spreadsheet's error: mend the formula, or empty the cell"
	case strings.IndexByte(c.Text, 0) >= 0:
		return "holds a NUL character"
	}
	return ""
}

// Words reads a name or the like. Accents as a Mac stores them and spaces as a web page has them look
// the same as the usual ones, so they are no change.
func (c Cell) Words() string {
	return norm.NFC.String(strings.ReplaceAll(c.Text, "\u00a0", " "))
}

// Unit reads a unit of measure.
func (c Cell) Unit() string { return width.Fold.String(c.Words()) }

// Plain 1E5 and 12E34 are left alone: they are likelier SKUs than a spreadsheet's doing.
var scientific = regexp.MustCompile(`^\d([.,]\d+[Ee]\+?\d\d|([.,]\d+)?[Ee]\+\d+)$`)

const keepAsText = "format the column as text and export it again from the source"

// Code reads an id, SKU or barcode as exact text. One that a spreadsheet has damaged has a flaw.
func (c Cell) Code() (code, flaw string) {
	hasExponent := strings.ContainsAny(c.Text, "Ee")
	code = cmp.Or(c.shown, c.Text)
	switch flaw := c.Flaw(); {
	case flaw != "":
		return "", flaw
	case c.kind == date:
		return "", "was turned into a date: " + keepAsText
	case c.kind == boolean && c.raw != "":
		return "", "is not a code"
	case hasExponent && (c.kind == number || scientific.MatchString(c.Text)):
		return "", "is in scientific notation, so digits may be lost: " + keepAsText
	case c.kind == number && c.raw == "" && len(c.Text) > xlsx.Digits && gtin.IsDigits(c.Text):
		return "", fmt.Sprintf("is stored as a number, which keeps only %d digits: %s", xlsx.Digits, keepAsText)
	case len(code) > MaxCodeLength && utf8.RuneCountInString(code) > MaxCodeLength:
		return "", fmt.Sprintf("is over the limit of %d characters for a code", MaxCodeLength)
	}
	return code, ""
}

// Barcode also mends 869982000053.0: since separators in a barcode mean nothing, that zero would
// become a digit.
func (c Cell) Barcode() (code, flaw string) {
	code, flaw = c.Code()
	if whole, is := cutZeroFraction(code); is && len(whole) >= shortestBarcode {
		return whole, ""
	}
	// The words and commas of a number's format are no part of a barcode, but its zeros are.
	if c.shown != "" && flaw == "" && gtin.IsDigits(c.Text) && strings.Trim(code, "0123456789- ") != "" {
		digits := strings.Map(keepDigit, code)
		if strings.TrimLeft(digits, "0") != strings.TrimLeft(c.Text, "0") {
			return c.Text, "" // the digits of a word such as EAN13
		}
		return digits, ""
	}
	return code, flaw
}

func keepDigit(r rune) rune {
	if r < '0' || r > '9' {
		return -1
	}
	return r
}

// cutZeroFraction undoes 109031.0, which is how a data frame prints whole numbers in a column that has gaps.
func cutZeroFraction(code string) (whole string, is bool) {
	whole, fraction, _ := strings.Cut(code, ".")
	return whole, (fraction == "0" || fraction == "00") && gtin.IsDigits(whole)
}

// IsDate reports whether a spreadsheet holds the cell as a date, whatever was typed into it.
func (c Cell) IsDate() bool { return c.kind == date }
