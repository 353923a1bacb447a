package viewcache

import "github.com/onepart/onepart/internal/lookup/view"

// Edition changes with every scan, link and known write of a connection, also one of a price alone. What
// was worked out under one edition holds under the next only as far as WrittenSince says.
type Edition struct {
	scannedAt, links int64
	breaks, written  int
}

// writeLog lists the records that were inserted, or written with their outlines unchanged. Any other write
// may change goods that no list can name, and breaks the log.
type writeLog struct {
	breaks  int
	handles []string
}

func (w *writeLog) add(before *view.View, reads view.Reads) {
	const longest = 5000
	for handle, record := range reads {
		difference := before.Compare(handle, record)
		if difference != view.Same && difference != view.Unknown || record != nil && record.IsFolded() || len(w.handles) == longest {
			w.startAnew()
			return
		}
		w.handles = append(w.handles, handle)
	}
}

func (w *writeLog) startAnew() { *w = writeLog{breaks: w.breaks + 1} }

// WrittenSince lists the records that were written after an earlier edition. It reports false if more
// has changed than those records and their groups.
func (s *Snapshot) WrittenSince(earlier Edition) ([]string, bool) {
	from, caughtUp := earlier.written, earlier
	caughtUp.written = s.Edition.written
	if caughtUp != s.Edition || from > len(s.written) {
		return nil, false
	}
	return s.written[from:len(s.written):len(s.written)], true
}
