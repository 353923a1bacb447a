package orderfile

import (
	"fmt"
	"io"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/x12"
)

// maxX12Bytes bounds a document that is held in memory, since a count at its end bears on the lines before.
const maxX12Bytes = 16 << 20

// source is a file in one of the formats.
type source struct {
	// walk hands the file's entries to the walker, from the first each time.
	walk  func(*walker) error
	close func() error

	objects *feed.Table // nil unless the file is JSON
	sheet   string
	// isTable says that the file's name or format promises a table, and isX12 that it has no header to check.
	isTable, isX12 bool
}

// OpensAsJSON tells the start of JSON, sound or not, from that of a mail such as "[External] Hello".
func OpensAsJSON(start string) bool { return opensJSON.MatchString(start) }

var opensJSON = regexp.MustCompile(`^(?:\{|\[\s*(?:$|[{\["]|\]\s*$|(?:-?[\d.]+|null|true|false)\s*[,\]]\s*(?:$|[^\pL\s])))`)

// openSource goes by the content. The name only settles what that leaves open.
func (r *Reader) openSource(file *feed.File, options feed.Options) (source, error) {
	if file.IsWorkbook() {
		return r.openWorkbook(file, options)
	}
	text, err := file.Text(options.Encoding)
	if err != nil {
		return source{}, err
	}
	start, extension := text.Start(), strings.ToLower(filepath.Ext(file.Name))
	isTable := slices.Contains([]string{".csv", ".tsv", ".tab"}, extension)
	switch {
	case start == "":
		return source{}, &feed.Error{Reason: "the file is empty"}
	case strings.HasPrefix(start, "%PDF-"):
		return source{}, &feed.Error{Reason: "this is a PDF: copy its text, and send that"}
	case strings.HasPrefix(start, `{\rtf`), htmlStart.MatchString(start):
		return source{}, &feed.Error{Reason: "this is a web page, XML or rich text: copy the text that it shows, and send that"}
	case x12.Starts(start):
		return openX12(file, text, options)
	case feed.IsJSON(start, extension) && (opensJSON.MatchString(start) || strings.Contains(extension, "json")):
		return openJSON(file, options)
	case strings.Count(start, "\x00") > len(start)/4:
		return source{}, feed.OptionError(0, "encoding", "the file is no text, or is UTF-16 without a byte order mark: ",
			"name its encoding, as in --encoding utf-16le", "set the encoding, such as utf-16le")
	}
	separators := ",;\t|"
	if extension == ".tsv" || extension == ".tab" {
		separators = "\t,;|"
	}
	return source{isTable: isTable, walk: func(w *walker) error { return w.scanText(text, separators) }}, nil
}

var htmlStart = regexp.MustCompile(`(?i)^<(?:!doctype|\?xml|html|table|div|meta)\b`)

func openJSON(file *feed.File, options feed.Options) (source, error) {
	objects, err := feed.OpenTable(file, orderSchema, options)
	if err != nil {
		return source{}, err
	}
	return source{objects: objects, close: objects.Close, walk: func(w *walker) error {
		for object, err := range objects.Rows() {
			if err != nil {
				return err
			}
			if err := w.visit(entry{line: &Line{Line: objectLine(&object), Row: object.Line, Item: object.Item, cells: object.Texts()}}); err != nil {
				return err
			}
		}
		return nil
	}}, nil
}

func openX12(file *feed.File, text feed.Text, options feed.Options) (source, error) {
	if file.Size > maxX12Bytes {
		return source{}, &feed.Error{Reason: fmt.Sprintf("the X12 document is over the limit of %d MiB", maxX12Bytes>>20)}
	}
	content, err := io.ReadAll(text())
	if err != nil {
		return source{}, err
	}
	if !utf8.Valid(content) {
		for _, err := range file.Lines(options.Encoding) { // for an error that names the line
			if err != nil {
				return source{}, err
			}
		}
	}
	most := math.MaxInt
	if options.IsUpload {
		most = maxUploadedSegments
	}
	segments, ok := x12.Read(string(content), most)
	if !ok {
		return source{}, errTooManySegments
	}
	return source{isX12: true, walk: func(w *walker) error {
		for _, s := range segments {
			e := entry{first: s.Segment, last: s.Segment}
			if s.Line != nil {
				e.line = &Line{Line: *s.Line, Row: s.Segment, Text: shorten(s.Text)}
			} else {
				e.skipped = &Skipped{Row: s.Segment, Text: s.Text, Reason: s.Reason, NeedsReview: s.NeedsReview}
			}
			if err := w.visit(e); err != nil {
				return err
			}
		}
		return nil
	}}, nil
}
