package search_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/collection/collectiontest"
	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search"
	"github.com/onepart/onepart/search/typesense"
)

// pipeline is another team's job, which writes to the engine behind the service's back.
type pipeline struct {
	put    func(f *fixture, records ...merge.Record)
	remove func(handle string)
	// stamps says that updates carry a timestamp. Without one they are reported.
	stamps bool
}

// A lookup merges a few records and an audit merges them all. They must never disagree.
func TestLookupsAgreeWithMergingTheWholeCatalogBesideAPipeline(t *testing.T) {
	t.Run("embedded", func(t *testing.T) {
		engine := newRemovable(t)
		for seed := range uint64(8) {
			runPipeline(t, seed, engine, pipeline{put: (*fixture).store, remove: func(handle string) { engine.remove(handle) }})
		}
	})
	for _, stamps := range []bool{false, true} {
		t.Run(fmt.Sprint("typesense, stamps ", stamps), func(t *testing.T) {
			engine, p := typesensePipeline(t, stamps)
			for seed := range uint64(6) {
				runPipeline(t, seed, engine, p)
			}
		})
	}
}

func typesensePipeline(t *testing.T, stamps bool) (search.Engine, pipeline) {
	c := collectiontest.New(t, strings.Replace(collectiontest.Pipeline, "[", `[{"name": "changed", "type": "int64"},`, 1))
	if stamps {
		c.Fields = map[string]string{"updated_at": "changed"}
	}
	engine, err := typesense.New(c.Typesense, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = engine.Close() })
	put := func(f *fixture, records ...merge.Record) {
		var documents []string
		for _, r := range records {
			document, _ := json.Marshal(object{
				"id": r.Handle, "connection_id": f.scope.Connection.ID, "erp_product_id": r.ID, "name": r.Name, "sku": r.SKU, "upc": r.UPC, "upc_case": r.UPCCase,
				"unit_of_measure": r.Unit, "list_price": r.ListPrice.IntPart(), "delete_flag": r.Deleted, "changed": time.Now().Unix(),
			})
			documents = append(documents, string(document))
		}
		c.Put(documents...)
	}
	remove := func(handle string) { c.Call(http.MethodDelete, "/collections/"+c.Collection+"/documents/"+handle, "") }
	return engine, pipeline{put, remove, stamps}
}

// randomCatalog draws on so few names and codes that groups, rivals and links keep meeting.
type randomCatalog struct {
	*rand.Rand
	prefix  string
	handles int
	stored  map[string]merge.Record // by ERP id
}

const randomIDs = 40

func (c *randomCatalog) pick(values ...string) string { return values[c.IntN(len(values))] }

func (c *randomCatalog) newHandle() string {
	c.handles++
	return fmt.Sprint(c.prefix, "-", c.handles)
}

func (c *randomCatalog) record(id, handle string) merge.Record {
	c.stored[id] = merge.Record{
		Handle: handle, ID: id, Name: c.pick("Dill", "Beet", "Rye", "Kale", "Leek", "Corn", "Okra", "Taro-Puree", ""), Unit: c.pick("case", "case", "case", ""),
		SKU: c.pick("", "", "", "", "A1", "B1", "T-P"), UPC: c.pick("", "", "712345000125", "71234500012", "712345000132", "712345000149"),
		UPCCase: c.pick("", "", "", "", "", "10712345000122"), ListPrice: decimal.NewFromInt(c.Int64N(3)), Deleted: c.IntN(12) == 0,
	}
	return c.stored[id]
}

func runPipeline(t *testing.T, seed uint64, engine search.Engine, p pipeline) {
	f := newFixture(t, engine, search.Options{})
	f.scope.Connection.ID = fmt.Sprint("c", seed)
	c := &randomCatalog{Rand: rand.New(rand.NewPCG(seed, 0)), prefix: f.scope.Connection.ID, stored: map[string]merge.Record{}}
	randomID := func() string { return strconv.Itoa(c.IntN(randomIDs)) }
	for id := range 30 {
		p.put(f, c.record(strconv.Itoa(id), c.newHandle()))
	}
	f.sync(func(r *search.Revision) {
		for range 5 {
			kind := merge.LinkKind(c.pick("same", "same", "different"))
			f.state.links = append(f.state.links, merge.Link{Kind: kind, First: merge.Ref{ID: randomID()}, Second: merge.Ref{ID: randomID()}})
		}
		r.Links++
	})
	for step := range 20 {
		// A search may take seconds to learn of an insert or a stamped update, but an order checks first.
		// Removals and new ids must give no wrong answer even before that.
		mayLag := false
		for range 1 + c.IntN(3) {
			id := randomID()
			switch old, exists := c.stored[id]; {
			case !exists:
				p.put(f, c.record(id, c.newHandle()))
				mayLag = true
			case c.IntN(3) == 0:
				p.put(f, c.record(id, old.Handle))
				if mayLag = mayLag || p.stamps; !p.stamps {
					f.report(old.Handle)
				}
			case c.IntN(2) == 0:
				p.remove(old.Handle)
				delete(c.stored, id)
			default:
				p.remove(old.Handle)
				old.Handle = c.newHandle()
				c.stored[id] = old
				p.put(f, old)
			}
		}
		if mayLag {
			f.match(search.Line{SKU: "none"})
		}
		policy := merge.Policy{Links: f.state.links}
		if diff := f.disagreement(merge.MergeDuplicateGoods(slices.Collect(maps.Values(c.stored)), policy), &policy); diff != "" {
			t.Fatalf("seed %d, step %d (-whole catalog +lookup):\n%s", seed, step, diff)
		}
	}
	if scans := f.engine.scans.calls.Load(); scans > 2 {
		t.Errorf("seed %d took %d scans, so it did not test mending", seed, scans)
	}
}

// disagreement sets every kind of lookup against the goods of the whole catalog.
func (f *fixture) disagreement(goods []merge.Good, policy *merge.Policy) string {
	summary := func(part search.Part) string {
		part.MatchedBy, part.Records = nil, nil
		text, _ := json.Marshal(part)
		return string(text)
	}
	want, got := map[string][]string{}, map[string][]string{}
	for _, good := range goods {
		if good.Intermediate == merge.Hide {
			continue
		}
		part := summary(domain.PartOf(&good, "", policy))
		keys := []string{"search "}
		for _, record := range good.Records() {
			keys = append(keys, "get "+record.ID)
			if record.SKU == "A1" {
				keys = append(keys, "search A1", "line A1")
			}
			if record.Name == "Dill" {
				keys = append(keys, "search dill", "search need dill")
			}
		}
		for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
			want[key] = append(want[key], part)
		}
	}

	add := func(key string, parts ...search.Part) {
		for _, part := range parts {
			got[key] = append(got[key], summary(part))
		}
	}
	for _, query := range []string{"A1", "need dill", "dill", ""} {
		for page, more := 1, true; more; page++ {
			answer := f.search(search.Request{Query: query, Page: page, Limit: 6})
			add("search "+query, answer.Parts...)
			more = answer.HasMore
		}
	}
	for id := range randomIDs {
		if part, err := f.service.Get(f.t.Context(), f.scope, merge.Ref{ID: strconv.Itoa(id)}); err == nil {
			add("get "+strconv.Itoa(id), *part)
		}
	}
	switch line := f.match(search.Line{SKU: "A1"})[0]; line.Status {
	case search.Matched:
		add("line A1", *line.Part)
	case search.Ambiguous:
		add("line A1", line.Candidates...)
	default:
	}
	for key := range want {
		slices.Sort(want[key])
		slices.Sort(got[key])
	}
	return cmp.Diff(want, got)
}
