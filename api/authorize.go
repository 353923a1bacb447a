package api

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/trace"
	"golang.org/x/time/rate"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/internal/jobs/control/connections"
	"github.com/onepart/onepart/search"
)

var errNoToken = errors.New("send a token in the header Authorization: Bearer TOKEN")

// admit learns who is asking and applies the route's rule, as far as that needs no parameter.
func (s *server) admit(c *call, r rule) error {
	if err := s.authenticate(c); err != nil {
		return err
	}
	if c.who.Role == access.Admin && (r == admin || r == changeReporter) {
		return nil // unlimited, so that the kill switch can be reached in a flood
	}
	if err := s.rates.take(c.who.Subject); err != nil {
		return err
	}
	if _, err := s.authorizing.take(c.who.Subject); err != nil {
		return err
	}
	c.authorizing = s.authorizing
	if r.admitsRole(c.who.Role) {
		return nil
	}
	return s.Guard.Refuse(c.ctx, c.who, access.Attempt{Action: c.action, ConnectionID: c.namedConnection()})
}

func (s *server) authenticate(c *call) (err error) {
	scheme, token, _ := strings.Cut(c.request().Header.Get("Authorization"), " ")
	if token = strings.TrimSpace(token); token == "" || !strings.EqualFold(scheme, "Bearer") {
		err = errNoToken
	} else if c.who, err = s.Tokens.Verify(c.ctx, token); err == nil {
		c.describe(attribute.String("enduser.id", c.who.Subject), attribute.String("onepart.role", string(c.who.Role)))
		return nil
	}
	if !errors.Is(err, access.ErrUnavailable) {
		s.logUnauthenticated(c, err)
	}
	return err
}

// unauthenticatedLogLimit rations the access log's entries for requests with no valid token, since
// anyone can send those.
type unauthenticatedLogLimit struct {
	entries  *rate.Limiter
	unlogged atomic.Int64
}

func newUnauthenticatedLogLimit() *unauthenticatedLogLimit {
	return &unauthenticatedLogLimit{entries: rate.NewLimiter(rate.Every(time.Minute), 20)}
}

func (s *server) logUnauthenticated(c *call, cause error) {
	if !s.unauthenticated.entries.Allow() {
		s.unauthenticated.unlogged.Add(1)
		return
	}
	detail := fmt.Sprintf("from %s: %v", c.request().RemoteAddr, cause)
	if unlogged := s.unauthenticated.unlogged.Swap(0); unlogged > 0 {
		detail += fmt.Sprintf(" (and %d more since the last entry)", unlogged)
	}
	// The answer is 401, whatever the guard returns.
	_ = s.Guard.Refuse(c.ctx, access.Principal{}, access.Attempt{Action: c.action, ConnectionID: c.namedConnection(), Detail: detail})
}

// readCatalog is the one way from a lookup route to a catalog. It checks and logs the caller, decides
// the mode and holds a place for the work. The place is free again before a slow client takes the answer.
func readCatalog[T any](s *server, c *call, attempt access.Attempt, work func(search.Scope) (T, error)) (none T, err error) {
	preview := config.Mode(c.text("mode"))
	if c.fault != nil {
		return none, c.fault
	}
	if attempt.ConnectionID == "" {
		return none, badInput("connectionId", "is required")
	}
	attempt.Action = c.action
	if preview != "" {
		attempt.Detail = strings.TrimSpace("mode=" + string(preview) + " " + attempt.Detail)
		if err := s.Guard.RequireAdmin(c.ctx, c.who, attempt); err != nil {
			return none, &problem{Status: http.StatusForbidden, Parameter: "mode", Detail: "mode: only an admin may preview a mode"}
		}
		if preview != config.On && preview != config.Off {
			return none, badInput("mode", "must be on or off")
		}
	}
	permit, err := s.Guard.Lookup(c.ctx, c.who, attempt)
	if err != nil {
		return none, err
	}
	return underPermit(s, c, permit, preview, work)
}

// changeEntries is readCatalog for the routes that change a customer's entries. The work logs what it changes.
func changeEntries[T any](s *server, c *call, customer string, work func(search.Scope) (T, error)) (none T, err error) {
	attempt := access.Attempt{Action: c.action, ConnectionID: c.text("connectionId"), Query: customer}
	if attempt.ConnectionID == "" {
		c.refuse("connectionId", "is required")
	}
	if c.fault != nil {
		return none, c.fault
	}
	permit, err := s.Guard.AllowEntryChange(c.ctx, c.who, attempt)
	if err != nil {
		return none, err
	}
	return underPermit(s, c, permit, "", work)
}

func underPermit[T any](s *server, c *call, permit access.Permit, preview config.Mode, work func(search.Scope) (T, error)) (none T, err error) {
	c.releaseAuthorizing()
	scope := search.Scope{Connection: permit.Connection, Mode: preview}
	decidedBy := "preview"
	if preview == "" {
		decision := s.Flags.Decide(c.ctx, permit.Connection)
		scope.Mode, decidedBy = decision.Mode, string(decision.DecidedBy)
	}
	c.describe(attribute.String("onepart.connection.id", permit.Connection.ID),
		attribute.String("onepart.merge.mode", string(scope.Mode)), attribute.String("onepart.merge.decided_by", decidedBy))
	if permit.GrantID != "" {
		c.describe(attribute.String("onepart.grant.id", permit.GrantID))
	}

	leave, err := s.lookups.enter(c.ctx, permit.Connection.ID)
	if err != nil {
		return none, err
	}
	defer leave()
	return work(scope)
}

// withConnection gives an admin's handler the connection that the path names.
func (s *server) withConnection(handle func(*call, *config.Connection) error) func(*call) error {
	return func(c *call) error {
		connection, found := s.Connections.Get(c.param("id"))
		if !found {
			return connections.ErrNotFound
		}
		c.describe(attribute.String("onepart.connection.id", connection.ID))
		return handle(c, connection)
	}
}

// withLoggedConnection is like withConnection, but writes the request to the access log first. It is
// for the handlers that show or change a connection's data.
func (s *server) withLoggedConnection(handle func(*call, *config.Connection) error) func(*call) error {
	return s.withConnection(func(c *call, connection *config.Connection) error {
		if err := s.logAccess(c, connection.ID, c.request().URL.RawQuery); err != nil {
			return err
		}
		return handle(c, connection)
	})
}

func (s *server) logAccess(c *call, connectionID, detail string) error {
	return s.Guard.Record(c.ctx, c.who, access.Attempt{Action: c.action, ConnectionID: connectionID, Detail: detail})
}

// namedConnection is the connection that a refused request was after, if its URL says.
func (c *call) namedConnection() string {
	if strings.HasPrefix(c.request().Pattern, "/api/admin/connections/") {
		return c.param("id")
	}
	return c.exchange.QueryParam("connectionId")
}

func (c *call) describe(attributes ...attribute.KeyValue) {
	trace.SpanFromContext(c.ctx).SetAttributes(attributes...)
}

func (c *call) releaseAuthorizing() {
	if c.authorizing != nil {
		c.authorizing.release(c.who.Subject)
		c.authorizing = nil
	}
}
