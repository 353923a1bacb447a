// Package xlsx reads the rows of a workbook as a person sees them, in bounded memory. It parses a
// sheet's XML once, and replays a compact copy for each pass over the rows.
package xlsx

import (
	"cmp"
	"errors"
	"io"
)

// Options are all needed.
type Options struct {
	Limits
	// NewScratch makes a temporary file. A small workbook needs none.
	NewScratch func() (Scratch, error)
	// Currency names the currency in a number format's literal text, if there is one. IsDeclared is
	// for the text that the format itself calls a currency, as in [$€-407].
	Currency func(text string, isDeclared bool) string
}

// Book is an open workbook. It is not safe for concurrent use.
type Book struct {
	// Sheets has at least one.
	Sheets []*Sheet

	options Options
	parts   archive
	strings sharedStrings
	styles  styles
	rows    spool
	charged usage

	countsFrom1904 bool
	// isUncalculated says that the writer left the formulas for a spreadsheet program to work out.
	isUncalculated bool
	// hasCalculator says that it names the version that last worked them out, as Excel does.
	hasCalculator bool
}

// Open reads what the sheets have in common, and none of their rows.
func Open(content io.ReaderAt, size int64, options Options) (*Book, error) {
	parts, err := openArchive(content, size, options.Bytes)
	if err != nil {
		return nil, err
	}
	b := &Book{options: options, parts: parts}
	for _, s := range b.spools() {
		s.newScratch = options.NewScratch
	}
	if err := b.read(); err != nil {
		_ = b.Close() // the first error says more
		return nil, err
	}
	return b, nil
}

func (b *Book) spools() []*spool { return []*spool{&b.rows, &b.strings.text, &b.strings.ends} }

// Close removes the temporary files.
func (b *Book) Close() (err error) {
	for _, s := range b.spools() {
		err = errors.Join(err, s.close())
	}
	return err
}

func (b *Book) read() error {
	root, err := b.parts.linksOf("")
	if err != nil {
		return err
	}
	main := cmp.Or(root.byType["officeDocument"], "xl/workbook.xml")
	if b.parts[main] == nil || b.parts["xl/workbook.bin"] != nil {
		return ErrNoWorkbook
	}
	linked, err := b.parts.linksOf(main)
	if err != nil {
		return err
	}
	if err := b.parts.scan(main, func(s *scanner) { b.readSettings(s, linked) }); err != nil {
		return err
	}
	if len(b.Sheets) == 0 {
		return ErrNoWorkbook
	}
	err = b.parts.scan(cmp.Or(linked.byType["styles"], "xl/styles.xml"), func(s *scanner) { b.styles.read(s, &b.options) })
	if err == nil || errors.Is(err, ErrMissing) {
		err = b.parts.scan(cmp.Or(linked.byType["sharedStrings"], "xl/sharedstrings.xml"), func(s *scanner) { b.strings.read(s, b.options.Cells) })
	}
	if errors.Is(err, ErrMissing) {
		return nil
	}
	return err
}

func (b *Book) readSettings(s *scanner, linked links) {
	for name := range s.children {
		switch string(name) {
		case "workbookPr":
			b.countsFrom1904 = s.isOn("date1904")
		case "calcPr":
			// XlsxWriter has this id, and leaves the request out where calculation is set to manual.
			b.isUncalculated = s.isOn("fullCalcOnLoad") || s.attribute("calcId") == "124519" && s.attribute("calcOnSave") == "0" ||
				s.attribute("calcCompleted") == "0"
			b.hasCalculator = s.attribute("calcId") != "" && s.attribute("calcId") != "0" && s.attribute("calcMode") != "manual"
		case "sheets":
			b.readSheetList(s, linked)
		}
	}
}

func (b *Book) readSheetList(s *scanner, linked links) {
	for range s.children {
		state := s.attribute("state")
		sheet := &Sheet{Name: s.attribute("name"), IsHidden: state != "" && state != "visible", book: b, part: linked.byID[s.attribute("id")]}
		for _, other := range b.Sheets {
			if other.part == sheet.part && sheet.part != "" {
				s.fail(ErrDamaged) // one part under many names would be unpacked as many times
			}
		}
		if len(sheet.Name) > maxNameBytes {
			s.fail(overLimit(0, "a sheet's name is over the limit of %d bytes", maxNameBytes))
		}
		if b.Sheets = append(b.Sheets, sheet); len(b.Sheets) > maxSheets {
			s.fail(tooMany("sheets", maxSheets))
		}
	}
}
