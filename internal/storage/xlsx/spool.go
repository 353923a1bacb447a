package xlsx

import (
	"io"
)

// Scratch is a temporary file.
type Scratch interface {
	io.WriteCloser
	io.ReaderAt
}

const (
	spoolMemory = 2 << 20
	pageBytes   = 4 << 10
	cachedPages = 1024
)

// spool holds bytes in memory while they are few, and then in a temporary file.
type spool struct {
	newScratch func() (Scratch, error)

	file  Scratch
	filed int64  // a whole number of pages
	tail  []byte // what follows the file's content
	// pages spare a system call for the strings that many cells share, and for neighbours.
	pages []page
}

type page struct {
	start int64
	bytes []byte
}

func (s *spool) size() int64 { return s.filed + int64(len(s.tail)) }

func (s *spool) write(bytes []byte) error {
	if s.tail = append(s.tail, bytes...); len(s.tail) < spoolMemory {
		return nil
	}
	if s.file == nil {
		file, err := s.newScratch()
		if err != nil {
			return err
		}
		s.file, s.pages = file, make([]page, cachedPages)
	}
	whole := len(s.tail) / pageBytes * pageBytes
	if _, err := s.file.Write(s.tail[:whole]); err != nil {
		return err
	}
	s.filed, s.tail = s.filed+int64(whole), append(s.tail[:0], s.tail[whole:]...)
	return nil
}

// ReadAt reads what has been written.
func (s *spool) ReadAt(into []byte, offset int64) (n int, err error) {
	for n < len(into) {
		at := offset + int64(n)
		switch {
		case at >= s.size():
			return n, io.EOF
		case at >= s.filed:
			n += copy(into[n:], s.tail[at-s.filed:])
			continue
		}
		p, start := &s.pages[at/pageBytes%cachedPages], at/pageBytes*pageBytes
		if p.bytes == nil {
			*p = page{start: -1, bytes: make([]byte, pageBytes)}
		}
		if p.start != start {
			p.start = -1
			if _, err := s.file.ReadAt(p.bytes, start); err != nil {
				return n, err
			}
			p.start = start
		}
		n += copy(into[n:], p.bytes[at-start:])
	}
	return n, nil
}

func (s *spool) close() error {
	if s.file == nil {
		return nil
	}
	return s.file.Close()
}
