package search

import (
	"context"
	"errors"

	"github.com/onepart/onepart/internal/ground/domain"
)

// Search answers one page of the goods that a query finds. Where twins cannot be read it answers
// the hits unmerged, with the warning twins_unavailable.
func (s *Service) Search(ctx context.Context, scope Scope, request Request) (*Answer, error) {
	request, err := domain.CheckRequest(request)
	if err != nil {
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
	domain.WarnIf(&warnings, l.failure != nil, domain.TwinsUnavailable)
	domain.WarnIf(&warnings, f.rows.notForSale(), domain.NotForSale)
	domain.WarnIf(&warnings, f.near != nil && f.reading.scan.BadCheckDigit, domain.BadCheckDigit)
	domain.WarnIf(&warnings, f.truncated, domain.ResultsTruncated)
	return warnings
}
