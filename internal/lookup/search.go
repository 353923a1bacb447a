package lookup

import (
	"context"
	"errors"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/lookup/query"
	"github.com/onepart/onepart/merge"
)

// Search answers one page of the goods that a query finds.
func (s *Service) Search(ctx context.Context, scope domain.Scope, request domain.Request) (*domain.Answer, error) {
	request, err := domain.CheckRequest(request)
	if err != nil {
		return nil, err
	}
	reading := query.Read(request.Query, scope.Connection)
	page := window{(request.Page - 1) * request.Limit, request.Page * request.Limit}
	read := page
	if request.Explain {
		read.from = 0 // an explanation shows the prices of the earlier pages too
	}
	entries, entriesErr := s.entriesFor(ctx, scope, request.CustomerID, reading.Typed)
	o, err := s.findPage(ctx, scope, reading, entries, read)
	if err != nil {
		return nil, err
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		return nil, ctx.Err()
	}

	f := o.value
	rows := f.page(page)
	answer := &domain.Answer{
		Parts: o.Parts(rows), Page: request.Page, Limit: request.Limit, HasMore: len(f.rows()) > page.to,
		Merge: scope.Mode, Warnings: []domain.Warning{},
	}
	answer.Total, answer.TotalIsExact = f.total()
	var sure *merge.Good
	if o.unmerged == nil && entriesErr == nil {
		sure = o.sureGood(ctx, f)
	}
	for i, row := range rows {
		answer.Parts[i].Sure = row.Good == sure
	}
	domain.WarnIf(&answer.Warnings, o.unmerged != nil, domain.TwinsUnavailable)
	domain.WarnIf(&answer.Warnings, entriesErr != nil, domain.CustomerUnavailable)
	domain.WarnIf(&answer.Warnings, f.NotForSale() && sure == nil, domain.NotForSale)
	domain.WarnIf(&answer.Warnings, (f.isMiss() || f.nearMiss != nil) && reading.Scan.BadCheckDigit, domain.BadCheckDigit)
	domain.WarnIf(&answer.Warnings, f.truncated, domain.ResultsTruncated)
	if request.Explain {
		answer.Explain = o.explain(f)
	}
	o.report(ctx, reading.Typed, rows)
	if f.isMiss() && request.Page == 1 && o.unmerged == nil && entriesErr == nil && s.options.OnMiss != nil {
		s.options.OnMiss(scope.Connection.ID, reading.Typed)
	}
	return answer, nil
}

func (s *Service) findPage(ctx context.Context, scope domain.Scope, reading *query.Reading, entries []domain.CustomerPart, w window) (outcome[*finding], error) {
	o, err := runOrFallBack(ctx, s, scope, func(l *Lookup) (*finding, error) {
		if l.View == nil {
			return l.find(ctx, reading, w, l.planAfter(entries, l.planWithPointer(l.planOnEngine)))
		}
		return l.find(ctx, reading, w, l.planAfter(entries, l.planWithPointer(l.planOnBoth)))
	})
	if err != nil || o.View != nil || o.unmerged != nil || !o.value.isMiss() || reading.FindsNothing() {
		return o, err
	}
	// Near misses come from a view, so a connection that merges nothing gets one at its first miss.
	var fromView outcome[*finding]
	fromView, o.unmerged = s.findInView(ctx, scope, reading, w)
	if o.unmerged == nil {
		o = fromView
	}
	return o, nil
}

func (s *Service) findInView(ctx context.Context, scope domain.Scope, reading *query.Reading, w window) (o outcome[*finding], err error) {
	if o.Lookup, err = s.withView(ctx, scope, false); err == nil {
		o.value, err = o.find(ctx, reading, w, o.planOnView)
	}
	return o, err
}
