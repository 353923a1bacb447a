package connections

import (
	"context"
	"fmt"
	"slices"
	"time"
	"weak"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/poll"
)

const (
	// A server looks for new connections this often, or more rarely where that would take over a
	// hundredth of its time, as an export may.
	discoveryPeriod = 30 * time.Second
	discoveryShare  = 100
	// After a failure it tries again sooner.
	discoveryRetry   = 5 * time.Second
	discoveryTimeout = 10 * time.Minute
)

// Option is a further setting of Open.
type Option func(*Registry)

// WithDefaults gives every id that nobody listed a connection with these settings, unless they are
// nil. Discover calls withRecords for the ids that exist.
func WithDefaults(defaults *config.Connection, withRecords func(context.Context) ([]string, error)) Option {
	return func(r *Registry) {
		if defaults != nil {
			r.unlisted = &unlisted{defaults: defaults, made: map[string]weak.Pointer[config.Connection]{}}
			r.withRecords = withRecords
		}
	}
}

// discovery is what the engine held at one time.
type discovery struct {
	// connections all have the defaults. Some may be listed too, and then those settings count.
	connections []*config.Connection
	began       time.Time
	took        time.Duration
}

// Discover asks the engine which connections have records, for List. After a failure the last answer
// stands. Without defaults it does nothing.
func (r *Registry) Discover(ctx context.Context) error {
	if r.unlisted == nil {
		return nil
	}
	next := &discovery{began: time.Now()}
	ids, err := r.withRecords(ctx)
	if err != nil {
		return fmt.Errorf("list the connections that have records: %w", err)
	}
	next.took = time.Since(next.began)
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		if config.IsConnectionID(id) {
			next.connections = append(next.connections, r.unlisted.get(id))
		}
	}
	for {
		// A slow answer must not replace one that was asked for later.
		if last := r.discovered.Load(); last.began.After(next.began) || r.discovered.CompareAndSwap(last, next) {
			return nil
		}
	}
}

func (r *Registry) keepDiscovering(ctx context.Context) {
	poll.Every(ctx, discoveryRetry, r.logger, "discover connections", func(ctx context.Context) error {
		if last := r.discovered.Load(); time.Since(last.began) < max(discoveryPeriod, discoveryShare*last.took) {
			return nil
		}
		ctx, cancel := context.WithTimeout(ctx, discoveryTimeout)
		defer cancel()
		return r.Discover(ctx)
	})
}

// wouldShutOut reports whether storing this id would take away an unlisted connection that has records.
func (r *Registry) wouldShutOut(id string) bool {
	folded := config.FoldID(id)
	return !r.IsListed(id) && slices.ContainsFunc(r.discovered.Load().connections, func(other *config.Connection) bool {
		return other.ID != id && config.FoldID(other.ID) == folded
	})
}
