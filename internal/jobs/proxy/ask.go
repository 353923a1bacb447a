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
	"time"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/internal/storage/searchapi"
)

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
