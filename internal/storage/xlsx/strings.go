package xlsx

import (
	"bytes"
	"encoding/binary"
	"regexp"
	"strconv"
	"unicode/utf16"
)

// sharedStrings is the table of texts that cells refer to by number.
type sharedStrings struct {
	text spool
	// ends has a zero, and then where each string ends in text.
	ends   spool
	count  int64
	buffer []byte
}

const endBytes = 8

func (t *sharedStrings) read(s *scanner, limit int64) {
	var text []byte
	end := make([]byte, endBytes)
	s.fail(t.ends.write(end))
	for name := range s.children {
		if string(name) != "si" {
			continue
		}
		if t.count++; t.count > limit {
			s.fail(tooMany("shared strings", limit))
		}
		text = readRichText(s, text[:0])
		// Padding that is dropped later would be free to repeat.
		s.fail(t.text.write(bytes.TrimSpace(text)))
		binary.LittleEndian.PutUint64(end, uint64(t.text.size())) //nolint:gosec // a size is not negative
		s.fail(t.ends.write(end))
	}
}

func (t *sharedStrings) at(index int64) (string, error) {
	if index < 0 || index >= t.count {
		return "", ErrDamaged
	}
	ends, err := t.bytesOf(&t.ends, index*endBytes, 2*endBytes)
	if err != nil {
		return "", err
	}
	start, end := binary.LittleEndian.Uint64(ends), binary.LittleEndian.Uint64(ends[endBytes:])
	text, err := t.bytesOf(&t.text, int64(start), int(end-start)) //nolint:gosec // read wrote them
	return string(text), err
}

func (t *sharedStrings) bytesOf(from *spool, offset int64, length int) ([]byte, error) {
	t.buffer = append(t.buffer[:0], make([]byte, length)...)
	_, err := from.ReadAt(t.buffer, offset)
	return t.buffer, err
}

// readRichText joins a string's runs into the buffer. It leaves out the phonetic guide over Japanese text.
func readRichText(s *scanner, text []byte) []byte {
	for name := range s.children {
		switch string(name) {
		case "t":
			text = s.appendText(text)
		case "r":
			for name := range s.children {
				if string(name) == "t" {
					text = s.appendText(text)
				}
			}
		}
	}
	return unescapeUnits(text)
}

var escapedUnits = regexp.MustCompile(`(?:_x[[:xdigit:]]{4}_)+`)

// unescapeUnits resolves _x000D_, which is how a workbook spells the characters that XML cannot hold.
func unescapeUnits(text []byte) []byte {
	if !bytes.Contains(text, []byte("_x")) {
		return text
	}
	return escapedUnits.ReplaceAllFunc(text, func(run []byte) []byte {
		var units []uint16
		for ; len(run) > 0; run = run[len("_x0000_"):] {
			unit, _ := strconv.ParseUint(string(run[2:6]), 16, 16) // the pattern has checked it
			units = append(units, uint16(unit))
		}
		return []byte(string(utf16.Decode(units)))
	})
}
