package feed

import (
	"io"
	"strings"
)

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
