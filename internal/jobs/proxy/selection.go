package proxy

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/onepart/onepart/internal/storage/searchapi"
)

// selection is the goods that a search finds, in a form that Typesense can sort and count.
type selection struct {
	*merger
	segments []segment
	// canHide says of a side that Typesense selects its records by itself, once the surplus of the whole
	// connection is hidden. For any other side the goods are listed.
	canHide [2]bool
	whole   *whole
	surplus [2]surplus
	listing func() (*listing, error)
}

func (m *merger) selectGoods(ctx context.Context) (s *selection, err error) {
	s = &selection{merger: m}
	if s.segments, err = m.sortSegments(); err != nil {
		return nil, err
	}
	if !m.isBrowse() {
		s.listing = sync.OnceValues(func() (*listing, error) { return m.listWords(ctx) })
		return s, nil
	}
	c := &m.conditions
	s.listing = sync.OnceValues(func() (*listing, error) {
		if s.canHide[priceSide] && len(c.others) > 0 {
			return m.listByPrice(ctx, s.whole)
		}
		return m.listBrowse(ctx)
	})
	onlyPrices := len(c.kept) == 0 && !slices.ContainsFunc(c.others, func(part *searchapi.Filter) bool { return m.fields.sideOf(part) != priceSide })
	if len(c.others) == 0 && isShort(m.own.found) || len(c.others) > 0 && !onlyPrices || !m.hasWhole() {
		return s, nil
	}
	if s.whole, err = m.whole(ctx, m.needsPrices()); err != nil {
		return nil, err
	}
	s.surplus = s.whole.surplus
	if len(c.others) == 0 {
		if s.surplus[keptSide], err = m.narrowed(ctx, s.surplus[keptSide]); err != nil {
			return nil, err
		}
		// Typesense takes about as long to give one hit as to hide five.
		const hiddenPerListed = 5
		s.canHide[keptSide] = len(s.surplus[keptSide].ids) <= hiddenPerListed*m.own.found
	}
	if onlyPrices && m.needsPrices() {
		s.canHide[priceSide], err = s.pricesStandForGoods(ctx)
	}
	return s, err
}

// isShort reports whether so many hits are quicker to list than to do anything else with.
func isShort(hits int) bool {
	const shortList = 100
	return hits <= shortList
}

// isAskedAlone reports whether Typesense selects and sorts the goods by itself, at least by the first keys.
func (s *selection) isAskedAlone() bool {
	return s.segments[0].isAsked() && s.canHide[s.segments[0].side]
}

// pricesStandForGoods reports whether the record that gives a price is found whenever its kept record is,
// prices aside. It is not if it differs in the delete flag, or if the owner pins or hides hits.
func (s *selection) pricesStandForGoods(ctx context.Context) (bool, error) {
	const compared = 50
	if s.whole.hasFoldedLender {
		return false, nil
	}
	if len(s.conditions.live) > 0 {
		passing, err := recall(ctx, s.memo, s.keyOfSearch(nil, "live", s.fresh.edition, searchapi.Join(s.conditions.live)), s.fresh.lasting, func() (int, int, error) {
			passing, err := s.among(ctx, searchapi.Join(s.conditions.live), s.whole.handles, s.fresh.lasting)
			return len(passing), 0, err
		})
		if err != nil || passing < len(s.whole.handles) {
			return false, err
		}
	}
	plain, curation := stretch(s.brief(s.plain(s.keptFilter())), 0, compared), params{}
	for _, name := range []string{"enable_overrides", "enable_curations", "override_tags", "curation_tags", "pinned_hits", "hidden_hits", "filter_curated_hits"} {
		curation[name] = s.search.Params[name]
	}
	var answers [2]*result
	err := inParallel(len(answers), func(i int) (err error) {
		answers[i], err = s.recallSearch(ctx, [...]params{plain, plain.With(curation)}[i], s.fresh.lasting, "")
		return err
	})
	if err != nil {
		return false, err
	}
	return answers[0].found == answers[1].found && answers[0].raw.Get("hits").Raw == answers[1].raw.Get("hits").Raw, nil
}

// suspects are some hits that are not shown. Reading their groups finds a kept record that has been
// deleted unannounced, behind which the view would go on hiding its twin.
func (s *selection) suspects() []string {
	const most = 100
	if s.isAskedAlone() {
		return idsOf(s.own.hits)
	}
	return s.leftOut[:min(len(s.leftOut), most)]
}

// on is a search that finds the goods' records on one side, and nothing else.
func (s *selection) on(ctx context.Context, side side) (params, error) {
	if !s.canHide[side] {
		listing, err := s.listing()
		if err != nil {
			return nil, err
		}
		return s.only(side, listing.rows)
	}
	surplus := s.surplus[side]
	p := s.matching()
	moved, err := s.movedPins(ctx)
	join := func(lists ...string) string { return strings.Trim(strings.Join(lists, ","), ",") }
	if err == nil {
		err = surplus.err
	}
	return p.With(params{
		"filter_by": searchapi.And(p["filter_by"], surplus.filter), "hidden_hits": join(p["hidden_hits"], surplus.hiddenHits),
		"pinned_hits": join(p["pinned_hits"], moved),
	}), err
}

func (m *merger) only(side side, rows []row) (params, error) {
	ids, err := filterable(recordsOn(side, rows))
	return m.plain(searchapi.IDs(ids)), err
}

// movedPins pins the good of each twin that is pinned on the first page, since the twin is hidden.
func (s *selection) movedPins(ctx context.Context) (string, error) {
	first := s.own
	if from, _ := s.window(); from > 0 {
		var err error
		if first, err = s.recallSearch(ctx, stretch(s.brief(s.matching()), 0, s.own.pageSize), s.fresh.search, ""); err != nil {
			return "", err
		}
	}
	var moved []string
	for i, h := range first.hits {
		if kept := s.whole.families.Of(h.id).Kept(); h.isPinned && kept != h.id && searchapi.CanList(kept) {
			moved = append(moved, pins([]string{kept}, i+1))
		}
	}
	return strings.Join(moved, ","), nil
}
