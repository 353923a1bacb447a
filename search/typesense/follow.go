package typesense

import (
	"context"
	"fmt"
	"hash/fnv"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/internal/storage/searchapi"
)

// Typesense has no change feed. It can list documents newest first, by their insertion and by a
// timestamp of the owner's, and the tops of those two lists stand in for one.

// versionDocuments is how much of each list's top a Version covers.
const versionDocuments = 5

// generationStamp is the newest timestamp in one generation of the collection.
type generationStamp struct {
	generation string
	newest     int64
}

// Version implements search.Follower. It takes two small calls, and a third where updated_at is mapped.
// A collection for each connection has no version but those of VersionOf.
func (e *Engine) Version(ctx context.Context) (domain.Version, error) {
	schema, err := e.readSchema(ctx)
	if err != nil {
		return domain.Version{}, err
	}
	whole := lister{client: e.client, schema: schema}
	inserts, err := whole.byInsertion(ctx, 0, versionDocuments)
	if err != nil {
		return domain.Version{}, err
	}
	version := domain.Version{Generation: schema.Generation, Writes: inserts.String()}
	if !schema.FollowsUpdates() {
		return version, nil
	}
	var floor int64
	if last := e.newestStamp.Load(); last != nil && last.generation == schema.Generation {
		floor = stampFloor(last.newest)
	}
	updates, err := whole.byStamp(ctx, floor, versionDocuments)
	if err != nil {
		return domain.Version{}, err
	}
	e.newestStamp.Store(&generationStamp{schema.Generation, whole.newestStamp(updates)})
	version.Writes += " " + updates.String()
	if now := time.Now(); whole.isOpen(updates, now) {
		version.Writes += " " + now.String()
	}
	return version, nil
}

// IsSplit implements search.SplitFollower.
func (e *Engine) IsSplit() bool { return e.fleet != nil }

// VersionOf implements search.SplitFollower.
func (e *Engine) VersionOf(ctx context.Context, connection string) (domain.Version, error) {
	e, err := e.For(connection)
	if err != nil {
		return domain.Version{}, err
	}
	version, err := e.Version(ctx)
	if collection.IsAbsent(err) {
		err = fmt.Errorf("%w: %w", domain.ErrNoCatalog, err)
	}
	return version, err
}

// position is how far a connection's two lists have been read.
type position struct {
	inserts insertMark
	updates *updateMark // nil where the collection has no timestamp to follow
}

// Changes implements search.Follower.
func (e *Engine) Changes(ctx context.Context, connection string, since domain.Position) (domain.Changes, error) {
	e, err := e.For(connection)
	if err != nil {
		return domain.Changes{}, err
	}
	schema, err := e.schema(ctx)
	if err != nil {
		return domain.Changes{}, err
	}
	l := lister{client: e.client, schema: schema, filter: e.scopeOf(schema, connection)}
	if l.filter == "" {
		return domain.Changes{Position: position{}}, nil
	}
	before, isFollowing := since.(position)
	var now position
	var found writes
	if isFollowing {
		now.inserts, err = l.inserts(ctx, before.inserts, &found)
	} else {
		now.inserts, err = l.markInserts(ctx)
	}
	if err == nil && !found.lost && schema.FollowsUpdates() {
		now.updates, err = l.updates(ctx, before.updates, &found)
	}
	if err != nil {
		return domain.Changes{}, err
	}
	changes := domain.Changes{Position: now, Removed: found.removed, Partial: found.partial, Lost: found.lost}
	for _, document := range found.documents {
		if record, isOwn := e.recordOf(connection, document); isOwn {
			changes.Records = append(changes.Records, record)
		}
	}
	return changes, nil
}

// writes gathers what the two lists show. Of a document that comes twice, the later reading is the newer.
type writes struct {
	documents              []gjson.Result
	removed, partial, lost bool
}

// lister reads the lists of one connection or, with no filter, of the whole collection.
type lister struct {
	client *collection.Client
	schema *collection.Schema
	filter string
}

// listing is a stretch of a list.
type listing struct {
	found     int
	documents []gjson.Result
}

// String changes with the length of the list, and with any of the stretch's documents.
func (l listing) String() string {
	return fmt.Sprintf("%d:%x", l.found, digest(l.documents...))
}

func digest(documents ...gjson.Result) uint64 {
	sum := fnv.New64a()
	for _, document := range documents {
		_, _ = sum.Write([]byte(document.Raw)) // a hash cannot fail
	}
	return sum.Sum64()
}

func (l lister) list(ctx context.Context, filter, sortField string, offset, limit int) (listing, error) {
	params := searchapi.Uncurated(collection.Params{"q": "*", "sort_by": sortField + ":desc", "offset": strconv.Itoa(offset), "limit": strconv.Itoa(limit)})
	if filter != "" {
		params["filter_by"] = filter
	}
	if fields := l.schema.Selection(); fields != nil {
		params["include_fields"] = "id," + strings.Join(fields, ",")
	}
	results, err := l.client.Search(ctx, params)
	if err != nil {
		return listing{}, err
	}
	stretch := listing{found: results[0].Found}
	for _, hit := range results[0].Hits {
		stretch.documents = append(stretch.documents, hit.Get("document"))
	}
	return stretch, nil
}
