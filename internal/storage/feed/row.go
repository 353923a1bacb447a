package feed

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/onepart/onepart/internal/ground/text/gtin"
)

// kind is what a format says about a cell's type.
type kind uint8

const (
	plainText    kind = iota
	absent            // the row has no such cell or key
	number            // its decimal mark is a point, whatever the locale
	numberOrText      // a sheet's cell that is a number, or text that is spelled as one
	boolean
	date
	uncalculated // a formula that was saved without its value
	nested       // a JSON list or object
	repeated     // a JSON key that one object has twice, with different values
)

// Cell is one value of a row.
type Cell struct {
	// Text is trimmed. A JSON number is spelled as the file has it, and null is empty.
	Text string

	kind  kind
	shown string // a sheet's number under its format
	raw   string // the JSON value
}

// Row is one row of a table.
type Row struct {
	// Line is where the row starts in the file, or its number in the sheet.
	Line int
	// Item counts the objects of a JSON document, which may all be on one line. Elsewhere it is zero.
	Item int
	// Offset is about how many of the file's bytes lie behind the row. In a workbook it is zero.
	Offset int64
	Cells  []Cell
	// Fault says why the row cannot be trusted. Code and Number set it too, if it is the first.
	Fault string

	table *Table
}

// Text is the field's cell as it stands, or empty if there is none.
func (r *Row) Text(field string) string { return r.cell(field).Text }

// Texts is every cell as it stands.
func (r *Row) Texts() []string {
	texts := make([]string, len(r.Cells))
	for i, cell := range r.Cells {
		if texts[i] = cell.Text; cell.shown != "" {
			texts[i] = shownCode(cell.Text, cell.shown)
		}
	}
	return texts
}

func (r *Row) cell(field string) Cell {
	column, has := r.table.columns[field]
	if !has || column.Index >= len(r.Cells) {
		return Cell{kind: absent}
	}
	cell := r.Cells[column.Index]
	for _, rival := range column.Rivals {
		if cell.kind == absent {
			cell = r.Cells[rival]
		}
	}
	return cell
}

func (r *Row) isBlank() bool {
	return r.Fault == "" && r.filled() == 0
}

func (r *Row) filled() (cells int) {
	for _, cell := range r.Cells {
		if cell.Text != "" {
			cells++
		}
	}
	return cells
}

// refuse makes the field's cell the row's fault, unless it has one.
func (r *Row) refuse(field, format string, args ...any) {
	if r.Fault == "" {
		r.Fault = fmt.Sprintf("column %s: %s ", quote(r.table.columns[field].Header), quote(r.Text(field))) + fmt.Sprintf(format, args...)
	}
}

var spreadsheetErrors = []string{"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"}

// scalar is the field's cell if it holds one sound value, and else an empty one.
func (r *Row) scalar(field string) Cell {
	switch cell := r.cell(field); {
	case cell.kind == nested:
		r.refuse(field, "is a list or an object, where one value is expected")
	case cell.kind == uncalculated:
		r.refuse(field, "is a formula with no saved value: open the workbook in a spreadsheet program and save it")
	case cell.kind == repeated:
		r.refuse(field, "is the second value under this key")
	case strings.HasPrefix(cell.Text, "#") && slices.Contains(spreadsheetErrors, cell.Text):
		r.refuse(field, "is a spreadsheet's error: mend the formula, or empty the cell")
	case strings.IndexByte(cell.Text, 0) >= 0:
		r.refuse(field, "holds a NUL character")
	default:
		return cell
	}
	return Cell{}
}

// words reads a name or the like. Accents as a Mac stores them and spaces as a web page has them look
// the same as the usual ones, so they are no change.
func (r *Row) words(field string) string {
	return norm.NFC.String(strings.ReplaceAll(r.scalar(field).Text, "\u00a0", " "))
}

func (r *Row) unit(field string) string {
	return width.Fold.String(r.words(field))
}

// Plain 1E5 and 12E34 are left alone: they are likelier SKUs than a spreadsheet's doing.
var scientific = regexp.MustCompile(`^\d([.,]\d+[Ee]\+?\d\d|([.,]\d+)?[Ee]\+\d+)$`)

const keepAsText = "format the column as text and export it again from the source"

// Code reads an id, SKU or barcode as exact text. One that a spreadsheet has damaged is the row's fault.
func (r *Row) Code(field string) string {
	return r.codeIn(field, r.scalar(field))
}

func (r *Row) codeIn(field string, cell Cell) string {
	hasExponent := strings.ContainsAny(cell.Text, "Ee")
	switch {
	case cell.kind == date:
		r.refuse(field, "was turned into a date: %s", keepAsText)
	case cell.kind == boolean && cell.raw != "":
		r.refuse(field, "is not a code")
	case hasExponent && (cell.kind == number || scientific.MatchString(cell.Text)):
		r.refuse(field, "is in scientific notation, so digits may be lost: %s", keepAsText)
	case cell.kind == number && r.table.format == workbook && len(cell.Text) > sheetDigits && gtin.IsDigits(cell.Text):
		r.refuse(field, "is stored as a number, which keeps only %d digits: %s", sheetDigits, keepAsText)
	case len(cell.Text) > MaxCodeLength && utf8.RuneCountInString(cell.Text) > MaxCodeLength:
		r.refuse(field, "is over the limit of %d characters for a code", MaxCodeLength)
	case cell.shown != "":
		return shownCode(cell.Text, cell.shown)
	default:
		return cell.Text
	}
	return ""
}

// barcode also mends 869982000053.0: since separators in a barcode mean nothing, that zero would
// become a digit. Of a JSON list it reads the first.
func (r *Row) barcode(field string) string {
	const shortest = 7
	if r.holdsList(field) {
		return cmp.Or(r.barcodeList(field)...)
	}
	code := r.Code(field)
	if whole, is := cutZeroFraction(code); is && len(whole) >= shortest {
		return whole
	}
	return code
}

// cutZeroFraction undoes 109031.0, which is how a data frame prints whole numbers in a column that has gaps.
func cutZeroFraction(code string) (whole string, is bool) {
	whole, fraction, _ := strings.Cut(code, ".")
	return whole, (fraction == "0" || fraction == "00") && gtin.IsDigits(whole)
}

func (r *Row) flag(field string) bool {
	switch strings.ToLower(r.scalar(field).Text) {
	case "true", "t", "yes", "y", "1", "1.0", "x":
		return true
	case "false", "f", "no", "n", "0", "0.0", "":
	default:
		r.refuse(field, "is neither true nor false")
	}
	return false
}

// trim also drops what pads a cell unseen: NULs, zero-width spaces and the BOM of a joined file.
func trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == 0 || r == '\u200b' || r == '\ufeff' })
}
