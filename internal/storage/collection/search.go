package collection

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"github.com/onepart/onepart/internal/ground/background"
	"github.com/onepart/onepart/internal/storage/searchapi"
)

const (
	// MaxHits is the most hits that one search returns.
	MaxHits = 250
	// maxSearches is the most searches in one multi_search.
	maxSearches = 50
	// maxSeparate is the most searches that go as requests of their own, side by side. A multi_search
	// costs the server as much as four small searches before it starts, then runs them one by one.
	maxSeparate = 3
	// maxParallel bounds the requests that one call has in flight.
	maxParallel = 4
)

// Params are the parameters of one search, under Typesense's names. typesense-go's types lack several
// that onepart needs, such as enable_analytics, and max_candidates within a multi_search.
type Params map[string]string

// Result is the answer to one search.
type Result struct {
	Found int
	// Hits are the raw hits, each with its document.
	Hits []gjson.Result
	// Values counts the values of the search's one facet, if it has one.
	Values []FacetValue
}

// FacetValue is a value with the number of documents that hold it.
type FacetValue struct {
	Value string
	Count int
}

// Search runs the searches at once and answers them in order. If one fails or is cut off, all fail.
func (c *Client) Search(ctx context.Context, searches ...Params) ([]Result, error) {
	results := make([]Result, len(searches))
	var calls []func(context.Context) error
	if queries, fit := queryStrings(ctx, searches); fit {
		for i, query := range queries {
			calls = append(calls, func(ctx context.Context) error {
				body, err := answer(ActionSearch, func() (*http.Response, error) { return c.api.SearchCollection(ctx, c.name, nil, withQuery(query)) })
				if err == nil {
					results[i], err = readResult(parseWhole(body))
				}
				return err
			})
		}
	} else {
		for start := 0; start < len(searches); start += maxSearches {
			end := min(start+maxSearches, len(searches))
			calls = append(calls, func(ctx context.Context) error {
				return c.multiSearch(ctx, searches[start:end], results[start:end])
			})
		}
	}
	return results, together(ctx, calls)
}

// queryStrings reports false where the searches are too many or too long for requests of their own.
func queryStrings(ctx context.Context, searches []Params) ([]string, bool) {
	if len(searches) > maxSeparate {
		return nil, false
	}
	queries := make([]string, len(searches))
	for i, params := range searches {
		if queries[i] = queryString(ctx, params); len(queries[i]) > searchapi.MaxQueryString {
			return nil, false
		}
	}
	return queries, true
}

// queryString adds what every search has. In a multi_search, those apply to each search of the body.
func queryString(ctx context.Context, params Params) string {
	names, size := make([]string, 0, 20), 64
	for name, value := range params {
		names, size = append(names, name), size+len(name)+len(value)*3/2+2
	}
	slices.Sort(names)
	var query strings.Builder
	query.Grow(size)
	// The owner's query statistics are for their own users' searches.
	query.WriteString("enable_analytics=false")
	if deadline, ok := ctx.Deadline(); ok {
		// The server gives up when the caller does.
		query.WriteString("&search_cutoff_ms=")
		query.WriteString(strconv.FormatInt(max(time.Until(deadline).Milliseconds(), 1), 10))
	}
	for _, name := range names {
		query.WriteByte('&')
		query.WriteString(name)
		query.WriteByte('=')
		query.WriteString(url.QueryEscape(params[name]))
	}
	return query.String()
}

func (c *Client) multiSearch(ctx context.Context, searches []Params, results []Result) error {
	named := make([]Params, len(searches))
	for i, params := range searches {
		named[i] = maps.Clone(params)
		named[i]["collection"] = c.name
	}
	request, err := json.Marshal(map[string][]Params{"searches": named})
	if err != nil {
		return err
	}
	body, err := answer(ActionSearch, func() (*http.Response, error) {
		return c.api.MultiSearchWithBody(ctx, nil, "application/json", bytes.NewReader(request), withQuery(queryString(ctx, nil)))
	})
	if err != nil {
		return err
	}
	answers := parseWhole(body).Get("results").Array()
	if len(answers) != len(searches) {
		return errUnreadable(ActionSearch)
	}
	for i, raw := range answers {
		if results[i], err = readResult(raw); err != nil {
			return err
		}
	}
	return nil
}

// parseWhole gives nothing for JSON that is cut short, of which gjson would read the start.
func parseWhole(body string) gjson.Result {
	if !gjson.Valid(body) {
		return gjson.Result{}
	}
	return gjson.Parse(body)
}

// readResult stands in for typesense-go's result, which rounds a document's numbers to float64 and passes
// a failed or cut-off search as a short list.
func readResult(raw gjson.Result) (Result, error) {
	result, failure := Result{Found: -1}, Refusal{Action: ActionSearch}
	for key, value := range raw.ForEach {
		switch key.Str {
		case "found":
			result.Found = int(value.Int())
		case "hits":
			result.Hits = value.Array()
		case "facet_counts":
			for _, count := range value.Get("0.counts").Array() {
				result.Values = append(result.Values, FacetValue{count.Get("value").String(), int(count.Get("count").Int())})
			}
		case "code":
			failure.Status = int(value.Int())
		case "error":
			failure.Message = value.Str
		case "search_cutoff":
			if value.Bool() {
				failure.Status, failure.Message = http.StatusRequestTimeout, "the search was cut off"
			}
		}
	}
	switch {
	case failure.Message != "":
		return Result{}, &failure
	case result.Found < 0:
		return Result{}, errUnreadable(ActionSearch)
	}
	return result, nil
}

// together runs the calls side by side and returns the first failure.
func together(ctx context.Context, calls []func(context.Context) error) error {
	if len(calls) == 1 {
		return calls[0](ctx)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(maxParallel)
	for _, call := range calls {
		group.Go(func() error { return background.Recover(func() error { return call(ctx) }) })
	}
	return group.Wait()
}
