package compare

import (
	"context"
	"slices"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/jobs/proxy"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/internal/storage/searchapi"
	"github.com/onepart/onepart/merge"
)

// TypesenseRoute is the Typesense routes. They get the very request that the plain search sends.
type TypesenseRoute struct {
	// Proxy must have the merge on.
	Proxy  *proxy.Service
	Search *TypesenseSearch
	// Parts shares its catalog view with the proxy.
	Parts *PartsRoute
}

func (r *TypesenseRoute) name() RouteName { return Typesense }

func (r *TypesenseRoute) prepare(ctx context.Context) error { return r.Parts.prepare(ctx) }

func (r *TypesenseRoute) page(ctx context.Context, query string, number, size int) (*page, error) {
	result, err := r.Search.send(ctx, r.answer, r.Search.paged(query, number, size))
	if err != nil {
		return nil, err
	}
	if result.Get(`onepart.warnings.#(code=="` + domain.TwinsUnavailable + `")`).Exists() {
		return nil, domain.ErrTwinsUnavailable
	}
	found := &page{hasMore: int(result.Get("found").Int()) > number*size, inexactReason: result.Get("onepart.warnings.0.code").Str}
	for _, h := range hitsOf(result) {
		shown := row{key: h.handle}
		document := r.Search.layout.Read(h.raw.Get("document"))
		if price, isPriced := new(document.Record()).Price(); isPriced {
			shown.price = price.String()
		}
		found.rows = append(found.rows, shown)
	}
	return found, nil
}

func (r *TypesenseRoute) answer(ctx context.Context, request *searchapi.Request) (*collection.Reply, error) {
	return r.Proxy.Answer(ctx, proxy.Call{Request: request})
}

func (r *TypesenseRoute) keysOf(good *merge.Good) []string {
	return append([]string{good.Kept.Handle}, handlesOf(good.Absorbed)...)
}

// These routes find what Typesense finds, so a good is missing because the search rules it out as a whole.
func (r *TypesenseRoute) whyMissing(ctx context.Context, _ Plain, _ string, good *plainGood) (cause, error) {
	ofPrices, ofKept := r.Search.conditions(ctx)
	priced := good.Kept
	if good.Lender != nil {
		priced = good.Lender
	}
	if passes, err := r.Search.passes(ctx, priced, ofPrices); err != nil || !passes {
		return cause{Filtered, "its merged price does not pass the filter"}, err
	}
	if slices.Contains(good.shown, good.Kept) {
		return cause{Lost, onNoPage}, nil
	}
	if passes, err := r.Search.passes(ctx, good.Kept, ofKept); err != nil || !passes {
		return cause{Lost, "only its twin passes the filter"}, err
	}
	return cause{Lost, "found only by its twin; an override or hidden_hits may hide the kept record"}, nil
}
