package feed

import (
	"io"
	"iter"
	"strings"
)

// IsWorkbook reports whether the file is a spreadsheet program's, be it one that can be read or not.
func (f *File) IsWorkbook() bool { return f.startsWith(zipMagic) || f.startsWith(oleMagic) }

// Workbook gives a workbook's rows to a reader that finds the tables in them itself.
type Workbook struct {
	// Sheets are the one that the options name, or else those that are not hidden. There is at least one.
	Sheets []string
	book   *book
}

// OpenWorkbook opens the file. Closing the workbook leaves the file open.
func OpenWorkbook(file *File, options Options) (*Workbook, error) {
	opened, err := openWorkbook(file, options.IsUpload)
	if err != nil {
		return nil, err
	}
	sheets, err := opened.sheetNames(options.Sheet)
	if err == nil && len(sheets) == 0 {
		err = errHiddenSheets
	}
	if err != nil {
		_ = opened.Close() // the first error says more
		return nil, err
	}
	return &Workbook{Sheets: sheets, book: opened}, nil
}

// Close releases the workbook.
func (w *Workbook) Close() error { return w.book.Close() }

// Preview is Rows without the check of the whole sheet, for a look at its top.
func (w *Workbook) Preview(sheet string) iter.Seq2[Row, error] { return w.book.source(sheet) }

// Rows yields every row of the sheet, from the first each time that it is ranged over.
func (w *Workbook) Rows(sheet string) (iter.Seq2[Row, error], error) {
	return w.book.inspected(sheet, w.book.source(sheet))
}

// Text is a file's content as UTF-8. Each call reads it from its start.
type Text func() io.Reader

// Text decodes the file.
func (f *File) Text(encodingName string) (Text, error) { return f.text(encodingName) }

// Start is the text from its first visible character: enough of it to tell its format.
func (t Text) Start() string { return startOf(t()) }

// Scanner reads text line by line, for a reader that decides at each line how to split it.
type Scanner struct {
	csv  csvReader
	line string
}

// Scan starts before the first line.
func (t Text) Scan() *Scanner { return &Scanner{csv: csvReader{lines: newLineReader(t())}} }

// Next moves to the next line. It reports false at the end, and at a fault, which Err then has.
func (s *Scanner) Next() (line string, number int, ok bool) {
	s.line, ok = s.csv.lines.next()
	return s.line, s.csv.lines.number, ok && s.Err() == nil
}

// Err is the fault that ended the text, if any.
func (s *Scanner) Err() error { return s.csv.lines.err }

// Split reads the current line as a row of CSV, without moving on. More is how many further lines
// the row's quoted cells span.
func (s *Scanner) Split(separator byte) (row Row, more int) {
	s.csv.separator = separator
	row, ok := s.csv.split(s.line)
	if !ok || row.Fault != "" {
		return row, 0
	}
	s.csv.lines.takeBack(s.csv.continued)
	return row, len(s.csv.continued)
}

// SplitLine reads one line as a row of CSV. It has no cells if the line is no such row.
func SplitLine(line string, separator byte) []Cell {
	if !strings.Contains(line, string(separator)) {
		return nil
	}
	reader := csvReader{lines: &lineReader{}, separator: separator}
	if row, ok := reader.split(line); ok && row.Fault == "" {
		return row.Cells
	}
	return nil
}
