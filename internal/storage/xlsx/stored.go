package xlsx

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"slices"
)

// storedRow is a row in the form in which it waits for the next pass: its line, and for each cell that
// is not empty its column, kind, style and value. A shared string is still its number.
type storedRow []byte

type storedCell struct {
	column, style int
	kind          storedKind
	value         string
}

type storedKind uint8

const (
	storedText storedKind = iota
	storedShared
	storedNumber
	storedBoolean
	storedDate
	storedError
	storedNoValue
	// storedFormulaZero may be a result or a stand-in for one, which a setting after the rows can decide.
	storedFormulaZero
)

func appendInt(bytes []byte, n int) []byte { return binary.AppendVarint(bytes, int64(n)) }

func (r storedRow) start(line int) storedRow { return appendInt(r[:0], line) }

func (r storedRow) with(cell storedCell, value []byte) storedRow {
	r = appendInt(appendInt(appendInt(appendInt(r, cell.column), int(cell.kind)), cell.style), len(value))
	return append(r, value...)
}

// read gives the row's cells in the buffer.
func (r storedRow) read(buffer []storedCell) (line int, cells []storedCell) {
	text, at := string(r), 0 // the values share one allocation
	next := func() int {
		n, size := binary.Varint(r[at:])
		at += size
		return int(n)
	}
	for line, cells = next(), buffer[:0]; at < len(r); {
		cell := storedCell{column: next(), kind: storedKind(next()), style: next()} //nolint:gosec // with wrote it
		length := next()
		cell.value, at = text[at:at+length], at+length
		cells = append(cells, cell)
	}
	return line, cells
}

func (r storedRow) isEmpty() bool {
	_, size := binary.Varint(r)
	return size == len(r)
}

func (r storedRow) writeTo(s *spool) error {
	var length [binary.MaxVarintLen64]byte
	if err := s.write(appendInt(length[:0], len(r))); err != nil {
		return err
	}
	return s.write(r)
}

// replay hands visit the rows that were written, until it returns an error.
func replay(written io.Reader, visit func(storedRow) error) error {
	in := bufio.NewReader(written)
	for row := storedRow(nil); ; {
		length, err := binary.ReadVarint(in)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			row = slices.Grow(row[:0], int(length))[:length]
			_, err = io.ReadFull(in, row)
		}
		if err == nil {
			err = visit(row)
		}
		if err != nil {
			return err
		}
	}
}
