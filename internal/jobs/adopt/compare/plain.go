package compare

import (
	"context"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/merge"
)

// Plain is a search of one connection without onepart.
type Plain interface {
	// params are what every search has, if it goes to Typesense.
	params() Params
	firstPage(ctx context.Context, query string, size int) ([]hit, error)
	// howFound says whether a good on the first page is a guess, and else what it was found by.
	howFound(ctx context.Context, query string, good *plainGood) (cause, error)
}

type hit struct {
	handle   string
	isPinned bool
	// raw is Typesense's hit.
	raw gjson.Result
}

func handlesOf(records []*merge.Record) []string {
	handles := make([]string, len(records))
	for i, record := range records {
		handles[i] = record.Handle
	}
	return handles
}

// EngineSearch asks an engine for the query as the start of a code and as words, and checks nothing.
type EngineSearch struct {
	Engine     domain.Engine
	Connection string
}

func (s *EngineSearch) params() Params { return nil }

func (s *EngineSearch) firstPage(ctx context.Context, query string, size int) (hits []hit, err error) {
	codes := domain.Codes{SKUPrefixes: []string{query}, BarcodePrefixes: []string{query}}
	answers, err := s.Engine.Search(ctx, s.Connection, []domain.Query{{Codes: codes, Limit: size}, {Words: strings.Fields(query), Limit: size}})
	for _, answer := range answers {
		for _, record := range answer.Records {
			if len(hits) < size && !slices.ContainsFunc(hits, func(h hit) bool { return h.handle == record.Handle }) {
				hits = append(hits, hit{handle: record.Handle})
			}
		}
	}
	return hits, err
}

func (s *EngineSearch) howFound(_ context.Context, query string, good *plainGood) (cause, error) { //nolint:unparam // It is a method of Plain.
	if good.isGuess(query, "") {
		return guessed, nil
	}
	return lostByOwnText(query, good), nil
}
