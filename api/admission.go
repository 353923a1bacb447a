package api

import (
	"context"
	"math"
	"net/http"
	"runtime"
	"sync"
	"time"

	"github.com/maypok86/otter/v2"
	"golang.org/x/time/rate"

	"github.com/onepart/onepart/config"
)

// slots shares a number of places among keys, and refuses at once when there is none.
type slots struct {
	perKey int

	mu   sync.Mutex
	free int
	held map[string]int
}

// maxHeldPerFree is how many places a key may hold for each one that is still free. However many keys
// flood, some places are then left for one that holds few.
const maxHeldPerFree = 4

func newSlots(limits config.Limits) *slots {
	return &slots{perKey: limits.MaxConcurrentPerConnection, free: limits.MaxConcurrent, held: map[string]int{}}
}

// take returns how many places the key now holds.
func (s *slots) take(key string) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	held := s.held[key]
	switch {
	case s.free == 0:
		return held, &problem{Status: http.StatusServiceUnavailable, Detail: "the server has more requests than it can hold"}
	case held >= s.perKey || held/maxHeldPerFree >= s.free:
		return held, &problem{Status: http.StatusTooManyRequests, Detail: "too many requests like this one are already in progress"}
	}
	s.free--
	s.held[key] = held + 1
	return held + 1, nil
}

func (s *slots) release(key string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.free++
	if s.held[key]--; s.held[key] == 0 {
		delete(s.held, key)
	}
}

const (
	// neighbourMemory is how long a connection counts as in use after a lookup.
	neighbourMemory = 2 * time.Second
	// maxTurnWait bounds what taking turns can cost a connection that only looks like a flood, as
	// each does while the engine is slow.
	maxTurnWait = time.Second
	// refusalPause slows a flood that asks again the moment it is refused.
	refusalPause = 250 * time.Millisecond
)

// admission decides which lookups run. Slots bound memory, but a connection that fills its own still
// takes every core. So while a quiet connection is in use, the lookups of flooding ones take turns.
type admission struct {
	slots *slots
	// floodThreshold is the most lookups that a connection has in progress while it counts as quiet.
	floodThreshold int
	turns          chan struct{}

	mu sync.Mutex
	// latest holds the last two connections that were seen quiet, so at least one is not the caller's.
	latest [2]visit
}

type visit struct {
	connection string
	at         time.Time
}

func newAdmission(limits config.Limits) *admission {
	return &admission{
		slots:          newSlots(limits),
		floodThreshold: max(8, limits.MaxConcurrentPerConnection/16),
		turns:          make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2)),
	}
}

// enter returns a function to call when the lookup is done.
func (a *admission) enter(ctx context.Context, connection string) (leave func(), err error) {
	held, err := a.slots.take(connection)
	if err != nil {
		if a.floodsBesideAnother(connection, held) {
			time.Sleep(refusalPause)
		}
		return nil, err
	}
	if a.floodsBesideAnother(connection, held) {
		select {
		case a.turns <- struct{}{}:
			return func() { <-a.turns; a.slots.release(connection) }, nil
		case <-time.After(maxTurnWait):
		case <-ctx.Done():
		}
	}
	return func() { a.slots.release(connection) }, nil
}

// floodsBesideAnother reports whether the connection floods while a quiet one is in use. It also
// remembers a connection that is quiet.
func (a *admission) floodsBesideAnother(connection string, held int) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	other := a.latest[0]
	if other.connection == connection {
		other = a.latest[1]
	}
	if held <= a.floodThreshold {
		a.latest = [2]visit{{connection, time.Now()}, other}
		return false
	}
	return time.Since(other.at) < neighbourMemory
}

// subjectRates is the optional limit on each subject's requests a second. Nil allows them all.
type subjectRates struct {
	limits  config.Limits
	buckets *otter.Cache[string, *rate.Limiter]
}

func newSubjectRates(limits config.Limits) *subjectRates {
	if limits.RatePerSubject == 0 {
		return nil
	}
	return &subjectRates{limits, otter.Must(&otter.Options[string, *rate.Limiter]{MaximumSize: 100_000})}
}

func (r *subjectRates) take(subject string) error {
	if r == nil {
		return nil
	}
	bucket, _ := r.buckets.ComputeIfAbsent(subject, func() (*rate.Limiter, bool) {
		return rate.NewLimiter(rate.Limit(r.limits.RatePerSubject), r.limits.BurstPerSubject), false
	})
	if bucket.Allow() {
		return nil
	}
	return &problem{
		Status:       http.StatusTooManyRequests,
		Detail:       "this token's subject has sent more requests than its rate limit allows",
		retrySeconds: int(math.Ceil((1 - bucket.Tokens()) / r.limits.RatePerSubject)),
	}
}
