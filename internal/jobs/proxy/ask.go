package proxy

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/internal/storage/searchapi"
)

type params = searchapi.Params

// ask runs a search of onepart's making, with the caller's key.
func (m *merger) ask(ctx context.Context, p params) (*result, error) {
	name := m.search.Params["collection"]
	query, fits := queryOf(p.With(params{"enable_analytics": "false"}))
	var body []byte
	if !fits {
		body, _ = json.Marshal(map[string][]params{"searches": {p.With(params{"collection": name})}}) // Text always encodes.
		name, query = "", "enable_analytics=false"
	}
	header := http.Header{}
	header.Set(searchapi.KeyName, m.search.Key.Secret)
	reply, err := m.client.Forward(ctx, name, query, header, body)
	if err != nil {
		return nil, err
	}
	raw := gjson.Parse(reply.Body)
	if body != nil && reply.Status == http.StatusOK {
		raw = raw.Get("results.0")
	}
	answer := parseResult(raw)
	switch {
	case answer.found < 0:
		return nil, fmt.Errorf("a search for the merge was answered with %d: %.200q", reply.Status, cmp.Or(raw.Get("message").Str, raw.Get("error").Str))
	case answer.isCutOff:
		return nil, errIncomplete
	}
	return answer, nil
}

// queryOf reports false for a search that is too long for a query string.
func queryOf(p params) (query string, fits bool) {
	const longest = 3900
	values := make(url.Values, len(p))
	for name, value := range p {
		if len(value) > longest {
			return "", false
		}
		values.Set(name, value)
	}
	query = values.Encode()
	return query, len(query) <= longest
}

// keyOfSearch names some work on a search, for all keys that see the same.
func (m *merger) keyOfSearch(p params, work ...string) memoKey {
	parts := slices.Concat(work, []string{m.search.Key.Scope, m.search.Params["collection"]})
	for _, name := range slices.Sorted(maps.Keys(p)) {
		parts = append(parts, name, p[name])
	}
	return keyOf(parts...)
}

// recallSearch is ask for an answer that may have been given since notBefore. The salt sets it apart
// from the answers to the same search under other circumstances.
func (m *merger) recallSearch(ctx context.Context, p params, notBefore time.Time, salt string) (*result, error) {
	const bytesPerHit = 200
	return recall(ctx, m.memo, m.keyOfSearch(p, "search", m.fresh.edition, salt), notBefore, func() (*result, int, error) {
		answer, err := m.ask(ctx, p)
		if err != nil {
			return nil, 0, err
		}
		return answer, len(answer.raw.Raw) + bytesPerHit*len(answer.hits), nil
	})
}

// matching is the caller's search without its page and its facets.
func (m *merger) matching() params {
	p := m.search.Params.With(nil)
	for name := range p {
		if strings.Contains(name, "facet") || slices.Contains([]string{
			"collection", "preset", "page", "per_page", "offset", "limit", "limit_hits", "use_cache", "x-typesense-user-id",
		}, name) {
			delete(p, name)
		}
	}
	return p.With(m.projection())
}

// plain finds what passes a filter, whatever the words and the owner's curation.
func (m *merger) plain(filter string) params {
	p := uncurated(params{"q": "*"})
	for _, name := range []string{"validate_field_names", "max_filter_by_candidates", "search_cutoff_ms"} {
		if value := m.search.Params[name]; value != "" {
			p[name] = value
		}
	}
	return p.With(params{"filter_by": filter})
}

// uncurated sets aside pinned and hidden hits. Version 30 renamed the parameter.
func uncurated(p params) params {
	return p.With(params{"enable_overrides": "false", "enable_curations": "false", "pinned_hits": "", "hidden_hits": ""})
}

// projection is the caller's choice of fields, and the id.
func (m *merger) projection() params {
	p := params{"include_fields": m.search.Params["include_fields"]}
	if p["include_fields"] != "" && !p.Shows("id") {
		p["include_fields"] += ",id"
	}
	excluded := slices.DeleteFunc(searchapi.SplitList(m.search.Params["exclude_fields"]), func(field string) bool { return field == "id" })
	p["exclude_fields"] = strings.Join(excluded, ",")
	return p
}

// brief asks for no more of a hit than its id, its connection and these fields.
func (m *merger) brief(p params, fields ...string) params {
	if m.fields.connection != "" {
		fields = append(slices.Clip(fields), m.fields.connection)
	}
	return p.With(params{
		"include_fields": strings.Join(append([]string{"id"}, fields...), ","), "exclude_fields": "",
		"highlight_fields": "none", "highlight_full_fields": "", "enable_highlight_v1": "false",
	})
}

func stretch(p params, offset, size int) params {
	p = p.With(params{"per_page": strconv.Itoa(size)})
	if offset > 0 {
		p["offset"] = strconv.Itoa(offset)
	}
	return p
}

// mostHits is how many hits one search gives under the caller's key.
func (m *merger) mostHits() int {
	fixed := m.search.Key.Fixed
	return min(collection.MaxHits, cmp.Or(fixed.Number("per_page"), collection.MaxHits), cmp.Or(fixed.Number("limit_hits"), collection.MaxHits))
}

// list reads all of a search's hits, in order. Only its first stretch need be newer than notBefore: while
// that and the count are the same, so is the rest.
func (m *merger) list(ctx context.Context, p params, limit int, notBefore time.Time) ([]hit, error) {
	p, size := m.brief(p), m.mostHits()
	first, err := m.recallSearch(ctx, stretch(p, 0, size), notBefore, "")
	switch {
	case err != nil:
		return nil, err
	case len(first.hits) >= first.found:
		return first.hits, nil
	case first.found > limit:
		return nil, errTooManyHits
	case m.search.Key.Fixed["limit_hits"] != "" && first.found > m.search.Key.Fixed.Number("limit_hits"):
		return nil, errFixedByKey
	}
	stretches := make([][]hit, (first.found+size-1)/size)
	stretches[0] = first.hits
	salt := strconv.Itoa(first.found) + strings.Join(idsOf(first.hits), ",")
	err = inParallel(len(stretches)-1, func(i int) error {
		next, err := m.recallSearch(ctx, stretch(p, (i+1)*size, size), m.fresh.lasting, salt)
		if err != nil {
			return err
		}
		if stretches[i+1] = next.hits; next.found != first.found {
			return errChanging
		}
		return nil
	})
	hits := slices.Concat(stretches...)
	if err == nil && len(setOf(idsOf(hits))) != first.found {
		err = errChanging
	}
	return hits, err
}

// among picks the documents that pass a filter, and the key's.
func (m *merger) among(ctx context.Context, filter string, ids []string, notBefore time.Time) (map[string]bool, error) {
	ids, err := filterable(ids)
	if err != nil {
		return nil, err
	}
	within := func(ids []string) params { return m.brief(m.plain(searchapi.And(searchapi.IDs(ids), filter))) }
	// A count is far cheaper than a list, and often says it all.
	if len(ids) > m.mostHits() {
		switch count, err := m.recallSearch(ctx, stretch(within(ids), 0, 0), notBefore, ""); {
		case err != nil || count.found == 0:
			return nil, err
		case count.found == len(ids):
			return setOf(ids), nil
		}
	}
	hits, err := m.inChunks(ids, func(chunk []string) (*result, error) {
		return m.recallSearch(ctx, stretch(within(chunk), 0, len(chunk)), notBefore, "")
	})
	return setOf(idsOf(hits)), err
}

// inChunks runs a search for each so many ids, and gives all their hits.
func (m *merger) inChunks(ids []string, search func(chunk []string) (*result, error)) ([]hit, error) {
	chunks := slices.Collect(slices.Chunk(ids, m.mostHits()))
	hits := make([][]hit, len(chunks))
	err := inParallel(len(chunks), func(i int) error {
		answer, err := search(chunks[i])
		if err == nil {
			hits[i] = answer.hits
		}
		return err
	})
	return slices.Concat(hits...), err
}

// filterable gives the ids in a fixed order, so that the same set makes the same search.
func filterable(ids []string) ([]string, error) {
	if slices.ContainsFunc(ids, func(id string) bool { return !searchapi.CanFilter(id) }) {
		return nil, errOddID
	}
	return distinct(ids), nil
}

func distinct(ids []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(ids)))
}

func setOf(ids []string) map[string]bool {
	set := make(map[string]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}

// pins is a pinned_hits for these documents, from a position on.
func pins(ids []string, first int) string {
	positioned := make([]string, len(ids))
	for i, id := range ids {
		positioned[i] = id + ":" + strconv.Itoa(first+i)
	}
	return strings.Join(positioned, ",")
}
