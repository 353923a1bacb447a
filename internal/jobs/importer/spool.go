package importer

import (
	"bufio"
	"fmt"
	"slices"

	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/merge"
)

// spool keeps records in a temporary file, to be read back in any order.
type spool struct {
	*feed.Scratch
	out    *bufio.Writer
	size   int64
	buffer []byte // holds the last record that was put or got
}

// spooled is where a record is: its handle, and then the rest.
type spooled struct {
	offset     int64
	handleSize int32
	size       int32
}

func newSpool() (*spool, error) {
	scratch, err := feed.NewScratch()
	if err != nil {
		return nil, err
	}
	return &spool{Scratch: scratch, out: bufio.NewWriterSize(scratch, 256<<10)}, nil
}

func (s *spool) put(r *merge.Record) (spooled, error) {
	s.buffer = feed.AppendRecord(append(s.buffer[:0], r.Handle...), r)
	at := spooled{offset: s.size, handleSize: int32(len(r.Handle)), size: int32(len(s.buffer))} //nolint:gosec // rows and documents are far below 2 GiB
	s.size += int64(at.size)
	if _, err := s.out.Write(s.buffer); err != nil {
		return at, fmt.Errorf("write a temporary file: %w", err)
	}
	return at, nil
}

func (s *spool) get(at spooled) (merge.Record, error) {
	if at.offset+int64(at.size) > s.size-int64(s.out.Buffered()) {
		if err := s.out.Flush(); err != nil {
			return merge.Record{}, fmt.Errorf("write a temporary file: %w", err)
		}
	}
	s.buffer = slices.Grow(s.buffer[:0], int(at.size))[:at.size]
	if _, err := s.ReadAt(s.buffer, at.offset); err != nil {
		return merge.Record{}, fmt.Errorf("read a temporary file: %w", err)
	}
	record, err := feed.ParseRecord(s.buffer[at.handleSize:])
	record.Handle = string(s.buffer[:at.handleSize])
	return record, err
}
