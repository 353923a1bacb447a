// Package orders binds the lines of a purchase order to goods, and says which can be booked unseen.
package orders

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/lookup"
	"github.com/onepart/onepart/internal/lookup/query"
)

const candidatesOffered = 5

// Match binds each line of an order to a good, or says why not. It never binds to an unmerged
// record: without twins it fails with domain.ErrTwinsUnavailable.
func Match(ctx context.Context, service *lookup.Service, scope domain.Scope, lines []domain.Line) (*domain.MatchAnswer, error) {
	if len(lines) > domain.MaxLines {
		return nil, &domain.InputError{Parameter: "lines", Reason: fmt.Sprintf("must be at most %d", domain.MaxLines)}
	}
	if len(lines) == 0 {
		return &domain.MatchAnswer{Results: []domain.LineResult{}}, nil
	}
	return lookup.ForOrder(ctx, service, scope, func(l *lookup.Lookup) (*domain.MatchAnswer, error) {
		o := &order{Lookup: l, scope: scope, keysByText: map[keyText]*key{}}
		for _, given := range lines {
			o.lines = append(o.lines, o.readLine(given))
		}
		if err := o.resolveKeys(ctx); err != nil {
			return nil, err
		}
		if err := o.findCandidates(ctx); err != nil {
			return nil, err
		}
		return o.answer(ctx), nil
	})
}

type order struct {
	*lookup.Lookup
	scope domain.Scope
	lines []*line
	// Lines that give the same code or name share one key, and so all the work on it.
	keys       []*key
	keysByText map[keyText]*key
}

// findCandidates searches ranks 4 and 5 for the lines that found nothing, in half the time that is left.
func (o *order) findCandidates(ctx context.Context) error {
	deadline, isBounded := ctx.Deadline()
	stopAt := time.Now().Add(time.Until(deadline) / 2)
	byText := map[string][]lookup.Row{}
	for _, l := range o.lines {
		if l.Fault != "" || l.hasHits() {
			continue
		}
		if isBounded && time.Now().After(stopAt) {
			l.isSkipped = true
			continue
		}
		for _, text := range l.texts() {
			rows, isKnown := byText[text]
			if !isKnown {
				var err error
				if rows, err = o.Candidates(ctx, query.Read(text, o.scope.Connection), candidatesOffered); err != nil {
					return err
				}
				byText[text] = rows
			}
			l.candidates = append(l.candidates, rows...)
		}
		slices.SortStableFunc(l.candidates, func(a, b lookup.Row) int { return cmp.Compare(a.Rank, b.Rank) })
	}
	return nil
}

func (o *order) answer(ctx context.Context) *domain.MatchAnswer {
	results := make([]domain.LineResult, len(o.lines))
	shown := make([][]lookup.Row, len(o.lines))
	for i, l := range o.lines {
		results[i], shown[i] = o.verdict(l)
	}
	o.Report(ctx, "", union(len(o.lines)*maxCandidates, shown...))
	return &domain.MatchAnswer{Results: results}
}
