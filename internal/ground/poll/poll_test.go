package poll_test

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/onepart/onepart/internal/ground/poll"
)

func TestMirrorFollowsTheStoreAndOutlastsAnOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var revision, loads atomic.Int64
		var down atomic.Bool
		mirror, err := poll.NewMirror(t.Context(),
			func(context.Context) (int64, error) { return revision.Load(), nil },
			func(context.Context, *int64) (*int64, error) {
				if down.Load() {
					return nil, errors.New("down")
				}
				loads.Add(1)
				return new(revision.Load()), nil
			})
		if err != nil {
			t.Fatal(err)
		}
		var logged strings.Builder
		ctx, stop := context.WithCancel(t.Context())
		go mirror.Run(ctx, slog.New(slog.NewTextHandler(&logged, nil)), "test")
		wantAfter := func(wait time.Duration, want int64) {
			t.Helper()
			time.Sleep(wait)
			synctest.Wait()
			if got := *mirror.Current(); got != want {
				t.Errorf("got %d, want %d", got, want)
			}
		}

		wantAfter(time.Minute, 0)
		revision.Store(1)
		wantAfter(time.Second/2, 1)
		down.Store(true)
		revision.Store(2)
		wantAfter(time.Minute, 1)
		down.Store(false)
		wantAfter(time.Second/2, 2)
		stop()
		synctest.Wait()

		if loads.Load() != 3 || strings.Count(logged.String(), "\n") != 2 {
			t.Errorf("%d loads, and logged:\n%s", loads.Load(), &logged)
		}
	})
}
