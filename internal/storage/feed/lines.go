package feed

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"slices"
	"unicode/utf8"
)

// Lines yields the content line by line. A line that is not valid text comes with its error, and is the last.
func (f *File) Lines(encodingName string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		text, err := f.text(encodingName)
		if err != nil {
			yield("", err)
			return
		}
		for lines := newLineReader(text()); lines.err == nil; {
			if line, more := lines.next(); !more && lines.err == nil || !yield(line, lines.err) {
				return
			}
		}
	}
}

// lineReader reads numbered lines of valid UTF-8, and can take lines back.
type lineReader struct {
	scanner  *bufio.Scanner // nil for no lines
	returned []string       // the next line last
	number   int
	offset   int64
	err      error
}

func newLineReader(text io.Reader) *lineReader {
	scanner := bufio.NewScanner(text)
	scanner.Buffer(make([]byte, 64<<10), MaxRowBytes+len("\r\n"))
	scanner.Split(splitLines)
	return &lineReader{scanner: scanner}
}

// next returns false at the end, and at a fault, which it leaves in err.
func (r *lineReader) next() (string, bool) {
	if last := len(r.returned) - 1; last >= 0 {
		line := r.returned[last]
		r.returned, r.number = r.returned[:last], r.number+1
		return line, true
	}
	if r.err != nil || r.scanner == nil {
		return "", false
	}
	if !r.scanner.Scan() {
		if r.err = r.scanner.Err(); errors.Is(r.err, bufio.ErrTooLong) {
			r.err = rowTooLong(r.number + 1)
		}
		return "", false
	}
	line := r.scanner.Text()
	r.number++
	r.offset += int64(len(line)) + 1
	if !utf8.ValidString(line) {
		r.err = notUTF8(r.number)
	}
	return line, r.err == nil
}

func (r *lineReader) takeBack(lines []string) {
	for _, line := range slices.Backward(lines) {
		r.returned = append(r.returned, line)
	}
	r.number -= len(lines)
}

// splitLines ends a line at LF, CR LF, or the lone CR of Excel's "Macintosh" CSV.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	switch {
	case end < 0 && atEOF && len(data) > 0:
		return len(data), data, nil
	case end < 0, data[end] == '\r' && end == len(data)-1 && !atEOF:
		return 0, nil, nil
	case bytes.HasPrefix(data[end:], []byte("\r\n")):
		return end + 2, data[:end], nil
	}
	return end + 1, data[:end], nil
}

func rowTooLong(line int) error {
	return errorAt(line, "the row is over the limit of %d MiB", MaxRowBytes>>20)
}

func tooManyColumns(line int) error {
	return errorAt(line, "there are more columns than the limit of %d", MaxColumns)
}

func notUTF8(line int) error {
	return OptionError(line, "encoding", "the text is not UTF-8: save the file as UTF-8, or ",
		"name its encoding, as in --encoding windows-1252", "set the encoding, such as windows-1252")
}
