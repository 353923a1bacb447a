package api

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/jobs/control/access"
)

const oneLine = `{"lines": [{"sku": "1616RG"}]}`

func hang(ctx context.Context, _ string) error {
	<-ctx.Done()
	return ctx.Err()
}

func TestAFailedEngineIsNeverAnEmptyList(t *testing.T) {
	s := newSite(t)
	s.engine.before(func(context.Context, string) error { return errors.New("dial engine.internal: refused") })
	for _, got := range []reply{
		s.get(s.user, parts+"kraut"),
		s.get(s.user, "/api/erp/parts/109031?connectionId=ck"),
		s.do(s.user, "POST "+match+"&format=csv", oneLine),
		s.get(s.admin, ck+"/audit?format=csv"),
		s.get(s.admin, ck+"/suggestions"),
		s.do(s.admin, "POST "+ck+"/links", `{"kind": "same", "first": "775252", "second": "109031"}`),
		s.get("", "/readyz"),
	} {
		if got.want(503).wantHeader("Retry-After", "1"); strings.Contains(got.Body.String(), "engine.internal") {
			t.Errorf("%s reveals the engine: %s", got.request, got.Body)
		}
	}
	s.get("", "/healthz").want(200)
}

func TestASlowEngineMeetsTheDeadline(t *testing.T) {
	s := newSite(t, func(c *config.Config) { c.Limits.RequestTimeout = 20 * time.Millisecond })
	s.engine.before(hang)
	s.get(s.user, "/api/erp/parts?connectionId=hardware&q=bolt").want(504).wantHeader("Retry-After", "1").wantText(`"traceId"`)
}

func TestHangingUpIsNoFailure(t *testing.T) {
	s := newSite(t)
	ctx, hangUp := context.WithCancel(t.Context())
	s.engine.before(func(ctx context.Context, connection string) error {
		hangUp()
		return hang(ctx, connection)
	})
	s.send(newRequest("GET", "/api/erp/parts?connectionId=hardware&q=bolt", s.user, "").WithContext(ctx)).want(statusClientClosed)
}

func TestWithoutTheStoreOnlyUsersSearch(t *testing.T) {
	s := newSite(t)
	s.do(s.admin, "POST /api/support/grants", `{"subject": "sam", "connectionId": "ck", "reason": "r", "ttlSeconds": 600}`).want(201)
	s.get(s.support, parts+"1616RG").want(200)
	if err := s.Store.Close(); err != nil {
		t.Fatal(err)
	}
	s.get(s.user, parts+"1616RG").want(200, "parts.0.price", 18)
	s.get(s.user, "/api/erp/parts?connectionId=ck-sandbox").want(403)
	s.get("", "/readyz").want(200)
	for _, got := range []reply{
		s.get(s.support, parts+"1616RG"),
		s.do(s.support, "POST "+match, oneLine),
		s.get(s.admin, parts+"1616RG"),
		s.get(s.admin, ck+"/audit"),
		s.do(s.admin, "PUT "+ck+"/merge", `{"mode": "off"}`),
		s.do(s.admin, "PUT "+ck, `{"id": "ck"}`),
		s.do(s.admin, "POST /api/admin/connections", `{"id": "new"}`),
		s.get(s.admin, ck+"/merge/history"),
		s.do(s.pipeline, changes, changedIDs(`["a"]`)),
		s.do(s.pipeline, "POST "+ck+"/refresh", ""),
		s.get(s.admin, "/api/admin/kill-switch"),
	} {
		if got.want(503).wantHeader("Retry-After", "1"); strings.Contains(got.Body.String(), "sql") {
			t.Errorf("%s reveals the store: %s", got.request, got.Body)
		}
	}
}

func TestOnlyAKnownFailureInvitesARetry(t *testing.T) {
	site := newSite(t)
	var log strings.Builder
	site.Logger = slog.New(slog.NewTextHandler(&log, nil))
	s := newServer(config.Default().Limits, site.Services)
	hungUp, hangUp := context.WithCancel(t.Context())
	hangUp()
	cause := errors.New("a secret")
	for name, test := range map[string]struct {
		ctx        context.Context
		err        error
		status     int
		retryAfter string
	}{
		"unknown":                       {t.Context(), cause, 500, ""},
		"the store":                     {t.Context(), errors.Join(domain.ErrStore, cause), 503, "1"},
		"stopped by the server":         {t.Context(), errors.Join(context.Canceled, cause), 503, "1"},
		"a broken download":             {hungUp, cause, statusClientClosed, ""},
		"a panic that nobody waits for": {hungUp, panicked{cause}, 500, ""},
	} {
		log.Reset()
		router := s.router(config.CORS{})
		router.GET("/fail", s.handler(route{rule: public, timeout: time.Minute, handle: func(*call) error { return test.err }}))
		got := reply{httptest.NewRecorder(), t, name}
		router.ServeHTTP(got.ResponseRecorder, newRequest("GET", "/fail", "", "").WithContext(test.ctx))
		got.want(test.status).wantHeader("Retry-After", test.retryAfter)
		if strings.Contains(got.Body.String(), "secret") || strings.Contains(log.String(), "secret") != (test.status >= 500) {
			t.Errorf("%s: answered %s and logged %q", name, got.Body, &log)
		}
	}
}

func TestAPanicIsAProblemAndFreesItsPlace(t *testing.T) {
	s := newSite(t, func(c *config.Config) { c.Limits.MaxConcurrent = 1 })
	s.engine.before(func(context.Context, string) error { panic("a secret") })
	if got := s.get(s.user, "/api/erp/parts?connectionId=hardware").want(500); strings.Contains(got.Body.String(), "secret") {
		t.Error(got.Body)
	}
	s.engine.hook.Store(nil)
	s.get(s.user, "/api/erp/parts?connectionId=hardware").want(200)
}

func TestADownloadThatFailsIsCutOff(t *testing.T) {
	s := newServer(config.Default().Limits, newSite(t).Services)
	router := s.router(config.CORS{})
	router.GET("/half", s.handler(route{rule: public, timeout: time.Minute, handle: func(c *call) error {
		must(c.download("half.csv").Write([]byte("one row\n")))
		return errors.New("and then no more")
	}}))
	defer func() {
		if cause, _ := recover().(error); !errors.Is(cause, http.ErrAbortHandler) {
			t.Errorf("the response ended with %v", cause)
		}
	}()
	router.ServeHTTP(httptest.NewRecorder(), newRequest("GET", "/half", "", ""))
}

func TestAFloodIsRefusedAtOnceAndSparesTheRest(t *testing.T) {
	s := newSite(t, func(c *config.Config) { c.Limits.MaxConcurrent, c.Limits.MaxConcurrentPerConnection = 3, 2 })
	const flooded, other = "/api/erp/parts?connectionId=hardware", "/api/erp/parts?connectionId=ck-sandbox"
	arrived, release := make(chan struct{}, 100), make(chan struct{})
	var held sync.WaitGroup
	hold := func(target string) {
		s.engine.before(func(context.Context, string) error {
			arrived <- struct{}{}
			<-release
			return nil
		})
		held.Go(func() { s.get(s.admin, target).want(200) })
		<-arrived
		s.engine.hook.Store(nil)
	}
	hold(flooded)
	hold(flooded)
	s.get(s.user, flooded).want(429).wantHeader("Retry-After", "1")
	s.get(s.user, parts+"1616RG").want(200)

	hold(other)
	s.get(s.user, parts+"1616RG").want(503).wantHeader("Retry-After", "1")
	s.get("", "/readyz").want(200)
	s.do(s.admin, "PUT /api/admin/kill-switch", `{"engaged": true}`).want(200)

	close(release)
	held.Wait()
	s.get(s.user, flooded).want(200)
}

func TestTheRateLimitIsPerSubject(t *testing.T) {
	s := newSite(t, func(c *config.Config) { c.Limits.RatePerSubject, c.Limits.BurstPerSubject = 0.001, 2 })
	s.get(s.user, parts).want(200)
	s.get(s.user, parts).want(200)
	if wait := s.get(s.user, parts).want(429).Header().Get("Retry-After"); len(wait) < 3 {
		t.Errorf("told to wait %s s, of nearly 1000", wait)
	}
	s.get(s.token("ula", access.User, "ck"), parts).want(200)
}
