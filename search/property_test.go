package search_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search"
)

// A lookup merges a few records and an audit merges them all. They must never disagree.
func TestLookupsAgreeWithMergingTheWholeCatalogBesideAPipeline(t *testing.T) {
	besideEachPipeline(t, func(t *testing.T, engine search.Engine, p pipeline) {
		for seed := range uint64(8) {
			runPipeline(t, seed, engine, p)
		}
	})
}

// randomCatalog draws on so few names and codes that groups, rivals and links keep meeting.
type randomCatalog struct {
	*rand.Rand
	prefix  string
	handles int
	stored  map[string]merge.Record // by ERP id
	policy  merge.Policy
}

const (
	randomIDs = 40
	// soughtBarcode is stored as a first UPC, a further one and a further case UPC.
	soughtBarcode = "712345000132"
)

func (c *randomCatalog) pick(values ...string) string { return values[c.IntN(len(values))] }

func (c *randomCatalog) randomID() string { return strconv.Itoa(c.IntN(randomIDs)) }

func (c *randomCatalog) newHandle() string {
	c.handles++
	return fmt.Sprint(c.prefix, "-", c.handles)
}

func (c *randomCatalog) keep(record merge.Record) merge.Record {
	c.stored[record.ID] = record
	return record
}

func (c *randomCatalog) record(id, handle string) merge.Record {
	r := merge.Record{
		Handle: handle, ID: id, Name: c.pick("Dill", "Beet", "Rye", "Kale", "Kale Beet", "Beet Rye", "Okra 2", "Taro-Puree", ""), Unit: c.pick("case", "case", "case", ""),
		SKU: c.pick("", "", "", "", "A1", "B1", "T-P"), UPC: c.pick("", "", "712345000125", "71234500012", soughtBarcode, "712345000149"),
		UPCCase: c.pick("", "", "", "", "", "10712345000122"), ListPrice: price(c.Int64N(3)), Deleted: c.IntN(6) == 0,
	}
	if r.UPC != "" {
		r.MoreUPCs = strings.Fields(c.pick("", "", "", soughtBarcode, "041200000353", "4006381333931 869982000053"))
	}
	if r.UPCCase != "" {
		r.MoreUPCCases = strings.Fields(c.pick("", soughtBarcode, "869982000053"))
	}
	if r.Deleted && c.IntN(4) > 0 {
		// Whatever has that id stands for a kept record that has changed since.
		r.ReconciledInto = c.randomID()
	}
	return c.keep(r)
}

func (c *randomCatalog) records() []merge.Record {
	return slices.SortedFunc(maps.Values(c.stored), func(a, b merge.Record) int { return strings.Compare(a.ID, b.ID) })
}

// reconcile folds some goods. A pipeline then rewrites every other kept record as it was before.
func (c *randomCatalog) reconcile() (written []merge.Record) {
	for _, good := range merge.MergeDuplicateGoods(c.records(), c.policy) {
		if len(good.Absorbed) == 0 || c.IntN(2) == 0 {
			continue
		}
		for _, absorbed := range good.Absorbed {
			written = append(written, c.keep(good.Folded(absorbed)))
		}
		if c.IntN(2) == 0 {
			written = append(written, c.keep(good.Flatten()))
		}
	}
	return written
}

// rewrite is the record as a pipeline that knows nothing of a reconcile writes it again.
func (c *randomCatalog) rewrite(r merge.Record) merge.Record {
	if r.PriceFrom != "" {
		r.ListPrice = price(0)
	}
	r.Deleted = r.Deleted && c.IntN(2) == 0
	r.PriceFrom, r.FormerKeys, r.ReconciledPrice, r.ReconciledConflicts, r.ReconciledInto = "", nil, price(0), nil, ""
	return c.keep(r)
}

// change writes behind the service's back, and reports whether a search may take seconds to learn of it.
// Removals and new ids must give no wrong answer even before that.
func (c *randomCatalog) change(f *fixture, p pipeline) (mayLag bool) {
	var updated []merge.Record
	id := c.randomID()
	switch old, exists := c.stored[id]; {
	case !exists:
		p.put(f, c.record(id, c.newHandle()))
		return true
	case c.IntN(8) == 0:
		updated = c.reconcile()
	case c.IntN(3) == 0:
		updated = append(updated, c.record(id, old.Handle))
	case (len(old.FormerKeys) > 0 || old.IsFolded()) && c.IntN(2) == 0:
		updated = append(updated, c.rewrite(old))
	case c.IntN(2) == 0:
		p.remove(old.Handle)
		delete(c.stored, id)
	default:
		p.remove(old.Handle)
		old.Handle = c.newHandle()
		p.put(f, c.keep(old))
	}
	for _, record := range updated {
		if p.put(f, record); !p.stamps {
			f.report(record.Handle)
		}
	}
	return len(updated) > 0 && p.stamps
}

// goods are those of the whole catalog, as the mode shows them.
func (c *randomCatalog) goods(mode config.Mode) (goods []merge.Good) {
	records := c.records()
	if mode == config.On {
		return merge.MergeDuplicateGoods(records, c.policy)
	}
	all := make([]*merge.Record, len(records))
	for i := range records {
		all[i] = &records[i]
	}
	restore := c.policy.Restorer(all)
	for _, record := range all {
		if !record.Deleted {
			goods = append(goods, merge.Unmerged(restore(record), c.policy))
		}
	}
	return goods
}

func runPipeline(t *testing.T, seed uint64, engine search.Engine, p pipeline) {
	f := newFixture(t, engine, search.Options{})
	f.scope.Connection.ID = fmt.Sprint("c", seed)
	c := &randomCatalog{Rand: rand.New(rand.NewPCG(seed, 0)), prefix: f.scope.Connection.ID, stored: map[string]merge.Record{}}
	for id := range 32 {
		p.put(f, c.record(strconv.Itoa(id), c.newHandle()))
	}
	link := func(first, second string) {
		kind := merge.LinkKind(c.pick("same", "same", "different"))
		c.policy.Links = append(c.policy.Links, merge.Link{Kind: kind, First: merge.Ref{ID: first}, Second: merge.Ref{ID: second}})
	}
	for range 5 {
		link(c.randomID(), c.randomID())
	}
	for _, record := range c.records() {
		if record.IsFolded() && c.IntN(2) == 0 {
			link(record.ReconciledInto, record.ID)
		}
	}
	f.sync(func(r *search.Revision) { f.state.links, r.Links, r.FormerKeys = c.policy.Links, 1, true })
	for step := range 20 {
		mayLag := false
		for range 1 + c.IntN(3) {
			mayLag = c.change(f, p) || mayLag
		}
		if mayLag {
			f.match(search.Line{SKU: "none"}) // an order checks the engine first
		}
		f.scope.Mode = []config.Mode{config.On, config.On, config.On, config.Off}[step%4]
		if diff := f.disagreement(c.goods(f.scope.Mode), &c.policy); diff != "" {
			t.Fatalf("seed %d, step %d, merge %s (-whole catalog +lookup):\n%s", seed, step, f.scope.Mode, diff)
		}
	}
	if scans := f.engine.scans.calls.Load(); scans > 2 {
		t.Errorf("seed %d took %d scans, so it did not test mending", seed, scans)
	}
}

// lookupsThatFind lists the lookups that a record answers, and its former keys.
func lookupsThatFind(record *merge.Record) []string {
	keys := []string{"search ", "get " + record.ID}
	if record.SKU == "A1" || slices.Contains(record.FormerKeys, "A1") {
		keys = append(keys, "search A1")
	}
	if record.SKU == "A1" {
		keys = append(keys, "line A1")
	}
	if record.Name == "Dill" {
		keys = append(keys, "search dill", "search need dill")
	}
	if slices.Contains(slices.AppendSeq(slices.Clone(record.FormerKeys), record.AllUPCs()), soughtBarcode) {
		keys = append(keys, "search "+soughtBarcode)
	}
	for _, key := range record.FormerKeys {
		keys = append(keys, "former "+key)
	}
	return keys
}

// disagreement sets every kind of lookup against the goods of the whole catalog.
func (f *fixture) disagreement(goods []merge.Good, policy *merge.Policy) string {
	summary := func(part search.Part) string {
		part.MatchedBy, part.Sure, part.Records = nil, false, nil
		text, _ := json.Marshal(part)
		return string(text)
	}
	want, got, isLive := map[string][]string{}, map[string][]string{}, map[string]bool{}
	for _, good := range goods {
		var keys []string
		for _, record := range good.Records() {
			keys, isLive[record.ID], isLive[record.SKU] = append(keys, lookupsThatFind(record)...), true, true
		}
		for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
			if good.Intermediate != merge.Hide {
				want[key] = append(want[key], summary(domain.PartOf(&good, "", policy)))
			}
		}
	}

	add := func(key string, parts ...search.Part) {
		for _, part := range parts {
			got[key] = append(got[key], summary(part))
		}
	}
	for _, query := range []string{"A1", soughtBarcode, "need dill", "dill", ""} {
		for page, more := 1, true; more; page++ {
			answer := f.search(search.Request{Query: query, Page: page, Limit: 6})
			add("search "+query, answer.Parts...)
			more = answer.HasMore
		}
	}
	for number := range randomIDs {
		id := strconv.Itoa(number)
		if part, err := f.service.Get(f.t.Context(), f.scope, merge.Ref{ID: id}); err == nil {
			add("get "+id, *part)
		}
		// Where several goods have absorbed an id in turn, any of them will do.
		if holders := want["former "+id]; !isLive[id] && len(holders) > 0 {
			want["get "+id] = holders[max(0, slices.Index(holders, strings.Join(got["get "+id], ""))):][:1]
		}
	}
	if !isLive["A1"] {
		want["line A1"] = want["search A1"]
	}
	switch line := f.match(search.Line{SKU: "A1"})[0]; line.Status {
	case search.Matched:
		add("line A1", *line.Part)
	case search.Ambiguous:
		add("line A1", line.Candidates...)
	default:
	}
	maps.DeleteFunc(want, func(key string, parts []string) bool { return strings.HasPrefix(key, "former ") || len(parts) == 0 })
	for key := range want {
		slices.Sort(want[key])
		slices.Sort(got[key])
	}
	return cmp.Diff(want, got)
}
