package e2e

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// proxiedShop is the shop on the real Typesense, for processes that reach it through the proxy.
func proxiedShop(t *testing.T, env ...string) (*site, *proxy) {
	t.Helper()
	s := newShop(t, typesense)
	p := newProxy(t, s.node)
	return s.with(append(env, nodes(p.URL))...), p
}

func TestAFailingEngineIsAnOutageAndNeverAnEmptyList(t *testing.T) {
	t.Parallel()
	shop, node := proxiedShop(t, "ONEPART_LIMITS_REQUEST_TIMEOUT=1s")
	s := shop.serve()
	lookups := []func() reply{
		func() reply { return s.get(s.user, krautPath) },
		func() reply { return s.get(s.user, plainPath) },
		func() reply { return s.get(s.user, "/api/erp/parts?connectionId=ck&q=garlic+kraut") },
		func() reply { return s.get(s.user, "/api/erp/parts?connectionId=ck") },
		func() reply { return s.get(s.user, "/api/erp/parts/109031?connectionId=ck") },
		func() reply { return s.get(s.user, "/api/erp/parts/109031?connectionId=plain") },
		func() reply { return s.post(s.user, matchPath, krautOrder) },
		func() reply { return s.get("", "/readyz") },
	}
	wantOutage := func(name string) {
		together(len(lookups), func(i int) {
			if err := lookups[i]().isOutage(); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		})
		check(t, s.get("", "/healthz").is(200))
	}
	for name, f := range map[string]fault{
		"it hangs up":             hangUp,
		"it says nothing":         staySilent,
		"it hangs up halfway":     cut(firstHalf, hangUp),
		"it falls silent halfway": cut(firstHalf, staySilent),
		"it ends halfway":         cut(firstHalf, endWith("")),
		"it is not ready":         answer(503, `{"message": "Not Ready or Lagging"}`),
		"it refuses the key":      answer(401, `{"message": "Forbidden"}`),
		"it lacks the collection": answer(404, `{"message": "Not found."}`),
		"a gateway fails":         answer(502, "<html>Bad Gateway</html>"),
		"a web page answers":      answer(200, "<html>Sign in</html>"),
		"an empty object answers": answer(200, "{}"),
	} {
		s.awaitKraut()
		node.spoil(everyCall, f)
		wantOutage(name)
		node.mend()
	}
	s.awaitKraut()
	node.die()
	wantOutage("it is dead")
	if got := shop.try("", "search", "--connection", "plain", "--json", "1616RG"); got.status != 1 || got.body != "" {
		t.Errorf("want a failure and no list of %v", got)
	}
}

func TestAServerStartsWithoutItsEngine(t *testing.T) {
	t.Parallel()
	shop, node := proxiedShop(t)
	node.spoil(everyCall, hangUp)
	s := shop.serve()
	check(t, errors.Join(s.get("", "/healthz").is(200), s.get("", "/readyz").isOutage(), s.get(s.user, krautPath).isOutage()))
	node.mend()
	s.awaitKraut()
	check(t, s.get("", "/readyz").is(200))
}

func TestRequestsGoOnWhenANodeDies(t *testing.T) {
	t.Parallel()
	shop := newShop(t, typesense)
	doomed, other := newProxy(t, shop.node), newProxy(t, shop.node)
	s := shop.with(nodes(doomed.URL, other.URL)).serve()
	s.awaitKraut()

	// It dies in the middle of its answers.
	unfinished := doomed.spoil(everyCall, cut(firstHalf, staySilent))
	var clients sync.WaitGroup
	defer clients.Wait()
	for range 4 {
		clients.Go(func() {
			for range 25 {
				if got := s.get(s.user, krautPath); isMergedKraut(got) != nil {
					t.Errorf("want the kraut of %v", got)
					return
				}
			}
		})
	}
	unfinished.await(1)
	doomed.die()
	clients.Wait()
	for range 20 {
		check(t, isMergedKraut(s.get(s.user, krautPath)))
	}

	check(t, s.post(s.admin, ckPath+"/refresh", "").is(204))
	s.awaitKraut()
	check(t, s.get("", "/readyz").is(200))
}

func TestCancelledTypeAheadHarmsNothing(t *testing.T) {
	eachEngine(t, func(t *testing.T, e engine) {
		const typists, keystrokes = 4, 150
		shop := newShop(t, e)
		if e == typesense {
			node := newProxy(t, shop.node)
			node.spoil(everyCall, delay(2*time.Millisecond))
			shop = shop.with(nodes(node.URL))
		}
		s := shop.serve()
		s.awaitKraut()
		goroutines := s.metric("go_goroutine_count")
		cancelled := func() float64 {
			return s.metric(`http_server_request_duration_seconds_count\{.*http_response_status_code="499"`)
		}

		// Each call is given up a little later than the last, so some end in every step of a lookup.
		bystander := token("bob", "user", "plain")
		for round := 0; round < 20 && (round == 0 || cancelled() < 200); round++ {
			together(typists, func(int) {
				for i := range keystrokes {
					const typed = "roasted+garlik+krout"
					ctx, cancel := context.WithTimeout(t.Context(), time.Duration(1+i%50)*100*time.Microsecond)
					s.send(ctx, s.user, http.MethodGet, "http://"+s.address+"/api/erp/parts?connectionId=ck&q="+typed[:1+i%len(typed)], nil)
					cancel()
					if i%25 != 0 {
						continue
					}
					if err := s.get(bystander, plainPath).is(200, "parts.#.id", `["775252"]`); err != nil {
						t.Error(err)
					}
				}
			})
		}
		if n := cancelled(); n < 200 {
			t.Fatalf("only %v lookups were cancelled in progress", n)
		}

		s.awaitKraut()
		if failed := s.metric(`http_server_request_duration_seconds_count\{.*http_response_status_code="5`); failed > 0 {
			t.Errorf("%v requests count as failed", failed)
		}
		if complaints := s.Logged(`"level":"(WARN|ERROR)"`); len(complaints) > 0 {
			t.Errorf("%d complaints, the first: %s", len(complaints), complaints[0])
		}
		eventually(t, func() error {
			const pooled = 100 // idle connections to the engine have two each
			s.client.CloseIdleConnections()
			if now := s.metric("go_goroutine_count"); now == 0 || now > goroutines+pooled {
				return fmt.Errorf("%v goroutines, after %v at first", now, goroutines)
			}
			return nil
		})
	})
}

func TestAFloodIsRefusedAndAnotherConnectionServed(t *testing.T) {
	t.Parallel()
	const flood, places = 200, 128
	shop, node := proxiedShop(t, "ONEPART_LIMITS_REQUEST_TIMEOUT=5m")
	s := shop.serve()
	s.awaitKraut()
	held, release := hold()
	inEngine := node.spoil(isSKUSearch, held)
	// Each has a subject of its own, so that the limit that is met is the connection's.
	ask := func(i int) reply { return s.get(token(fmt.Sprint("user", i), "user", "plain"), plainPath) }
	replies := make(chan reply, places)
	for i := range places {
		go func() { replies <- ask(i) }()
		if i%8 == 7 {
			inEngine.await(int64(i + 1))
		}
	}
	for i := places; i < flood; i++ {
		if got := ask(i); got.status != 429 || got.header.Get("Retry-After") == "" {
			t.Fatalf("want 429 with Retry-After of %v", got)
		}
	}
	node.mend()
	check(t, isMergedKraut(s.get(s.user, krautPath)))
	release()
	for range places {
		check(t, (<-replies).is(200, "parts.#.id", `["775252"]`))
	}
}

func TestSIGTERMWaitsForALookupButNotForAScan(t *testing.T) {
	t.Parallel()
	shop, node := proxiedShop(t, "ONEPART_LIMITS_REQUEST_TIMEOUT=5m")
	scans := node.spoil(isScan, staySilent)
	s := shop.serve()
	scans.await(1)

	held, release := hold()
	searches := node.spoil(isSKUSearch, held)
	answered := make(chan reply, 1)
	go func() { answered <- s.get(s.user, plainPath) }()
	searches.await(1)
	check(t, s.Process.Signal(syscall.SIGTERM))
	eventually(t, func() error {
		if got := s.get("", "/healthz"); !strings.Contains(got.trouble, "refused") {
			return fmt.Errorf("still accepting: %v", got)
		}
		return nil
	})
	release()
	check(t, (<-answered).is(200, "parts.#.id", `["775252"]`))
	s.Wait()
}
