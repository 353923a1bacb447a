package api

import (
	"net/http"

	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search"
)

func (s *server) searchParts(c *call) error {
	request := search.Request{
		Query:   c.text("q"),
		Page:    c.number("page", 1, 1, search.MaxDepth),
		Limit:   c.number("limit", 0, 1, search.MaxLimit), // 0: the service's default
		Explain: c.boolean("explain"),

		CustomerID: c.text("customerId"),
	}
	attempt := access.Attempt{ConnectionID: c.text("connectionId"), Query: request.Query}
	answer, err := readCatalog(s, c, attempt, func(scope search.Scope) (*search.Answer, error) {
		return s.Search.Search(c.ctx, scope, request)
	})
	if err == nil {
		warnOfTypesenseParameters(answer, c.query)
	}
	return c.answerOr(err, http.StatusOK, answer)
}

func (s *server) getPart(c *call) error {
	ref := merge.Ref{Source: c.text("source"), ID: c.param("id")}
	attempt := access.Attempt{ConnectionID: c.text("connectionId"), Query: ref.String()}
	part, err := readCatalog(s, c, attempt, func(scope search.Scope) (*search.Part, error) {
		return s.Search.Get(c.ctx, scope, ref)
	})
	return c.answerOr(err, http.StatusOK, part)
}
