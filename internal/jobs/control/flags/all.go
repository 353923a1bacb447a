package flags

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/store"
)

var errNotAsked = errors.New("the provider was not asked, since it had stopped answering")

// DecideAll is Decide for each connection, in order. It asks a provider about several at once.
func (f *Flags) DecideAll(ctx context.Context, connections []*config.Connection) []Decision {
	if f.remote != nil && !f.KillSwitchEngaged() {
		f.remote.askAboutNew(ctx, connections)
	}
	decisions := make([]Decision, len(connections))
	for i, connection := range connections {
		decisions[i] = f.Decide(ctx, connection)
	}
	return decisions
}

// SetAll is Set for many connections, or Clear if the mode is empty. It leaves out those that a
// provider decides and returns their ids. The others change together or not at all.
func (f *Flags) SetAll(ctx context.Context, by store.Actor, connections []*config.Connection, mode config.Mode, reason string) (refused []string, err error) {
	if mode != "" && !mode.Valid() {
		return nil, errBadMode
	}
	reason, err = cleanReason(reason)
	if err != nil {
		return nil, err
	}
	if f.remote != nil {
		f.remote.askAboutNew(ctx, connections)
	}
	err = f.change(ctx, func(int64) (all store.SettingsChange, _ error) {
		refused = nil
		for _, connection := range connections {
			effect, err := f.EffectOfMode(ctx, connection, mode)
			if err != nil {
				refused = append(refused, connection.ID)
				continue
			}
			all.Add(changeOfMode(by, connection.ID, mode, effect, reason))
		}
		return all, nil
	})
	if err != nil {
		return nil, err
	}
	return refused, nil
}

// askAboutNew gives every connection an answer in the cache. After a whole round of timeouts the rest
// count as unanswered too, or a silent provider would cost a timeout for each connection.
func (r *remote) askAboutNew(ctx context.Context, connections []*config.Connection) {
	var timeoutsInARow atomic.Int64
	var group errgroup.Group
	group.SetLimit(providerCallsAtOnce)
	for _, connection := range connections {
		if _, asked := r.cached(connection.ID); asked {
			continue
		}
		if timeoutsInARow.Load() >= providerCallsAtOnce || ctx.Err() != nil {
			r.answers.LoadOrStore(connection.ID, answer{err: errNotAsked})
			continue
		}
		group.Go(func() error {
			began := time.Now()
			if r.ask(ctx, connection).err != nil && time.Since(began) >= r.settings.Timeout {
				timeoutsInARow.Add(1)
			} else {
				timeoutsInARow.Store(0)
			}
			return nil
		})
	}
	_ = group.Wait() // each failure is kept with its connection's answer
}
