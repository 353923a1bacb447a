package e2e

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

var soakTime = flag.Duration("soak", 5*time.Second, "how long TestSoak keeps up its load")

const (
	soakClients = 4
	// soakRate is the most turns a second that any one loop takes.
	soakRate = 200

	// The two refusals that a busy machine may cause, as a problem words them.
	notLogged = "access cannot be checked and logged"
	noTwins   = "the records to merge with cannot be read"
)

// soak is a server under mixed load, and what its connections may hold at any moment.
type soak struct {
	*server
	ledgers []*ledger

	mu   sync.Mutex
	done map[string]int
}

func TestSoak(t *testing.T) {
	eachEngine(t, func(t *testing.T, e engine) {
		shop := newSite(t, e, "connections: [{id: shop, merge: on}, {id: shop-2, merge: on}, {id: shop-3, merge: on}]\n",
			"ONEPART_LIMITS_REQUEST_TIMEOUT=1m")
		s := &soak{done: map[string]int{}}
		for number, id := range []string{"shop", "shop-2", "shop-3"} {
			s.ledgers = append(s.ledgers, newLedger(id, number))
			shop.load(id, s.ledgers[number].catalog(0))
		}
		s.server = shop.serve()

		ctx, stop := context.WithTimeout(t.Context(), *soakTime)
		defer stop()
		var loops sync.WaitGroup
		var seed uint64
		repeat := func(pause time.Duration, turn func(*rand.Rand) error) {
			seed++
			random := rand.New(rand.NewPCG(seed, 0))
			loops.Go(func() {
				for first := true; first || ctx.Err() == nil; first = false {
					if err := turn(random); err != nil {
						t.Error(err)
						stop()
					}
					time.Sleep(pause)
				}
			})
		}
		for range soakClients {
			repeat(time.Second/soakRate, s.lookUp)
		}
		for _, l := range s.ledgers {
			repeat(400*time.Millisecond, func(random *rand.Rand) error { return s.toggle(l, random) })
			repeat(900*time.Millisecond, func(*rand.Rand) error { return s.refresh(l) })
		}
		// A reconcile makes a link's effect last, so one connection has the one and two have the other.
		for _, l := range s.ledgers[:2] {
			repeat(time.Second, func(*rand.Rand) error { return s.reprice(l) })
			repeat(150*time.Millisecond, func(random *rand.Rand) error { return s.relink(l, random) })
		}
		repeat(0, func(*rand.Rand) error { return s.foldAndUnfold(s.ledgers[2]) })
		var goroutines, memory []float64
		repeat(*soakTime/100, func(*rand.Rand) error {
			goroutines, memory = append(goroutines, s.metric("go_goroutine_count")), append(memory, s.metric("go_memory_used_bytes")/(1<<20))
			return nil
		})
		loops.Wait()

		if t.Log(s.done); t.Failed() {
			return
		}
		if s.done["answers"] == 0 || s.done["answers"] < s.done["answers without twins"] {
			t.Error("too few lookups had their twins")
		}
		wantNoGrowth(t, "goroutines", goroutines, 30)
		wantNoGrowth(t, "MiB", memory, 16)
		if failures := s.Logged(`"level":"ERROR"`, notLogged, noTwins); len(failures) > 0 {
			t.Errorf("%d errors were logged", len(failures))
		}
	})
}

// wantNoGrowth compares the medians of the second and the last quarter. In the first, pools fill.
func wantNoGrowth(t *testing.T, unit string, samples []float64, slack float64) {
	t.Helper()
	quarter := func(i int) float64 {
		from := i * len(samples) / 4
		return median(samples[from:max(from+1, (i+1)*len(samples)/4)])
	}
	if *soakTime < time.Minute {
		slack *= 3 // they may not be full yet
	}
	early, late := quarter(1), quarter(3)
	if t.Logf("%.0f %s early, %.0f late", early, unit, late); early == 0 || late > early+slack {
		t.Errorf("the server grew by over %v %s", slack, unit)
	}
}

func median[T float64 | time.Duration](values []T) T {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

func (s *soak) count(what string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.done[what]++
}

func (s *soak) lookUp(random *rand.Rand) error {
	l, asked := s.ledgers[random.IntN(len(s.ledgers))], lot(random.IntN(lots))
	user, parameters := token("ann", "user", l.id), "?limit=100&connectionId="+l.id
	seen := sighting{from: time.Now(), lots: []lot{asked}, anchorOnly: true}
	var got reply
	var parts string
	switch random.IntN(5) {
	case 0:
		got, parts = s.get(user, "/api/erp/parts"+parameters+"&q="+asked.sku()), "parts"
	case 1:
		got, parts, seen.anchorOnly = s.get(user, "/api/erp/parts"+parameters+"&q="+asked.word()), "parts", false
	case 2:
		got, parts, seen.anchorOnly, seen.lots = s.get(user, "/api/erp/parts"+parameters+"&q=kraut"), "parts", false, everyLot()
	case 3:
		got, parts = s.get(user, "/api/erp/parts/"+asked.anchor()+parameters), "[@this]"
	case 4:
		var lines []string
		seen.lots = everyLot()
		for _, lot := range seen.lots {
			lines = append(lines, `{"sku": "`+lot.sku()+`"}`)
		}
		got, parts = s.post(user, matchPath+parameters, `{"lines": [`+strings.Join(lines, ",")+`]}`), "results.#.part"
	}
	seen.to, seen.mode, seen.parts = time.Now(), got.at("merge").Str, got.at(parts).Array()
	seen.unmerged = got.at("warnings.#(code==twins_unavailable)").Exists()

	refusedForTwins := got.status == http.StatusServiceUnavailable && strings.Contains(got.at("detail").Str, noTwins)
	if seen.unmerged || refusedForTwins {
		s.count("answers without twins")
	} else {
		s.count("answers")
	}
	if refusedForTwins {
		return nil
	}
	if err := got.is(200); err != nil {
		return err
	}
	if err := l.allows(seen); err != nil {
		return fmt.Errorf("%s: %w", got.request, err)
	}
	return nil
}

// administer asks again if a busy store could not log the request in time, and so nothing was done.
func (s *soak) administer(method, path, body string) (got reply) {
	for range 20 {
		if got = s.do(s.admin, method, path, body); !strings.Contains(got.at("detail").Str, notLogged) {
			break
		}
		s.count("admin requests refused")
	}
	return got
}

func (s *soak) toggle(l *ledger, random *rand.Rand) error {
	defer s.count("toggles")
	mode := []string{"on", "on", "on", "shadow", "off"}[random.IntN(5)]
	defer l.mode.change(mode)()
	return s.administer(http.MethodPut, l.path()+"/merge", `{"mode": "`+mode+`"}`).is(200)
}

func (s *soak) refresh(l *ledger) error {
	defer s.count("refreshes")
	return s.administer(http.MethodPost, l.path()+"/refresh", "").is(204)
}

func (s *soak) reprice(l *ledger) error {
	defer s.count("imports")
	version := l.version.latest() + 1
	defer l.version.change(version)()
	return s.try(l.catalog(version), "import", "--connection", l.id, "-").is(0)
}

func (s *soak) relink(l *ledger, random *rand.Rand) error {
	defer s.count("links and unlinks")
	lot := lot(random.IntN(lots/kinds)*kinds + renamed)
	wasLinked := l.linked[lot].latest()
	defer l.linked[lot].change(!wasLinked)()
	if wasLinked {
		return s.administer(http.MethodDelete, l.path()+"/links/"+l.linkIDs[lot], "").is(204)
	}
	got := s.administer(http.MethodPost, l.path()+"/links", fmt.Sprintf(`{"kind": "same", "first": %q, "second": %q}`, lot.anchor(), lot.twin()))
	l.linkIDs[lot] = got.at("id").Str
	return got.is(201)
}

func (s *soak) foldAndUnfold(l *ledger) error {
	defer s.count("reconciles and undos")
	move := func(to folding, args ...string) reply {
		l.folding.change(halfFolded)()
		got := s.try("", args...)
		l.folding.change(to)()
		time.Sleep(300 * time.Millisecond)
		return got
	}
	run := move(folded, "reconcile", "--connection", l.id, "--apply", "--json")
	if err := run.is(0); err != nil {
		return err
	}
	if err := move(unfolded, "undo", run.at("run").Str).is(0); err != nil {
		return err
	}
	return s.reprice(l)
}
