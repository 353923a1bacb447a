package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/onepart/onepart/internal/storage/store/storetest"
)

func database(url string) string { return "ONEPART_DATABASE=" + url }

// wiredPostgres is an empty database, as it is reached directly and through the wire.
func wiredPostgres(t *testing.T) (direct, wired string, w *wire) {
	t.Helper()
	direct = storetest.PostgresURL(t)
	address, err := url.Parse(direct)
	check(t, err)
	if address.Port() == "" {
		address.Host += ":5432"
	}
	w = newWire(t, address.Host)
	address.Host = w.address
	return direct, address.String(), w
}

func TestWithoutTheStoreOnlyUsersSearch(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]func(*circuit){"reset": reset, "silent": silence} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			direct, wired, w := wiredPostgres(t)
			shop := newShop(t, embedded, database(direct))
			// Only the store knows of these two.
			shop.run("", "flag", "--connection", "plain", "on")
			shop.run("", "link", "--connection", "plain", "same", "301", "300")
			const kimchiPath = "/api/erp/parts?connectionId=plain&q=KIM"
			s := shop.with(database(wired)).serve()
			linked := func(token string) error {
				return s.get(token, kimchiPath).is(200, "parts.#.price", "[24]", "warnings", "[]")
			}
			check(t, s.post(s.admin, "/api/support/grants", `{"subject": "sam", "connectionId": "plain", "reason": "r", "ttlSeconds": 3600}`).is(201))
			eventually(t, func() error { return linked(s.support) })

			w.spoil(fault)
			shop.run("", "flag", "--connection", "ck", "off")
			refused := []func() reply{
				func() reply { return s.get(s.support, kimchiPath) },
				func() reply { return s.get(s.admin, kimchiPath) },
				func() reply { return s.post(s.admin, matchPath, krautOrder) },
				func() reply { return s.get(s.admin, ckPath+"/audit") },
			}
			together(len(refused), func(i int) {
				if err := refused[i]().isOutage(); err != nil {
					t.Error(err)
				}
			})
			check(t, errors.Join(
				linked(s.user),
				s.post(s.user, matchPath, `{"connectionId": "plain", "lines": [{"sku": "KIM"}]}`).is(200, "results.0.part.price", "24"),
				s.get(s.user, "/api/erp/parts?connectionId=plain&q=choucroute").is(200, "parts", "[]"),
				s.get(token("bob", "user", "ck"), kimchiPath).is(403),
				s.get("", "/readyz").is(200)))

			w.mend()
			eventually(t, func() error { return errors.Join(s.get(s.user, krautPath).is(200, "merge", "off"), linked(s.support)) })
			// What was counted in the outage is not lost.
			eventually(t, func() error {
				return s.get(s.admin, "/api/admin/connections/plain/misses").is(200, "misses.#.query", `["choucroute"]`)
			})
			w.spoil(fault)
			s.stop()
		})
	}
}

func TestASilentStoreDoesNotHangTheStart(t *testing.T) {
	t.Parallel()
	_, wired, w := wiredPostgres(t)
	w.spoil(silence)
	got := newSite(t, embedded, shopConfig, database(wired)).try("", "serve", "--listen", "127.0.0.1:0")
	if got.status != 1 || !strings.Contains(got.trouble, "database: ") || !strings.Contains(got.trouble, "timeout") {
		t.Errorf("want a failure that names the database and a time-out of %v", got)
	}
}

func TestWithoutTheFlagProviderItsLastAnswerHolds(t *testing.T) {
	t.Parallel()
	standIn := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"key": "merge-duplicate-goods", "value": "on", "reason": "STATIC"}`)
	}))
	t.Cleanup(standIn.Close)
	provider := newProxy(t, standIn.URL)
	shop := newShop(t, embedded).with("ONEPART_FLAGS_OFREP_URL="+provider.URL, "ONEPART_FLAGS_OFREP_POLL_INTERVAL=100ms", "ONEPART_FLAGS_OFREP_TIMEOUT=500ms")
	s := shop.serve()
	for _, f := range []fault{answer(500, ""), hangUp, staySilent} {
		provider.mend()
		eventually(t, func() error {
			return errors.Join(isMergedKraut(s.get(s.user, plainPath)),
				s.get(s.admin, "/api/admin/connections/plain").is(200, "providerDown", ""),
				s.get(s.admin, "/api/admin/connections/plain/merge/history").is(200, "history.#", "1"))
		})
		provider.spoil(everyCall, f)
		eventually(t, func() error { return s.get(s.admin, "/api/admin/connections/plain").is(200, "providerDown", "true") })
		check(t, isMergedKraut(s.get(s.user, plainPath)))
	}

	s.stop()
	provider.die()
	s = shop.serve()
	check(t, s.get(s.user, plainPath).is(200, "merge", "on"))
}

// A collector that hangs is tested beside the serve command.
func TestACollectorThatIsDownGoesUnnoticed(t *testing.T) {
	t.Parallel()
	standIn := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	t.Cleanup(standIn.Close)
	collector := newProxy(t, standIn.URL)
	s := newShop(t, embedded).with("OTEL_EXPORTER_OTLP_ENDPOINT="+collector.URL,
		"OTEL_BSP_SCHEDULE_DELAY=10", "OTEL_BLRP_SCHEDULE_DELAY=10", "OTEL_METRIC_EXPORT_INTERVAL=50").serve()
	s.awaitKraut()
	search := func() {
		for range 20 {
			check(t, isMergedKraut(s.get(s.user, krautPath)))
		}
	}
	for _, f := range []fault{answer(500, ""), hangUp} {
		exports := collector.spoil(everyCall, f)
		search()
		exports.await(1)
	}
	collector.die()
	search()
}
