package feed

import (
	"encoding/json"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// listKeys are the keys under which an object may hold the list, as in {"lines": [...]}.
var listKeys = []string{"lines", "records", "items", "products", "parts", "rows", "data", "value", "results"}

// jsonValue is what should be one row's object.
type jsonValue struct {
	text       string
	line, item int
	offset     int64
}

// startOf is the start of the text from its first visible character: enough to tell its layout.
func startOf(text io.Reader) string {
	start, _ := io.ReadAll(io.LimitReader(text, 64<<10)) // whoever reads on meets the same error
	return trim(string(start))
}

func namesLines(extension string) bool { return extension == ".jsonl" || extension == ".ndjson" }

// IsJSON reports whether a file with this start and extension is read as JSON.
func IsJSON(start, extension string) bool {
	switch {
	case namesLines(extension), extension == ".json" && start != "":
		return true
	case extension == ".csv", extension == ".tsv", extension == ".tab":
		return strings.HasPrefix(start, `{"`) || strings.HasPrefix(start, `[{`)
	}
	return strings.HasPrefix(start, "{") || strings.HasPrefix(start, "[")
}

// jsonValues reads JSON Lines or one JSON document, whichever the text holds, whatever the file's name.
func jsonValues(text func() io.Reader, extension string) iter.Seq2[jsonValue, error] {
	first, rest, _ := strings.Cut(startOf(text()), "\n")
	first = trim(first)
	opensDocument := first == "{" || strings.HasSuffix(first, "[") || strings.HasPrefix(first, "[{")
	looksLikeLines := strings.HasPrefix(first, "{") && strings.HasPrefix(strings.TrimLeft(rest, "\r\n"), "{")
	if !opensDocument && (namesLines(extension) || looksLikeLines) {
		return jsonLines(text)
	}
	return func(yield func(jsonValue, error) bool) {
		document := newJSONDocument(text())
		inList := document.enterList()
		if !inList {
			document = newJSONDocument(text())
		}
		if err := document.each(inList, func(value jsonValue) bool { return yield(value, nil) }); err != nil {
			yield(jsonValue{}, document.explain(err))
		}
	}
}

func jsonLines(text func() io.Reader) iter.Seq2[jsonValue, error] {
	return func(yield func(jsonValue, error) bool) {
		lines := newLineReader(text())
		for line, ok := lines.next(); ok; line, ok = lines.next() {
			if line = trim(line); line != "" && !yield(jsonValue{text: line, line: lines.number, offset: lines.offset}, nil) {
				return
			}
		}
		if lines.err != nil {
			yield(jsonValue{}, lines.err)
		}
	}
}

// jsonDocument streams a list, a list inside an object, or objects one after another.
type jsonDocument struct {
	decoder *json.Decoder
	text    io.Reader
	wrapped bool

	read     int64
	newlines []int64 // the offsets of those that were read and are not yet counted in line
	line     int
}

func newJSONDocument(text io.Reader) *jsonDocument {
	document := &jsonDocument{text: text, line: 1}
	document.decoder = json.NewDecoder(document)
	return document
}

// Read feeds the decoder, which would otherwise buffer a value of any size.
func (d *jsonDocument) Read(buffer []byte) (int, error) {
	if start := d.decoder.InputOffset(); d.read-start > MaxRowBytes {
		return 0, rowTooLong(d.lineAt(start))
	}
	n, err := d.text.Read(buffer)
	for i, b := range buffer[:n] {
		if b == '\n' {
			d.newlines = append(d.newlines, d.read+int64(i))
		}
	}
	d.read += int64(n)
	return n, err
}

// lineAt must be asked in rising order.
func (d *jsonDocument) lineAt(offset int64) int {
	passed, _ := slices.BinarySearch(d.newlines, offset)
	d.newlines, d.line = d.newlines[passed:], d.line+passed
	return d.line
}

// enterList reads up to the list's first item. It reports false if there is no list.
func (d *jsonDocument) enterList() bool {
	opening, _ := d.decoder.Token() // a fault shows again when the text is read as bare values
	if d.wrapped = opening == json.Delim('{'); !d.wrapped {
		return opening == json.Delim('[')
	}
	for d.decoder.More() {
		key, _ := d.decoder.Token()
		if name, _ := key.(string); slices.Contains(listKeys, strings.ToLower(name)) {
			opening, _ = d.decoder.Token()
			return opening == json.Delim('[')
		}
		if d.decoder.Decode(new(json.RawMessage)) != nil {
			break
		}
	}
	return false
}

func (d *jsonDocument) each(inList bool, visit func(jsonValue) bool) error {
	for item := 1; d.decoder.More(); item++ {
		var raw json.RawMessage
		if err := d.decoder.Decode(&raw); err != nil {
			return err
		}
		end := d.decoder.InputOffset()
		value := jsonValue{text: string(raw), line: d.lineAt(end - int64(len(raw))), item: item, offset: end}
		if !utf8.Valid(raw) {
			return notUTF8(value.line)
		}
		if !visit(value) {
			return nil
		}
	}
	if inList {
		if err := d.leaveList(); err != nil {
			return err
		}
	}
	if _, err := d.decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.Join(err, errors.New("more follows the end of the document"))
	}
	return nil
}

func (d *jsonDocument) leaveList() error {
	if _, err := d.decoder.Token(); err != nil || !d.wrapped {
		return err
	}
	for d.decoder.More() {
		if _, err := d.decoder.Token(); err != nil {
			return err
		}
		if err := d.decoder.Decode(new(json.RawMessage)); err != nil {
			return err
		}
	}
	_, err := d.decoder.Token()
	return err
}

func (d *jsonDocument) explain(err error) error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errorAt(d.lineAt(d.read), "the JSON stops before its end: was the file cut short?")
	}
	cause, _, _ := strings.Cut(err.Error(), "\n")
	return errorAt(d.lineAt(d.decoder.InputOffset()), "the JSON is not valid from here on: %s", cause)
}
