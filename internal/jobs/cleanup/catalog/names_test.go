package catalog_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"testing"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/internal/jobs/cleanup/catalog"
	"github.com/onepart/onepart/internal/jobs/cleanup/catalog/catalogtest"
	"github.com/onepart/onepart/merge"
)

var policy = merge.Policy{Sources: map[string]merge.Source{"us": {Aliases: []string{"us_new"}}, "ca": {}}}

// Each record's name is how its id must be written.
func awkwardIDs() []merge.Record {
	return catalogtest.Records(
		"1 | 1 | source=us", "1 | gone | source=ca deleted",
		"2 | us:2 | source=us_new", "2 | ca:2 | source=ca", "2 | :2",
		"urn:x:3 | urn:x:3 | source=us",
		"a:b | us:a:b | source=us", "a:b | ca:a:b | source=ca",
		"us:1 | :us:1",
		"A-4 | A-4 | source=us", "a4 | a4 | source=us",
		"-- | -- | source=us",
		"x`y | x`y | source=us",
	)
}

func TestEveryIDReadsBackAsItsRecord(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine domain.Engine) {
		records := awkwardIDs()
		catalogtest.Write(t, engine, "c", records)
		whole := catalog.New(records, policy)
		for i := range records {
			if records[i].Deleted {
				continue
			}
			id := whole.ID(&records[i])
			names, err := catalog.Fetch(t.Context(), engine, "c", policy, []string{id})
			if err != nil {
				t.Fatal(err)
			}
			if found := names.Find(id); id != records[i].Name || len(found) != 1 || found[0].Name != id {
				t.Errorf("%q is written %q, which finds %v", records[i].Name, id, found)
			}
		}
	})
}

func TestFind(t *testing.T) {
	names := catalog.New(awkwardIDs(), policy).Names
	for text, want := range map[string][]string{
		"2":          {":2", "ca:2", "us:2"},
		"US_NEW:2":   {"us:2"},
		"ca: 2":      {"ca:2"},
		"us:1":       {"1", ":us:1"},
		"ca:1":       nil,
		"us:urn:x:3": {"urn:x:3"},
		"a-4":        nil,
	} {
		var got []string
		for _, r := range names.Find(text) {
			got = append(got, r.Name)
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%q finds %q, want %q", text, got, want)
		}
	}
}

// cutScan fails a scan after its first record.
type cutScan struct{ domain.Engine }

func (cutScan) Scan(context.Context, string) iter.Seq2[merge.Record, error] {
	return func(yield func(merge.Record, error) bool) {
		_ = yield(merge.Record{ID: "1"}, nil) && yield(merge.Record{}, errors.New("cut"))
	}
}

func TestACutScanIsNoCatalog(t *testing.T) {
	if records, err := catalog.Scan(t.Context(), cutScan{}, "c"); records != nil || !errors.Is(err, domain.ErrEngine) {
		t.Error(records, err)
	}
}

func TestFetchesHundredsOfIDsWithoutAScan(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine domain.Engine) {
		catalogtest.Write(t, engine, "c", catalogtest.Synthetic(300, 0, 0))
		var ids []string
		for i := range 300 {
			ids = append(ids, fmt.Sprint("a", i))
		}
		names, err := catalog.Fetch(t.Context(), cutScan{engine}, "c", merge.Policy{}, ids)
		if err != nil {
			t.Fatal(err)
		}
		if missing := slices.DeleteFunc(ids, func(id string) bool { return len(names.Find(id)) == 1 }); len(missing) > 0 {
			t.Errorf("not found: %v", missing)
		}
	})
}
