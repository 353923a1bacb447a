package lookup

import (
	"context"
	"slices"

	"github.com/onepart/onepart/internal/lookup/nearmiss"
	"github.com/onepart/onepart/internal/lookup/query"
	"github.com/onepart/onepart/merge"
)

// window is the rows of a page: from is the first, and to the one after the last.
type window struct{ from, to int }

// finding is what a query has found so far. The shown rows before its window were only counted.
type finding struct {
	Rows
	reading  *query.Reading
	nearMiss *nearmiss.Query // nil unless ranks 1 to 4 found nothing

	// open are the streams that may have more hits, each to be shown after the one before.
	open      []*stream
	rankings  map[string]query.Ranking // of the hits that were taken, by handle
	truncated bool
	// codeHits are those of ranks 1 and 2, also beyond the window. A hit may be there twice.
	codeHits []Hit
	// hasMoreNearMisses says that there were more than are offered.
	hasMoreNearMisses bool
}

func newFinding(reading *query.Reading, streams ...*stream) *finding {
	f := &finding{reading: reading, open: streams, rankings: map[string]query.Ranking{}}
	for _, s := range streams {
		f.codeHits = appendCodeHits(f.codeHits, s.ready...)
	}
	return f
}

// find reads until it has the window's goods and one more, or all that there are.
func (l *Lookup) find(ctx context.Context, reading *query.Reading, w window, planner planner) (*finding, error) {
	if reading.FindsNothing() {
		return newFinding(reading), nil
	}
	return untilTrue(ctx, l, func() (*finding, error) {
		p, err := planner(ctx, reading, w.to+1)
		if err != nil {
			return nil, err
		}
		var near *finding
		var nearErr error
		if p.awaitEngine != nil {
			near, nearErr = l.findNear(ctx, reading, w)
			if err := p.awaitEngine(); err != nil {
				return nil, err
			}
		}
		f := newFinding(reading, p.streams...)
		if err := l.fill(ctx, f, w); err != nil || !f.isMiss() || l.View == nil {
			return f, err
		}
		if near == nil {
			near, nearErr = l.findNear(ctx, reading, w)
		}
		near.truncated = f.truncated
		return near, nearErr
	})
}

// findNear finds rank 5, which is only shown where ranks 1 to 4 have nothing.
func (l *Lookup) findNear(ctx context.Context, reading *query.Reading, w window) (*finding, error) {
	s := &stream{}
	f := newFinding(reading, s)
	f.nearMiss = nearmiss.New(reading, l.scope.Connection)
	var hits []nearmiss.Hit
	hits, f.hasMoreNearMisses = f.nearMiss.Find(l.View, l.mayBeHidden)
	s.ready = nearHits(hits)
	return f, l.fill(ctx, f, w)
}

func nearHits(near []nearmiss.Hit) []Hit {
	hits := make([]Hit, len(near))
	for i, hit := range near {
		hits[i] = Hit{hit.Record, query.Ranking{Rank: query.NearMiss, By: hit.By}}
	}
	return hits
}

// isMiss reports whether a query with text has hit nothing, not even a hidden good.
func (f *finding) isMiss() bool {
	return len(f.rankings) == 0 && !f.reading.ListsAll()
}

// mayBeHidden reports whether the record is an intermediate, unless it turns out to have a price.
func (l *Lookup) mayBeHidden(record *merge.Record) bool {
	return l.merges && l.Policy.Intermediates.Action != merge.Keep && l.Policy.Intermediates.Matches(record)
}

// fill counts the goods before the window, and then reads those in it.
func (l *Lookup) fill(ctx context.Context, f *finding, w window) error {
	for least := 4; len(f.shown) <= w.to; {
		// A hit makes at most one good, so taking as many as are missing never counts past the window's start.
		purpose, wanted := toCount, w.from-len(f.shown)
		if wanted <= 0 {
			// Where hits keep turning out hidden, each round takes more.
			purpose, wanted = toShow, max(w.to+1-len(f.shown), least)
			least = min(2*least, maxRead)
		}
		batch := l.newBatch(wanted, purpose)
		if err := l.take(ctx, f, batch, l.hitsFor(w.to+1-len(f.shown))); err != nil || len(batch.hits) == 0 {
			return err
		}
		goods, err := l.goodsOf(ctx, batch.hits, purpose)
		if err != nil {
			return err
		}
		f.add(batch.hits, goods)
	}
	f.next() // closes the streams that have ended, for an exact total
	return nil
}

// batch is the hits whose groups are read together.
type batch struct {
	hits   []Hit
	wanted int
	// groups counts the hits by their merge keys, so that a page's twins do not count as its goods. With
	// none, each hit counts.
	groups map[merge.Key]bool
	policy *merge.Policy
}

func (l *Lookup) newBatch(wanted int, purpose purpose) *batch {
	b := &batch{wanted: wanted, policy: &l.Policy}
	if l.merges && purpose == toShow {
		b.groups = map[merge.Key]bool{}
	}
	return b
}

func (b *batch) add(hit Hit) {
	b.hits = append(b.hits, hit)
	if b.groups != nil {
		b.groups[b.policy.Key(hit.Record)] = true
	}
}

func (b *batch) isFull() bool {
	const mostPerGood = 3
	if b.groups == nil {
		return len(b.hits) >= b.wanted
	}
	return len(b.groups) >= b.wanted || len(b.hits) >= mostPerGood*b.wanted
}

// take fills the batch from the open streams, and asks the engine for so many hits where it must.
func (l *Lookup) take(ctx context.Context, f *finding, b *batch, engineHits int) error {
	for {
		hit, isReady := f.next()
		if len(f.open) == 0 {
			return nil
		}
		// A short stream is taken to its end, which costs little and makes the total exact.
		isNearlyDone := b.groups != nil && isReady && f.open[0].query == nil && f.open[0].unread() <= minRead/2
		switch {
		case b.isFull() && !isNearlyDone:
			return nil
		case isReady:
			f.open[0].ready = f.open[0].ready[1:]
			if _, isTaken := f.rankings[hit.Record.Handle]; !isTaken {
				f.rankings[hit.Record.Handle] = hit.Ranking
				f.codeHits = appendCodeHits(f.codeHits, hit)
				b.add(hit)
			}
		case len(b.hits) > 0 && f.open[0].asked > 0:
			return nil // these may make goods enough
		default:
			if err := l.advance(ctx, engineHits, f.open[0]); err != nil {
				return err
			}
		}
	}
}

// next closes the streams that have ended. It reports false if all have, or if the engine must be asked first.
func (f *finding) next() (Hit, bool) {
	for ; len(f.open) > 0; f.open = f.open[1:] {
		s := f.open[0]
		hit, isReady := s.peek(f.holds)
		f.truncated = f.truncated || s.truncated
		if isReady || s.query != nil {
			return hit, isReady
		}
	}
	return Hit{}, false
}

// rows is the list in its final order. Demoted goods come last, so only once every hit was read.
func (f *finding) rows() []Row {
	if len(f.open) == 0 {
		return f.Visible()
	}
	return f.shown
}

func (f *finding) page(w window) []Row {
	rows := f.rows()
	return slices.Clip(rows[min(w.from, len(rows)):min(w.to, len(rows))])
}

// total counts the goods that were seen, and expects as many for each unread hit as for those read.
func (f *finding) total() (total int, isExact bool) {
	seen, unread := len(f.shown)+len(f.demoted), 0
	for i, s := range f.open {
		if !s.repeats || i == 0 {
			unread += s.unread()
		} else {
			unread += max(0, s.unread()-f.open[i-1].unread()-len(f.rankings))
		}
	}
	return seen + unread*seen/max(len(f.rankings), 1), len(f.open) == 0 && !f.truncated && !f.hasMoreNearMisses
}
