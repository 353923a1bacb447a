package xlsx

import (
	"cmp"
	"strconv"
	"strings"
)

// Kind is what a cell holds.
type Kind uint8

// The kinds of cell. An empty one is Text, and so is an error such as #N/A.
const (
	Text Kind = iota
	Number
	Boolean
	Date
	// Uncalculated is a formula that was saved without its value. It has no text.
	Uncalculated
)

// Cell is one value.
type Cell struct {
	Kind Kind
	// Text has a number as it is stored, in plain notation, and a date as it is shown.
	Text string
	// Code is the cell as it is shown, where its format adds text, zeros or separators.
	Code string
	// MayBeLabel says that Code only adds words, which outside a code are a unit or a label.
	MayBeLabel bool
	// Currency is the one that the format names.
	Currency string
	// MergedFrom is the line of the cell above that is merged over this one and gives its value, or zero.
	MergedFrom int
}

func (c *Cell) isBlank() bool { return c.Text == "" && c.Kind != Uncalculated }

// Row ends with its last cell that is not empty. Its cells are only good until the next row.
type Row struct {
	Line  int
	Cells []Cell
}

// cell reads a stored value under its format.
func (s *Sheet) cell(stored storedCell) (Cell, error) {
	f, value := s.book.styles.at(stored.style), strings.TrimSpace(stored.value)
	switch stored.kind {
	case storedNoValue:
		return Cell{Kind: Uncalculated}, nil
	case storedFormulaZero:
		if s.isUncalculated || s.book.isUncalculated {
			return Cell{Kind: Uncalculated}, nil
		}
		fallthrough
	case storedNumber:
		if plain, number, isNumber := plainNumber(value); isNumber {
			return f.numberCell(plain, number, s.book.countsFrom1904), nil
		}
	case storedBoolean:
		if isTrue, err := strconv.ParseBool(value); err == nil {
			return Cell{Kind: Boolean, Text: strings.ToUpper(strconv.FormatBool(isTrue))}, nil
		}
	case storedDate:
		return Cell{Kind: Date, Text: value}, nil
	case storedShared:
		index, err := strconv.ParseInt(value, 10, 64)
		if err != nil {
			return Cell{}, ErrDamaged
		}
		if value, err = s.book.strings.at(index); err != nil {
			return Cell{}, err
		}
	}
	return f.textCell(strings.TrimSpace(value)), nil
}

func (f *format) textCell(text string) Cell {
	cell := Cell{Text: text}
	if f == nil || text == "" {
		return cell
	}
	// A price that was pasted as text into a column of euros is in euros too.
	if cell.Currency = f.currency; len(f.text.tokens) > 1 {
		cell.Code, cell.MayBeLabel = f.text.around(text), true
	}
	return cell
}

func (f *format) numberCell(plain string, value float64, countsFrom1904 bool) Cell {
	cell := Cell{Kind: Number, Text: plain}
	if f == nil {
		return cell
	}
	switch s := f.sectionFor(value); {
	case s == nil:
	case s.isDate && value >= 0 && value < lastDay:
		return Cell{Kind: Date, Text: s.date(value, countsFrom1904)}
	case value < 0 || value == 0 && len(f.sections) > 2:
		cell.Currency = cmp.Or(s.currency, f.currency)
	default:
		cell.Currency, cell.Code, cell.MayBeLabel = cmp.Or(s.currency, f.currency), s.code(plain), s.digits.style == asMeasure
	}
	return cell
}
