package web_test

import (
	"context"
	"encoding/json"
	"errors"
	"html/template"
	"iter"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	metricnoop "go.opentelemetry.io/otel/metric/noop"
	"go.opentelemetry.io/otel/propagation"
	tracenoop "go.opentelemetry.io/otel/trace/noop"

	"github.com/onepart/onepart/api"
	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/harness/enginetest"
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

// site is the real API on the demo's catalogs, and a second origin whose page embeds the modal.
type site struct {
	t            *testing.T
	url, hostURL string
	handler      http.Handler
	tokens       tokenIssuer

	// A site on replicas has neither of these.
	engine   *failingEngine
	services api.Services

	mutex     sync.Mutex
	requested []string
	held      map[string]*heldSearch // by query, or by method and path
	refused   string                 // a method or a path that fails
}

type tokenIssuer interface {
	Issue(who access.Principal, lifetime time.Duration) (string, error)
}

// newSite runs the API in the test's process: on Typesense and on PostgreSQL where the tests have them, and else on the
// embedded engine and SQLite.
func newSite(t *testing.T, changes ...func(*config.Config)) *site {
	t.Helper()
	s := &site{t: t, held: map[string]*heldSearch{}}
	settings := config.Default()
	settings.Connections = demo.Connections()
	for _, change := range changes {
		change(settings)
	}
	s.startServices(settings)
	for _, connection := range demo.Connections() {
		s.write(connection.ID, demo.Records(connection.ID)...)
	}
	s.listen(func() http.Handler {
		settings.CORS.Origins = []string{s.hostURL}
		settings.Limits.RequestTimeout = patience
		return api.New(settings, s.services)
	})
	return s
}

// listen opens both origins. It calls newHandler once it knows their addresses, which the API's settings need.
func (s *site) listen(newHandler func() http.Handler) {
	server := httptest.NewUnstartedServer(s)
	s.url = "http://" + server.Listener.Addr().String()
	host := httptest.NewServer(hostPage(s.url))
	s.t.Cleanup(host.Close)
	s.hostURL = host.URL
	s.handler = newHandler()
	server.Start()
	s.t.Cleanup(server.Close)
}

type listingEngine interface {
	search.Engine
	search.ConnectionLister
}

func openEngine(t *testing.T) listingEngine {
	if os.Getenv("ONEPART_TEST_TYPESENSE_URL") == "" {
		return enginetest.Embedded(t)
	}
	return enginetest.TypesenseWith(t, config.ExtraFields{})
}

func openStore(t *testing.T) *store.Store {
	if os.Getenv("ONEPART_TEST_POSTGRES_URL") == "" {
		return storetest.Open(t, "")
	}
	return storetest.Open(t, storetest.PostgresURL(t))
}

func (s *site) startServices(settings *config.Config) {
	t, ctx, logger := s.t, s.t.Context(), slog.New(slog.DiscardHandler)
	state, engine := openStore(t), openEngine(t)
	registry, err := connections.Open(ctx, state, settings.Connections, logger, connections.WithDefaults(settings.ConnectionDefaults, engine.Connections))
	s.must(err)
	modes, err := flags.Open(ctx, state, settings.Flags, registry, logger)
	s.must(err)
	t.Cleanup(func() { modes.Close() })

	s.engine = &failingEngine{Engine: engine}
	counts := tally.New(state, logger)
	service := search.New(s.engine, state, search.Options{Logger: logger, OnShadow: counts.RecordShadow, OnMiss: counts.RecordMiss})
	t.Cleanup(service.Close)
	var counting sync.WaitGroup
	counting.Go(func() { counts.Run(ctx) })
	t.Cleanup(counting.Wait)

	s.services = api.Services{
		Search: service, Engine: s.engine, Store: state, Connections: registry, Flags: modes, Tally: counts,
		Tokens: access.NewTokens(settings.Auth, []byte(strings.Repeat("secret", 6))), Guard: access.NewGuard(state, registry, settings.AccessLog, logger),
		Logger: logger, TracerProvider: tracenoop.NewTracerProvider(), MeterProvider: metricnoop.NewMeterProvider(),
		Importers:  s,
		Acceptor:   &accept.Acceptor{Engine: s.engine, Store: state, Connections: registry},
		Propagator: propagation.TraceContext{},
	}
	s.tokens = s.services.Tokens
}

// hostPage allows its own script, the modal's script and calls to the API, and nothing else.
func hostPage(onepart string) http.Handler {
	page := template.Must(template.ParseFiles("testdata/host.html"))
	routes := http.NewServeMux()
	routes.Handle("/host.js", http.FileServer(http.Dir("testdata")))
	routes.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'none'; script-src 'self' "+onepart+"; connect-src "+onepart+"; require-trusted-types-for 'script'")
		_ = page.Execute(w, onepart)
	})
	return routes
}

func (s *site) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *site) write(connection string, records ...merge.Record) {
	s.t.Helper()
	ctx := s.t.Context()
	s.must(s.engine.Write(ctx, connection, records))
	s.must(s.services.Store.RaiseCatalog(ctx, connection, false))
	s.must(s.services.Search.Sync(ctx))
}

func (s *site) token(role, subject string, connections ...string) string {
	s.t.Helper()
	token, err := s.tokens.Issue(access.Principal{Subject: subject, Role: access.Role(role), Connections: connections}, time.Hour)
	s.must(err)
	return token
}

// call makes a request as the admin ada, past the browser. It must succeed.
func (s *site) call(method, path, body string) string {
	s.t.Helper()
	return s.callAs("ada", method, path, body)
}

func (s *site) callAs(admin, method, path, body string) string {
	s.t.Helper()
	response := s.send(s.token("admin", admin), method, path, body)
	if response.Code >= http.StatusBadRequest {
		s.t.Fatalf("%s %s: %s", method, path, response.Body)
	}
	return response.Body.String()
}

// send is for a request that may be refused.
func (s *site) send(token, method, path, body string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(method, path, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+token)
	request.Header.Set("Content-Type", "application/json")
	response := httptest.NewRecorder()
	s.handler.ServeHTTP(response, request)
	return response
}

func (s *site) search(query string) (answer search.Answer) {
	s.t.Helper()
	s.must(json.Unmarshal([]byte(s.call(http.MethodGet, "/api/erp/parts?connectionId=ck&q="+url.QueryEscape(query), "")), &answer))
	return answer
}

// wantPrice takes an empty price for none.
func (s *site) wantPrice(sku, want string) {
	s.t.Helper()
	got := ""
	if price := s.search(sku).Parts[0].Price; price != nil {
		got = price.String()
	}
	if got != want {
		s.t.Errorf("%s costs %q, want %q", sku, got, want)
	}
}

// awaitListed waits for what the server records off the request's path.
func (s *site) awaitListed(page *tab, path, text string) {
	s.t.Helper()
	page.await(func() string {
		return complainUnless(strings.Contains(s.call(http.MethodGet, path, ""), text), "%s does not list %s", path, text)
	})
}

// addresses are those that the browser asked for.
func (s *site) addresses() []string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.requested)
}

// heldSearch is a request that the server does not answer until it is released.
type heldSearch struct{ arrived, cancelled, released chan struct{} }

// hold holds back the next search whose query is the key, or the next request that is "METHOD /path".
// A path alone stands for a POST.
func (s *site) hold(key string) *heldSearch {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.held[key] = &heldSearch{make(chan struct{}), make(chan struct{}), make(chan struct{})}
	return s.held[key]
}

// refuse fails the browser's requests with this method or path, as a proxy might. An empty one ends that.
func (s *site) refuse(methodOrPath string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.refused = methodOrPath
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var held *heldSearch
	s.mutex.Lock()
	s.requested = append(s.requested, r.URL.String(), r.Referer())
	keys := []string{r.Method + " " + r.URL.Path}
	if query := r.URL.Query(); r.Method == http.MethodGet && query.Has("q") {
		keys = append(keys, query.Get("q"))
	} else if r.Method == http.MethodPost {
		keys = append(keys, r.URL.Path)
	}
	if i := slices.IndexFunc(keys, func(key string) bool { return s.held[key] != nil }); i >= 0 {
		held = s.held[keys[i]]
		delete(s.held, keys[i])
	}
	isRefused := r.Method == s.refused || r.URL.Path == s.refused
	s.mutex.Unlock()

	if isRefused {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	if held != nil {
		close(held.arrived)
		select {
		case <-held.released:
		case <-r.Context().Done():
			close(held.cancelled)
		case <-s.t.Context().Done():
		}
	}
	s.handler.ServeHTTP(w, r)
}

func (h *heldSearch) release() { close(h.released) }

func awaitClosed(t *testing.T, signal <-chan struct{}, what string) {
	t.Helper()
	select {
	case <-signal:
	case <-time.After(patience):
		t.Fatalf("timed out waiting for %s", what)
	}
}

type failingEngine struct {
	search.Engine
	down atomic.Bool
	// unscannable is the id of a connection whose scans fail.
	unscannable atomic.Value
}

func (e *failingEngine) Scan(ctx context.Context, connection string) iter.Seq2[merge.Record, error] {
	if e.unscannable.Load() == connection {
		return func(yield func(merge.Record, error) bool) { yield(merge.Record{}, errors.New("the scan broke off")) }
	}
	return e.Engine.Scan(ctx, connection)
}

func (e *failingEngine) Search(ctx context.Context, connection string, queries []search.Query) ([]search.Hits, error) {
	if e.down.Load() {
		return nil, errors.New("the engine is down")
	}
	return e.Engine.Search(ctx, connection, queries)
}

func (s *site) ImporterFor(connection *config.Connection) (*importer.Importer, error) {
	return &importer.Importer{Engine: s.services.Engine, Store: s.services.Store, Connection: connection}, nil
}
