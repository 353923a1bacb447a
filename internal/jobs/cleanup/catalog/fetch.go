package catalog

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/merge"
)

// Past maxLookups ids, one scan is cheaper than searching for them.
const (
	maxLookups  = 400
	idsPerQuery = 40
)

// Fetch gets enough of a connection to read these ids, without a scan where they are few.
func Fetch(ctx context.Context, engine domain.Engine, connection string, policy merge.Policy, ids []string) (*Names, error) {
	wanted := slices.Sorted(maps.Keys(Readings(ids)))
	var records []merge.Record
	var err error
	if len(wanted) > maxLookups || slices.ContainsFunc(wanted, unsearchable) {
		records, err = Scan(ctx, engine, connection)
	} else {
		records, err = searchIDs(ctx, engine, connection, wanted)
	}
	if err != nil {
		return nil, err
	}
	names := NewNames(records, policy)
	return &names, nil
}

// Readings is the set of stored ids that the written ones may stand for.
func Readings(ids []string) map[string]bool {
	readings := map[string]bool{}
	for _, id := range ids {
		readings[strings.TrimSpace(id)] = true
		for _, ref := range qualifiedRefs(id) {
			readings[ref.ID] = true
		}
	}
	delete(readings, "")
	return readings
}

// unsearchable reports whether an id is all punctuation, which engines do not index.
func unsearchable(id string) bool {
	return !strings.ContainsFunc(id, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

func searchIDs(ctx context.Context, engine domain.Engine, connection string, ids []string) ([]merge.Record, error) {
	var queries []domain.Query
	for chunk := range slices.Chunk(ids, idsPerQuery) {
		queries = append(queries, domain.Query{Codes: domain.Codes{IDs: chunk}, Limit: 250})
	}
	var records []merge.Record
	for len(queries) > 0 {
		answers, err := engine.Search(ctx, connection, queries)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", domain.ErrEngine, err)
		}
		for i, hits := range answers {
			records, queries[i].Cursor = append(records, hits.Records...), hits.Next
		}
		queries = slices.DeleteFunc(queries, func(q domain.Query) bool { return q.Cursor == "" })
	}
	return records, nil
}
