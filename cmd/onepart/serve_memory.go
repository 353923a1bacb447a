package main

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// limitGarbage has Go collect garbage sooner as the heap grows, until ctx ends. By default the heap may
// double first, which is waste here: most of a large heap is catalog views, which hold no pointers and so
// cost a collection next to nothing. An operator's own GOGC stands.
func limitGarbage(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	defer debug.SetGCPercent(debug.SetGCPercent(gcPercent(0)))
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for current := gcPercent(0); ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second / 4):
		}
		metrics.Read(live)
		if percent := gcPercent(live[0].Value.Uint64()); percent != current {
			debug.SetGCPercent(percent)
			current = percent
		}
	}
}

// gcPercent allows about 48 MB of garbage, but no more than the live heap and no less than a quarter of it.
func gcPercent(liveBytes uint64) int {
	const garbage = 48e6
	return int(min(100, max(25, 100*garbage/float64(liveBytes+1))))
}
