package feed

import (
	"archive/zip"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/onepart/onepart/internal/ground/text/gtin"
)

const (
	zipMagic = "PK\x03\x04"
	oleMagic = "\xd0\xcf\x11\xe0" // an .xls file, or a workbook with a password

	// Real sheets pack to between a fifth and a fiftieth of their size.
	maxPackingRatio = 200
	// sheetDigits is the precision of a spreadsheet's numbers.
	sheetDigits = 15
)

// book is an open workbook.
type book struct {
	*excelize.File
	archive *zip.Reader
}

func openWorkbook(file *File, isUpload bool) (*book, error) {
	if file.startsWith(oleMagic) {
		return nil, errorAt(0, "this is an old .xls workbook, or one with a password: save it as XLSX with none, or as CSV")
	}
	limit := int64(MaxWorkbookBytes)
	if isUpload {
		limit = MaxUploadBytes
	}
	archive, err := zip.NewReader(file.content, file.Size)
	if err != nil {
		return nil, errorAt(0, "the workbook is damaged or cut short: %v", err)
	}
	var unpacked float64 // stated sizes could overflow a sum of integers
	for _, part := range archive.File {
		unpacked += float64(part.UncompressedSize64)
	}
	switch {
	case unpacked > float64(limit):
		return nil, errorAt(0, "the workbook unpacks to over the limit of %d MiB: save the sheet as CSV", limit>>20)
	case unpacked > MaxUploadBytes && unpacked > float64(file.Size)*maxPackingRatio:
		return nil, errorAt(0, "the workbook unpacks to over the limit of %d times its size: save the sheet as CSV", maxPackingRatio)
	}
	opened, err := excelize.OpenReader(file.Bytes(), excelize.Options{UnzipSizeLimit: limit})
	if err != nil {
		if opened != nil {
			_ = opened.Close() // the first error says more
		}
		return nil, errorAt(0, "the workbook cannot be read: %v", err)
	}
	if opened.SheetCount == 0 {
		return nil, errors.Join(errorAt(0, "this archive is no XLSX workbook: unpack it, or save the sheet as XLSX or CSV"), opened.Close())
	}
	return &book{opened, archive}, nil
}

// sheetNames lists the sheet that was asked for, or else those that are not hidden.
func (b *book) sheetNames(asked string) ([]string, error) {
	names := b.GetSheetList()
	if asked == "" {
		return slices.DeleteFunc(names, func(name string) bool {
			visible, err := b.GetSheetVisible(name)
			return err != nil || !visible
		}), nil
	}
	i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(trim(name), trim(asked)) })
	if i < 0 {
		return nil, valueError(0, "sheet", "", "there is no sheet "+quote(asked)+", only "+QuoteAll(names))
	}
	return names[i : i+1], nil
}

// source reads each row twice over, as stored and as shown: a price is what is stored, however
// it is rounded on screen, but the code 0031 may be stored as 31.
func (b *book) source(sheet string) rowSource {
	return func(yield func(Row, error) bool) {
		if err := b.read(sheet, func(row Row) bool { return yield(row, nil) }); err != nil {
			if _, explained := errors.AsType[*Error](err); !explained {
				err = errorAt(0, "sheet %s cannot be read: %v", quote(sheet), err)
			}
			yield(Row{}, err)
		}
	}
}

func (b *book) read(sheet string, visit func(Row) bool) error {
	storedRows, err := b.Rows(sheet)
	if err != nil {
		return err
	}
	defer storedRows.Close()
	shownRows, err := b.Rows(sheet)
	if err != nil {
		return err
	}
	defer shownRows.Close()
	for line := 1; storedRows.Next() && shownRows.Next(); line++ {
		stored, storedErr := storedRows.Columns(excelize.Options{RawCellValue: true})
		shown, shownErr := shownRows.Columns(excelize.Options{})
		if err := errors.Join(storedErr, shownErr); err != nil {
			return err
		}
		if len(stored) > MaxColumns {
			return tooManyColumns(line)
		}
		row, size := Row{Line: line, Cells: make([]Cell, len(stored))}, 0
		shown = append(shown, make([]string, max(0, len(stored)-len(shown)))...)
		for i := range stored {
			row.Cells[i] = sheetCell(stored[i], shown[i])
			size += len(stored[i])
		}
		if size > MaxRowBytes {
			return rowTooLong(line)
		}
		if !visit(row) {
			return nil
		}
	}
	return storedRows.Error()
}

var (
	storedNumber = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([Ee][-+]?\d{1,3})?$`)
	shownDate    = regexp.MustCompile(`^\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}( |$)|^\d{1,2}/\d{1,2}$|\d:\d\d|(?i:\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b)`)
)

// sheetCell infers the cell's type, which excelize does not give while it streams. A text cell is
// shown as it is stored, so a cell that is shown otherwise holds a number.
func sheetCell(stored, shown string) Cell {
	stored, shown = trim(stored), trim(shown)
	if !storedNumber.MatchString(stored) {
		return Cell{Text: unguard(stored)}
	}
	value, _ := strconv.ParseFloat(stored, 64)
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'e', sheetDigits-1, 64), 64) // 18.899999999999999 was typed as 18.9
	plain := strconv.FormatFloat(value, 'f', -1, 64)
	switch {
	case stored == shown && (stored != plain || len(plain) > sheetDigits):
		return Cell{Text: stored}
	case stored == shown:
		return Cell{Text: stored, kind: numberOrText}
	case shown == "TRUE" || shown == "FALSE":
		return Cell{Text: shown, kind: boolean}
	case shownDate.MatchString(shown) && digitsOf(shown) != plain:
		return Cell{Text: shown, kind: date}
	}
	return Cell{Text: plain, kind: number, shown: shown}
}

// shownCode is a number as a code: as it is shown where the format only adds zeros or separators,
// as in 0031, 12.500 and 0-12345-67890-5, and else as it is stored.
func shownCode(stored, shown string) string {
	padsFraction := strings.Contains(stored, ".") && strings.TrimRight(shown, "0") == stored
	digits := strings.NewReplacer("-", "", " ", "").Replace(shown)
	if padsFraction || gtin.IsDigits(digits) && strings.TrimLeft(digits, "0") == stored {
		return shown
	}
	return stored
}

func digitsOf(text string) string {
	return strings.TrimLeft(strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, text), "0")
}
