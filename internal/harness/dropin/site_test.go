package dropin

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"
	"go.opentelemetry.io/otel/metric/noop"
	"go.opentelemetry.io/otel/propagation"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/onepart/onepart/api"
	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/control/connections"
	"github.com/onepart/onepart/internal/jobs/control/flags"
	"github.com/onepart/onepart/internal/jobs/proxy"
	"github.com/onepart/onepart/internal/storage/searchapi"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
	"github.com/onepart/onepart/search"
	"github.com/onepart/onepart/search/typesense"
)

type params = searchapi.Params

// site is onepart in front of a collection with split goods, beside one with the same goods whole.
type site struct {
	*tape
	front    string
	flags    *flags.Flags
	settings *config.Config
	spans    *tracetest.SpanRecorder
	log      lockedBuffer
	shadows  chan search.ShadowOutcome
}

type lockedBuffer struct {
	mu sync.Mutex
	bytes.Buffer
}

func (b *lockedBuffer) Write(line []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.Buffer.Write(line)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.Buffer.String()
}

// newSite has no collection and no server yet.
func newSite(t *testing.T, isRecorded bool) *site {
	t.Parallel()
	s := &site{tape: newTape(t, isRecorded), settings: config.Default(), spans: tracetest.NewSpanRecorder(), shadows: make(chan search.ShadowOutcome, 100)}
	s.settings.Typesense = config.Typesense{Nodes: []string{s.url}, APIKey: ownKey, Collection: split, Proxy: true}
	s.settings.Connections = []config.Connection{{ID: "ck", Merge: config.On}, {ID: "other", Merge: config.On}}
	s.settings.PriceFields, s.settings.Limits.RequestTimeout = []string{"tiers.bulk"}, 5*time.Minute
	key := s.admin("POST /keys", `{"description": "test", "actions": ["documents:search"], "collections": ["`+namePrefix+`.*"], "value": "`+s.parentKey+`"}`)
	s.deleteLater("/keys/" + gjson.Get(key, "id").String())
	return s
}

// newShop serves an invented catalog.
func newShop(t *testing.T, isRecorded bool, goods int) *site {
	s := newSite(t, isRecorded)
	asSplit, asClean := invent(goods)
	s.create(split, "", asSplit...)
	s.create(clean, "", asClean...)
	return s.serve()
}

func (s *site) create(name, settings string, documents ...document) {
	s.admin("POST /collections", `{"name": "`+name+`", `+settings+schemaFields+`}`)
	s.deleteLater("/collections/" + name + "?compact_store=false")
	s.put(name, documents...)
}

func (s *site) put(name string, documents ...document) {
	s.t.Helper()
	var lines []string
	for _, d := range documents {
		lines = append(lines, string(must(json.Marshal(d))))
	}
	if answer := s.admin("POST /collections/"+name+"/documents/import?action=emplace", strings.Join(lines, "\n")); strings.Contains(answer, `"success":false`) {
		s.t.Fatal(answer)
	}
}

func (s *site) deleteLater(path string) {
	s.t.Cleanup(func() { send(s.url, "DELETE "+path, adminKey, "") })
}

func (s *site) admin(request, body string) string {
	s.t.Helper()
	r := send(s.url, request, adminKey, body)
	if r.status >= 300 {
		s.t.Fatalf("%s: %d %s", request, r.status, r.Raw)
	}
	return r.text
}

func (s *site) serve() *site {
	ctx, logger := s.t.Context(), slog.New(slog.NewJSONHandler(&s.log, nil))
	state := storetest.Open(s.t, "")
	engine := must(typesense.NewWith(s.settings.Typesense, s.settings.ExtraFields()))
	registry := must(connections.Open(ctx, state, s.settings.Connections, logger, connections.WithDefaults(s.settings.ConnectionDefaults, nil)))
	s.flags = must(flags.Open(ctx, state, s.settings.Flags, registry, logger))
	tracer := sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(s.spans))
	service := search.New(engine, state, search.Options{
		Logger: logger, TracerProvider: tracer, IndexWait: time.Minute,
		OnShadow: func(_ context.Context, _ string, outcome search.ShadowOutcome) { s.shadows <- outcome },
	})
	front := must(proxy.New(s.settings, proxy.Options{
		Lookups: service.Lookups(), Connections: registry, Logger: logger,
		Mode: func(ctx context.Context, c *config.Connection) config.Mode { return s.flags.Decide(ctx, c).Mode },
	}))
	server := httptest.NewServer(api.New(s.settings, api.Services{
		Search: service, Engine: engine, Proxy: front, Logger: logger,
		TracerProvider: tracer, MeterProvider: noop.NewMeterProvider(), Propagator: propagation.TraceContext{},
	}))
	s.t.Cleanup(func() {
		server.Close()
		service.Close()
		front.Close()
		_, _ = s.flags.Close(), engine.Close()
	})
	s.front = server.URL + "/typesense"
	return s
}

func (s *site) setMode(mode config.Mode) {
	if err := s.flags.Set(s.t.Context(), store.Actor{Subject: "test"}, &s.settings.Connections[0], mode, ""); err != nil {
		s.t.Fatal(err)
	}
}

func (s *site) scoped(embedded document) string {
	text := must(json.Marshal(embedded))
	digest := hmac.New(sha256.New, []byte(s.parentKey))
	digest.Write(text)
	return base64.StdEncoding.EncodeToString([]byte(base64.StdEncoding.EncodeToString(digest.Sum(nil)) + s.parentKey[:4] + string(text)))
}

type reply struct {
	gjson.Result
	status int
	text   string
	header http.Header
}

// send takes a request as "METHOD /path?query", and headers as name and value in turn.
func send(base, request, key, body string, headers ...string) reply {
	method, target, _ := strings.Cut(request, " ")
	r := must(http.NewRequest(method, base+target, strings.NewReader(body)))
	if key != "" {
		r.Header.Set(searchapi.KeyName, key)
	}
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		panic(err)
	}
	defer response.Body.Close()
	text := string(must(io.ReadAll(response.Body)))
	return reply{gjson.Parse(text), response.StatusCode, text, response.Header}
}

const live = "connection_id:=ck && delete_flag:=false"

func usual(p params) params {
	return params{"q": "*", "query_by": "name,sku,upc,brand,note", "filter_by": live, "max_facet_values": "100"}.With(p)
}

func searchOf(name string, p params) string {
	query := url.Values{}
	for name, value := range usual(p) {
		query.Set(name, value)
	}
	return "GET /collections/" + name + "/documents/search?" + query.Encode()
}

func (s *site) search(p params) reply { return s.searchWith(adminKey, p) }

func (s *site) searchWith(key string, p params) reply {
	return send(s.front, searchOf(split, p), key, "")
}

// rows gives each hit as its id and price.
func rows(result gjson.Result) string {
	var each []string
	for _, hit := range result.Get("hits").Array() {
		each = append(each, hit.Get("document.id").Str+"="+hit.Get("document.list_price").String())
	}
	return strings.Join(each, " ")
}

func (r reply) rows() string { return rows(r.Result) }

func verdict(result gjson.Result) string {
	if result.Get("onepart.exact").Bool() {
		return "exact"
	}
	return result.Get("onepart.warnings.#.code").Raw
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// sameAsClean asks both collections, and holds all that a client reads to be the same.
func (s *site) sameAsClean(t *testing.T, key string, p params) reply {
	t.Helper()
	got, want := s.searchWith(key, p), send(s.url, searchOf(clean, p), key, "")
	if diff := difference(want.Result, got.Result); diff != "" || want.status != http.StatusOK {
		t.Errorf("%v: %s\nclean:   %d %s\nonepart: %d %s\n%.1500s", p, verdict(got.Result), want.status, want.rows(), got.status, got.rows(), diff)
	}
	return got
}

func difference(want, got gjson.Result) string {
	if verdict(got) != "exact" {
		return fmt.Sprint("not exact: ", got.Get("onepart").Raw, got.Get("message").Raw)
	}
	return cmp.Diff(whatClientsRead(want), whatClientsRead(got))
}

func whatClientsRead(result gjson.Result) map[string]any {
	kept := map[string]any{}
	for _, key := range []string{"found", "page", "offset", "hits", "request_params.per_page"} {
		kept[key] = result.Get(key).Value()
	}
	hits, _ := kept["hits"].([]any)
	for _, hit := range hits {
		delete(hit.(map[string]any), "onepart")
	}
	for i, facet := range result.Get("facet_counts").Array() {
		counts := map[string]any{"stats": facet.Get("stats").Value()}
		for _, count := range facet.Get("counts").Array() {
			counts[count.Get("highlighted").Str] = count.Get("count").Int()
		}
		kept[fmt.Sprint("facet ", i, " ", facet.Get("field_name").Str)] = counts
	}
	return kept
}
