package proxy

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/internal/storage/searchapi"
)

// mostHits is how many hits one search gives under the caller's key.
func (m *merger) mostHits() int {
	fixed := m.search.Key.Fixed
	return min(collection.MaxHits, cmp.Or(fixed.Number("per_page"), collection.MaxHits), cmp.Or(fixed.Number("limit_hits"), collection.MaxHits))
}

// list reads all of a search's hits, in order. The rest may be older than the first stretch, since it is
// only reused while that and the count are the same.
func (m *merger) list(ctx context.Context, p params, limit int, firstSince, restSince time.Time) ([]hit, error) {
	p, size := m.brief(p), m.mostHits()
	first, err := m.recallSearch(ctx, stretch(p, 0, size), firstSince, "")
	switch {
	case err != nil:
		return nil, err
	case len(first.hits) >= first.found:
		return first.hits, nil
	case first.found > limit:
		return nil, errTooManyHits
	case m.search.Key.Fixed["limit_hits"] != "" && first.found > m.search.Key.Fixed.Number("limit_hits"):
		return nil, errFixedByKey
	}
	stretches := make([][]hit, (first.found+size-1)/size)
	stretches[0] = first.hits
	salt := strconv.Itoa(first.found) + strings.Join(idsOf(first.hits), ",")
	err = inParallel(len(stretches)-1, func(i int) error {
		next, err := m.recallSearch(ctx, stretch(p, (i+1)*size, size), restSince, salt)
		if err != nil {
			return err
		}
		stretches[i+1] = next.hits
		if next.found != first.found {
			return errChanging
		}
		return nil
	})
	hits := slices.Concat(stretches...)
	if err == nil && len(setOf(idsOf(hits))) != first.found {
		err = errChanging
	}
	return hits, err
}

// among picks the documents that pass a filter, and the key's.
func (m *merger) among(ctx context.Context, filter string, ids []string, notBefore time.Time) (map[string]bool, error) {
	ids, err := filterable(ids)
	if err != nil {
		return nil, err
	}
	within := func(ids []string) params { return m.brief(m.plain(searchapi.And(searchapi.IDs(ids), filter))) }
	// A count is far cheaper than a list, and often says it all.
	if len(ids) > m.mostHits() {
		switch count, err := m.recallSearch(ctx, stretch(within(ids), 0, 0), notBefore, ""); {
		case err != nil || count.found == 0:
			return nil, err
		case count.found == len(ids):
			return setOf(ids), nil
		}
	}
	hits, err := m.inChunks(ids, func(chunk []string) (*result, error) {
		return m.recallSearch(ctx, stretch(within(chunk), 0, len(chunk)), notBefore, "")
	})
	return setOf(idsOf(hits)), err
}

// inChunks runs a search for each so many ids, and gives all their hits.
func (m *merger) inChunks(ids []string, search func(chunk []string) (*result, error)) ([]hit, error) {
	chunks := slices.Collect(slices.Chunk(ids, m.mostHits()))
	hits := make([][]hit, len(chunks))
	err := inParallel(len(chunks), func(i int) error {
		answer, err := search(chunks[i])
		if err == nil {
			hits[i] = answer.hits
		}
		return err
	})
	return slices.Concat(hits...), err
}

// filterable gives the ids in a fixed order, so that the same set makes the same search.
func filterable(ids []string) ([]string, error) {
	if slices.ContainsFunc(ids, func(id string) bool { return !searchapi.CanFilter(id) }) {
		return nil, errOddID
	}
	return distinct(ids), nil
}

func distinct(ids []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(ids)))
}

func setOf(ids []string) map[string]bool {
	set := make(map[string]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}
