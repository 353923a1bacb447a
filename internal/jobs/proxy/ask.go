package proxy

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/onepart/onepart/internal/storage/searchapi"
)

// ask runs a search of onepart's making, with the caller's key.
func (m *merger) ask(ctx context.Context, p params) (*result, error) {
	request := searchapi.OwnRequest(m.search.Params["collection"], p, m.search.Key.Secret)
	reply, err := m.client.Forward(ctx, request, nil)
	if err != nil {
		return nil, err
	}
	raw := reply.Result(request)
	answer := parseResult(raw)
	switch {
	case answer.found < 0:
		return nil, fmt.Errorf("a search for the merge was answered with %d: %.200q", reply.Status, cmp.Or(raw.Get("message").Str, raw.Get("error").Str))
	case answer.isCutOff:
		return nil, errIncomplete
	}
	return answer, nil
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
