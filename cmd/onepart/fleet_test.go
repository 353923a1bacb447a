package main

import (
	"context"
	"errors"
	"strconv"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/onepart/onepart/config"
)

func numberedConnections(count int) []*config.Connection {
	connections := make([]*config.Connection, count)
	for i := range connections {
		connections[i] = &config.Connection{ID: strconv.Itoa(i)}
	}
	return connections
}

func TestNoWorkPilesUpBehindASlowConnection(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var started atomic.Int64
		release, broken := make(chan struct{}), errors.New("broken")
		go func() {
			synctest.Wait()
			if started.Load() != connectionsAtOnce {
				t.Errorf("%d connections were started while the first was not done", started.Load())
			}
			close(release)
		}()
		taken := 0
		for next := range eachConnection(t.Context(), numberedConnections(20), func(_ context.Context, c *config.Connection) (string, error) {
			started.Add(1)
			if c.ID == "0" {
				<-release
				return c.ID, broken
			}
			return c.ID, nil
		}) {
			if want := strconv.Itoa(taken); next.value != want || next.connection.ID != want || errors.Is(next.err, broken) != (taken == 0) {
				t.Errorf("outcome %d is %+v", taken, next)
			}
			taken++
		}
		if taken != 20 {
			t.Errorf("%d outcomes, want 20", taken)
		}
	})
}

func TestAnInterruptionStartsNoFurtherConnection(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var started atomic.Int64
	for next := range eachConnection(ctx, numberedConnections(20), func(ctx context.Context, _ *config.Connection) (int, error) {
		started.Add(1)
		interrupt()
		return 0, ctx.Err()
	}) {
		t.Errorf("the interruption was yielded as a failure of %s", next.connection.ID)
	}
	if started.Load() != connectionsAtOnce {
		t.Errorf("%d connections were started", started.Load())
	}
}
