package doctor

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/collection"
)

const (
	connectionsAtOnce = 4
	// The connections share this many sampled documents, though each gets a few.
	sampleInAll = 20_000
	leastSample = 20
	// listTimeout allows for an export of the connection's field, where that is no facet.
	listTimeout = 2 * time.Minute
)

// connectionIDs adds to the listed connections those that take connection_defaults and exist.
func (t *typesenseCheck) connectionIDs(ctx context.Context, listed []*config.Connection, existing func(context.Context) ([]string, error)) (ids []string) {
	taken := map[string]bool{}
	for _, connection := range listed {
		ids, taken[config.FoldID(connection.ID)] = append(ids, connection.ID), true
	}
	if t.settings.ConnectionDefaults == nil {
		if len(ids) == 0 {
			t.Warn("connections", "there are none in the config", "Run onepart discover, and paste what it prints.")
		}
		return ids
	}
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	found, err := existing(ctx)
	found = slices.DeleteFunc(found, func(id string) bool { return !config.IsConnectionID(id) || taken[config.FoldID(id)] })
	switch {
	case collection.IsDenied(err):
		t.Warn("connections", fmt.Sprintf("that are unlisted answer searches, but are missing here, in the console and for --all: %v", err),
			fmt.Sprintf("Add %s and %s to the key.", collection.ActionListCollections, collection.ActionListAliases))
	case err != nil:
		t.failCall("connections", err)
	case len(ids)+len(found) == 0:
		t.Warn("connections", "none has records yet", "Check typesense.collection, or load a catalog with onepart import.")
	default:
		t.Pass("connections", "%d are listed, and %d more take connection_defaults", len(ids), len(found))
	}
	slices.Sort(found)
	return append(ids, found...)
}

// checkEach gives each connection a check of its own, a few at a time, and takes their findings in order.
// It starts none after a time-out. The first runs alone, so that a hung server is sent no more.
func (t *typesenseCheck) checkEach(ids []string, check func(own *typesenseCheck, id string)) []*typesenseCheck {
	checks := make([]*typesenseCheck, len(ids))
	var isStalled atomic.Bool
	isStalled.Store(t.isStalled)
	var group errgroup.Group
	group.SetLimit(connectionsAtOnce)
	for i, id := range ids {
		own := *t
		own.Report, own.sample, own.sampleSize = &Report{}, nil, min(max(sampleInAll/len(ids), leastSample), collection.MaxHits)
		checks[i] = &own
		group.Go(func() error {
			if !isStalled.Load() {
				if check(&own, id); own.isStalled {
					isStalled.Store(true)
				}
			}
			return nil
		})
		if i == 0 {
			_ = group.Wait() // a failure is a finding
		}
	}
	_ = group.Wait()
	t.isStalled = isStalled.Load()
	for i, own := range checks {
		t.take(ids[i], own.Report)
	}
	return checks
}

// checkConnections checks each connection's documents in a shared collection, and adds them to the sample.
func (t *typesenseCheck) checkConnections(ctx context.Context, listed []*config.Connection) {
	ids := t.connectionIDs(ctx, listed, func(ctx context.Context) ([]string, error) { return t.client.Connections(ctx, t.schema) })
	for _, own := range t.checkEach(ids, func(own *typesenseCheck, id string) { own.checkConnection(ctx, id) }) {
		t.sample = append(t.sample, own.sample...)
	}
}

func (t *typesenseCheck) checkConnection(ctx context.Context, id string) {
	field := &t.schema.Fields[collection.Connection]
	if _, err := strconv.ParseUint(id, 10, 63); err != nil && field.IsNumber() {
		t.warnEmpty(id)
		return
	}
	params := collection.Params{"filter_by": field.Name + ":=" + id}
	if field.Facet {
		// A small sample may lack a lookalike that the facet shows.
		params["facet_by"] = field.Name
	}
	documents, values, err := t.read(ctx, params)
	if err != nil {
		t.failCall(subjectOf(id), err)
		return
	}
	lookalike, hasLookalike := "", false
	for _, raw := range documents {
		if document := t.schema.Read(raw); document.Text(collection.Connection) == id {
			t.sample = append(t.sample, raw)
		} else {
			lookalike, hasLookalike = document.Text(collection.Connection), true
		}
	}
	hasOwn := len(t.sample) > 0 || len(values) == 0 && len(documents) == t.sampleSize
	for _, value := range values {
		if value.Value == id {
			hasOwn = hasOwn || !field.IsList
		} else {
			lookalike, hasLookalike = value.Value, true
		}
	}
	switch {
	case len(documents) == 0:
		t.warnEmpty(id)
	case !hasOwn:
		t.Fail(subjectOf(id), fmt.Sprintf("has no records, but %q has", lookalike),
			"Ids are compared exactly, letter case included. Run onepart discover to see them as they are stored.")
	case hasLookalike:
		t.Warn(subjectOf(id), fmt.Sprintf("looks to Typesense like %q, whose documents onepart reads and drops", lookalike),
			"Run onepart discover to see both. If both are in use, rename one in the collection.")
	default:
		t.Pass(subjectOf(id), "has records")
	}
}
