package search_test

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search"
)

// logbook is a log that a test can read while it is written.
type logbook struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *logbook) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

func (l *logbook) logger() *slog.Logger { return slog.New(slog.NewTextHandler(l, nil)) }

func (l *logbook) expect(t *testing.T, phrase string) {
	t.Helper()
	l.mu.Lock()
	defer l.mu.Unlock()
	if !strings.Contains(l.text.String(), phrase) {
		t.Errorf("the log lacks %q:\n%.2000s", phrase, &l.text)
	}
}

func fleet(count int) []search.Scope {
	scopes := make([]search.Scope, count)
	for i := range scopes {
		scopes[i] = search.Scope{Connection: &config.Connection{ID: fmt.Sprint("shop", i)}, Mode: config.On}
	}
	return scopes
}

func TestAColdStartRunsFourScansAtOnce(t *testing.T) {
	serving(t, search.Options{}, func(t *testing.T, f *fixture) {
		var mu sync.Mutex
		running, most := 0, 0
		count := func(step int) {
			mu.Lock()
			defer mu.Unlock()
			running += step
			most = max(most, running)
		}
		f.engine.scans.set(func(ctx context.Context) error {
			count(1)
			defer count(-1)
			return stall(time.Second)(ctx)
		})
		scopes := fleet(30)
		for _, f.scope = range scopes {
			f.write(kraut...)
		}
		var requests sync.WaitGroup
		for _, scope := range scopes {
			f.service.Warm(scope)
			requests.Go(func() { _, _ = f.service.Search(t.Context(), scope, search.Request{Query: "1616RG"}) })
		}
		requests.Wait()
		pass(20 * time.Second)
		for _, f.scope = range scopes {
			f.expect("1616RG", "775252@18")
		}
		f.expectScans(30)
		if most != 4 {
			t.Errorf("%d scans ran at once, want 4", most)
		}
	})
}

func TestAnOutageIsMetWithBackoff(t *testing.T) {
	serving(t, search.Options{}, func(t *testing.T, f *fixture) {
		f.engine.versions.set(down)
		for _, scope := range fleet(1000) {
			f.service.Warm(scope)
		}
		pass(5 * time.Minute)
		if calls := f.engine.versions.calls.Load(); calls > 60 {
			t.Errorf("%d calls in five minutes", calls)
		}
		f.engine.versions.set(nil)
		f.expect("1616RG", "775252@18")
	})
}

func TestNothingIsScannedWhileNobodySearches(t *testing.T) {
	serving(t, search.Options{}, func(t *testing.T, f *fixture) {
		f.expect("1616RG", "775252@18")
		pass(61 * time.Minute)
		checks := f.engine.versions.calls.Load()
		pass(time.Hour)
		f.expectScans(1)
		if later := f.engine.versions.calls.Load(); checks > 160 || later != checks {
			t.Errorf("%d checks in the first idle hour, and %d in the second", checks, later-checks)
		}
	})
}

func TestSlowScansAreRepeatedLessOften(t *testing.T) {
	serving(t, search.Options{}, func(_ *testing.T, f *fixture) {
		f.engine.scans.set(stall(20 * time.Second))
		f.service.Warm(f.scope)
		for range 30 {
			pass(50 * time.Second)
			f.expect("1616RG", "775252@18")
		}
		f.expectScans(4) // at 0, 400, 800 and 1,200 seconds
	})
}

func TestAPanicInTheBackgroundIsLoggedAndSurvived(t *testing.T) {
	bug := func(context.Context) error { panic("a bug") }
	for name, place := range map[string]func(*tapped) *tap{
		"a scan":     func(e *tapped) *tap { return &e.scans },
		"a check":    func(e *tapped) *tap { return &e.versions },
		"a catch-up": func(e *tapped) *tap { return &e.changes },
	} {
		t.Run(name, func(t *testing.T) {
			var log logbook
			serving(t, search.Options{Logger: log.logger()}, func(t *testing.T, f *fixture) {
				f.expect("1616RG", "775252@18")
				place(f.engine).set(bug)
				f.write(secondSKU)
				if name == "a scan" {
					f.sync(func(r *search.Revision) { r.Catalog++ })
				}
				pass(3 * time.Second)
				log.expect(t, "panic: a bug")
				place(f.engine).set(nil)
				f.expect("1616RG", "775252")
			})
		})
	}
}

func TestAnEvictedViewIsLoggedAndKeepsItsLinksWhileTheStoreIsDown(t *testing.T) {
	var log logbook
	serving(t, search.Options{IndexMemory: 1, Logger: log.logger()}, func(t *testing.T, f *fixture) {
		f.write(dill, strayTwin)
		f.sync(func(r *search.Revision) {
			f.state.links = []merge.Link{{Kind: merge.Same, First: merge.Ref{ID: "8"}, Second: merge.Ref{ID: "9"}}}
			r.Links++
		})
		f.expect("D1", "8@4")
		f.state.change("ck", func(*search.Revision) { f.state.err = errDown })

		first := f.scope
		f.scope = fleet(1)[0]
		f.write(kraut...)
		f.expect("1616RG", "775252@18")
		f.expect("1616RG", "775252@18")
		pass(time.Second)
		log.expect(t, `evicted to stay within limits.twin_index_memory" connection=ck`)
		f.scope = first
		f.expect("D1", "8@4")
		f.expectScans(3)
	})
}
