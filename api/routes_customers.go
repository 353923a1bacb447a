package api

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/internal/jobs/customers"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/search"
)

func (s *server) book(c *call, scope search.Scope) *customers.Book {
	return &customers.Book{
		Lookups: s.Search.Lookups(), Store: s.Store, Scope: scope, Author: c.who.Subject,
		Log: func(ctx context.Context, change access.Attempt) error { return s.Guard.Record(ctx, c.who, change) },
	}
}

func (c *call) customer() string {
	customer := c.param("customerId")
	if c.fault == nil {
		c.fault = domain.CheckCustomerID(customer)
	}
	return customer
}

func (c *call) customersPage() customers.Page {
	return customers.Page{Query: c.text("q"), Cursor: c.text("cursor"), Limit: c.number("limit", 100, 1, customers.MaxPageSize)}
}

func (s *server) listCustomers(c *call) error {
	page := c.customersPage()
	answer, err := readCatalog(s, c, access.Attempt{ConnectionID: c.text("connectionId"), Query: page.Query}, func(scope search.Scope) (object, error) {
		list, next, err := s.book(c, scope).Customers(c.ctx, page)
		return object{"customers": list, "next": domain.Optional(next)}, err
	})
	return c.answerOr(err, http.StatusOK, answer)
}

func (s *server) listCustomerParts(c *call) error {
	customer, page := c.customer(), c.customersPage()
	attempt := access.Attempt{ConnectionID: c.text("connectionId"), Query: customer, Detail: c.request().URL.RawQuery}
	if c.wantsCSV() {
		_, err := readCatalog(s, c, attempt, func(scope search.Scope) (none struct{}, err error) {
			return none, s.book(c, scope).Export(c.ctx, customer, feed.NewCSVWriter(c.download(customer+"-parts.csv")))
		})
		return err
	}
	named := c.namedEntry()
	answer, err := readCatalog(s, c, attempt, func(scope search.Scope) (object, error) {
		if named != nil {
			entries, err := s.book(c, scope).Find(c.ctx, customer, *named)
			return object{"parts": entries, "next": nil}, err
		}
		entries, next, err := s.book(c, scope).Entries(c.ctx, customer, page)
		return object{"parts": entries, "next": domain.Optional(next)}, err
	})
	return c.answerOr(err, http.StatusOK, answer)
}

func (s *server) saveCustomerParts(c *call) error {
	body, err := c.entriesBody()
	if err != nil {
		return err
	}
	customer := c.customer()
	type outcome struct {
		Saved int      `json:"saved"`
		Notes []string `json:"notes,omitempty"`
	}
	answer, err := changeEntries(s, c, customer, func(scope search.Scope) (outcome, error) {
		return readEntries(s, c, body, customer, func(source *customers.Source) (outcome, error) {
			saved, err := s.book(c, scope).Save(c.ctx, source)
			return outcome{saved, source.Unread()}, err
		})
	})
	return c.answerOr(err, http.StatusOK, answer)
}

func (s *server) forgetCustomerParts(c *call) error {
	var list *entriesBody
	if c.request().ContentLength != 0 {
		var request *entriesRequest
		if err := c.decode(&request); err != nil {
			return err
		}
		if request == nil {
			return badInput("body", "must be a JSON object")
		}
		list = c.entriesList(*request)
	}
	customer, named := c.customer(), c.entryToForget(list != nil)
	forgotten, err := changeEntries(s, c, customer, func(scope search.Scope) (int64, error) {
		book := s.book(c, scope)
		switch {
		case named != nil:
			return book.Forget(c.ctx, customer, []domain.CustomerPart{*named})
		case list == nil:
			return book.ForgetAll(c.ctx, customer)
		}
		entries, err := readEntries(s, c, list, customer, customers.ReadIdentities)
		if err != nil {
			return 0, err
		}
		return book.Forget(c.ctx, customer, entries)
	})
	return c.answerOr(err, http.StatusOK, object{"forgotten": forgotten})
}

// entryToForget is the one that the URL names, if any. Naming none means all, so whatever might have
// been meant to name one is refused.
func (c *call) entryToForget(hasList bool) *domain.CustomerPart {
	for name, values := range c.query {
		switch isBlank := strings.TrimSpace(strings.Join(values, "")) == ""; {
		case name == "" && isBlank: // an empty query string, or a stray &
		case !slices.Contains([]string{"connectionId", "customerSku", "name", "all"}, name):
			c.refuse(name, "is not a known parameter")
		case isBlank:
			c.refuse(name, "must not be empty")
		}
	}
	named := c.namedEntry()
	isNamed := named != nil
	switch {
	case c.query.Has("all") && (!c.boolean("all") || isNamed || hasList):
		c.refuse("all", "must be true, with no customerSku, name or parts beside it")
	case isNamed && hasList:
		c.refuse("parts", "cannot be given with the parameter customerSku or name")
	}
	return named
}

// namedEntry has the identity that the URL gives, or is nil.
func (c *call) namedEntry() *domain.CustomerPart {
	return domain.Optional(domain.CustomerPart{CustomerSKU: strings.TrimSpace(c.text("customerSku")), Name: c.text("name")})
}
