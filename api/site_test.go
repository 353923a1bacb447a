package api

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/tidwall/gjson"
	"go.opentelemetry.io/otel/metric/noop"
	"go.opentelemetry.io/otel/propagation"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/adopt/demo"
	"github.com/onepart/onepart/internal/jobs/cleanup/accept"
	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/internal/jobs/control/connections"
	"github.com/onepart/onepart/internal/jobs/control/flags"
	"github.com/onepart/onepart/internal/jobs/control/tally"
	"github.com/onepart/onepart/internal/jobs/importer"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search"
)

const (
	secret = "a secret of at least thirty-two bytes"
	parts  = "/api/erp/parts?connectionId=ck&q="
	match  = "/api/erp/parts/match?connectionId=ck"
	ck     = "/api/admin/connections/ck"
)

// site is the API on the embedded engine and a real store, with the demo's catalogs. It holds every
// answer to openapi.yaml.
type site struct {
	Services
	t       testing.TB
	handler http.Handler
	engine  *hookedEngine

	// The tokens. The user's lists ck and hardware, the pipeline's lists ck, and support's lists ck in vain.
	user, support, admin, pipeline string
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newSite(t testing.TB, changes ...func(*config.Config)) *site {
	engine := openDemoEngine(t)
	t.Cleanup(func() { _ = engine.Close() })
	return newSiteOn(t, engine, changes...)
}

// newSiteOn has the demo's connections, and whatever records the engine holds.
func newSiteOn(t testing.TB, engine search.Engine, changes ...func(*config.Config)) *site {
	return newSiteWith(t, engine, storetest.Open(t, ""), changes...)
}

// replica is a second server on the site's engine and store. Neither polls for the other's changes.
func (s *site) replica() *site {
	return newSiteWith(s.t, s.engine.Engine, s.Store)
}

func newSiteWith(t testing.TB, engine search.Engine, state *store.Store, changes ...func(*config.Config)) *site {
	settings := config.Default()
	settings.Connections = demo.Connections()
	settings.Limits.RequestTimeout = time.Minute
	for _, change := range changes {
		change(settings)
	}
	ctx, logger := t.Context(), slog.New(slog.NewJSONHandler(io.Discard, nil))
	registry := must(connections.Open(ctx, state, settings.Connections, logger))

	s := &site{t: t, engine: &hookedEngine{Engine: engine}}
	s.Services = Services{
		Engine: s.engine, Store: state, Connections: registry, Flags: must(flags.Open(ctx, state, settings.Flags, registry, logger)),
		Tokens: access.NewTokens(settings.Auth, []byte(secret)), Guard: access.NewGuard(state, registry, settings.AccessLog, logger),
		Tally: tally.New(state, logger), Logger: logger,
		TracerProvider: sdktrace.NewTracerProvider(sdktrace.WithSampler(sdktrace.NeverSample())), MeterProvider: noop.NewMeterProvider(),
		Importers:  s,
		Acceptor:   &accept.Acceptor{Engine: s.engine, Store: state, Connections: registry},
		Propagator: propagation.TraceContext{},
	}
	s.Search = search.New(s.engine, state, search.Options{
		Logger: logger, OnShadow: s.Tally.RecordShadow, OnMiss: s.Tally.RecordMiss, OnUnmatched: s.Tally.RecordUnmatched,
	})
	t.Cleanup(func() {
		s.Search.Close()
		_ = s.Flags.Close()
	})
	s.handler = New(settings, s.Services)
	s.user, s.support, s.admin = s.token("uma", access.User, "ck", "hardware"), s.token("sam", access.Support, "ck"), s.token("ada", access.Admin)
	s.pipeline = s.token("sync", access.Pipeline, "ck")
	return s
}

func (s *site) write(connection string, records ...merge.Record) {
	if err := s.engine.Write(context.Background(), connection, records); err != nil {
		s.t.Fatal(err)
	}
}

func (s *site) token(subject string, role access.Role, connections ...string) string {
	return must(s.Tokens.Issue(access.Principal{Subject: subject, Role: role, Connections: connections}, time.Hour))
}

func newRequest(method, target, token, body string, headers ...string) *http.Request {
	request := httptest.NewRequest(method, target, strings.NewReader(body))
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	if body != "" {
		request.Header.Set("Content-Type", "application/json")
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	return request
}

// do takes a request as "METHOD /path?query", and headers as name and value in turn.
func (s *site) do(token, request, body string, headers ...string) reply {
	s.t.Helper()
	method, target, _ := strings.Cut(request, " ")
	return s.send(newRequest(method, target, token, body, headers...))
}

func (s *site) get(token, target string) reply {
	s.t.Helper()
	return s.do(token, "GET "+target, "")
}

func (s *site) send(request *http.Request) reply {
	s.t.Helper()
	r := reply{httptest.NewRecorder(), s.t, request.Method + " " + request.URL.String()}
	s.handler.ServeHTTP(r.ResponseRecorder, request)
	route := specifiedRoute(request)
	if route == nil {
		if r.Code < 400 && request.Method != http.MethodOptions && request.Method != http.MethodHead {
			s.t.Errorf("%.200s is answered, but is not in openapi.yaml", r.request)
		}
		return r
	}
	err := openapi3filter.ValidateResponse(context.Background(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: &openapi3filter.RequestValidationInput{Request: request, Route: route},
		Status:                 r.Code, Header: r.Header(), Body: io.NopCloser(bytes.NewReader(r.Body.Bytes())),
		Options: &openapi3filter.Options{IncludeResponseStatus: true},
	})
	if err != nil {
		s.t.Errorf("%.200s departs from openapi.yaml: %.2000v", r.request, err)
	}
	return r
}

var (
	document = sync.OnceValue(func() *openapi3.T {
		openapi3filter.RegisterBodyDecoder("application/x-ndjson", decodeLines)
		return must(openapi3.NewLoader().LoadFromData(specification))
	})
	pathParameter = regexp.MustCompile(`\{\w+\}`)
)

// decodeLines reads JSON lines as a list, which is how openapi.yaml describes them.
func decodeLines(body io.Reader, _ http.Header, _ *openapi3.SchemaRef, _ openapi3filter.EncodingFn) (any, error) {
	var lines []any
	for line := range bytes.Lines(must(io.ReadAll(body))) {
		var value any
		if err := json.Unmarshal(line, &value); err != nil {
			return nil, err
		}
		lines = append(lines, value)
	}
	return lines, nil
}

// specifiedRoute is the operation with the longest path that fits the request.
func specifiedRoute(request *http.Request) (route *routers.Route) {
	for path, item := range document().Paths.Map() {
		operation := item.GetOperation(request.Method)
		if operation == nil || route != nil && len(route.Path) > len(path) {
			continue
		}
		if must(regexp.MatchString("^"+pathParameter.ReplaceAllString(path, ".+")+"$", request.URL.EscapedPath())) {
			route = &routers.Route{Spec: document(), Path: path, PathItem: item, Method: request.Method, Operation: operation}
		}
	}
	return route
}

type reply struct {
	*httptest.ResponseRecorder
	t       testing.TB
	request string
}

func (r reply) field(path string) gjson.Result {
	return gjson.GetBytes(r.Body.Bytes(), path)
}

// want checks the status, and then each gjson path against the value that follows it.
func (r reply) want(status int, fields ...any) reply {
	r.t.Helper()
	if r.Code != status {
		r.t.Errorf("%.200s: status %d, want %d: %.300s", r.request, r.Code, status, r.Body)
		return r
	}
	for i := 0; i < len(fields); i += 2 {
		path := fields[i].(string)
		if got, want := must(json.Marshal(r.field(path).Value())), must(json.Marshal(fields[i+1])); !bytes.Equal(got, want) {
			r.t.Errorf("%.200s: %s is %s, want %s", r.request, path, got, want)
		}
	}
	return r
}

func (r reply) wantText(texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		if !strings.Contains(r.Body.String(), text) {
			r.t.Errorf("%.200s: no %q in %.500s", r.request, text, r.Body)
		}
	}
}

func (r reply) wantHeader(name, want string) reply {
	r.t.Helper()
	if got := r.Header().Get(name); got != want {
		r.t.Errorf("%.200s: %s is %q, want %q", r.request, name, got, want)
	}
	return r
}

type list = []any

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain for " + what)
		}
	}
}

func (s *site) ImporterFor(connection *config.Connection) (*importer.Importer, error) {
	return &importer.Importer{Engine: s.engine, Store: s.Store, Connection: connection}, nil
}
