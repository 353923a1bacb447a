package flags

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/open-feature/go-sdk/openfeature"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/singleflight"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/poll"
	"github.com/onepart/onepart/internal/storage/store"
)

const providerCallsAtOnce = 8

// remote caches a provider's answers, and keeps the last known ones while it is down.
type remote struct {
	client      *openfeature.Client
	settings    config.OFREP
	connections Registry
	store       *store.Store
	mirror      *poll.Mirror[values]

	asking  singleflight.Group
	answers sync.Map // of answer, by connection id
	recent  recent
}

type answer struct {
	// mode is empty where the provider leaves the connection to onepart.
	mode config.Mode
	// heard says that the provider has answered this process at least once.
	heard bool
	// err is why the last question had no answer.
	err error
}

func (r *remote) mode(ctx context.Context, connection *config.Connection) (mode config.Mode, down bool) {
	r.recent.note(connection)
	last, asked := r.cached(connection.ID)
	if !asked {
		last = r.ask(ctx, connection)
	}
	if !last.heard {
		return r.mirror.Current().provided[connection.ID], true
	}
	return last.mode, last.err != nil
}

// lastKnown is mode without a question to the provider.
func (r *remote) lastKnown(connection string) (mode config.Mode, down bool) {
	last, _ := r.cached(connection)
	if !last.heard {
		return r.mirror.Current().provided[connection], last.err != nil
	}
	return last.mode, last.err != nil
}

func (r *remote) cached(connection string) (answer, bool) {
	value, _ := r.answers.Load(connection)
	last, asked := value.(answer)
	return last, asked
}

// ask puts one question at a time for a connection. A caller that gives up does not end it.
func (r *remote) ask(ctx context.Context, connection *config.Connection) answer {
	done := r.asking.DoChan(connection.ID, func() (any, error) {
		next, _ := r.cached(connection.ID)
		var mode config.Mode
		if mode, next.err = evaluate(context.WithoutCancel(ctx), r.client, r.settings.Flag, connection); next.err == nil {
			next.mode, next.heard = mode, true
		}
		r.answers.Store(connection.ID, next)
		return next, nil
	})
	select {
	case result := <-done:
		return result.Val.(answer)
	case <-ctx.Done():
		return answer{err: ctx.Err()}
	}
}

func (r *remote) refreshAll(ctx context.Context) error {
	connections := r.connections.List()
	unknown, forgotten := r.recent.beside(connections, time.Now())
	for _, id := range forgotten {
		r.answers.Delete(id)
	}
	var group errgroup.Group
	group.SetLimit(providerCallsAtOnce)
	for _, connection := range slices.Concat(connections, unknown) {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := r.ask(ctx, connection).err; err != nil {
				return fmt.Errorf("connection %s: %w", connection.ID, err)
			}
			return nil
		})
	}
	// The store comes last and has a deadline, so that its outage holds up no answer. It keeps
	// nothing of an id that was only asked for.
	return errors.Join(group.Wait(), r.record(ctx, connections))
}

// record puts the provider's changes in the history and the access log, and keeps them for restarts.
func (r *remote) record(ctx context.Context, connections []*config.Connection) error {
	ctx, cancel := context.WithTimeout(ctx, r.settings.Timeout)
	defer cancel()
	for _, connection := range connections {
		last, _ := r.cached(connection.ID)
		if !last.heard || last.err != nil || last.mode == r.mirror.Current().provided[connection.ID] {
			continue
		}
		flag := store.Flag{Kind: string(Provider), ConnectionID: connection.ID, Value: string(last.mode)}
		reason := "the flag " + r.settings.Flag
		if err := r.store.SetFlagIfChanged(ctx, flag, reason, logEntry(store.Actor{Subject: "provider"}, flag, reason)); err != nil {
			return fmt.Errorf("record the provider's change: %w", err)
		}
	}
	return nil
}
