package main

import (
	"context"
	"fmt"
	"iter"
	"sync"

	"github.com/onepart/onepart/config"
)

// connectionsAtOnce bounds the engine's load, and how many catalogs a command holds in memory.
const connectionsAtOnce = 4

// everyConnection is what --all goes through, by id: the listed connections, and under
// connection_defaults the others that have records.
func (a *app) everyConnection(ctx context.Context) ([]*config.Connection, error) {
	if err := a.connections.Discover(ctx); err != nil {
		return nil, err
	}
	return a.connections.List(), nil
}

// outcome is what work on one connection came to.
type outcome[T any] struct {
	connection *config.Connection
	value      T
	err        error
}

// eachConnection works on a few connections at once, and yields their outcomes in order. A failure stops
// no other connection. The end of ctx stops them all, so the caller checks ctx.Err after the loop.
func eachConnection[T any](ctx context.Context, connections []*config.Connection, work func(context.Context, *config.Connection) (T, error)) iter.Seq[outcome[T]] {
	return func(yield func(outcome[T]) bool) {
		var running sync.WaitGroup
		defer running.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()

		outcomes := make([]chan outcome[T], 0, len(connections))
		for i := range connections {
			// Work starts only as outcomes are taken, so none pile up behind a slow connection.
			for len(outcomes) < min(i+connectionsAtOnce, len(connections)) {
				connection, done := connections[len(outcomes)], make(chan outcome[T], 1)
				outcomes = append(outcomes, done)
				running.Go(func() {
					value, err := work(ctx, connection)
					done <- outcome[T]{connection, value, err}
				})
			}
			if next := <-outcomes[i]; ctx.Err() != nil || !yield(next) {
				return
			}
		}
	}
}

// someConnections names the first few of a fleet's connections in a message, as in "2 of 40 connections (a, b)".
func someConnections(ids []string, total int) string {
	return fmt.Sprintf("%d of %d connections (%s)", len(ids), total, firstIDs(ids))
}
