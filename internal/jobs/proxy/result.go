package proxy

import (
	"slices"

	"github.com/tidwall/gjson"
)

// result is Typesense's answer to one search.
type result struct {
	raw gjson.Result
	// found is negative for a search that failed.
	found, outOf, pageSize int
	collection             string
	isCutOff               bool
	hits                   []hit
	// groups are set in place of hits for a group_by.
	groups []group
	facets gjson.Result
}

type group struct {
	raw  gjson.Result
	hits []hit
}

type hit struct {
	raw, document gjson.Result
	// id is empty where the search leaves it out.
	id       string
	score    uint64
	isPinned bool
}

func parseResult(raw gjson.Result) *result {
	r := &result{raw: raw, found: -1}
	for key, value := range raw.ForEach {
		switch key.Str {
		case "found":
			r.found = int(value.Int())
		case "out_of":
			r.outOf = int(value.Int())
		case "request_params":
			r.pageSize, r.collection = int(value.Get("per_page").Int()), value.Get("collection_name").Str
		case "search_cutoff":
			r.isCutOff = value.Bool()
		case "facet_counts":
			r.facets = value
		case "hits":
			r.hits = parseHits(value)
		case "grouped_hits":
			for _, each := range value.ForEach {
				r.groups = append(r.groups, group{each, parseHits(each.Get("hits"))})
			}
		}
	}
	return r
}

func parseHits(list gjson.Result) (hits []hit) {
	for _, raw := range list.ForEach {
		h := hit{raw: raw}
		for key, value := range raw.ForEach {
			switch key.Str {
			case "document":
				h.document, h.id = value, value.Get("id").Str
			case "text_match":
				h.score = value.Uint()
			case "curated":
				h.isPinned = value.Bool()
			}
		}
		hits = append(hits, h)
	}
	return hits
}

func (r *result) allHits() []hit {
	hits := slices.Clip(r.hits)
	for _, g := range r.groups {
		hits = append(hits, g.hits...)
	}
	return hits
}

func idsOf(hits []hit) []string {
	ids := make([]string, 0, len(hits))
	for i := range hits {
		if hits[i].id != "" {
			ids = append(ids, hits[i].id)
		}
	}
	return ids
}
