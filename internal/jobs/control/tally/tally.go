// Package tally counts what admins act on: what shadow mode would have merged, and the queries that
// found nothing. Each is counted in memory and added to the store in batches, so that no request
// waits for it, replicas add up, and a restart loses nothing.
package tally

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"time"
	"unicode"

	"golang.org/x/time/rate"

	"github.com/onepart/onepart/internal/storage/store"
)

const (
	flushInterval = 2 * time.Second
	flushTimeout  = 3 * time.Second
)

// Tally is safe for concurrent use.
type Tally struct {
	store  *store.Store
	logger *slog.Logger

	// flushing is held while counts are on their way to the store, so that a reader misses none.
	flushing sync.Mutex

	mu      sync.Mutex
	shadows map[string]*store.ShadowBatch
	misses  map[string][]pendingMiss
}

// New returns a Tally that reaches the store only while Run runs, or when it is read.
func New(s *store.Store, logger *slog.Logger) *Tally {
	return &Tally{store: s, logger: logger, shadows: map[string]*store.ShadowBatch{}, misses: map[string][]pendingMiss{}}
}

// Run adds the counts to the store until ctx ends, and once more then. What the store does not take
// is kept for the next time.
func (t *Tally) Run(ctx context.Context) {
	complaints := rate.Sometimes{Interval: time.Minute}
	flush := func(typedBefore time.Time) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushTimeout)
		defer cancel()
		if err := t.flush(ctx, typedBefore); err != nil {
			complaints.Do(func() { t.logger.Warn("shadow counts and missed queries were not stored", "error", err) })
		}
	}
	ticker := time.NewTicker(flushInterval)
	defer ticker.Stop()
	for {
		select {
		case now := <-ticker.C:
			flush(now.Add(-typingPause))
		case <-ctx.Done():
			flush(time.Now())
			return
		}
	}
}

// flush leaves the misses that may still grow by a keystroke.
func (t *Tally) flush(ctx context.Context, typedBefore time.Time) error {
	t.flushing.Lock()
	defer t.flushing.Unlock()
	return errors.Join(t.flushShadows(ctx), t.flushMisses(ctx, typedBefore))
}

// oneLine makes a query fit to store and to list: valid text, with single spaces between its words.
func oneLine(query string) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(query, " "), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r)
	})
	return strings.Join(words, " ")
}
