package proxy

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"io"
	"time"

	"github.com/maypok86/otter/v2"
	"go.opentelemetry.io/otel/trace"

	"github.com/onepart/onepart/internal/ground/background"
)

const (
	// memoLife bounds how long a change can go unseen that leaves no sign.
	memoLife  = time.Minute
	memoBytes = 64 << 20
)

// memo keeps work for the next keystroke or page, and lets searches that need the same work share it.
type memo struct {
	entries *otter.Cache[memoKey, *entry]
}

type memoKey [sha256.Size]byte

func keyOf(parts ...string) memoKey {
	sum := sha256.New()
	for _, part := range parts {
		_, _ = sum.Write(binary.AppendUvarint(nil, uint64(len(part)))) // A hash cannot fail.
		_, _ = io.WriteString(sum, part)
	}
	return memoKey(sum.Sum(nil))
}

// entry is finished work, or while it has a pending channel the promise of some.
type entry struct {
	began   time.Time
	pending chan struct{}
	value   any
	bytes   int
}

func newMemo() *memo {
	const overhead = 256
	return &memo{otter.Must(&otter.Options[memoKey, *entry]{
		MaximumWeight:    memoBytes,
		Weigher:          func(_ memoKey, e *entry) uint32 { return uint32(min(e.bytes+overhead, memoBytes)) }, //nolint:gosec // It is bounded.
		ExpiryCalculator: otter.ExpiryWriting[memoKey, *entry](memoLife),
	})}
}

// recall gives the value of work that began at notBefore or later, and does the work if there is none.
// The work returns its value's size. A failure is not kept, and whoever waited for it tries anew.
func recall[T any](ctx context.Context, m *memo, key memoKey, notBefore time.Time, work func() (T, int, error)) (value T, err error) {
	promise := &entry{began: time.Now(), pending: make(chan struct{})}
	for {
		known, _ := m.entries.Compute(key, func(known *entry, isKnown bool) (*entry, otter.ComputeOp) {
			if isKnown && !known.began.Before(notBefore) {
				return known, otter.CancelOp
			}
			return promise, otter.WriteOp
		})
		if known == promise {
			break
		}
		if known.pending == nil {
			return known.value.(T), nil //nolint:forcetypeassert // A key's first part names the work.
		}
		select {
		case <-known.pending:
		case <-ctx.Done():
			return value, ctx.Err()
		}
	}

	var finished *entry
	defer func() {
		m.entries.ComputeIfPresent(key, func(known *entry) (*entry, otter.ComputeOp) {
			switch {
			case known != promise:
				return known, otter.CancelOp
			case finished == nil:
				return nil, otter.InvalidateOp
			}
			return finished, otter.WriteOp
		})
		close(promise.pending)
	}()
	value, bytes, err := work()
	if err == nil {
		finished = &entry{began: promise.began, value: value, bytes: bytes}
	}
	return value, err
}

// recallInBackground is recall for work that goes on when its search ends, since the keystroke that
// cancels one search starts another that needs the same.
func recallInBackground[T any](ctx context.Context, s *Service, key memoKey, notBefore time.Time, work func(context.Context) (T, int, error)) (none T, _ error) {
	const timeout = 30 * time.Second
	var value T
	done, span := make(chan error, 1), trace.SpanContextFromContext(ctx)
	isStarted := s.tasks.Start("the goods of a connection", func(ctx context.Context) {
		ctx, cancel := context.WithTimeout(trace.ContextWithSpanContext(ctx, span), timeout)
		defer cancel()
		done <- background.Recover(func() (err error) {
			value, err = recall(ctx, s.memo, key, notBefore, func() (T, int, error) { return work(ctx) })
			return err
		})
	})
	if !isStarted {
		return none, context.Canceled
	}
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// unchangedSince is the time from which the evidence under a key has been the same.
func (m *memo) unchangedSince(key, evidence memoKey, now time.Time) time.Time {
	known, _ := m.entries.Compute(key, func(known *entry, isKnown bool) (*entry, otter.ComputeOp) {
		if isKnown && known.value == evidence {
			return known, otter.CancelOp
		}
		return &entry{began: now, value: evidence}, otter.WriteOp
	})
	return earlier(known.began, now)
}

// note remembers that something has happened, for as long as anything is kept.
func (m *memo) note(key memoKey) { m.entries.SetIfAbsent(key, &entry{value: true}) }

func (m *memo) has(key memoKey) bool { return m.get(key) != nil }

func (m *memo) put(key memoKey, value any, bytes int) {
	m.entries.Set(key, &entry{value: value, bytes: bytes})
}

// get is nil for a key that has no value.
func (m *memo) get(key memoKey) any {
	if known, isKnown := m.entries.GetIfPresent(key); isKnown {
		return known.value
	}
	return nil
}

func earlier(a, b time.Time) time.Time {
	if a.Before(b) {
		return a
	}
	return b
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
