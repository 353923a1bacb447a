package main

import (
	"context"
	"fmt"
	"slices"
)

// measureSpeed times each kind of search, one at a time and then under load.
func measureSpeed(ctx context.Context, o options) (*table, error) {
	return onSite(ctx, o, func(s *site) (*table, error) {
		queries, err := s.writeShops(ctx, o.connections, o.documents/o.connections)
		if err != nil {
			return nil, err
		}
		everyday := roundsOf(queries, everydayKinds...)
		tail := func(l latencies) []figure { return l.percentile(99, 0, len(everydayKinds)-1) }
		alone := measureLatency(ctx, []*side{s.plain()}, everyday, o.latency/10)

		sides, err := s.sides(ctx, queries)
		if err != nil {
			return nil, err
		}
		measured := measureLatency(ctx, sides, roundsOf(queries, allKinds...), o.latency)
		throughput := measureThroughput(ctx, sides, slices.Concat(everyday...), o.clients, o.throughput)

		t := newTable(fmt.Sprintf("%d documents in %d connections; %d searches of each kind on each side.",
			o.documents, o.connections, measured.samples()), namesOf(sides)...)
		t.medians(measured)
		t.compare("99th percentile", "%.1f ms", tail(measured))
		t.compare(fmt.Sprintf("Throughput, %d clients", o.clients), "%.0f/s", throughput)
		memory := []string{none}
		for _, side := range sides[1:] {
			memory = append(memory, side.server.peakMemory())
		}
		t.row("Peak memory", memory...)
		fmt.Fprintf(&t.text, "\nWith no onepart running, the plain search's 99th percentile was %s.\n", t.cell("%.1f ms", tail(alone)[0]))
		return t, nil
	})
}
