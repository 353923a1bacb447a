package xlsx

import (
	"bufio"
	"bytes"
	"errors"
	"hash/maphash"
	"io"
	"regexp"
	"strconv"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// scanner walks a part's XML in bounded memory. It stands in for encoding/xml, which allocates for
// each token and sets no bound on a token's size. After a fault it finds nothing more.
type scanner struct {
	in  *bufio.Reader
	err error

	// tag is the last one without its brackets. Name has no namespace prefix.
	tag, name, attributes []byte
	// open has a hash of the name of each element that has not ended.
	open    []uint64
	isEmpty bool // the last tag ends its own element

	// chars gathers text while keepsChars is on.
	chars      []byte
	keepsChars bool
}

var (
	nameSeed         = maphash.MakeSeed()
	declaredEncoding = regexp.MustCompile(`^<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)`)
)

func newScanner(part io.Reader) *scanner {
	const window, longestDeclaration = 16 << 10, 100
	in := bufio.NewReaderSize(part, window)
	start, err := in.Peek(longestDeclaration)
	if err != nil && !errors.Is(err, io.EOF) {
		return &scanner{err: ErrDamaged}
	}
	decoder := transform.Transformer(transform.Nop)
	// A declaration that can be read as ASCII is not in UTF-16, whatever it says.
	if declared := declaredEncoding.FindSubmatch(start); declared != nil && !bytes.HasPrefix(bytes.ToLower(declared[1]), []byte("utf")) {
		encoding, err := htmlindex.Get(string(declared[1]))
		if err != nil {
			return &scanner{err: ErrDamaged}
		}
		decoder = encoding.NewDecoder()
	}
	return &scanner{in: bufio.NewReaderSize(transform.NewReader(in, unicode.BOMOverride(decoder)), window)}
}

func (s *scanner) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// children yields the name of each element directly inside the current one, and passes over whatever
// the caller leaves unread. The name is only good until the scanner moves.
func (s *scanner) children(yield func(name []byte) bool) {
	for depth := len(s.open); s.err == nil; {
		if isStart := s.step(); len(s.open) < depth || s.err != nil || isStart && len(s.open) == depth+1 && !yield(s.name) {
			return
		}
	}
}

// enterRoot moves to the part's outermost element.
func (s *scanner) enterRoot() {
	for s.err == nil && len(s.open) == 0 {
		s.step()
	}
}

// finish reads to the part's end, where the archive checks its size and checksum.
func (s *scanner) finish() error {
	if s.err == nil {
		if _, err := io.Copy(io.Discard, s.in); err != nil {
			s.fail(ErrDamaged)
		}
	}
	return s.err
}

// appendText reads to the end of the current element.
func (s *scanner) appendText(text []byte) []byte {
	s.chars, s.keepsChars = text, true
	for range s.children { //nolint:revive // moving on is what gathers the text
	}
	if s.keepsChars = false; !utf8.Valid(s.chars[len(text):]) {
		s.fail(ErrDamaged)
	}
	return s.chars
}

// step moves past one tag, and reports whether that starts an element.
func (s *scanner) step() bool {
	if s.isEmpty {
		s.open, s.isEmpty = s.open[:len(s.open)-1], false
		return false
	}
	s.readChars()
	if s.readTag(); s.err != nil {
		return false
	}
	switch s.tag[0] {
	case '?':
	case '!':
		if text, is := bytes.CutPrefix(s.tag, []byte("![CDATA[")); is && s.keepsChars {
			text = bytes.ReplaceAll(text[:len(text)-len("]]")], []byte("\r\n"), []byte("\n"))
			s.chars = append(s.chars, bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))...)
		}
	case '/':
		if last := len(s.open) - 1; last >= 0 && s.open[last] == maphash.Bytes(nameSeed, bytes.TrimSpace(s.tag[1:])) {
			s.open = s.open[:last]
		} else {
			s.fail(ErrDamaged)
		}
	default:
		s.start()
		return true
	}
	return false
}

func (s *scanner) start() {
	tag, isEmpty := bytes.CutSuffix(s.tag, []byte("/"))
	end := 0
	for end < len(tag) && tag[end] > ' ' {
		end++
	}
	s.name, s.attributes, s.isEmpty = localName(tag[:end]), tag[end:], isEmpty
	if s.open = append(s.open, maphash.Bytes(nameSeed, tag[:end])); len(s.open) > maxDepth {
		s.fail(overLimit(0, "the workbook's XML is nested over the limit of %d levels", maxDepth))
	}
}

func localName(name []byte) []byte { return name[bytes.IndexByte(name, ':')+1:] }

// readChars moves past the next opening bracket.
func (s *scanner) readChars() {
	start := len(s.chars)
	for s.err == nil {
		piece, err := s.in.ReadSlice('<')
		if s.keepsChars {
			if s.chars = append(s.chars, piece...); len(s.chars) > maxTextBytes {
				s.fail(errLongText)
			}
		}
		if err == nil {
			break
		} else if !errors.Is(err, bufio.ErrBufferFull) {
			s.fail(ErrDamaged)
		}
	}
	if s.keepsChars && s.err == nil {
		s.chars = append(s.chars[:start], s.unescape(s.chars[start:len(s.chars)-1])...)
	}
}

// readTag reads up to the closing bracket that is in no quotes, comment or CDATA section.
func (s *scanner) readTag() {
	s.tag = s.tag[:0]
	for quote := byte(0); s.err == nil; {
		piece, err := s.in.ReadSlice('>')
		for _, c := range piece {
			if c == quote {
				quote = 0
			} else if quote == 0 && (c == '"' || c == '\'') {
				quote = c
			}
		}
		switch s.tag = append(s.tag, piece...); {
		case len(s.tag) > maxTextBytes:
			s.fail(overLimit(0, "a tag in the workbook's XML is over the limit of %d MiB", maxTextBytes>>20))
		case errors.Is(err, bufio.ErrBufferFull):
		case err != nil || len(s.tag) == 1:
			s.fail(ErrDamaged)
		case isWholeTag(s.tag, quote != 0):
			s.tag = s.tag[:len(s.tag)-1]
			return
		}
	}
}

func isWholeTag(tag []byte, isInQuotes bool) bool {
	switch {
	case tag[0] == '?':
		return bytes.HasSuffix(tag, []byte("?>"))
	case tag[0] != '!':
		return !isInQuotes
	case bytes.HasPrefix(tag, []byte("!--")):
		return bytes.HasSuffix(tag[len("!--"):], []byte("-->"))
	case bytes.HasPrefix(tag, []byte("![CDATA[")):
		return bytes.HasSuffix(tag, []byte("]]>"))
	}
	return true
}

// eachAttribute yields the current element's attributes, with their values still escaped.
func (s *scanner) eachAttribute(yield func(name, value []byte) bool) {
	for rest := s.attributes; ; {
		name, after, found := bytes.Cut(rest, []byte("="))
		if after = bytes.TrimSpace(after); !found {
			return
		}
		if len(after) == 0 || after[0] != '"' && after[0] != '\'' {
			s.fail(ErrDamaged)
			return
		}
		var value []byte
		value, rest, _ = bytes.Cut(after[1:], after[:1])
		if name = bytes.TrimSpace(name); !bytes.HasPrefix(name, []byte("xmlns")) && !yield(localName(name), value) {
			return
		}
	}
}

// attribute is empty if the current element has none of that name.
func (s *scanner) attribute(wanted string) string {
	for name, value := range s.eachAttribute {
		if string(name) == wanted {
			return string(s.unescape(bytes.Clone(value)))
		}
	}
	return ""
}

func (s *scanner) isOn(attribute string) bool {
	value := s.attribute(attribute)
	return value == "1" || value == "true"
}

var entities = map[string]rune{"amp": '&', "lt": '<', "gt": '>', "quot": '"', "apos": '\''}

// unescape resolves references and line ends in place.
func (s *scanner) unescape(text []byte) []byte {
	if bytes.IndexByte(text, '&') < 0 && bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	plain := text[:0]
	for len(text) > 0 {
		c := text[0]
		switch text = text[1:]; c {
		case '\r':
			plain, text = append(plain, '\n'), bytes.TrimPrefix(text, []byte("\n"))
		case '&':
			name, rest, isClosed := bytes.Cut(text, []byte(";"))
			r, isKnown := referredTo(name)
			if !isClosed || !isKnown {
				s.fail(ErrDamaged)
				return nil
			}
			plain, text = utf8.AppendRune(plain, r), rest
		default:
			plain = append(plain, c)
		}
	}
	return plain
}

func referredTo(name []byte) (r rune, isKnown bool) {
	digits, isNumber := bytes.CutPrefix(name, []byte("#"))
	if !isNumber {
		r, isKnown = entities[string(name)]
		return r, isKnown
	}
	base := 10
	if hex, is := bytes.CutPrefix(digits, []byte("x")); is {
		digits, base = hex, 16
	}
	code, err := strconv.ParseInt(string(digits), base, 32)
	return rune(code), err == nil && code >= 0 && code <= utf8.MaxRune
}
