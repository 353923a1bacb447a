package compare

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/internal/storage/searchapi"
)

// TypesenseSearch searches one connection as the team's app does, but with onepart's key.
type TypesenseSearch struct {
	client      *collection.Client
	key         string
	layout      *collection.Layout
	priceFields []string
	// base is every search's parameters.
	base Params
}

// NewTypesenseSearch reads the schema of the connection's collection, for what the team's parameters leave unsaid.
func NewTypesenseSearch(ctx context.Context, client *collection.Client, settings *config.Config, connection string, team Params) (*TypesenseSearch, error) {
	description, err := client.In(settings.Typesense.CollectionOf(connection)).Describe(ctx)
	if err != nil {
		return nil, err
	}
	layout := collection.NewLayoutWith(settings.Typesense.Fields, settings.ExtraFields())
	return &TypesenseSearch{
		client: client, key: settings.Typesense.APIKey, layout: layout,
		priceFields: layout.PriceFields(settings.PriceFields),
		base:        completed(team, layout.Schema(description), &settings.Typesense, connection),
	}, nil
}

func (s *TypesenseSearch) params() Params { return s.base }

func (s *TypesenseSearch) paged(query string, number, size int) Params {
	return s.base.With(Params{"q": query, "page": strconv.Itoa(number), "per_page": strconv.Itoa(size)})
}

func (s *TypesenseSearch) firstPage(ctx context.Context, query string, size int) ([]hit, error) {
	return s.hits(ctx, s.paged(query, 1, size))
}

func (s *TypesenseSearch) hits(ctx context.Context, params Params) ([]hit, error) {
	result, err := s.send(ctx, s.forward, params)
	return hitsOf(result), err
}

func (s *TypesenseSearch) forward(ctx context.Context, request *searchapi.Request) (*collection.Reply, error) {
	return s.client.Forward(ctx, request, nil)
}

// send gives one search to Typesense or to what stands in front of it, and returns the result.
func (s *TypesenseSearch) send(ctx context.Context, to func(context.Context, *searchapi.Request) (*collection.Reply, error), params Params) (gjson.Result, error) {
	request := searchapi.OwnRequest(params["collection"], params.With(Params{"collection": ""}), s.key)
	reply, err := to(ctx, request)
	if err != nil {
		return gjson.Result{}, err
	}
	result := reply.Result(request)
	switch {
	case !result.Get("found").Exists():
		status := cmp.Or(int(result.Get("code").Int()), reply.Status)
		return gjson.Result{}, &collection.Refusal{Action: collection.ActionSearch, Status: status, Message: cmp.Or(result.Get("message").Str, result.Get("error").Str)}
	case result.Get("search_cutoff").Bool():
		return gjson.Result{}, fmt.Errorf("the search was cut off after %d ms, so its hits cannot be compared", result.Get("search_time_ms").Int())
	}
	return result, nil
}

func hitsOf(result gjson.Result) (hits []hit) {
	for _, raw := range append(result.Get("hits").Array(), result.Get("grouped_hits.#.hits|@flatten").Array()...) {
		hits = append(hits, hit{handle: raw.Get("document.id").Str, isPinned: raw.Get("curated").Bool(), raw: raw})
	}
	return hits
}
