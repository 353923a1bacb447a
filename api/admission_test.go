package api

import (
	"context"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/onepart/onepart/config"
)

func TestManyFloodsLeaveRoomForANewcomer(t *testing.T) {
	places := newSlots(config.Default().Limits)
	for range 1000 {
		for flood := range 20 {
			_, _ = places.take(strconv.Itoa(flood))
		}
	}
	if _, err := places.take("newcomer"); err != nil || places.free > 10 {
		t.Errorf("%d places are free: %v", places.free, err)
	}
}

func TestAFloodTakesTurnsOnlyWhileAnotherConnectionIsInUse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAdmission(config.Default().Limits)
		enter := func(connection string) (leave func(), waited time.Duration) {
			start := time.Now()
			return must(a.enter(t.Context(), connection)), time.Since(start)
		}
		wantWait := func(connection string, want time.Duration, why string) {
			t.Helper()
			if _, waited := enter(connection); waited != want {
				t.Errorf("%s: waited %v, want %v", why, waited, want)
			}
		}
		for range a.floodThreshold + cap(a.turns) + 1 {
			wantWait("flood", 0, "alone")
		}
		wantWait("quiet", 0, "the neighbour")
		var leave func()
		for range cap(a.turns) {
			leave, _ = enter("flood")
		}
		wantWait("flood", maxTurnWait, "no turn comes")
		wantWait("quiet", 0, "the neighbour, with every turn taken")
		time.AfterFunc(time.Millisecond, leave)
		wantWait("flood", time.Millisecond, "a turn comes")
		time.Sleep(neighbourMemory)
		wantWait("flood", 0, "alone again")
	})
}

func TestAFloodsRefusalsPauseOnlyWhileAnotherConnectionIsInUse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limits := config.Default().Limits
		a := newAdmission(limits)
		for range limits.MaxConcurrentPerConnection {
			must(a.enter(t.Context(), "flood"))
		}
		for _, want := range []time.Duration{0, refusalPause} {
			start := time.Now()
			if _, err := a.enter(t.Context(), "flood"); err == nil || time.Since(start) != want {
				t.Errorf("got %v after %v, want a refusal after %v", err, time.Since(start), want)
			}
			must(a.enter(t.Context(), "quiet"))
		}
	})
}

// BenchmarkFlood times one connection's searches alone, and then while 64 clients flood another.
func BenchmarkFlood(b *testing.B) {
	b.Run("turns", func(b *testing.B) { benchmarkFlood(b, newSite(b)) })
	b.Run("no-turns", func(b *testing.B) {
		benchmarkFlood(b, newSite(b, func(c *config.Config) { c.Limits.MaxConcurrentPerConnection = 10_000 }))
	})
}

func benchmarkFlood(b *testing.B, s *site) {
	ask := func(target string) time.Duration {
		start, answer := time.Now(), httptest.NewRecorder()
		if s.handler.ServeHTTP(answer, newRequest("GET", target, s.user, "")); answer.Code != 200 {
			b.Error(answer.Body)
		}
		return time.Since(start)
	}
	median := func() time.Duration {
		var times []time.Duration
		for start := time.Now(); time.Since(start) < 3*time.Second; {
			due := time.Now().Add(5 * time.Millisecond) // the wait for a core counts too
			time.Sleep(time.Until(due))
			ask(parts + "garlic+kraut")
			times = append(times, time.Since(due))
		}
		slices.Sort(times)
		return times[len(times)/2]
	}
	for b.Loop() {
		alone := median()
		ctx, stop := context.WithCancel(b.Context())
		var flood sync.WaitGroup
		var answered atomic.Int64
		start := time.Now()
		for range 64 {
			flood.Go(func() {
				for ; ctx.Err() == nil; answered.Add(1) {
					ask("/api/erp/parts?connectionId=hardware&q=bolt")
				}
			})
		}
		flooded := median()
		stop()
		flood.Wait()
		b.ReportMetric(float64(flooded)/float64(alone), "flooded/alone")
		b.ReportMetric(float64(answered.Load())/time.Since(start).Seconds(), "flood-req/s")
	}
}
