package main

import (
	"cmp"
	"context"
	"fmt"
	"time"
)

const fleetCatalogSize = 2325

// measureFleet shows what many small connections in one collection cost, and cost each other.
func measureFleet(ctx context.Context, o options) (*table, error) {
	o.embedded = false
	return onSite(ctx, o, func(fleet *site) (*table, error) {
		queries, err := fleet.writeShops(ctx, o.fleet, fleetCatalogSize)
		if err != nil {
			return nil, err
		}
		onepart, err := fleet.serve(ctx, fleet.onTypesense(), queries, o.fleet)
		if err != nil {
			return nil, err
		}
		ready := time.Since(onepart.server.started)
		sides := []*side{fleet.plain(), onepart}
		measured := measureLatency(ctx, sides, roundsOf(queries, allKinds...), o.latency)

		t := newTable(fmt.Sprintf("%d documents in %d connections; %d searches of each kind on each side.",
			o.fleet*fleetCatalogSize, o.fleet, measured.samples()), namesOf(sides)...)
		row := func(label, cell string) { t.row(label, none, cell) }
		row("Ready in every connection", fmt.Sprintf("%.1f s", ready.Seconds()))
		t.medians(measured)
		if _, err := onSite(ctx, o, func(alone *site) (*table, error) { return t, compareNearMisses(ctx, alone, sides, t) }); err != nil {
			return t, err
		}
		row("Peak memory", onepart.server.peakMemory())
		onepart.server.stop()
		return t, measureTraffic(ctx, fleet, queries, t, row)
	})
}

// compareNearMisses asks the fleet's first connection in turn with its copy, which has a collection to itself.
func compareNearMisses(ctx context.Context, alone *site, fleetSides []*side, t *table) error {
	queries, err := alone.writeShops(ctx, 1, fleetCatalogSize)
	if err != nil {
		return err
	}
	sides, err := alone.sides(ctx, queries)
	if err != nil {
		return err
	}
	medians := measureLatency(ctx, append(sides, fleetSides...), roundsOf(queries, byNearMiss), alone.latency/3).median(0)
	single, beside := medians[:len(sides)], medians[len(sides):]
	t.compare("Near miss in one connection, alone", "%.2f ms", single)
	t.compare("Near miss in it, beside the others", "%.2f ms", beside)
	var ratios []string
	for i := range single {
		ratios = append(ratios, t.cell("%.2f×", figure{beside[i].value / single[i].value, cmp.Or(beside[i].err, single[i].err)}))
	}
	t.row("Beside the others, against alone", ratios...)
	return nil
}
