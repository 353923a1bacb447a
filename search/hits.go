package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/merge"
)

const (
	wholeCodeRead = 250
	// maxWholeHits bounds the records that whole codes may hit, and maxHits all that one lookup reads.
	maxWholeHits = 10_000
	maxHits      = 40_000
	// maxSpacedStarts bounds the codes stored with spaces that one prefix fetches.
	maxSpacedStarts = 1_000
	// One read takes this many hits. The least gives a small page of a small result an exact total.
	minRead = 20
	maxRead = 5_000
)

// hit is a record that answers the query.
type hit struct {
	at slot
	match
}

// stream is one engine query, read as far as the page needs.
type stream struct {
	query     Query
	hits      []hit
	asked     int
	remaining int
	ended     bool
	truncated bool
}

// advance reads the next stretch of each stream, in one call, and keeps the hits that pass the check.
func (l *lookup) advance(ctx context.Context, check func(*stream, *merge.Record) match, streams ...*stream) error {
	queries := make([]Query, len(streams))
	for i, s := range streams {
		queries[i] = s.query
	}
	answers, err := l.ask(ctx, queries)
	if err != nil {
		return err
	}
	for i, s := range streams {
		answer := answers[i]
		l.records = slices.Grow(l.records, len(answer.Records))
		for j := range answer.Records {
			if m := check(s, &answer.Records[j]); m.found() {
				s.hits = append(s.hits, hit{l.open(l.hold(answer.Records[j])), m})
			}
		}
		s.query.Cursor, s.ended, s.remaining = answer.Next, answer.Next == "", answer.Remaining
		s.asked, s.truncated = s.asked+s.query.Limit, s.truncated || answer.Truncated
	}
	return nil
}

// drain reads a stream to its end, or marks it truncated.
func (l *lookup) drain(ctx context.Context, check func(*stream, *merge.Record) match, s *stream) error {
	for !s.ended {
		if s.asked >= maxWholeHits {
			s.ended, s.truncated = true, true
			break
		}
		s.query.Limit = max(s.query.Limit, min(s.asked, maxRead))
		if err := l.advance(ctx, check, s); err != nil {
			return err
		}
	}
	return nil
}

// fetchHits reads the records that the index names, and keeps those that pass the check.
func (l *lookup) fetchHits(ctx context.Context, named []ordinal, check func(*merge.Record) match) []hit {
	var hits []hit
	for _, at := range l.fetch(ctx, named) {
		if m := check(&l.records[at]); m.found() {
			hits = append(hits, hit{l.open(at), m})
		}
	}
	return hits
}

// sortHits puts whole codes first, by rank and id. Other hits keep the order that they came in.
func (l *lookup) sortHits(hits []hit) {
	slices.SortStableFunc(hits, func(a, b hit) int {
		if a.rank != b.rank || a.rank >= partial {
			return cmp.Compare(a.rank, b.rank)
		}
		return l.compareIDs(a, b)
	})
}

func (l *lookup) compareIDs(a, b hit) int {
	x, y := &l.records[a.at], &l.records[b.at]
	return cmp.Or(strings.Compare(x.ID, y.ID), strings.Compare(x.Source, y.Source), strings.Compare(x.Handle, y.Handle))
}

// row is a good, with the match of its best member.
type row struct {
	good *merge.Good
	match
}

// rows are the goods of some hits, each once, in the hits' order.
type rows struct {
	shown, demoted, hidden []row
}

func (l *lookup) rowsOf(hits []hit) rows {
	var r rows
	seen := make(map[*merge.Good]bool, len(hits))
	for _, h := range hits {
		good := l.goodOf(h.at)
		if seen[good] {
			continue
		}
		seen[good] = true
		switch good.Intermediate {
		case merge.Hide:
			r.hidden = append(r.hidden, row{good, h.match})
		case merge.Demote:
			r.demoted = append(r.demoted, row{good, h.match})
		default:
			r.shown = append(r.shown, row{good, h.match})
		}
	}
	return r
}

func (r rows) visible() []row {
	return slices.Concat(r.shown, r.demoted)
}

// notForSale reports whether a whole code hit a hidden good.
func (r rows) notForSale() bool {
	return len(r.hidden) > 0 && r.hidden[0].rank <= equalCode
}

// bestHits sorts the hits and keeps those of the best rank.
func (l *lookup) bestHits(hits []hit) []hit {
	l.sortHits(hits)
	if worse := slices.IndexFunc(hits, func(h hit) bool { return h.rank != hits[0].rank }); worse >= 0 {
		return hits[:worse]
	}
	return hits
}

func (l *lookup) parts(rows []row) []Part {
	parts := make([]Part, len(rows))
	for i, r := range rows {
		parts[i] = l.part(r)
	}
	return parts
}

func (l *lookup) part(r row) Part { return domain.PartOf(r.good, r.by, &l.policy) }
