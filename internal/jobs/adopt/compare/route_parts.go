package compare

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/merge"
)

// Searcher is a *search.Service.
type Searcher interface {
	Search(context.Context, domain.Scope, domain.Request) (*domain.Answer, error)
}

// PartsRoute is GET /api/erp/parts.
type PartsRoute struct {
	Service    Searcher
	Connection *config.Connection
}

func (r *PartsRoute) name() RouteName { return Parts }

func (r *PartsRoute) prepare(ctx context.Context) error {
	_, err := r.page(ctx, "", 1, 1)
	return err
}

func (r *PartsRoute) page(ctx context.Context, query string, number, size int) (*page, error) {
	scope := domain.Scope{Connection: r.Connection, Mode: config.On}
	answer, err := r.Service.Search(ctx, scope, domain.Request{Query: query, Page: number, Limit: size})
	if err != nil {
		return nil, err
	}
	if domain.HasWarning(answer.Warnings, domain.TwinsUnavailable) {
		return nil, domain.ErrTwinsUnavailable
	}
	found := &page{hasMore: answer.HasMore && number*size < domain.MaxDepth}
	for _, part := range answer.Parts {
		ref := merge.Ref{ID: part.ID, Source: *cmp.Or(part.Source, new(""))}
		found.rows = append(found.rows, row{key: keyOf(ref), price: cmp.Or(part.Price, new(json.Number)).String()})
	}
	return found, nil
}

func keyOf(ref merge.Ref) string { return ref.Source + "\x00" + ref.ID }

func (r *PartsRoute) keysOf(good *merge.Good) []string {
	policy := r.Connection.Policy()
	return []string{keyOf(policy.Ref(good.Kept))}
}

// This route searches in its own way, so a good is missing for want of whatever the plain search found it by.
func (r *PartsRoute) whyMissing(ctx context.Context, plain Plain, query string, good *plainGood) (cause, error) {
	return plain.howFound(ctx, query, good)
}
