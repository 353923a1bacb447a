// Package api is onepart's HTTP interface, which openapi.yaml describes. Handlers decode, call a
// service and encode: who may call is in the route table, and what an error means is in problem.go.
package api

import (
	"log/slog"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
	"github.com/maypok86/otter/v2"
	"go.opentelemetry.io/contrib/instrumentation/net/http/otelhttp"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"
	"golang.org/x/sync/semaphore"
	"golang.org/x/sync/singleflight"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/cleanup/accept"
	"github.com/onepart/onepart/internal/jobs/cleanup/links"
	"github.com/onepart/onepart/internal/jobs/cleanup/suggest"
	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/internal/jobs/control/connections"
	"github.com/onepart/onepart/internal/jobs/control/flags"
	"github.com/onepart/onepart/internal/jobs/control/tally"
	"github.com/onepart/onepart/internal/jobs/importer"
	"github.com/onepart/onepart/internal/jobs/importer/mappings"
	"github.com/onepart/onepart/internal/jobs/proxy"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/search"
)

// How many requests at a time may hold an unpacked file, or a whole catalog. More wait their turn.
const (
	maxFileReaders = 4
	maxScans       = 2
	maxPreviews    = 2
	// maxImports counts dry runs too. Each keeps a core busy, and lookups need the others.
	maxImports = 1
)

// Services is what the routes call. Every field but Proxy and AllowsLoopbackOrigins is required,
// and the caller runs and closes them.
type Services struct {
	Search      *search.Service
	Engine      search.Engine
	Store       *store.Store
	Connections *connections.Registry
	Flags       *flags.Flags
	Tokens      *access.Tokens
	Guard       *access.Guard
	Tally       *tally.Tally
	Importers   Importers
	Acceptor    *accept.Acceptor
	// Proxy, if set, answers Typesense's own routes.
	Proxy *proxy.Service
	// AllowsLoopbackOrigins lets pages on this machine call the API, besides those of cors.origins. It is for the demo.
	AllowsLoopbackOrigins bool

	Logger         *slog.Logger
	TracerProvider trace.TracerProvider
	MeterProvider  metric.MeterProvider
	Propagator     propagation.TextMapPropagator
}

// Importers gives each upload an importer of its own.
type Importers interface {
	// ImporterFor returns a new one, on the engine that holds the connection's records.
	ImporterFor(*config.Connection) (*importer.Importer, error)
}

type server struct {
	Services
	limits    config.Limits
	typesense config.Typesense
	links     *links.Service
	mappings  *mappings.Service

	// authorizing holds, by subject, the requests that are being read, checked and logged.
	authorizing *slots
	lookups     *admission
	// changeReports holds, by connection, the reports that wait for the store. They have places of
	// their own, so that a slow store takes none from lookups.
	changeReports *slots
	// typesenseCallers holds, by key, the searches on Typesense's routes.
	typesenseCallers *slots
	rates            *subjectRates
	unauthenticated  *unauthenticatedLogLimit
	fileReaders      *semaphore.Weighted
	scans            *semaphore.Weighted
	catalogUploads   *semaphore.Weighted
	previews         *semaphore.Weighted
	imports          *semaphore.Weighted
	// suggestions and duplicates hold each connection's latest reports, for the pages after the first.
	suggestions *otter.Cache[reportKey, *suggest.Report]
	duplicates  *otter.Cache[reportKey, *suggest.DuplicateReport]
	pings       singleflight.Group
	catchUps    catchUps
}

// New returns the handler of every route, the console's included.
func New(settings *config.Config, services Services) http.Handler {
	s := newServer(settings.Limits, services)
	s.typesense = settings.Typesense
	return otelhttp.NewHandler(s.router(settings.CORS), "",
		otelhttp.WithTracerProvider(services.TracerProvider),
		otelhttp.WithMeterProvider(services.MeterProvider),
		otelhttp.WithPropagators(services.Propagator),
		otelhttp.WithFilter(func(r *http.Request) bool {
			return strings.HasPrefix(r.URL.Path, "/api/") || s.isForTypesense(r) && !strings.HasSuffix(r.URL.Path, "/health")
		}),
	)
}

func newServer(limits config.Limits, services Services) *server {
	return &server{
		Services:         services,
		limits:           limits,
		links:            links.New(services.Engine, services.Store),
		mappings:         mappings.New(services.Store),
		authorizing:      newSlots(limits),
		lookups:          newAdmission(limits),
		changeReports:    newSlots(limits),
		typesenseCallers: newSlots(limits),
		rates:            newSubjectRates(limits),
		unauthenticated:  newUnauthenticatedLogLimit(),
		fileReaders:      semaphore.NewWeighted(maxFileReaders),
		scans:            semaphore.NewWeighted(maxScans),
		catalogUploads:   semaphore.NewWeighted(maxCatalogUploads),
		previews:         semaphore.NewWeighted(maxPreviews),
		imports:          semaphore.NewWeighted(maxImports),
		suggestions:      newReportCache[*suggest.Report](),
		duplicates:       newReportCache[*suggest.DuplicateReport](),
		catchUps:         catchUps{reading: semaphore.NewWeighted(1)},
	}
}

func (s *server) router(cors config.CORS) *echo.Echo {
	router := echo.New()
	router.HTTPErrorHandler = s.answerError
	router.Use(s.allowTypesensePreflight)
	if len(cors.Origins) > 0 || s.AllowsLoopbackOrigins { // given none, Echo would allow them all
		rules := middleware.CORSConfig{
			Skipper:       func(exchange echo.Context) bool { return s.isForTypesense(exchange.Request()) },
			AllowOrigins:  cors.Origins,
			AllowHeaders:  s.allowedHeaders(),
			ExposeHeaders: []string{"Retry-After", "Content-Disposition", "ETag"},
			MaxAge:        7200,
		}
		if s.AllowsLoopbackOrigins {
			rules.AllowOriginFunc = orLoopback(cors.Origins)
		}
		router.Use(middleware.CORSWithConfig(rules))
	}
	echoSyntax := strings.NewReplacer("{", ":", "}", "")
	for _, r := range s.routes() {
		path, handler := echoSyntax.Replace(r.path), s.handler(r)
		router.Add(r.method, path, handler)
		if r.rule == public {
			router.HEAD(path, handler)
		}
		if r.rule == typesenseCaller { // for a client in which only the host can change
			router.Add(r.method, strings.TrimPrefix(path, typesensePrefix), handler)
		}
	}
	return router
}

// allowedHeaders always has W3C's trace headers, since a browser would not send a request whose page adds them in vain.
func (s *server) allowedHeaders() []string {
	tracing := propagation.NewCompositeTextMapPropagator(propagation.TraceContext{}, s.Propagator)
	return append([]string{"Authorization", "Content-Type", "If-Match"}, slices.Sorted(slices.Values(tracing.Fields()))...)
}
