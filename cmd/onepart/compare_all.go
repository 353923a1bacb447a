package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/adopt/compare"
)

type fleetComparison struct {
	Route       compare.RouteName      `json:"route"`
	Connections []connectionComparison `json:"connections"`
	Totals      compare.Counts         `json:"totals"`
}

// connectionComparison has counts, or an error, or says that the connection is empty.
type connectionComparison struct {
	ConnectionID string `json:"connectionId"`
	*compare.Counts
	// LostGoods are the only changes that are kept, since the rest grow with the queries times the connections.
	LostGoods []compare.Change `json:"lostGoods,omitempty"`
	Empty     bool             `json:"empty,omitempty"`
	Error     string           `json:"error,omitempty"`
}

func (c *compareCommand) compareAll(ctx context.Context, p *program, comparer *comparer) error {
	fleet, err := comparer.compareEach(ctx, p)
	switch {
	case err != nil:
	case c.JSON:
		err = p.printJSON(fleet)
	default:
		err = fleet.print(p)
	}
	if err != nil {
		return err
	}
	return fleet.reportFailures(p)
}

func (c *comparer) compareEach(ctx context.Context, p *program) (*fleetComparison, error) {
	connections, err := c.everyConnection(ctx)
	if err != nil {
		return nil, err
	}
	bar := p.progress("comparing", int64(len(connections)))
	defer func() { _ = bar.Finish() }()

	fleet := &fleetComparison{Route: c.route, Connections: []connectionComparison{}, Totals: compare.NoCounts()}
	for next := range eachConnection(ctx, connections, func(ctx context.Context, connection *config.Connection) (*compare.Report, error) {
		return c.compare(ctx, p, connection, nil)
	}) {
		_ = bar.Add(1) // a bar that cannot be drawn is no reason to stop
		row := connectionComparison{ConnectionID: next.connection.ID}
		switch {
		case errors.Is(next.err, errNoRecords):
			row.Empty = true
		case next.err != nil:
			row.Error = next.err.Error()
		default:
			row.Counts = new(next.value.Counts)
			row.LostGoods = slices.Clone(slices.DeleteFunc(next.value.Changes, func(change compare.Change) bool { return change.Kind != compare.Lost }))
			fleet.Totals.Add(row.Counts)
		}
		fleet.Connections = append(fleet.Connections, row)
	}
	return fleet, ctx.Err()
}

func (f *fleetComparison) print(p *program) error {
	header := []string{"CONNECTION", "ANSWERED", "MERGED", "PRICES GAINED", "PRICES CHANGED", "HIDDEN", "LATER PAGE", "GUESSES", "LOST"}
	if f.Route == compare.Typesense {
		header = slices.Replace(header, len(header)-2, len(header)-1, "FILTERED", "NOT EXACT")
	}
	var rows [][]string
	for _, connection := range append(slices.Clip(f.Connections), connectionComparison{ConnectionID: "In all", Counts: &f.Totals}) {
		cells := connection.cells(f.Route)
		rows = append(rows, append(cells, make([]string, len(header)-len(cells))...))
	}
	if err := p.printTable(header, rows); err != nil {
		return err
	}
	p.printf("")
	for _, reason := range slices.Sorted(maps.Keys(f.Totals.Inexact)) {
		p.printf("Not exact (%s): %d", reason, f.Totals.Inexact[reason])
	}
	p.printf("Compared with %s. --connection ID lists one connection's changes.", routePath(f.Route))
	return nil
}

func (c *connectionComparison) cells(route compare.RouteName) []string {
	switch {
	case c.Empty:
		return []string{c.ConnectionID, "no records"}
	case c.Counts == nil:
		return []string{c.ConnectionID, "failed"}
	}
	ofRoute := []int{c.Guesses}
	if route == compare.Typesense {
		ofRoute = []int{c.Filtered, c.InexactAnswers()}
	}
	cells := []string{c.ConnectionID, fmt.Sprintf("%d of %d", c.Queries-c.Unanswered, c.Queries)}
	for _, count := range slices.Concat([]int{c.RowsMerged, c.PricesGained, c.PricesChanged, c.Hidden, c.LaterPage}, ofRoute, []int{c.Lost}) {
		cells = append(cells, strconv.Itoa(count))
	}
	return cells
}

// reportFailures says why each connection failed, and returns an error if any did, lost a good, or none was compared.
func (f *fleetComparison) reportFailures(p *program) (err error) {
	var failed, losing []string
	for _, connection := range f.Connections {
		if connection.Error != "" {
			p.notef("%s: %s", connection.ConnectionID, connection.Error)
			failed = append(failed, connection.ConnectionID)
		} else if len(connection.LostGoods) > 0 {
			losing = append(losing, connection.ConnectionID)
		}
	}
	if len(failed) > 0 {
		err = fmt.Errorf("%s could not be compared", someConnections(failed, len(f.Connections)))
	} else if f.Totals.Queries == 0 {
		err = errors.New("no connection has records, so there is nothing to compare")
	}
	if len(losing) > 0 {
		err = errors.Join(err, fmt.Errorf("goods that the plain search finds and onepart does not: %d, in %s", f.Totals.Lost, someConnections(losing, len(f.Connections))))
	}
	return err
}
