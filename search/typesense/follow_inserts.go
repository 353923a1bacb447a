package typesense

import (
	"context"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/collection"
)

const (
	// Typesense tells no document's place in the order of insertion, so a place is marked by the ids of
	// the newest documents. Any of them may be removed, or removed and inserted again.
	markedNewest = 12
	// Should they all be removed, the list is read on to a document that lay this deep.
	deepOffset = 1000
)

// insertMark is a place in a connection's list by insertion.
type insertMark struct {
	count  int
	newest []markedDocument
	deepID string
}

type markedDocument struct {
	id     string
	digest uint64
}

func idOf(document gjson.Result) string { return document.Get("id").Str }

func (l lister) byInsertion(ctx context.Context, offset, limit int) (listing, error) {
	return l.list(ctx, l.filter, "_seq_id", offset, limit)
}

func (l lister) markInserts(ctx context.Context) (insertMark, error) {
	r := insertReader{lister: l}
	if err := r.readUntil(ctx, func() bool { return len(r.documents) > 0 }); err != nil {
		return insertMark{}, err
	}
	mark := r.mark()
	if mark.count <= deepOffset {
		return mark, nil
	}
	deep, err := l.byInsertion(ctx, deepOffset, 1)
	if len(deep.documents) > 0 {
		mark.deepID = idOf(deep.documents[0])
	}
	return mark, err
}

// inserts finds the documents that stand above the mark, and checks their number against the count.
func (l lister) inserts(ctx context.Context, before insertMark, into *writes) (insertMark, error) {
	r := insertReader{lister: l}
	if err := r.readUntil(ctx, func() bool { return len(r.documents) > 0 }); err != nil {
		return insertMark{}, err
	}
	if r.count-before.count > domain.MaxChanges {
		into.lost = true
		return before, nil
	}
	marked, err := r.remaining(ctx, before)
	if err != nil {
		return insertMark{}, err
	}
	isReached := func() bool { return len(marked) > 0 && !slices.ContainsFunc(marked, r.lacks) }
	if before.count == 0 || len(marked) > 0 {
		if err := r.readUntil(ctx, isReached); err != nil {
			return insertMark{}, err
		}
	}
	inserted := len(r.documents)
	if isReached() {
		inserted = r.firstOld(marked)
	}
	now := r.mark()
	now.deepID = before.deepID
	isPlaced := isReached() || before.count == 0 && r.isAtEnd
	into.lost = !isPlaced || r.hasShrunk || now.count > before.count+inserted
	into.removed = now.count < before.count+inserted

	into.documents = append(into.documents, r.documents[:inserted]...)
	// A changed one among the marked may be an update, or a catalog that was loaded again under the same ids.
	for _, old := range before.newest {
		if at, isRead := r.places[old.id]; isRead && at >= inserted && digest(r.documents[at]) != old.digest {
			into.documents = append(into.documents, r.documents[at])
		}
	}
	return now, nil
}

// insertReader reads a list from its top. Inserts meanwhile push documents down, so that some come twice.
type insertReader struct {
	lister
	documents []gjson.Result
	places    map[string]int
	offset    int

	count, lastFound int
	isAtEnd          bool
	// hasShrunk says that a removal has pulled documents up, so that some may have been passed over.
	hasShrunk bool
}

func (r *insertReader) readUntil(ctx context.Context, isEnough func() bool) error {
	for !isEnough() && !r.isAtEnd && r.offset < domain.MaxChanges {
		limit := collection.MaxHits
		if r.offset == 0 {
			limit, r.places = 2*markedNewest, map[string]int{}
		}
		page, err := r.byInsertion(ctx, r.offset, limit)
		if err != nil {
			return err
		}
		if r.offset == 0 {
			r.count = page.found
		}
		// A document is counted a moment before it can be read. It is left for the next time.
		r.count -= max(0, min(limit, page.found-r.offset)-len(page.documents))
		r.hasShrunk, r.lastFound = r.hasShrunk || page.found < r.lastFound, page.found
		r.offset += limit
		r.isAtEnd = r.offset >= page.found
		for _, document := range page.documents {
			if id := idOf(document); r.lacks(id) {
				r.places[id], r.documents = len(r.documents), append(r.documents, document)
			}
		}
	}
	return nil
}

func (r *insertReader) lacks(id string) bool {
	_, isRead := r.places[id]
	return !isRead
}

// remaining lists the marked documents that still exist, newest first, or else the deep one if that does.
func (r *insertReader) remaining(ctx context.Context, mark insertMark) ([]string, error) {
	var ids []string
	for _, document := range mark.newest {
		ids = append(ids, document.id)
	}
	if r.isAtEnd || !slices.ContainsFunc(ids, r.lacks) {
		return slices.DeleteFunc(ids, r.lacks), nil
	}
	existing, err := r.client.Fetch(ctx, append(slices.Clone(ids), mark.deepID))
	isGone := func(id string) bool {
		return !slices.ContainsFunc(existing, func(document gjson.Result) bool { return idOf(document) == id })
	}
	ids = slices.DeleteFunc(ids, isGone)
	if len(ids) == 0 && !isGone(mark.deepID) {
		ids = []string{mark.deepID}
	}
	return ids, err
}

// firstOld is where the marked documents that have kept their order begin. One that stands apart
// above them was removed and inserted again.
func (r *insertReader) firstOld(marked []string) int {
	first := 0
	for _, id := range marked {
		first = max(first, r.places[id])
	}
	for i := slices.Index(marked, idOf(r.documents[first])); first > 0; first-- {
		i = slices.Index(marked[:i], idOf(r.documents[first-1]))
		if i < 0 {
			break
		}
	}
	return first
}

func (r *insertReader) mark() insertMark {
	mark := insertMark{count: r.count}
	for _, document := range r.documents[:min(len(r.documents), markedNewest)] {
		mark.newest = append(mark.newest, markedDocument{idOf(document), digest(document)})
	}
	return mark
}
