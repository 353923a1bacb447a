package flags

import (
	"context"

	"github.com/open-feature/go-sdk/openfeature"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/poll"
)

const mergeFlag = "merge-duplicate-goods"

// values is the store's flags.
type values struct {
	killSwitch bool
	runtime    map[string]config.Mode
	// provided is what the provider last told any replica, for a process that starts while it is down.
	provided map[string]config.Mode
	// configured is the mode that each connection's settings gave when it was last looked at, and under no
	// connection the state of flags.kill_switch. It decides nothing, and only shows what a restart changed.
	configured map[string]string
}

func (f *Flags) load(ctx context.Context, _ *values) (*values, error) {
	flags, err := f.store.Flags(ctx)
	if err != nil {
		return nil, err
	}
	v := &values{runtime: map[string]config.Mode{}, provided: map[string]config.Mode{}, configured: map[string]string{}}
	for _, flag := range flags {
		switch Source(flag.Kind) {
		case KillSwitch:
			v.killSwitch = true
		case Runtime:
			v.runtime[flag.ConnectionID] = config.Mode(flag.Value)
		case Provider:
			v.provided[flag.ConnectionID] = config.Mode(flag.Value)
		case Config:
			v.configured[flag.ConnectionID] = flag.Value
		}
	}
	return v, nil
}

// storeProvider is the built-in OpenFeature provider. Its targeting key is the connection's id.
type storeProvider struct {
	openfeature.NoopProvider
	mirror *poll.Mirror[values]
}

func (*storeProvider) Metadata() openfeature.Metadata {
	return openfeature.Metadata{Name: "onepart"}
}

func (p *storeProvider) StringEvaluation(ctx context.Context, flag, fallback string, target openfeature.FlattenedContext) openfeature.StringResolutionDetail {
	connection, _ := target[openfeature.TargetingKey].(string)
	mode, isSet := p.mirror.Current().runtime[connection]
	if flag != mergeFlag || !isSet {
		return p.NoopProvider.StringEvaluation(ctx, flag, fallback, target)
	}
	return openfeature.StringResolutionDetail{
		Value:                    string(mode),
		ProviderResolutionDetail: openfeature.ProviderResolutionDetail{Reason: openfeature.TargetingMatchReason, Variant: string(mode)},
	}
}
