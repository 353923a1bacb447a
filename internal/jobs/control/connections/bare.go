package connections

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/store"
)

// Sync takes up what other processes have changed.
func (r *Registry) Sync(ctx context.Context) error {
	return r.mirror.Sync(ctx)
}

// Traces lists the ids that the store has settings or writes of. Some may be no connections now, as
// when the config file that lists them was not read.
func (r *Registry) Traces(ctx context.Context) (ids []string, err error) {
	rows, err := r.store.Connections(ctx)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		ids = append(ids, row.ID)
	}
	revisions, err := r.store.Revisions(ctx)
	for id, revision := range revisions {
		if revision.Catalog > 0 {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids), err
}

// CreateBare adds a connection with no settings, so that a config file which lists it later decides them
// all. With onlyFirst, it fails if the store has another. It reports false, and no error, if
// someone else has just made the same.
func (r *Registry) CreateBare(ctx context.Context, by store.Actor, id string, onlyFirst bool) (created bool, err error) {
	bare, put := config.Connection{ID: id}, r.store.CreateConnection
	if onlyFirst {
		put = r.store.CreateFirstConnection
	}
	change, refusal := r.creationOf(by, &bare)
	if refusal == nil {
		_, refusal = r.afterWrite(ctx, &bare, put(ctx, *change.Created, change.Log[0]))
	}
	if !errors.Is(refusal, ErrExists) && !errors.Is(refusal, store.ErrNotFirstConnection) {
		return refusal == nil, refusal
	}
	if err := r.Sync(ctx); err != nil {
		return false, err
	}
	switch current, found := r.Get(id); {
	case !found:
		return false, refusal
	case !reflect.DeepEqual(*current, bare):
		return false, fmt.Errorf("%w, with settings of its own", ErrExists)
	}
	return false, nil
}
