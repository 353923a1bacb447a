package feed

import (
	"fmt"
	"io"
	"iter"
	"strings"
)

// rowSource reads a table from its start each time that it is ranged over. An error is its last item.
type rowSource = iter.Seq2[Row, error]

// csvSources offers the text split at each separator that it may have.
func csvSources(text func() io.Reader, extension string) []rowSource {
	separators := ",;\t|"
	if extension == ".tsv" || extension == ".tab" {
		separators = "\t,;|"
	}
	first, _ := newLineReader(text()).next()
	if named, ok := strings.CutPrefix(first, "sep="); ok && len(named) == 1 {
		separators = named
	}
	var sources []rowSource
	for _, separator := range []byte(separators) {
		sources = append(sources, func(yield func(Row, error) bool) {
			reader := csvReader{lines: newLineReader(text()), separator: separator}
			for {
				row, ok := reader.read()
				if !ok {
					break
				}
				if !yield(row, nil) {
					return
				}
			}
			if err := reader.lines.err; err != nil {
				yield(Row{}, err)
			}
		})
	}
	return sources
}

// csvReader stands in for encoding/csv, which either refuses the inch mark in 12" Pipe or, with
// LazyQuotes, lets one open quote swallow the rows below it without a word. Here that quote costs
// its own row only.
type csvReader struct {
	lines     *lineReader
	separator byte

	rest      string   // of the current line
	continued []string // the row's lines after its first
	size      int
	width     int // of the last row
}

func (r *csvReader) read() (Row, bool) {
	line, ok := r.lines.next()
	if !ok {
		return Row{}, false
	}
	return r.split(line)
}

// split reads the row that starts with the line, which is the last that was read.
func (r *csvReader) split(line string) (Row, bool) {
	r.rest, r.continued, r.size = line, r.continued[:0], len(line)
	row := Row{Line: r.lines.number, Offset: r.lines.offset, Cells: make([]Cell, 0, r.width)}
	for {
		text, ok := r.cell()
		switch {
		case r.lines.err != nil:
			return Row{}, false
		case r.size > MaxRowBytes:
			r.lines.err = fmt.Errorf("%w: is a quote left open?", rowTooLong(row.Line))
			return Row{}, false
		case len(row.Cells) == MaxColumns:
			r.lines.err = tooManyColumns(row.Line)
			return Row{}, false
		case !ok:
			r.lines.takeBack(r.continued)
			row.Fault = fmt.Sprintf(`cell %d opens a quote that does not close where the cell ends: inside quotes, write " as ""`, len(row.Cells)+1)
			return row, true
		}
		row.Cells = append(row.Cells, Cell{Text: unguard(trim(text))})
		if r.rest == "" {
			r.width = len(row.Cells)
			return row, true
		}
		r.rest = r.rest[1:]
	}
}

// cell reads up to the next separator, or to the row's end.
func (r *csvReader) cell() (string, bool) {
	start := r.rest
	if body, quoted := strings.CutPrefix(strings.TrimLeft(start, " "), `"`); quoted {
		r.rest = body
		linesBefore := len(r.continued)
		text, ok := r.quoted()
		if ok || r.separator != '\t' {
			return text, ok
		}
		// Most writers of TSV quote nothing, so there a stray quote is text.
		r.lines.takeBack(r.continued[linesBefore:])
		r.continued = r.continued[:linesBefore]
	}
	end := strings.IndexByte(start, r.separator)
	if end < 0 {
		end = len(start)
	}
	r.rest = start[end:]
	return start[:end], true
}

func (r *csvReader) quoted() (string, bool) {
	var text strings.Builder
	for r.size <= MaxRowBytes {
		before, after, found := strings.Cut(r.rest, `"`)
		text.WriteString(before)
		switch {
		case !found:
			line, ok := r.lines.next()
			if !ok {
				return "", false
			}
			text.WriteByte('\n')
			r.rest, r.continued, r.size = line, append(r.continued, line), r.size+len(line)+1
		case strings.HasPrefix(after, `"`):
			text.WriteByte('"')
			r.rest = after[1:]
		default:
			r.rest = strings.TrimLeft(after, " ")
			return text.String(), r.rest == "" || r.rest[0] == r.separator
		}
	}
	return "", false
}
