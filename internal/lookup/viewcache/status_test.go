package viewcache

import (
	"context"
	"errors"
	"iter"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/merge"
)

// watchedSite is an engine whose scans take a second, and the store beside it.
type watchedSite struct {
	domain.Engine
	isSplit   bool
	isDown    atomic.Bool
	refreshes atomic.Int64
}

func (s *watchedSite) outage() error {
	if s.isDown.Load() {
		return errors.New("the engine is down")
	}
	return nil
}

func (s *watchedSite) Scan(context.Context, string) iter.Seq2[merge.Record, error] {
	return func(yield func(merge.Record, error) bool) {
		time.Sleep(time.Second)
		yield(merge.Record{Handle: "1", ID: "1", Name: "Kraut"}, s.outage())
	}
}

func (s *watchedSite) Version(context.Context) (domain.Version, error) {
	return domain.Version{}, s.outage()
}

func (s *watchedSite) IsSplit() bool { return s.isSplit }

func (s *watchedSite) VersionOf(ctx context.Context, _ string) (domain.Version, error) {
	return s.Version(ctx)
}

func (s *watchedSite) Changes(context.Context, string, domain.Position) (domain.Changes, error) {
	return domain.Changes{}, s.outage()
}

func (s *watchedSite) Revisions(context.Context) (map[string]domain.Revision, error) {
	return map[string]domain.Revision{"ck": {Catalog: s.refreshes.Load()}}, nil
}

func (s *watchedSite) Links(context.Context, string) ([]merge.Link, error) { return nil, nil }

// watch runs a cache. Its after lets time pass, and then checks the status of ck.
func (s *watchedSite) watch(t *testing.T) (_ *Cache, after func(wait time.Duration, want State, records int) Status) {
	cache := New(s, s, 1<<20, slog.New(slog.DiscardHandler))
	var running sync.WaitGroup
	running.Go(func() { cache.Run(t.Context()) })
	t.Cleanup(func() {
		running.Wait()
		cache.Close()
	})
	return cache, func(wait time.Duration, want State, records int) Status {
		t.Helper()
		time.Sleep(wait)
		synctest.Wait()
		status := cache.Status("ck")
		if status.State != want || status.Records != records || status.FailingSince.IsZero() == (want == Failing) {
			t.Errorf("got %+v, want %s with %d records", status, want, records)
		}
		return status
	}

}

func TestAViewThatOnlyLookupsCheckIsNotBehindBetweenThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site, ck := &watchedSite{isSplit: true}, &config.Connection{ID: "ck"}
		cache, after := site.watch(t)
		cache.Warm(ck)
		after(10*time.Minute, Loaded, 1)

		site.isDown.Store(true)
		cache.Warm(ck) // a use, after which checks are due
		after(time.Minute, Behind, 1)
		site.isDown.Store(false)
		cache.Warm(ck)
		after(time.Minute, Loaded, 1)
	})
}

func TestTheStatusOfAViewThroughItsLife(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := &watchedSite{}
		cache, after := site.watch(t)
		after(time.Minute, Idle, 0)
		cache.Warm(&config.Connection{ID: "ck"})
		after(0, Loading, 0)
		after(2*time.Second, Loaded, 1)
		if quiet := after(10*time.Minute, Loaded, 1); time.Since(quiet.ScannedAt) < 10*time.Minute || time.Since(quiet.CheckedAt) > time.Minute {
			t.Errorf("a quiet view is checked but not scanned, and its status is %+v", quiet)
		}

		site.refreshes.Add(1)
		after(versionInterval, Behind, 1)
		after(2*time.Second, Loaded, 1)

		site.isDown.Store(true)
		after(2*time.Minute, Behind, 1)
		site.refreshes.Add(1)
		if failing := after(5*time.Minute, Failing, 1); time.Since(failing.FailingSince) < 4*time.Minute {
			t.Errorf("the failures are counted from %v ago, not from the first", time.Since(failing.FailingSince))
		}
		site.isDown.Store(false)
		after(2*time.Minute, Loaded, 1)

		// All this looking has not counted as a use.
		after(idleAfter-15*time.Minute, Idle, 1)
	})
}
