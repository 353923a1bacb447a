package api

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/maypok86/otter/v2"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/cleanup/audit"
	"github.com/onepart/onepart/internal/jobs/cleanup/catalog"
	"github.com/onepart/onepart/internal/jobs/cleanup/links"
	"github.com/onepart/onepart/internal/jobs/cleanup/suggest"
	"github.com/onepart/onepart/internal/storage/feed"
)

// synced passes on a write's error or, if it has none, makes it count for this process's next lookup.
func (s *server) synced(c *call, err error) error {
	if err == nil {
		_ = s.Search.Sync(c.ctx) // the write is made, and the next poll brings it if this fails
	}
	return err
}

// scan does some work on a whole catalog.
func scan[T any](s *server, c *call, connection *config.Connection, work func(*catalog.Catalog) (T, error)) (none T, err error) {
	if err := s.scans.Acquire(c.ctx, 1); err != nil {
		return none, err
	}
	defer s.scans.Release(1)
	whole, err := catalog.Load(c.ctx, s.Engine, s.Store, connection)
	if err != nil {
		return none, err
	}
	return work(whole)
}

func (s *server) auditConnection(c *call, connection *config.Connection) error {
	limit, csv := c.number("limit", unbounded, 0, unbounded), c.wantsCSV()
	if c.fault != nil {
		return c.fault
	}
	report, err := scan(s, c, connection, func(whole *catalog.Catalog) (*audit.Report, error) { return audit.Run(whole), nil })
	if err != nil {
		return err
	}
	if csv {
		return report.WriteCSV(c.download(connection.ID + "-audit.csv"))
	}
	seen := map[audit.Code]int{}
	report.Findings = slices.DeleteFunc(report.Findings, func(finding audit.Finding) bool {
		seen[finding.Code]++
		return seen[finding.Code] > limit
	})
	report.IncludeRecords()
	return c.answer(http.StatusOK, report)
}

type suggestionsKey struct {
	connection string
	top        int
}

func newSuggestionCache() *otter.Cache[suggestionsKey, *suggest.Report] {
	return otter.Must(&otter.Options[suggestionsKey, *suggest.Report]{
		MaximumSize:      8,
		ExpiryCalculator: otter.ExpiryWriting[suggestionsKey, *suggest.Report](5 * time.Minute),
	})
}

func (s *server) listSuggestions(c *call, connection *config.Connection) error {
	page, limit, csv := c.number("page", 1, 1, unbounded), c.number("limit", 100, 1, 1000), c.wantsCSV()
	key := suggestionsKey{connection.ID, c.number("top", suggest.DefaultTop, 1, suggest.MaxTop)}
	if c.fault != nil {
		return c.fault
	}
	report, known := s.suggestions.GetIfPresent(key)
	if !known || page == 1 {
		var err error
		report, err = scan(s, c, connection, func(whole *catalog.Catalog) (*suggest.Report, error) { return suggest.Run(c.ctx, whole, key.top) })
		if err != nil {
			return err
		}
		s.suggestions.Set(key, report)
	}
	if csv {
		return report.WriteReview(feed.NewCSVWriter(c.download(connection.ID + "-review.csv")))
	}
	total := len(report.Suggestions)
	from, to := min((page-1)*limit, total), min(page*limit, total)
	return c.answer(http.StatusOK, object{"suggestions": report.Suggestions[from:to], "page": page, "limit": limit, "total": total, "hasMore": to < total})
}

func (s *server) listLinks(c *call, connection *config.Connection) error {
	list, err := s.links.List(c.ctx, connection.ID)
	return c.answerOr(err, http.StatusOK, object{"links": list})
}

func (s *server) createLink(c *call, connection *config.Connection) error {
	var request links.Request
	if err := c.decode(&request); err != nil {
		return err
	}
	if err := s.logAccess(c, connection.ID, fmt.Sprintf("%s %q %q", request.Kind, request.First, request.Second)); err != nil {
		return err
	}
	link, err := s.links.Add(c.ctx, connection, c.who.Subject, request)
	return c.answerOr(s.synced(c, err), http.StatusCreated, link)
}

func (s *server) createLinks(c *call, connection *config.Connection) error {
	file, err := c.upload()
	if err != nil {
		return err
	}
	options := c.fileOptions()
	if c.fault != nil {
		return c.fault
	}
	requests, err := links.ReadReviewed(file.open(), options)
	if err != nil {
		return err
	}
	if err := s.logAccess(c, connection.ID, fmt.Sprintf("%d from a file", len(requests))); err != nil {
		return err
	}
	result, err := s.links.AddAll(c.ctx, connection, c.who.Subject, requests)
	return c.answerOr(s.synced(c, err), http.StatusCreated, result)
}

func (s *server) deleteLink(c *call, connection *config.Connection) error {
	id := c.param("linkId")
	if err := s.logAccess(c, connection.ID, id); err != nil {
		return err
	}
	return c.answerEmptyOr(s.synced(c, s.links.Remove(c.ctx, connection.ID, id)))
}
