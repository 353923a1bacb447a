package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"
	"go.opentelemetry.io/otel/trace"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/jobs/cleanup/links"
	"github.com/onepart/onepart/internal/jobs/cleanup/pointers"
	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/internal/jobs/control/connections"
	"github.com/onepart/onepart/internal/jobs/control/flags"
	"github.com/onepart/onepart/search"
)

// statusClientClosed is nginx's status for a caller that hung up, as a search box does at each
// keystroke. Nobody receives it, and it keeps those requests out of the error rate.
const statusClientClosed = 499

// problem is an RFC 9457 problem document, and an error that is answered as it stands.
type problem struct {
	Type      string `json:"type"`
	Title     string `json:"title"`
	Status    int    `json:"status"`
	Detail    string `json:"detail"`
	Parameter string `json:"parameter,omitempty"`
	TraceID   string `json:"traceId,omitempty"`
	// Links are the stored links that stand in the way of a new one.
	Links []links.Link `json:"links,omitempty"`

	retrySeconds int
}

func (p *problem) Error() string { return p.Detail }

// problemOf is the one place where an error gets its status. Only text that was written for callers
// passes: the cause of a failure may name hosts, and goes to the log.
func problemOf(err error) problem {
	if p, ok := errors.AsType[*problem](err); ok {
		return *p
	}
	if input, ok := errors.AsType[*search.InputError](err); ok {
		return problem{Status: http.StatusBadRequest, Parameter: input.Parameter, Detail: input.Error()}
	}
	if refusal, ok := errors.AsType[*links.Refusal](err); ok {
		p := problem{Status: http.StatusBadRequest, Parameter: refusal.Parameter, Detail: refusal.Error(), Links: refusal.Links}
		if refusal.Cause == links.Contradiction {
			p.Status = http.StatusConflict
		}
		return p
	}
	if conflict, ok := errors.AsType[pointers.Conflict](err); ok {
		return problem{Status: http.StatusConflict, Parameter: "text", Detail: conflict.Error()}
	}
	if routing, ok := errors.AsType[*echo.HTTPError](err); ok {
		return problem{Status: routing.Code, Detail: "no route has this method and path: /openapi.yaml lists them"}
	}
	if errors.Is(err, access.ErrBadToken) {
		return problem{Status: http.StatusUnauthorized, Detail: err.Error()}
	}
	for _, known := range [...]struct {
		error
		status int
	}{
		{errNoToken, http.StatusUnauthorized},
		{access.ErrForbidden, http.StatusForbidden},
		{access.ErrNoGrant, http.StatusNotFound},
		{connections.ErrNotFound, http.StatusNotFound},
		{search.ErrNotFound, http.StatusNotFound},
		{access.ErrGrantEnded, http.StatusConflict},
		{connections.ErrExists, http.StatusConflict},
		{flags.ErrProviderDecides, http.StatusConflict},
		{flags.ErrKillSwitchConfigured, http.StatusConflict},
		{flags.ErrStaleConfirmation, http.StatusPreconditionFailed},
		{access.ErrUnavailable, http.StatusServiceUnavailable},
		{search.ErrTwinsUnavailable, http.StatusServiceUnavailable},
	} {
		if errors.Is(err, known.error) {
			return problem{Status: known.status, Detail: known.Error()}
		}
	}
	switch {
	case errors.Is(err, links.ErrNotFound):
		return problem{Status: http.StatusNotFound, Detail: "nothing has this id: someone may have removed it"}
	case errors.Is(err, context.DeadlineExceeded):
		return problem{Status: http.StatusGatewayTimeout, Detail: "the answer took too long"}
	case errors.Is(err, search.ErrEngine):
		return problem{Status: http.StatusServiceUnavailable, Detail: "the catalog cannot be searched at the moment"}
	case errors.Is(err, domain.ErrStore):
		return problem{Status: http.StatusServiceUnavailable, Detail: "onepart cannot read or write its own state at the moment"}
	case errors.Is(err, context.Canceled):
		// A caller that still listens did not cancel the work, so the server did, as it does when it stops.
		return problem{Status: http.StatusServiceUnavailable, Detail: "the work was interrupted"}
	}
	return problem{Status: http.StatusInternalServerError, Detail: "onepart has a fault, which its log describes"}
}

func (s *server) answerError(err error, exchange echo.Context) {
	request, response := exchange.Request(), exchange.Response()
	p := s.report(request, err)
	if response.Committed {
		panic(http.ErrAbortHandler) // so that a download that was cut short does not look whole
	}
	p.Type, p.Title = "about:blank", cmp.Or(p.Title, http.StatusText(p.Status))
	body, _ := json.Marshal(p) // nothing in it can fail to encode

	header := response.Header()
	keepPrivate(header)
	header.Del("Content-Disposition")
	header.Set("Content-Type", "application/problem+json")
	if s.isForTypesense(request) {
		body = asTypesenseError(&p, header)
	}
	switch p.Status {
	case http.StatusUnauthorized:
		header.Set("WWW-Authenticate", `Bearer realm="onepart"`)
	case http.StatusTooManyRequests, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		header.Set("Retry-After", strconv.Itoa(max(p.retrySeconds, 1)))
	case http.StatusRequestEntityTooLarge:
		defer discardRestOfBody(response.Writer, request)()
	}
	send(response, p.Status, body)
}

// report logs the cause of a failure, under a trace id that the caller is given. Refusals are no
// failures, and neither is shedding load.
func (s *server) report(request *http.Request, err error) problem {
	ctx, p := request.Context(), problemOf(err)
	switch {
	case p.Status < http.StatusInternalServerError || errors.As(err, new(*problem)):
	case ctx.Err() != nil && !errors.As(err, new(panicked)):
		// A download to a caller that has gone fails with an error of the socket, which has no code.
		p = problem{Status: statusClientClosed, Title: "Client Closed Request", Detail: "the caller hung up"}
	default:
		span := trace.SpanFromContext(ctx)
		span.RecordError(err)
		if span.SpanContext().IsValid() {
			p.TraceID = span.SpanContext().TraceID().String()
		}
		s.Logger.ErrorContext(ctx, "request failed", "route", request.Pattern, "status", p.Status, "error", err)
	}
	return p
}
