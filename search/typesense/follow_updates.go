package typesense

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/internal/ground/domain"
)

const (
	// lateness is how much older than the clock a timestamp may be when it is written, and still be seen
	// beside newer ones. Pipelines stamp a batch before they write it, and run several at once.
	lateness = time.Minute
	// clockSkew is how far the pipeline's clock may be from this one's, a stamp's rounding included.
	clockSkew = 2 * time.Second
	// While so few documents lie within that, all are read again at each change.
	rereadAll = 1000
	// markedStamps is how much of the list's top shows that something has changed.
	markedStamps = 12
	// Unix seconds stay below this until the year 5138, and milliseconds passed it in 1973.
	leastMilliseconds = 1e11
)

// updateMark is a place in a connection's list by timestamp.
type updateMark struct {
	floor, newest int64
	count         int // of the documents from the floor up
	digest        uint64
	readAt        time.Time
	isOpen        bool // see lister.isOpen
}

// asStamp writes a time in the unit of another timestamp.
func asStamp(t time.Time, like int64) int64 {
	if like >= leastMilliseconds {
		return t.UnixMilli()
	}
	return t.Unix()
}

// stampFloor is the oldest timestamp that is still watched. It moves in steps, so that the list above
// it stands still between writes. The clock bounds it too, or one date in the future would hide all others.
func stampFloor(newest int64) int64 {
	return min(newest, asStamp(time.Now().Truncate(lateness).Add(-lateness), newest))
}

func (l lister) stampFilter(floor int64) string {
	filter := fmt.Sprintf("%s:>=%d", l.schema.UpdatedAt.Name, floor)
	if l.filter != "" {
		filter += " && " + l.filter
	}
	return filter
}

func (l lister) byStamp(ctx context.Context, floor int64, limit int) (listing, error) {
	return l.list(ctx, l.stampFilter(floor), l.schema.UpdatedAt.Name, 0, limit)
}

func (l lister) newestStamp(top listing) int64 {
	if len(top.documents) == 0 {
		return 0
	}
	return l.schema.Read(top.documents[0]).UpdatedAt
}

// isOpen reports whether the top of the list has a stamp of the present moment. More documents may
// then get that same stamp, which would change neither the top nor the count.
func (l lister) isOpen(top listing, now time.Time) bool {
	return slices.ContainsFunc(top.documents, func(document gjson.Result) bool {
		stamp := l.schema.Read(document).UpdatedAt
		return asStamp(now.Add(-clockSkew), stamp) <= stamp && stamp <= asStamp(now.Add(clockSkew), stamp)
	})
}

func (l lister) markUpdates(ctx context.Context, floor int64) (*updateMark, error) {
	readAt := time.Now()
	top, err := l.byStamp(ctx, floor, markedStamps)
	return &updateMark{
		floor: floor, newest: l.newestStamp(top), count: top.found, digest: digest(top.documents...),
		readAt: readAt, isOpen: l.isOpen(top, readAt),
	}, err
}

// updates finds the documents that were stamped since the mark. With a nil one it only makes a mark.
func (l lister) updates(ctx context.Context, before *updateMark, into *writes) (*updateMark, error) {
	var floor int64
	if before != nil {
		floor = before.floor
	}
	top, err := l.markUpdates(ctx, floor)
	if err != nil || before != nil && !before.isOpen && top.digest == before.digest && top.count <= before.count {
		return top, err
	}
	// The next mark is taken before the documents are read, so that no write falls between the two.
	next := top
	if raised := stampFloor(top.newest); raised > floor {
		if next, err = l.markUpdates(ctx, raised); err != nil {
			return nil, err
		}
	}
	if before == nil {
		return next, nil
	}
	return next, l.readStamped(ctx, before, top.count, into)
}

// readStamped reads the widest range of timestamps that is small. A narrower one may miss a late write.
func (l lister) readStamped(ctx context.Context, before *updateMark, count int, into *writes) error {
	floor := before.floor
	byClock := max(floor, asStamp(before.readAt.Add(-clockSkew), before.newest))
	narrower := []int64{min(before.newest, byClock), min(before.newest+1, byClock), before.newest + 1}
	for _, higher := range slices.Compact(narrower) {
		if count <= rereadAll || higher <= floor {
			continue
		}
		counted, err := l.byStamp(ctx, higher, 0)
		if err != nil {
			return err
		}
		if counted.found == 0 && count <= domain.MaxChanges {
			break // what has changed lies below
		}
		floor, count, into.partial = higher, counted.found, true
	}
	if count > domain.MaxChanges {
		into.partial = true
		return nil
	}
	for document, err := range l.client.Export(ctx, l.stampFilter(floor), l.schema.Selection()...) {
		if err != nil {
			return err
		}
		into.documents = append(into.documents, document)
	}
	return nil
}
