// Package background runs work that no request waits on, so that a bug in it cannot end the process.
package background

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
)

// Recover runs the work, and returns a panic in it as an error with its stack.
func Recover(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}

// Tasks runs work that outlives the request that set it off, until Stop.
type Tasks struct {
	logger *slog.Logger
	ctx    context.Context
	cancel context.CancelFunc
	mu     sync.Mutex
	group  sync.WaitGroup
}

// NewTasks returns tasks whose panics go to the logger.
func NewTasks(logger *slog.Logger) *Tasks {
	ctx, cancel := context.WithCancel(context.Background())
	return &Tasks{logger: logger, ctx: ctx, cancel: cancel}
}

// Start reports false once the tasks have stopped.
func (t *Tasks) Start(name string, work func(context.Context)) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.ctx.Err() != nil {
		return false
	}
	t.group.Go(func() {
		if err := Recover(func() error { work(t.ctx); return nil }); err != nil {
			t.logger.Error("background work panicked", "work", name, "error", err)
		}
	})
	return true
}

// Stop cancels the tasks and waits for them.
func (t *Tasks) Stop() {
	t.mu.Lock()
	t.cancel()
	t.mu.Unlock()
	t.group.Wait()
}
