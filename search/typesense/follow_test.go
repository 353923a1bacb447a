package typesense_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/collection/collectiontest"
	"github.com/onepart/onepart/search/typesense"
)

// followed is a collection that a pipeline writes to, with the engine's place in the connection ck.
type followed struct {
	*collectiontest.Collection
	t        *testing.T
	engine   *typesense.Engine
	version  domain.Version
	position domain.Position
}

func newFollowed(t *testing.T, fields map[string]string) *followed {
	c := collectiontest.New(t, strings.Replace(collectiontest.Pipeline, "[", `[{"name": "changed", "type": "int64"},`, 1))
	c.Fields = fields
	return &followed{Collection: c, t: t, engine: open(t, c.Typesense)}
}

func numbered(prefix string, count int) []string {
	all := make([]string, count)
	for i := range all {
		all[i] = fmt.Sprint(prefix, i)
	}
	return all
}

func (f *followed) put(connection, name string, stamp int64, ids ...string) {
	documents := make([]string, len(ids))
	for i, id := range ids {
		documents[i] = fmt.Sprintf(`{"id": %[1]q, "erp_product_id": %[1]q, "connection_id": %q, "name": %q, "changed": %d, "delete_flag": false}`, id, connection, name, stamp)
	}
	f.Put(documents...)
}

func (f *followed) insert(ids ...string) { f.put("ck", "Kraut", 0, ids...) }

func (f *followed) remove(ids ...string) {
	f.Call(http.MethodDelete, "/collections/"+f.Collection.Collection+"/documents?filter_by="+url.QueryEscape("id:["+strings.Join(ids, ",")+"]"), "")
}

// next asks as the service does: for the changes only if the version differs.
func (f *followed) next() domain.Changes {
	f.t.Helper()
	version, err := f.engine.Version(f.t.Context())
	if err != nil {
		f.t.Fatal(err)
	}
	if version == f.version {
		return domain.Changes{}
	}
	changes, err := f.engine.Changes(f.t.Context(), "ck", f.position)
	if err != nil {
		f.t.Fatal(err)
	}
	f.version, f.position = version, changes.Position
	return changes
}

func TestInsertsAreListed(t *testing.T) {
	for name, c := range map[string]struct {
		stored        int
		write         func(*followed)
		want          []string
		removed, lost bool
	}{
		"nothing":             {40, func(*followed) {}, nil, false, false},
		"the first":           {0, func(f *followed) { f.insert(numbered("new", 30)...) }, numbered("new", 30), false, false},
		"several pages":       {40, func(f *followed) { f.insert(numbered("new", 600)...) }, numbered("new", 600), false, false},
		"a lookalike's":       {40, func(f *followed) { f.put("C-K", "Kraut", 0, "theirs") }, nil, false, false},
		"under another's":     {40, func(f *followed) { f.insert("new"); f.put("other", "Kraut", 0, numbered("theirs", 300)...) }, []string{"new"}, false, false},
		"a removal":           {40, func(f *followed) { f.remove("old3") }, nil, true, false},
		"a new id":            {40, func(f *followed) { f.remove("old3"); f.insert("new") }, []string{"new"}, true, false},
		"the newest, removed": {40, func(f *followed) { f.remove("old39"); f.insert("new") }, []string{"new"}, true, false},
		"the newest, inserted again above another": {
			40, func(f *followed) { f.remove("old39", "old3"); f.insert("new", "old39") }, []string{"new", "old39"}, true, false,
		},
		"all again, in their order, with one more": {
			40, func(f *followed) {
				f.remove(numbered("old", 40)...)
				f.insert(append([]string{"new"}, numbered("old", 40)...)...)
			}, nil, false, true,
		},
		"all under new ids": {40, func(f *followed) { f.remove(numbered("old", 40)...); f.insert(numbered("new", 40)...) }, nil, false, true},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFollowed(t, nil)
			if c.stored > 0 {
				f.insert(numbered("old", c.stored)...)
			}
			f.next()
			c.write(f)
			changes := f.next()
			if changes.Lost != c.lost {
				t.Fatalf("lost: %t", changes.Lost)
			}
			if got := ids(changes.Records); !c.lost && (changes.Removed != c.removed || !slices.Equal(got, slices.Sorted(slices.Values(c.want)))) {
				t.Errorf("got %q, removed: %t", got, changes.Removed)
			}
		})
	}
}

func TestALargeConnectionIsFollowedPastTheRemovalOfItsNewest(t *testing.T) {
	f := newFollowed(t, nil)
	f.insert(append(numbered("old", 1100), numbered("batch", 50)...)...)
	f.next()
	f.remove(numbered("batch", 50)...)
	f.insert("new")
	if changes := f.next(); changes.Lost || !changes.Removed || !slices.Contains(ids(changes.Records), "new") {
		t.Errorf("lost: %t, removed: %t, with %d records", changes.Lost, changes.Removed, len(changes.Records))
	}
}

func TestStampedUpdatesAreListed(t *testing.T) {
	type stamps struct{ old, newest, update time.Duration }
	for name, c := range map[string]struct {
		stored int
		stamps
		inMilliseconds bool
	}{
		"in seconds":                     {40, stamps{-time.Hour, -time.Hour, 0}, false},
		"in milliseconds":                {40, stamps{-time.Hour, -time.Hour, 0}, true},
		"within the newest one's second": {40, stamps{0, 0, 0}, false},
		"stamped before the newest":      {40, stamps{-time.Hour, -5 * time.Second, -30 * time.Second}, false},
		"beside a date in the future":    {40, stamps{-20 * time.Second, 9000 * time.Hour, 0}, false},
		"by a clock that is far behind":  {40, stamps{-9 * time.Hour, -9 * time.Hour, -8 * time.Hour}, false},
		"after a large load":             {1500, stamps{-10 * time.Second, -10 * time.Second, 0}, false},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFollowed(t, map[string]string{"updated_at": "changed"})
			now := time.Now()
			stamp := func(offset time.Duration) int64 {
				if c.inMilliseconds {
					return now.Add(offset).UnixMilli()
				}
				return now.Add(offset).Unix()
			}
			f.put("ck", "Kraut", stamp(c.old), numbered("old", c.stored)...)
			f.put("ck", "Kraut", stamp(c.newest), "newest")
			f.next()
			f.next()
			f.put("ck", "Renamed", stamp(c.update), "old3")
			for _, record := range f.next().Records {
				if record.ID == "old3" && record.Name == "Renamed" {
					return
				}
			}
			t.Error("the update was not listed")
		})
	}
}

func TestAMovedAliasIsAnotherGenerationAndFailsAScan(t *testing.T) {
	old, rebuilt := newFollowed(t, nil), newFollowed(t, nil)
	old.insert("a", "b")
	rebuilt.insert("a", "b")
	alias := old.Collection.Collection + "_live"
	engine := open(t, old.Alias(alias))
	before, err := engine.Version(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, err = range engine.Scan(t.Context(), "ck") {
		rebuilt.Alias(alias)
	}
	if err == nil || !strings.Contains(err.Error(), "replaced during the scan") {
		t.Errorf("the scan ended in %v", err)
	}
	if after, err := engine.Version(t.Context()); err != nil || after.Generation == before.Generation {
		t.Errorf("the generation is %q, as before; error %v", after.Generation, err)
	}
}
