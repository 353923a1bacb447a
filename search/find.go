package search

import (
	"context"
	"slices"

	"github.com/onepart/onepart/merge"
)

// finding is what a query has found so far.
type finding struct {
	reading *reading
	whole   []hit     // ranks 1 to 3, all of them, and all that the twin index found
	streams []*stream // rank 4, each to be shown after the one before
	near    *nearQuery

	hits      []hit // those whose place is certain, in order
	rows      rows
	truncated bool
}

// find reads until it has the first `need` goods, or all that there are. Whole codes are read to the
// end and the rest keeps the engine's order, so a deeper read only ever adds rows at the end: that is
// what keeps pages stable.
func (l *lookup) find(ctx context.Context, r *reading, need int) (*finding, error) {
	f := &finding{reading: r}
	if r.findsNothing() {
		return f, nil
	}
	check := func(_ *stream, record *merge.Record) match { return r.match(record) }
	if err := l.readFirst(ctx, f, check, need); err != nil {
		return nil, err
	}
	for {
		l.arrange(ctx, f)
		next := f.openStream()
		if next == nil || len(f.rows.shown) >= need {
			break
		}
		if next.asked >= maxHits {
			next.ended, next.truncated = true, true
			continue
		}
		next.query.Limit = min(max(l.hitsFor(need-len(f.rows.shown)), next.asked/2), maxRead)
		if err := l.advance(ctx, check, next); err != nil {
			return nil, err
		}
	}
	f.truncated = f.truncated || slices.ContainsFunc(f.streams, func(s *stream) bool { return s.truncated })
	if len(f.hits) > 0 || r.listsAll() {
		return f, nil
	}

	f.near = newNearQuery(r, l.scope.Connection)
	near, err := l.nearMisses(ctx, nearMissesKept, f.near)
	if err != nil {
		return nil, err
	}
	f.streams = []*stream{{hits: near[0], ended: true}}
	l.arrange(ctx, f)
	return f, nil
}

// readFirst asks for ranks 1 to 4 in one call.
func (l *lookup) readFirst(ctx context.Context, f *finding, check func(*stream, *merge.Record) match, need int) error {
	for _, query := range f.reading.partialQueries() {
		query.Limit = min(max(l.hitsFor(need), minRead), maxRead)
		f.streams = append(f.streams, &stream{query: query})
	}
	if f.reading.listsAll() {
		return l.advance(ctx, check, f.streams...)
	}
	whole := &stream{query: Query{Limit: wholeCodeRead}}
	f.reading.addWholeCodes(&whole.query.Codes, l.index != nil)
	f.reading.addDriftedCodes(&whole.query.Codes)
	checkEach := func(s *stream, record *merge.Record) match {
		if s == whole {
			return f.reading.matchCode(codesOf(record))
		}
		return check(s, record)
	}
	if err := l.advance(ctx, checkEach, append([]*stream{whole}, f.streams...)...); err != nil {
		return err
	}
	if err := l.drain(ctx, checkEach, whole); err != nil {
		return err
	}
	// The index knows codes that an engine cannot find: former keys, and those stored with spaces.
	starts := l.indexed(byStart, f.reading.sku.folded)
	f.truncated = whole.truncated || len(starts) > maxSpacedStarts
	named := slices.Concat(l.indexed(byCode, f.reading.indexKeys()...), starts[:min(len(starts), maxSpacedStarts)])
	indexed := l.fetchHits(ctx, named, f.reading.match)
	slices.SortFunc(indexed, l.compareIDs)
	f.whole = slices.Concat(whole.hits, indexed)
	return nil
}

func (l *lookup) hitsFor(goods int) int {
	const spare = 3 // for hits that are deleted, hidden or fail the check
	if l.twins == nil {
		return goods + spare
	}
	return l.index.hitsFor(goods) + spare
}

func (l *lookup) arrange(ctx context.Context, f *finding) {
	l.settle(ctx)
	f.hits = append(f.hits[:0], f.whole...)
	for _, s := range f.streams {
		if f.hits = append(f.hits, s.hits...); !s.ended {
			break
		}
	}
	l.sortHits(f.hits)
	f.rows = l.rowsOf(f.hits)
}

func (f *finding) openStream() *stream {
	for _, s := range f.streams {
		if !s.ended {
			return s
		}
	}
	return nil
}

// list is the rows in their final order. Demoted goods come last, so only once every hit was read.
func (f *finding) list() []row {
	if f.openStream() == nil {
		return f.rows.visible()
	}
	return f.rows.shown
}

// total counts the goods that were seen, and expects as many for each unread hit as for those read.
func (l *lookup) total(f *finding) (total int, exact bool) {
	if f.openStream() == nil {
		return len(f.rows.shown) + len(f.rows.demoted), !f.truncated && (f.near == nil || !f.near.capped)
	}
	hits, asked, unread := slices.Clone(f.whole), 0, 0
	for _, s := range f.streams {
		if hits = append(hits, s.hits...); !s.ended {
			asked, unread = asked+s.asked, unread+s.remaining
		}
	}
	seen := len(l.rowsOf(hits).visible())
	return seen + unread*seen/max(asked, seen, len(l.records)), false
}
