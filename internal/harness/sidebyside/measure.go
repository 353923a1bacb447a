package main

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// figure is a measured value, or why there is none.
type figure struct {
	value float64
	err   error
}

// series is the times of one kind of request on one side. It ends at its first failure.
type series struct {
	times []time.Duration
	err   error
}

// latencies holds a series for each side, and for each place in a round.
type latencies [][]series

// measureLatency asks one thing at a time. Every side gets each request, and each goes first in turn.
func measureLatency(ctx context.Context, sides []*side, rounds [][]request, duration time.Duration) latencies {
	measured := make(latencies, len(sides))
	for i := range measured {
		measured[i] = make([]series, len(rounds[0]))
	}
	for i, end := 0, time.Now().Add(duration); i == 0 || time.Now().Before(end) && ctx.Err() == nil; i++ {
		for place, r := range rounds[i%len(rounds)] {
			for turn := range sides {
				side := (i + turn) % len(sides)
				if s := &measured[side][place]; s.err == nil {
					took, err := sides[side].search(ctx, r)
					s.times, s.err = append(s.times, took), err
				}
			}
		}
	}
	return measured
}

// samples is how many times the first side was asked for each place.
func (l latencies) samples() int {
	return len(l[0][0].times)
}

// failure is the first of any series.
func (l latencies) failure() error {
	for _, s := range slices.Concat(l...) {
		if s.err != nil {
			return s.err
		}
	}
	return nil
}

// percentile is each side's, in milliseconds, over the places in a round from first to last.
func (l latencies) percentile(percent, first, last int) []figure {
	figures := make([]figure, len(l))
	for side := range l {
		var times []time.Duration
		for _, s := range l[side][first : last+1] {
			times, figures[side].err = append(times, s.times...), cmp.Or(figures[side].err, s.err)
		}
		slices.Sort(times)
		figures[side].value = times[len(times)*percent/100].Seconds() * 1000
	}
	return figures
}

func (l latencies) median(place int) []figure {
	return l.percentile(50, place, place)
}

// measureThroughput has the sides take turns, so that a change in the machine's load hits them alike.
// Its figures are in requests a second.
func measureThroughput(ctx context.Context, sides []*side, requests []request, clients int, duration time.Duration) []figure {
	const turns = 4
	figures := make([]figure, len(sides))
	for range turns {
		for i, side := range sides {
			var asked atomic.Int64
			start := time.Now()
			group, ctx := errgroup.WithContext(ctx)
			for range clients {
				group.Go(func() (err error) {
					for err == nil && time.Since(start) < duration/turns {
						_, err = side.search(ctx, requests[int(asked.Add(1))%len(requests)])
					}
					return err
				})
			}
			figures[i].err = cmp.Or(figures[i].err, group.Wait())
			figures[i].value += float64(asked.Load()) / time.Since(start).Seconds() / turns
		}
	}
	return figures
}
