package tally

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/ground/text/words"
	"github.com/onepart/onepart/internal/storage/store"
)

const (
	// typingPause is how long a miss waits to see whether it was only the start of a longer one.
	typingPause = 3 * time.Second
	// maxPendingMisses bounds one connection's distinct misses between flushes. More go uncounted.
	maxPendingMisses = 256 + domain.MaxLines
)

type pendingMiss struct {
	store.Miss
	typedAt time.Time // zero for a miss that is known to be whole
}

// RecordMiss counts a query that found nothing. A search box asks at every keystroke, so of queries
// that follow one another and start alike, only the longest counts.
func (t *Tally) RecordMiss(connection, query string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	query, now := missKey(query), time.Now()
	pending := t.misses[connection]
	if !words.HasText(query) || countAgain(pending, query, now) {
		return
	}
	fresh := pendingMiss{Miss: store.Miss{Query: query, Count: 1, LastAt: now}, typedAt: now}
	for i := range pending {
		miss := &pending[i]
		switch {
		case miss.typedAt.IsZero(), now.Sub(miss.LastAt) > typingPause:
		case strings.HasPrefix(miss.Query, query):
			return
		case strings.HasPrefix(query, miss.Query):
			if miss.Count--; miss.Count == 0 {
				*miss = fresh
				return
			}
		}
	}
	if len(pending) < maxPendingMisses {
		t.misses[connection] = append(pending, fresh)
	}
}

// RecordUnmatched counts what the unmatched lines of an order asked for. Each is whole, however it starts.
func (t *Tally) RecordUnmatched(connection string, texts []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	for _, text := range texts {
		query, pending := missKey(text), t.misses[connection]
		if !countAgain(pending, query, now) && len(pending) < maxPendingMisses {
			t.misses[connection] = append(pending, pendingMiss{Miss: store.Miss{Query: query, Count: 1, LastAt: now}})
		}
	}
}

// countAgain reports false if the query is not pending.
func countAgain(pending []pendingMiss, query string, now time.Time) bool {
	i := slices.IndexFunc(pending, func(miss pendingMiss) bool { return miss.Query == query })
	if i >= 0 {
		pending[i].Count++
		pending[i].LastAt = now
	}
	return i >= 0
}

func missKey(query string) string {
	return strings.ToLower(oneLine(query))
}

func (t *Tally) flushMisses(ctx context.Context, typedBefore time.Time) (failures error) {
	for connection, misses := range t.takeMisses(typedBefore) {
		if err := t.store.AddMisses(ctx, connection, misses); err != nil {
			t.returnMisses(connection, misses)
			failures = errors.Join(failures, err)
		}
	}
	return failures
}

func (t *Tally) takeMisses(typedBefore time.Time) map[string][]store.Miss {
	t.mu.Lock()
	defer t.mu.Unlock()
	taken := map[string][]store.Miss{}
	for connection, pending := range t.misses {
		t.misses[connection] = slices.DeleteFunc(pending, func(miss pendingMiss) bool {
			if miss.typedAt.After(typedBefore) {
				return false
			}
			taken[connection] = append(taken[connection], miss.Miss)
			return true
		})
	}
	return taken
}

func (t *Tally) returnMisses(connection string, misses []store.Miss) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, miss := range misses[:min(len(misses), maxPendingMisses-len(t.misses[connection]))] {
		t.misses[connection] = append(t.misses[connection], pendingMiss{Miss: miss})
	}
}

// Misses lists the connection's missed queries over all processes, this one's up to now.
func (t *Tally) Misses(ctx context.Context, connection string, limit int) ([]store.Miss, error) {
	if err := t.flush(ctx, time.Now()); err != nil {
		return nil, err
	}
	return t.store.Misses(ctx, connection, limit)
}

// DismissMiss takes a query off the connection's list, until it misses again.
func (t *Tally) DismissMiss(ctx context.Context, connection, query string) error {
	if err := t.flush(ctx, time.Now()); err != nil {
		return err
	}
	return t.store.DeleteMiss(ctx, connection, missKey(query))
}
