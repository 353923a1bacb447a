package api

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"
	"go.opentelemetry.io/otel/attribute"
	"golang.org/x/net/http/httpguts"

	"github.com/onepart/onepart/internal/jobs/proxy"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/internal/storage/searchapi"
	"github.com/onepart/onepart/search"
)

const (
	typesensePrefix = "/typesense"
	userHeader      = "X-Typesense-User-Id"
	allowOrigin     = "Access-Control-Allow-Origin"
	// maxSearchesBytes holds fifty searches with a large vector each.
	maxSearchesBytes = 4 << 20
)

func (s *server) typesenseRoutes() []route {
	if s.Proxy == nil {
		return nil
	}
	timeout := s.limits.RequestTimeout
	return []route{
		{http.MethodGet, typesensePrefix + "/collections/{name}/documents/search", typesenseCaller, "", timeout, s.passSearch},
		{http.MethodPost, typesensePrefix + "/multi_search", typesenseCaller, "", timeout, s.passSearch},
		{http.MethodGet, typesensePrefix + "/health", typesenseCaller, "", timeout, s.passHealth},
	}
}

// isForTypesense reports whether a request's client expects Typesense's errors and its rules for origins.
func (s *server) isForTypesense(request *http.Request) bool {
	path := request.URL.Path
	return s.Proxy != nil && (strings.HasPrefix(path, typesensePrefix+"/") || strings.HasPrefix(path, "/collections/") || path == "/multi_search" || path == "/health")
}

func (s *server) passSearch(c *call) error {
	from, name := c.request(), c.param("name")
	if from.Method == http.MethodGet && name == "" {
		return echo.ErrNotFound
	}
	request := searchapi.NewRequest(name, from.URL.RawQuery, from.Header.Get(searchapi.KeyName), nil)
	if !httpguts.ValidHeaderFieldValue(request.Key) {
		return &problem{Status: http.StatusUnauthorized, Detail: "the key holds a character that no key has"}
	}
	reply, err := s.searchWithinLimits(c, request)
	return c.passOn(reply, err)
}

// searchWithinLimits counts every request against its key. Only once Typesense has accepted the key does
// it count against a connection too, so that no stranger can use up a customer's places.
func (s *server) searchWithinLimits(c *call, request *searchapi.Request) (*collection.Reply, error) {
	caller := "typesense key " + searchapi.Digest(request.Key)
	if err := s.rates.take(caller); err != nil {
		return nil, err
	}
	if _, err := s.typesenseCallers.take(caller); err != nil {
		return nil, err
	}
	leaves := []func(){func() { s.typesenseCallers.release(caller) }}
	defer func() {
		for _, leave := range leaves {
			leave()
		}
	}()
	if request.IsMulti() && c.request().ContentLength != 0 {
		var err error
		if request.Body, err = c.bodyUpTo(maxSearchesBytes); err != nil {
			return nil, err
		}
	}
	return s.Proxy.Answer(c.ctx, proxy.Call{Request: request, Header: headerForTypesense(c.request(), request), Admit: func(scope search.Scope) error {
		c.describe(attribute.String("onepart.connection.id", scope.Connection.ID), attribute.String("onepart.merge.mode", string(scope.Mode)))
		leave, err := s.lookups.enter(c.ctx, scope.Connection.ID)
		if err == nil {
			leaves = append(leaves, leave)
		}
		return err
	}})
}

func headerForTypesense(from *http.Request, request *searchapi.Request) http.Header {
	header := http.Header{}
	for _, name := range []string{"Origin", "Content-Type", userHeader} {
		if value := from.Header.Get(name); value != "" {
			header.Set(name, value)
		}
	}
	// Typesense's analytics tell users apart by their address, and would see only onepart's.
	if host, _, err := net.SplitHostPort(from.RemoteAddr); err == nil && header.Get(userHeader) == "" && request.Param(strings.ToLower(userHeader)) == "" {
		header.Set(userHeader, host)
	}
	return header
}

func (s *server) passHealth(c *call) error {
	// Anyone may ask, so those who ask together share one call to the engine.
	reply, err, _ := s.pings.Do("typesense", func() (any, error) {
		ctx, cancel := context.WithTimeout(context.Background(), pingTimeout)
		defer cancel()
		return s.Proxy.Health(ctx)
	})
	c.exchange.Response().Header().Set(allowOrigin, "*")
	return c.passOn(reply.(*collection.Reply), err) //nolint:forcetypeassert // Health gives nothing else.
}

// passOn lets a page read the answer if Typesense would have.
func (c *call) passOn(reply *collection.Reply, err error) error {
	if err != nil {
		return err
	}
	response := c.exchange.Response()
	keepPrivate(response.Header())
	for _, name := range []string{"Content-Type", "Retry-After", allowOrigin} {
		if value := reply.Header.Get(name); value != "" {
			response.Header().Set(name, value)
		}
	}
	response.Header().Set("Content-Length", strconv.Itoa(len(reply.Body)))
	response.WriteHeader(reply.Status)
	_, _ = io.WriteString(response, reply.Body) // it fails only if the caller has gone
	return nil
}

// allowTypesensePreflight lets any page ask. Whether it may read the answer is for Typesense to say.
func (s *server) allowTypesensePreflight(next echo.HandlerFunc) echo.HandlerFunc {
	return func(exchange echo.Context) error {
		request, header := exchange.Request(), exchange.Response().Header()
		if request.Method != http.MethodOptions || !s.isForTypesense(request) {
			return next(exchange)
		}
		header.Set(allowOrigin, "*")
		header.Set("Access-Control-Allow-Methods", "GET, POST")
		header.Set("Access-Control-Allow-Headers", request.Header.Get("Access-Control-Request-Headers"))
		header.Set("Access-Control-Max-Age", "3600")
		return exchange.NoContent(http.StatusNoContent)
	}
}

// asTypesenseError gives one of onepart's own errors the shape that Typesense's clients read.
func asTypesenseError(p *problem, header http.Header) []byte {
	header.Set("Content-Type", "application/json")
	header.Set(allowOrigin, "*")
	message := p.Detail
	if p.Status == http.StatusNotFound || p.Status == http.StatusMethodNotAllowed {
		message = "only searches pass through onepart: send this request to Typesense itself"
	}
	body, _ := json.Marshal(object{"message": message}) // text always encodes
	return body
}
