package proxy

import (
	"context"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/internal/storage/searchapi"
)

// facetsOn gives the places in facet_by of the items that count a side's fields. A wildcard may be on both.
func (m *merger) facetsOn(s side) (places []int) {
	for i, item := range searchapi.SplitList(m.search.Params["facet_by"]) {
		field := searchapi.Item(item).Field()
		coversPrice := slices.ContainsFunc(m.fields.prices, func(price string) bool { return searchapi.Covers(field, price) })
		if m.fields.sideOfField(field) == s || s == priceSide && coversPrice {
			places = append(places, i)
		}
	}
	return places
}

// facetParams are the caller's, for the facets of one side.
func (m *merger) facetParams(s side) params {
	places := m.facetsOn(s)
	if len(places) == 0 {
		return nil
	}
	p := params{}
	for name, value := range m.search.Params {
		if strings.Contains(name, "facet") {
			p[name] = value
		}
	}
	all := len(searchapi.SplitList(p["facet_by"]))
	for _, name := range []string{"facet_by", "facet_strategy"} {
		if items := searchapi.SplitList(p[name]); len(items) == all {
			var own []string
			for _, i := range places {
				own = append(own, items[i])
			}
			p[name] = strings.Join(own, ",")
		}
	}
	if m.fields.sideOfField(searchapi.Item(p["facet_query"]).Field()) != s {
		delete(p, "facet_query")
	}
	return p
}

// facets is the facet_counts of the goods. It is empty for a search that asks for none.
func (s *selection) facets(ctx context.Context) (string, error) {
	items := searchapi.SplitList(s.search.Params["facet_by"])
	if len(items) == 0 {
		return "", nil
	}
	for _, item := range items {
		if item := searchapi.Item(item); s.fields.sideOfField(item.Field()) == keptSide && s.fields.mentionsPrice(item.Options()) {
			return "", errSort
		}
	}
	var counts [2][]gjson.Result
	err := inParallel(len(counts), func(i int) error {
		answer, err := s.counted(ctx, side(i))
		if answer != nil {
			counts[i] = slices.DeleteFunc(answer.facets.Array(), func(facet gjson.Result) bool {
				return s.fields.sideOfField(facet.Get("field_name").Str) != side(i)
			})
		}
		return err
	})

	var facets []string
	for _, item := range items {
		field := searchapi.Item(item).Field()
		for i := range counts {
			// Each side has its facets in the order of the items, of which only a wildcard gives several.
			for len(counts[i]) > 0 && searchapi.Covers(field, counts[i][0].Get("field_name").Str) {
				facet := counts[i][0]
				facets, counts[i] = append(facets, facet.Raw), counts[i][1:]
				if facet.Get("field_name").Str == field {
					break
				}
			}
		}
	}
	return jsonArray(facets), err
}

// counted is an answer with a side's facets, or nil if it has none.
func (s *selection) counted(ctx context.Context, side side) (*result, error) {
	facets, leading := s.facetParams(side), &s.segments[0]
	if facets == nil {
		return nil, nil
	}
	isAskedAnyway := leading.isAsked() && leading.side == side
	if !s.canHide[side] {
		listing, err := s.listing()
		if err != nil {
			return nil, err
		}
		if side == keptSide && listing.isAsFound {
			return s.own, nil
		}
		isAskedAnyway = isAskedAnyway && !s.isListOrder(listing)
	}
	if isAskedAnyway {
		return s.asked(ctx, 0)
	}
	p, err := s.on(ctx, side)
	if err != nil {
		return nil, err
	}
	return s.recallSearch(ctx, stretch(s.brief(p), 0, 0).With(facets).With(params{"sort_by": ""}), s.fresh.since(side == priceSide), "")
}
