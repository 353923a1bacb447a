// Package compare runs real queries through a plain search and through onepart with the merge on, so
// that a team can see what would change before it switches.
package compare

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/onepart/onepart/internal/jobs/cleanup/catalog"
	"github.com/onepart/onepart/merge"
)

// Comparison is what a run on one connection needs.
type Comparison struct {
	// Catalog tells which good each plain hit belongs to, whatever the route finds.
	Catalog *catalog.Catalog
	Plain   Plain
	Route   Route
	// Limit is the size of a page, on both sides.
	Limit int
	// Progress, if set, is called after each query.
	Progress func()
}

// Run compares the first page of each query.
func (c *Comparison) Run(ctx context.Context, queries []string) (*Report, error) {
	holdings := map[string]holding{}
	for i := range c.Catalog.Goods {
		for _, record := range c.Catalog.Goods[i].Records() {
			holdings[record.Handle] = holding{record, &c.Catalog.Goods[i]}
		}
	}
	if err := c.Route.prepare(ctx); err != nil {
		return nil, err
	}
	report := &Report{Route: c.Route.name(), Params: c.Plain.params(), Counts: NoCounts(), Changes: []Change{}}
	var plainTimes, ownTimes []time.Duration
	for i, query := range queries {
		var hits []hit
		var first *page
		sides := []func() error{
			timed(&plainTimes, func() (err error) { hits, err = c.Plain.firstPage(ctx, query, c.Limit); return err }),
			timed(&ownTimes, func() (err error) { first, err = c.Route.page(ctx, query, 1, c.Limit); return err }),
		}
		// Each side goes first in turn, since the second finds the engine's caches warm.
		err := sides[i%2]()
		if err == nil {
			err = sides[1-i%2]()
		}
		if err == nil {
			err = c.judge(ctx, report, query, goodsOf(hits, holdings), first)
		}
		if err != nil {
			return nil, fmt.Errorf("query %q: %w", query, err)
		}
		if c.Progress != nil {
			c.Progress()
		}
	}
	report.Latency.Plain, report.Latency.Onepart = latencyOf(plainTimes), latencyOf(ownTimes)
	return report, nil
}

func timed(times *[]time.Duration, call func() error) func() error {
	return func() error {
		start := time.Now()
		err := call()
		*times = append(*times, time.Since(start))
		return err
	}
}

// holding is a live record with its good.
type holding struct {
	record *merge.Record
	good   *merge.Good
}

// plainGood is a good as the plain search's first page shows it.
type plainGood struct {
	*merge.Good
	// shown are the good's records on that page.
	shown    []*merge.Record
	isPinned bool
}

// goodsOf leaves out the hits that are deleted or another connection's.
func goodsOf(hits []hit, holdings map[string]holding) (goods []*plainGood) {
	for _, h := range hits {
		held, isHeld := holdings[h.handle]
		if !isHeld {
			continue
		}
		at := slices.IndexFunc(goods, func(good *plainGood) bool { return good.Good == held.good })
		if at < 0 {
			at, goods = len(goods), append(goods, &plainGood{Good: held.good})
		}
		goods[at].shown = append(goods[at].shown, held.record)
		goods[at].isPinned = goods[at].isPinned || h.isPinned
	}
	return goods
}

// judge accounts for each good on the plain search's first page.
func (c *Comparison) judge(ctx context.Context, report *Report, query string, goods []*plainGood, first *page) error {
	report.count(len(goods), first)
	later := &laterPages{route: c.Route, query: query, hasMore: first.hasMore, places: map[string]int{}}
	for _, good := range goods {
		change := Change{Query: query, ID: c.Catalog.ID(good.Kept), Name: good.Kept.Name}
		if good.Intermediate == merge.Hide {
			report.add(change, Hidden, "an intermediate, which is not for sale")
			continue
		}
		keys := c.Route.keysOf(good.Good)
		if at := slices.IndexFunc(first.rows, func(r row) bool { return slices.Contains(keys, r.key) }); at >= 0 {
			// An answer that is not exact may leave a twin as it was.
			if first.rows[at].key == keys[0] {
				report.addShown(change, good.shown, first.rows[at].price, c.Catalog)
			}
			continue
		}
		place, err := later.placeOf(ctx, keys)
		if err != nil {
			return err
		}
		why := cause{LaterPage, fmt.Sprintf("on page %d", max(2, place/c.Limit+1))}
		if place < 0 {
			if why, err = c.Route.whyMissing(ctx, c.Plain, query, good); err != nil {
				return err
			}
		}
		report.add(change, why.kind, why.detail)
	}
	return nil
}
