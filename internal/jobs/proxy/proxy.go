// Package proxy answers Typesense's own search routes with one hit per good.
//
// The caller's request goes to Typesense as it came, which judges the key and the parameters. Where a
// connection merges, the answer is then worked over:
//
//	which goods match: all hits are listed and collapsed, or Typesense is told to hide the absorbed records
//	their order and facets: asked of the kept records, and for price fields of the records that give the price
//	the page: read live, checked against a live merge, and priced
//
// onepart's key only decides which records are one good. Every value in an answer is read with the
// caller's. docs/design.md gives the reasons.
package proxy

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/tidwall/gjson"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/metric"
	"golang.org/x/sync/errgroup"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/background"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/lookup"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/internal/storage/searchapi"
)

// Connections is a *connections.Registry.
type Connections interface {
	Get(id string) (*config.Connection, bool)
	IsListed(id string) bool
	List() []*config.Connection
}

// Options are what a Service works with.
type Options struct {
	Lookups     *lookup.Service
	Connections Connections
	Mode        func(context.Context, *config.Connection) config.Mode
	Logger      *slog.Logger
}

// Service is safe for concurrent use.
type Service struct {
	Options
	settings config.Typesense
	client   *collection.Client
	fields   fields
	memo     *memo
	tasks    *background.Tasks
	outcomes metric.Int64Counter
}

// New makes no call.
func New(settings *config.Config, options Options) (*Service, error) {
	client, err := collection.New(settings.Typesense)
	if err != nil {
		return nil, err
	}
	outcomes, err := otel.Meter("github.com/onepart/onepart/proxy").Int64Counter("onepart.proxy.results",
		metric.WithUnit("{result}"), metric.WithDescription("Merged results on the Typesense routes: exact, or why not."))
	return &Service{
		Options: options, settings: settings.Typesense, client: client, fields: newFields(settings),
		memo: newMemo(), tasks: background.NewTasks(options.Logger), outcomes: outcomes,
	}, err
}

// Close ends the work in the background, and releases the connections to Typesense.
func (s *Service) Close() {
	s.tasks.Stop()
	s.client.Close()
}

// Health is Typesense's own answer.
func (s *Service) Health(ctx context.Context) (*collection.Reply, error) {
	return engineReply(s.client.ForwardHealth(ctx))
}

func engineReply(reply *collection.Reply, err error) (*collection.Reply, error) {
	if err != nil {
		return nil, fmt.Errorf("%w: %w", domain.ErrEngine, err)
	}
	return reply, nil
}

// Call is a caller's request.
type Call struct {
	*searchapi.Request
	// Header goes on to Typesense, with the key added.
	Header http.Header
	// Admit, if set, is asked once for each connection that the request searches, and only for a key
	// that Typesense has accepted, now or within the last minute. Its error fails the request.
	Admit func(domain.Scope) error
}

// exchange is the work on one call.
type exchange struct {
	*Service
	Call
	began time.Time
	sent  []search // nil until they are needed

	mu       sync.Mutex
	admitted map[string]error
}

// Answer fails only if Typesense gives no answer or Admit refuses. Whatever else goes wrong makes the
// answer inexact.
func (s *Service) Answer(ctx context.Context, call Call) (*collection.Reply, error) {
	e := &exchange{Service: s, Call: call, began: time.Now(), admitted: map[string]error{}}
	defer e.startEarly(ctx)()
	reply, err := engineReply(s.client.Forward(ctx, call.Request, call.Header))
	if err != nil || reply.Status != http.StatusOK {
		return reply, err
	}

	searches, answer := e.searches(ctx), gjson.Parse(reply.Body)
	if !call.IsMulti() {
		reply.Body, err = e.result(ctx, searches[0], answer)
		return reply, err
	}
	results := answer.Get("results")
	if !results.IsArray() {
		reply.Body, err = e.union(ctx, searches, answer)
		return reply, err
	}
	merged, err := e.results(ctx, searches, results)
	reply.Body = reply.Body[:results.Index] + merged + reply.Body[results.Index+len(results.Raw):]
	return reply, err
}

// results works over the results of a multi_search, a few at a time.
func (e *exchange) results(ctx context.Context, searches []search, results gjson.Result) (string, error) {
	own := results.Array()
	if len(searches) != len(own) {
		searches = slices.Repeat([]search{e.unreadSearch()}, len(own))
	}
	merged, isChanged := make([]string, len(own)), false
	err := inParallel(len(own), func(i int) (err error) {
		merged[i], err = e.result(ctx, searches[i], own[i])
		return err
	})
	for i := range own {
		isChanged = isChanged || merged[i] != own[i].Raw
	}
	if !isChanged {
		return results.Raw, err
	}
	return jsonArray(merged), err
}

// result is one search's answer in its connection's mode.
func (e *exchange) result(ctx context.Context, s search, raw gjson.Result) (string, error) {
	own := parseResult(raw)
	if own.found < 0 {
		return raw.Raw, nil
	}
	mergers, isAlone, err := e.mergersOf(ctx, s, own)
	if len(mergers) == 0 {
		return raw.Raw, err
	}
	var merged string
	if err := background.Recover(func() error { merged = e.merged(ctx, mergers, isAlone); return nil }); err != nil {
		e.Logger.ErrorContext(ctx, "answered without twins", "connection", mergers[0].scope.Connection.ID, "error", err)
		merged = e.withVerdict(ctx, raw.Raw, errNoTwins)
	}
	return merged, nil
}

// mergersOf admits a search's connections, counts it for those in shadow, and gives a merger for each
// that is on. It also reports whether there is only one.
func (e *exchange) mergersOf(ctx context.Context, s search, own *result) (mergers []*merger, isAlone bool, err error) {
	scopes, isNamed := e.scopesOf(ctx, s, own)
	for _, scope := range scopes {
		if err := e.admit(scope); err != nil {
			return nil, false, err
		}
		switch scope.Mode {
		case config.On:
			e.vouch(s, scope)
			mergers = append(mergers, e.newMerger(s, own, scope, isNamed))
		case config.Shadow:
			e.Lookups.ReportShadow(ctx, scope, s.Params["q"], idsOf(own.allHits()))
		case config.Off:
		}
	}
	return mergers, len(scopes) == 1, nil
}

func (e *exchange) admit(scope domain.Scope) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	err, isAsked := e.admitted[scope.Connection.ID]
	if !isAsked && e.Admit != nil {
		err = e.Admit(scope)
		e.admitted[scope.Connection.ID] = err
	}
	return err
}

// inParallel runs a step for each number below count, and returns the first error.
func inParallel(count int, step func(i int) error) error {
	const atOnce = 4
	if count == 1 {
		return step(0)
	}
	var group errgroup.Group
	group.SetLimit(atOnce)
	for i := range count {
		group.Go(func() error { return background.Recover(func() error { return step(i) }) })
	}
	return group.Wait()
}

func together(steps ...func() error) error {
	return inParallel(len(steps), func(i int) error { return steps[i]() })
}
