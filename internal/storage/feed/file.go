// Package feed reads catalogs, orders and other tables as people export them, and writes them back.
// The errors of its readers describe the file and nothing else, so they are safe to show.
package feed

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits on what is read.
const (
	MaxRowBytes   = 1 << 20
	MaxCellBytes  = 128 << 10
	MaxColumns    = 2000
	MaxCodeLength = 256 // characters of an id, SKU or barcode
	// MaxWorkbookBytes bounds a workbook once it is unpacked, and MaxUploadBytes one that was uploaded.
	MaxWorkbookBytes = 512 << 20
	MaxUploadBytes   = 32 << 20
)

// Error is a fault that stops a whole file. Line is zero where no one line is to blame.
type Error struct {
	Line   int
	Reason string
	// Option is the one that would help, if any: sheet, encoding, map, set, system or decimal. Reason
	// then names its command-line flag, and Flagless says the same to someone who fills in a form.
	Option   string
	Flagless string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Reason
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Reason)
}

func errorAt(line int, format string, args ...any) error {
	return &Error{Line: line, Reason: fmt.Sprintf(format, args...)}
}

// OptionError is a fault that an option would mend. The cause is followed by either advice.
func OptionError(line int, option, cause, withFlag, flagless string) error {
	return &Error{Line: line, Reason: cause + withFlag, Option: option, Flagless: cause + flagless}
}

// valueError is an option's value that cannot be used. A command starts its message with the flag.
func valueError(line int, option, flag, reason string) error {
	return &Error{Line: line, Reason: flag + reason, Option: option, Flagless: reason}
}

// Options settle what a file cannot say for itself. The zero value suits most files.
type Options struct {
	// Encoding is a name such as windows-1252. Empty is UTF-8. A byte order mark overrules it.
	Encoding string
	// Sheet names a workbook's sheet. Empty is the one sheet that holds the table.
	Sheet string
	// Map gives fields their columns, or templates such as "{Pack}/{Volume} ml". A field that is
	// mapped to "" is not read.
	Map map[string]string
	// Set gives fields one value for every row.
	Set map[string]string
	// System is the id of the system that exported a catalog, or NoSystem. Empty goes by the header.
	System string
	// Decimal is "point" or "comma", for numbers such as 1,800. Empty goes by the file's other numbers.
	Decimal string
	// IsUpload holds a workbook to MaxUploadBytes, and keeps command-line flags out of the rows' faults.
	IsUpload bool
}

// File is content that can be read more than once.
type File struct {
	// Name is for messages. Its extension is a hint at the format, and may be missing.
	Name string
	Size int64

	content io.ReaderAt
	close   func() error
}

// NewFile wraps content that is in memory, such as a request's body or an upload.
func NewFile(name string, content []byte) *File {
	return &File{Name: name, Size: int64(len(content)), content: bytes.NewReader(content), close: func() error { return nil }}
}

// OpenFile opens a path, which may be a pipe's.
func OpenFile(path string) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		return &File{Name: path, Size: info.Size(), content: file, close: file.Close}, nil
	}
	defer file.Close()
	return OpenStream(path, file)
}

// OpenStream keeps what can be read only once in a temporary file.
func OpenStream(name string, pipe io.Reader) (*File, error) {
	scratch, err := NewScratch()
	if err != nil {
		return nil, err
	}
	size, err := io.Copy(scratch.File, pipe)
	if err != nil {
		return nil, errors.Join(err, scratch.Close())
	}
	return &File{Name: name, Size: size, content: scratch, close: scratch.Close}, nil
}

// Close releases the file.
func (f *File) Close() error { return f.close() }

// Bytes reads the content from its start.
func (f *File) Bytes() io.Reader { return io.NewSectionReader(f.content, 0, f.Size) }

func (f *File) extension() string { return strings.ToLower(filepath.Ext(f.Name)) }

func (f *File) startsWith(magic string) bool {
	start := make([]byte, len(magic))
	n, _ := f.content.ReadAt(start, 0) // whoever reads on meets the same error
	return string(start[:n]) == magic
}

// text returns a function that reads the content as UTF-8 from its start.
func (f *File) text(encodingName string) (func() io.Reader, error) {
	if encodingName == "" {
		return func() io.Reader { return transform.NewReader(f.Bytes(), unicode.BOMOverride(transform.Nop)) }, nil
	}
	encoding, err := htmlindex.Get(encodingName)
	if err != nil {
		return nil, valueError(0, "encoding", "", "the encoding "+quote(encodingName)+" is unknown: use a name such as windows-1252, utf-16le or shift_jis")
	}
	if encoding == unicode.UTF8 {
		return f.text("") // its decoder would replace the bytes that should be reported
	}
	return func() io.Reader { return transform.NewReader(f.Bytes(), unicode.BOMOverride(encoding.NewDecoder())) }, nil
}

// Scratch is a temporary file that is gone once it is closed and, except on Windows, once the
// process is killed.
type Scratch struct {
	*os.File
	unlinked bool
}

// NewScratch makes an empty scratch file.
func NewScratch() (*Scratch, error) {
	file, err := os.CreateTemp("", "onepart-*")
	if err != nil {
		return nil, err
	}
	return &Scratch{File: file, unlinked: os.Remove(file.Name()) == nil}, nil
}

// Close removes the file.
func (s *Scratch) Close() error {
	if s.unlinked {
		return s.File.Close()
	}
	return errors.Join(s.File.Close(), os.Remove(s.Name()))
}

// quote shows a file's text in a message: short, and with nothing that a terminal would act on.
func quote(text string) string {
	const longest = 60
	if short := fmt.Sprintf("%.*s", longest, text); len(short) < len(text) {
		text = short + "…"
	}
	return fmt.Sprintf("%q", text)
}
