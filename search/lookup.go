package search

import (
	"context"
	"fmt"
	"slices"
	"time"

	"go.opentelemetry.io/otel/attribute"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/merge"
)

// lookup is one request's view of a connection: the records read so far, and their goods.
type lookup struct {
	service *Service
	scope   Scope
	policy  merge.Policy

	index *twinIndex // nil where the mode needs none, or none could be had
	twins *closure   // nil where nothing merges
	// failure says why twins or former keys could not be read. The hits then stand unmerged.
	failure error

	records  []merge.Record
	slots    map[string]slot // by handle; gone for a record that was asked for and is no more
	opened   []bool          // by slot: its group and links have been followed
	unopened []slot

	goodBySlot []*merge.Good
	mergedAt   time.Time
}

// slot is a record's place in a lookup. Pointers would not survive the next read.
type slot int

const gone slot = -1

func (s *Service) newLookup(ctx context.Context, scope Scope) *lookup {
	l := &lookup{service: s, scope: scope, policy: scope.Connection.Policy(), slots: map[string]slot{}}
	if s.options.IndexWait > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, min(s.options.IndexWait, share(ctx, 2)))
		defer cancel()
	}
	if scope.Mode != config.On {
		revision, err := s.indexes.revision(ctx, scope.Connection.ID)
		if l.failure = err; !revision.FormerKeys {
			return l
		}
	}
	var links *linkIndex
	if l.index, links, l.failure = s.indexes.acquire(ctx, scope.Connection); l.failure == nil && scope.Mode == config.On {
		l.twins = newClosure(l.index, links)
	}
	return l
}

// share is a part of the time that is left, so that a step that stalls leaves time to answer without it.
func share(ctx context.Context, parts time.Duration) time.Duration {
	if deadline, bounded := ctx.Deadline(); bounded {
		return time.Until(deadline) / parts
	}
	return time.Hour
}

// ask makes one engine call.
func (l *lookup) ask(ctx context.Context, queries []Query) ([]Hits, error) {
	if len(queries) == 0 {
		return nil, nil
	}
	ctx, done := l.service.telemetry.engineCall(ctx, "search.engine", l.scope, attribute.Int("onepart.search.queries", len(queries)))
	hits, err := l.service.engine.Search(ctx, l.scope.Connection.ID, queries)
	if done(err); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrEngine, err)
	}
	return hits, nil
}

// hold keeps a record. If it was read before, the first reading stands.
func (l *lookup) hold(record merge.Record) slot {
	at, known := l.slots[record.Handle]
	if !known || at == gone {
		at = slot(len(l.records))
		l.slots[record.Handle], l.records, l.opened, l.goodBySlot = at, append(l.records, record), append(l.opened, false), nil
	}
	return at
}

// open marks a record whose good will be shown, so that the next fetch brings the rest of its group.
func (l *lookup) open(at slot) slot {
	if !l.opened[at] {
		l.opened[at], l.unopened = true, append(l.unopened, at)
	}
	return at
}

// indexed lists the records that the index holds under the keys, or none where there is no index.
func (l *lookup) indexed(pick func(*twinIndex) table, keys ...string) []ordinal {
	if l.index == nil {
		return nil
	}
	found := l.index.find(pick(l.index), keys...)
	return found[:min(len(found), maxWholeHits)]
}

func byCode(x *twinIndex) table  { return x.codes }
func byStart(x *twinIndex) table { return x.starts }
func byName(x *twinIndex) table  { return x.names }
func byID(x *twinIndex) table    { return x.ids }

// fetch reads, in one call, the named records and all that the merge needs beside the open ones.
// It returns the named records that still exist.
func (l *lookup) fetch(ctx context.Context, named []ordinal) []slot {
	if l.index == nil || l.failure != nil {
		return nil
	}
	wanted := named
	if l.twins != nil {
		for _, at := range l.unopened {
			key := l.policy.Key(&l.records[at])
			if l.twins.addLive(l.records[at].ID, key) && !slices.Contains(l.policy.Oversized, key) {
				l.policy.Oversized = append(l.policy.Oversized, key)
			}
		}
		for _, record := range named {
			l.twins.addIndexed(record)
		}
		wanted, l.unopened, l.goodBySlot = l.twins.take(), nil, nil
	}
	var handles []string
	for _, record := range wanted {
		handle := l.index.handle(record)
		if _, known := l.slots[handle]; !known {
			l.slots[handle], handles = gone, append(handles, handle)
		}
	}
	l.get(ctx, handles)

	var found []slot
	for _, record := range named {
		if at := l.slots[l.index.handle(record)]; at != gone {
			found = append(found, at)
		}
	}
	return found
}

func (l *lookup) get(ctx context.Context, handles []string) {
	if len(handles) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, share(ctx, 2))
	defer cancel()
	ctx, done := l.service.telemetry.engineCall(ctx, "search.twins", l.scope, attribute.Int("onepart.search.twins", len(handles)))
	records, err := l.service.engine.Get(ctx, l.scope.Connection.ID, handles)
	if done(err); err != nil {
		l.failure, l.twins, l.goodBySlot = err, nil, nil
		return
	}
	l.records = slices.Grow(l.records, len(records))
	for _, record := range records {
		if !record.Deleted {
			l.hold(record)
		}
	}
}

// settle completes and merges the groups of the open records, after which goodOf may be called.
func (l *lookup) settle(ctx context.Context) {
	l.fetch(ctx, nil)
	if l.goodBySlot != nil {
		return
	}
	l.goodBySlot, l.mergedAt = make([]*merge.Good, len(l.records)), time.Now()
	if l.twins == nil {
		return
	}
	policy := l.policy
	policy.Links = l.twins.crossed
	policy.Oversized = slices.Concat(policy.Oversized, l.linkedOversized())
	goods := merge.MergeDuplicateGoods(l.records, policy)
	for i := range goods {
		l.goodBySlot[l.slots[goods[i].Kept.Handle]] = &goods[i]
		for _, absorbed := range goods[i].Absorbed {
			l.goodBySlot[l.slots[absorbed.Handle]] = &goods[i]
		}
	}
}

// linkedOversized lists the oversized groups that a link, rather than a hit, led into.
func (l *lookup) linkedOversized() []merge.Key {
	if len(l.twins.crossed) == 0 {
		return nil
	}
	var keys []merge.Key
	for i := range l.records {
		if key := l.policy.Key(&l.records[i]); l.index.oversized(hashOf(l.index.seed, key)) && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// goodOf is the good of an open record. It holds until the next record is read.
func (l *lookup) goodOf(at slot) *merge.Good {
	if l.goodBySlot[at] == nil {
		good := merge.Unmerged(&l.records[at], l.policy)
		l.goodBySlot[at] = &good
	}
	return l.goodBySlot[at]
}
