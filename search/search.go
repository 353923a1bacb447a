package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"unicode/utf8"
)

// The limits of a Request.
const (
	MaxQueryLength = 512 // characters
	MaxLimit       = 100
	MaxDepth       = 10_000 // page × limit

	defaultLimit = 20
)

// Request is one search. An empty query lists the catalog; a zero Page or Limit means 1 and 20.
type Request struct {
	Query   string
	Page    int
	Limit   int
	Explain bool
}

func (r Request) validate() error {
	switch {
	case utf8.RuneCountInString(r.Query) > MaxQueryLength:
		return &InputError{"q", fmt.Sprintf("must be at most %d characters", MaxQueryLength)}
	case !utf8.ValidString(r.Query):
		return &InputError{"q", "must be UTF-8 text"}
	case r.Limit < 1 || r.Limit > MaxLimit:
		return &InputError{"limit", fmt.Sprintf("must be from 1 to %d", MaxLimit)}
	case r.Page < 1:
		return &InputError{"page", "must be 1 or more"}
	case r.Page > MaxDepth/r.Limit:
		return &InputError{"page", fmt.Sprintf("page times limit must be at most %d", MaxDepth)}
	}
	return nil
}

// Search answers one page of the goods that a query finds. Where twins cannot be read it answers
// the hits unmerged, with the warning twins_unavailable.
func (s *Service) Search(ctx context.Context, scope Scope, request Request) (*Answer, error) {
	request.Page, request.Limit = cmp.Or(request.Page, 1), cmp.Or(request.Limit, defaultLimit)
	if err := request.validate(); err != nil {
		return nil, err
	}
	from, to := (request.Page-1)*request.Limit, request.Page*request.Limit

	l := s.newLookup(ctx, scope)
	f, err := l.find(ctx, read(request.Query, scope.Connection), to+1)
	if err != nil {
		return nil, err
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		return nil, ctx.Err()
	}
	list := f.list()
	page := list[min(from, len(list)):min(to, len(list))]

	answer := &Answer{
		Parts: l.parts(page), Page: request.Page, Limit: request.Limit, HasMore: len(list) > to,
		Merge: scope.Mode, Warnings: l.warnings(f),
	}
	answer.Total, answer.TotalIsExact = l.total(f)
	if request.Explain {
		answer.Explain = l.explain(f)
	}
	l.report(ctx, f.reading.typed, page)
	if len(f.hits) == 0 && request.Page == 1 && !f.reading.listsAll() && l.failure == nil && s.options.OnMiss != nil {
		s.options.OnMiss(scope.Connection.ID, f.reading.typed)
	}
	return answer, nil
}

func (l *lookup) warnings(f *finding) []Warning {
	warnings := []Warning{}
	warnIf(&warnings, l.failure != nil, twinsUnavailable)
	warnIf(&warnings, f.rows.notForSale(), notForSale)
	warnIf(&warnings, f.near != nil && f.reading.scan.BadCheckDigit, badCheckDigit)
	warnIf(&warnings, f.truncated, resultsTruncated)
	return warnings
}
