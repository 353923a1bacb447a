package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"
)

var errWrongAnswer = errors.New("wrong answer")

// statusError is an HTTP status other than 200.
type statusError int

func (e statusError) Error() string {
	return fmt.Sprint("status ", int(e))
}

// side is one way to search.
type side struct {
	name        string
	header, key string
	url         func(request) string
	client      *http.Client
	server      *server // nil for the plain search
	// isRight judges the answers of a side that has Typesense's shapes.
	isRight func(body []byte, r request) bool
}

func newSide(name, header, key string, url func(request) string) *side {
	transport := &http.Transport{MaxIdleConnsPerHost: 1024, DisableCompression: true}
	return &side{name: name, header: header, key: key, url: url, client: &http.Client{Transport: transport, Timeout: time.Minute}}
}

// call returns the whole answer, and how long it took to arrive.
func (s *side) call(ctx context.Context, method, url string, content []byte) ([]byte, time.Duration, error) {
	start := time.Now()
	request, err := http.NewRequestWithContext(ctx, method, url, bytes.NewReader(content))
	if err != nil {
		return nil, 0, err
	}
	request.Header.Set(s.header, s.key)
	response, err := s.client.Do(request)
	if err != nil {
		return nil, 0, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = statusError(response.StatusCode)
	}
	return body, time.Since(start), err
}

// search refuses an answer of onepart's that is quick by being wrong.
func (s *side) search(ctx context.Context, r request) (time.Duration, error) {
	body, took, err := s.call(ctx, http.MethodGet, s.url(r), nil)
	if err == nil && s.server != nil && (bytes.Contains(body, []byte("twins_unavailable")) || !r.isRight(gjson.GetBytes(body, "parts").Array())) {
		err = errWrongAnswer
	}
	if err == nil && s.isRight != nil && !s.isRight(body, r) {
		err = errWrongAnswer
	}
	if err != nil {
		return 0, fmt.Errorf("%s, page %d of %q in %s: %w: %.600s", s.name, r.page, r.text, r.connection, err, body)
	}
	return took, nil
}

// awaitPrices returns once onepart has priced a good in every connection, asking in atOnce of them at a time.
func (s *side) awaitPrices(ctx context.Context, queries []query, atOnce int) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	asked := map[string]bool{}
	for _, q := range queries {
		if q.price == "" || asked[q.connection] {
			continue
		}
		asked[q.connection] = true
		group.Go(func() error {
			return s.server.await(ctx, func() error {
				_, err := s.search(ctx, q.request(bySKU))
				return err
			})
		})
	}
	return group.Wait()
}

// order gives the time that a right answer to the lines took.
func (s *side) order(ctx context.Context, lines []map[string]string, isRight func(results []gjson.Result) bool) (time.Duration, error) {
	content, err := json.Marshal(map[string]any{"connectionId": soleConnection, "lines": lines})
	if err != nil {
		return 0, err
	}
	body, took, err := s.call(ctx, http.MethodPost, s.server.url+"/api/erp/parts/match", content)
	if results := gjson.GetBytes(body, "results").Array(); err == nil && (len(results) != len(lines) || !isRight(results)) {
		err = errWrongAnswer
	}
	if err != nil {
		return took, fmt.Errorf("%s, an order: %w: %.600s", s.name, err, body)
	}
	return took, nil
}
