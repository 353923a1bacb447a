package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"
)

// side is one way to search, with what was measured of it.
type side struct {
	name        string
	header, key string
	url         func(connection, text string) string
	client      *http.Client
	server      *server // nil for the plain search

	times     [kinds][]time.Duration
	perSecond float64
}

func newSide(name, header, key string, url func(connection, text string) string) *side {
	transport := &http.Transport{MaxIdleConnsPerHost: 1024, DisableCompression: true}
	return &side{name: name, header: header, key: key, url: url, client: &http.Client{Transport: transport, Timeout: time.Minute}}
}

// get returns the whole answer.
func (s *side) get(ctx context.Context, q *query, k kind) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.url(q.connection, q.texts[k]), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set(s.header, s.key)
	response, err := s.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s answered %q with %d: %.200s", s.name, q.texts[k], response.StatusCode, body)
	}
	return body, err
}

// check refuses an answer of onepart's that is quick by being wrong.
func (s *side) check(q *query, k kind, body []byte) error {
	if s.server == nil {
		return nil
	}
	first := gjson.GetBytes(body, "parts.0")
	isRight := first.Exists() && !bytes.Contains(body, []byte("twins_unavailable"))
	if k == bySKU || k == byBarcode {
		isRight = isRight && first.Get("sku").Str == q.texts[bySKU] && first.Get("price").String() == q.price
	}
	if !isRight {
		return fmt.Errorf("%s answered %q in %s wrongly, where the price is %q: %.600s", s.name, q.texts[k], q.connection, q.price, body)
	}
	return nil
}

func (s *side) tryConnection(ctx context.Context, connection string, queries []query) error {
	q := &queries[slices.IndexFunc(queries, func(q query) bool { return q.connection == connection })]
	body, err := s.get(ctx, q, bySKU)
	if err != nil {
		return err
	}
	return s.check(q, bySKU, body)
}

// measureLatency asks one thing at a time. Every side gets each query, and each goes first in turn.
func measureLatency(ctx context.Context, sides []*side, queries []query, duration time.Duration) error {
	const nearMissEvery = 10 // they are slow, and would crowd out the rest
	for i, end := 0, time.Now().Add(duration); i == 0 || time.Now().Before(end); i++ {
		q := &queries[i%len(queries)]
		for k := range kinds {
			for turn := 0; turn < len(sides) && (k != byNearMiss || i%nearMissEvery == 0); turn++ {
				side, start := sides[(i+turn)%len(sides)], time.Now()
				body, err := side.get(ctx, q, k)
				side.times[k] = append(side.times[k], time.Since(start))
				if err == nil {
					err = side.check(q, k, body)
				}
				if err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// measureThroughput has the sides take turns, so that a change in the machine's load hits them alike.
func measureThroughput(ctx context.Context, sides []*side, queries []query, clients int, duration time.Duration) error {
	const turns = 4
	for range turns {
		for _, side := range sides {
			var asked atomic.Int64
			start := time.Now()
			group, ctx := errgroup.WithContext(ctx)
			for range clients {
				group.Go(func() (err error) {
					for err == nil && time.Since(start) < duration/turns {
						n := int(asked.Add(1))
						q, k := &queries[n%len(queries)], kind(n)%byNearMiss
						var body []byte
						if body, err = side.get(ctx, q, k); err == nil {
							err = side.check(q, k, body)
						}
					}
					return err
				})
			}
			if err := group.Wait(); err != nil {
				return err
			}
			side.perSecond += float64(asked.Load()) / time.Since(start).Seconds() / turns
		}
	}
	return nil
}

// percentile is over the searches of these kinds, in milliseconds.
func (s *side) percentile(percent int, of ...kind) float64 {
	var times []time.Duration
	for _, k := range of {
		times = append(times, s.times[k]...)
	}
	slices.Sort(times)
	return times[len(times)*percent/100].Seconds() * 1000
}
