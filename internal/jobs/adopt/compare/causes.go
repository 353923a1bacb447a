package compare

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/internal/ground/text/words"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/internal/storage/searchapi"
	"github.com/onepart/onepart/merge"
)

// howFound asks Typesense for the good again, with one means after another taken away. A hit does not
// say that it came through a synonym or a rewritten query, and onepart's key need not read those.
func (s *TypesenseSearch) howFound(ctx context.Context, query string, good *plainGood) (cause, error) {
	if good.isPinned {
		return cause{Lost, "pinned by an override or by pinned_hits"}, nil
	}
	if !words.HasText(query) {
		return guessed, nil
	}
	trial := s.base.With(Params{
		"q": query, "per_page": strconv.Itoa(collection.MaxHits), "drop_tokens_threshold": "0", "exhaustive_search": "false",
		"group_by": "", "facet_by": "", "facet_query": "", "include_fields": "", "exclude_fields": "", "highlight_fields": "",
	})
	// Typos are left out where they can be, or they might stand in for a synonym that is spelled much the same.
	isExact, exact := true, trial.With(Params{"num_typos": "0"})
	hits, err := s.hitsAmong(ctx, exact, good.shown)
	if err == nil && len(hits) == 0 {
		isExact = false
		hits, err = s.hitsAmong(ctx, trial, good.shown)
	} else {
		trial = exact
	}
	if err != nil || len(hits) == 0 {
		return guessed, err
	}
	for _, means := range []struct {
		name    string
		without Params
	}{
		{"an override", searchapi.Uncurated(Params{})},
		{"a synonym", Params{"enable_synonyms": "false"}},
	} {
		trial = trial.With(means.without)
		if hits, err = s.hitsAmong(ctx, trial, good.shown); err != nil || len(hits) == 0 {
			return cause{Lost, "found through " + means.name}, err
		}
	}
	return s.causeInText(query, good, hits, isExact), nil
}

// causeInText is for a good that the query finds by its own words.
func (s *TypesenseSearch) causeInText(query string, good *plainGood, hits []hit, isExact bool) cause {
	ownFields := []string{s.layout.Name(collection.Name), s.layout.Name(collection.SKU), s.layout.Name(collection.UPC), s.layout.Name(collection.UPCCase)}
	var otherFields, otherTokens []string
	for _, h := range hits {
		eachMatch(h.raw.Get("highlight"), "", func(field, token string) {
			if !slices.Contains(ownFields, field) {
				otherFields, otherTokens = append(otherFields, field), append(otherTokens, token)
			}
		})
	}
	isUnlike := good.isGuess(query, strings.Join(otherTokens, " "))
	switch {
	case isUnlike && !isExact:
		return guessed
	case isUnlike && hits[0].raw.Get("vector_distance").Exists():
		return cause{Lost, "found by a vector search"}
	case len(otherFields) > 0:
		return cause{Lost, "found in another field: " + strings.Join(slices.Compact(slices.Sorted(slices.Values(otherFields))), ", ")}
	case isUnlike:
		return cause{Lost, "found through infix search, stemming, a stopword or Typesense's query syntax"}
	}
	return lostByOwnText(query, good)
}

// eachMatch goes through a highlight, which is shaped like its document.
func eachMatch(highlight gjson.Result, field string, visit func(field, token string)) {
	if tokens := highlight.Get("matched_tokens"); tokens.IsArray() {
		for _, token := range tokens.Array() {
			visit(field, token.String())
		}
		return
	}
	if highlight.Type != gjson.JSON {
		return
	}
	for key, value := range highlight.ForEach {
		eachMatch(value, strings.Trim(field+"."+key.Str, "."), visit)
	}
}

// hitsAmong runs a search on these records alone, as far as a filter can name them.
func (s *TypesenseSearch) hitsAmong(ctx context.Context, params Params, records []*merge.Record) ([]hit, error) {
	handles := handlesOf(records)
	if !slices.ContainsFunc(handles, func(handle string) bool { return !searchapi.CanFilter(handle) }) {
		params = params.With(Params{"filter_by": searchapi.And(params["filter_by"], searchapi.IDs(handles))})
	}
	hits, err := s.hits(ctx, params)
	return slices.DeleteFunc(hits, func(h hit) bool { return !slices.Contains(handles, h.handle) }), err
}

// conditions sorts the parts of the search's filter into those that test only prices and those that test none.
func (s *TypesenseSearch) conditions(ctx context.Context) (ofPrices, ofKept []*searchapi.Filter) {
	filter := s.base["filter_by"]
	if name := s.base["preset"]; name != "" {
		preset, _ := s.client.Preset(ctx, name) // The routes cannot apply a preset that this key cannot read, either.
		filter = searchapi.And(filter, gjson.Get(preset, "filter_by").Str)
	}
	tree, _ := searchapi.ParseFilter(filter) // Nor can they apply a filter that they cannot read.
	for _, part := range tree.Conjuncts() {
		clauses := part.Clauses()
		others := slices.DeleteFunc(slices.Clone(clauses), func(clause *searchapi.Filter) bool { return slices.Contains(s.priceFields, clause.Field()) })
		switch len(others) {
		case 0:
			ofPrices = append(ofPrices, part)
		case len(clauses):
			ofKept = append(ofKept, part)
		}
	}
	return ofPrices, ofKept
}

func (s *TypesenseSearch) passes(ctx context.Context, record *merge.Record, conditions []*searchapi.Filter) (bool, error) {
	if len(conditions) == 0 || !searchapi.CanFilter(record.Handle) {
		return true, nil
	}
	passing := searchapi.Uncurated(Params{"collection": s.base["collection"], "q": "*", "filter_by": searchapi.Join(conditions)})
	hits, err := s.hitsAmong(ctx, passing, []*merge.Record{record})
	return len(hits) > 0, err
}
