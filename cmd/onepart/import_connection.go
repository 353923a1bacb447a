package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/control/connections"
	"github.com/onepart/onepart/internal/jobs/importer"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/internal/storage/store"
)

// importTarget is the connection that an import writes to.
type importTarget struct {
	*config.Connection
	// isMissing says that it is yet to be made.
	isMissing bool
}

// findTarget takes an unknown id for a new connection where there is no trace of any, since it cannot
// then be a typo. Anywhere else that takes --create.
func (c *importCommand) findTarget(ctx context.Context, a *app) (*importTarget, error) {
	id := c.Connection
	if target, err := c.findListedTarget(a); target != nil || err != nil {
		return target, err
	}
	traces, err := a.tracesOfConnections(ctx)
	if err != nil && !c.Create {
		return nil, fmt.Errorf("no connection has the id %q, and it is not known whether there are others; --create makes it anyway: %w", id, err)
	}
	// The traces may be those of an import that began at the same moment.
	if err := a.connections.Sync(ctx); err != nil {
		return nil, err
	}
	if target, err := c.findListedTarget(a); target != nil || err != nil {
		return target, err
	}
	lookalike := slices.IndexFunc(traces, func(other string) bool { return config.FoldID(other) == config.FoldID(id) })
	switch {
	case lookalike >= 0 && !slices.Contains(traces, id):
		return nil, fmt.Errorf("no connection has the id %q, but there is data of %q; did you mean that?", id, traces[lookalike])
	case len(traces) > 0 && !c.Create:
		return nil, fmt.Errorf("no connection has the id %q, but there is data of %s. Check the id, and that "+
			"--config names the file that lists it. To make a new one, pass --create", id, firstIDs(traces))
	}
	return &importTarget{Connection: &config.Connection{ID: id}, isMissing: true}, nil
}

// findListedTarget returns neither a target nor an error where the known connections leave room for a new one.
func (c *importCommand) findListedTarget(a *app) (*importTarget, error) {
	existing, unknown := a.connection(c.Connection)
	switch {
	case unknown == nil:
		return &importTarget{Connection: existing}, nil
	case !config.IsConnectionID(c.Connection) || a.lookalikeOf(c.Connection) != "":
		return nil, unknown
	case !c.Create && len(a.connections.Listed()) > 0:
		return nil, fmt.Errorf("%w. To make a new one, pass --create", unknown)
	}
	return nil, nil
}

// tracesOfConnections lists the ids that the store or the engine holds anything of. With an error, it has those that it found.
func (a *app) tracesOfConnections(ctx context.Context) ([]string, error) {
	stored, storeErr := a.connections.Traces(ctx)
	withRecords, err := a.connectionsWithRecords(ctx)
	if errors.Is(err, collection.ErrMissing) {
		err = nil
	}
	return slices.Compact(slices.Sorted(slices.Values(append(stored, withRecords...)))), errors.Join(storeErr, err)
}

// makeTarget makes a missing connection, unless nobody asked for it and there is nothing to store in it.
func (r *importRun) makeTarget(ctx context.Context, report *importer.Report) error {
	id := r.target.ID
	if !r.target.isMissing || !r.Create && report.Created+report.Updated+report.Unchanged == 0 {
		return nil
	}
	created, err := r.app.connections.CreateBare(ctx, operatorAsAdmin().Actor(), id, !r.Create)
	switch {
	case errors.Is(err, store.ErrNotFirstConnection) || errors.Is(err, connections.ErrExists):
		_, explained := r.findListedTarget(r.app)
		return fmt.Errorf("nothing was written, since a connection was made meanwhile: %w", cmp.Or(explained, err))
	case err != nil:
		return err
	case created:
		r.notef("Made the connection %s.", id)
	}
	r.target.isMissing, r.result.CreatedConnection = false, created
	return nil
}

// noteTarget follows an import that did not fail.
func (r *importRun) noteTarget() {
	switch id := r.target.ID; {
	case r.target.isMissing && r.DryRun:
		r.notef("There is no connection %s yet. Without --dry-run, the import makes it.", id)
	case r.target.isMissing:
		r.notef("There was nothing to store, so the connection %s was not made.", id)
	case r.result.CreatedConnection:
		r.notef("\nTo search it:\n  %s", r.commandLine("search -c %s WORDS", id))
		r.notef("To serve the API and the console:\n  %s", r.commandLine("serve"))
		r.notef("Each record is a row of its own. To turn the merge on and get one row per good:\n  %s", r.mergeOnCommand(r.target.Connection))
	}
}
