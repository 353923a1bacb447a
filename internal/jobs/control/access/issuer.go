package access

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/go-jose/go-jose/v4"
	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/sync/singleflight"
	"golang.org/x/time/rate"
)

const (
	// keysMaxAge is how long a key is still accepted after its provider withdraws it.
	keysMaxAge = 5 * time.Minute
	// staleKeysWait is the most that a request waits for keys that are only being renewed.
	staleKeysWait    = 500 * time.Millisecond
	keysFetchTimeout = 5 * time.Second
)

// issuer holds an identity provider's keys. oidc.RemoteKeySet would not do: it keeps a withdrawn
// key until a token names a new one, and calls the provider for every forged token.
type issuer struct {
	url       string
	keys      atomic.Pointer[keySet]
	checkedAt atomic.Int64 // in Unix nanoseconds
	fetching  singleflight.Group
	pace      *rate.Limiter
}

type keySet struct {
	keys []jose.JSONWebKey
}

type keysUnavailable struct{ error }

func newIssuer(url string) *issuer {
	return &issuer{url: url, pace: rate.NewLimiter(rate.Every(time.Second), 3)}
}

// current renews keys that are old, and keeps them if the provider is down.
func (i *issuer) current(ctx context.Context, now time.Time) *keySet {
	checked := i.checkedAt.Load()
	if now.UnixNano()-checked > int64(keysMaxAge) && i.checkedAt.CompareAndSwap(checked, now.UnixNano()) && i.keys.Load() != nil {
		ctx, cancel := context.WithTimeout(ctx, staleKeysWait)
		defer cancel()
		_ = i.renew(ctx)
	}
	return i.keys.Load()
}

// keysWith fetches the keys again for an id that it does not know, which is how a rotation shows.
func (i *issuer) keysWith(ctx context.Context, id string, now time.Time) (*keySet, error) {
	hasID := func(key jose.JSONWebKey) bool { return id == "" || key.KeyID == id }
	if set := i.current(ctx, now); set != nil && slices.ContainsFunc(set.keys, hasID) {
		return set, nil
	}
	if err := i.renew(ctx); err != nil {
		return nil, keysUnavailable{err}
	}
	return i.keys.Load(), nil
}

func (i *issuer) renew(ctx context.Context) error {
	done := i.fetching.DoChan("", func() (any, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), keysFetchTimeout)
		defer cancel()
		if err := i.pace.Wait(ctx); err != nil {
			return nil, err
		}
		set, err := fetchKeys(ctx, i.url)
		if err == nil {
			i.keys.Store(set)
		}
		return nil, err
	})
	select {
	case result := <-done:
		return result.Err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func fetchKeys(ctx context.Context, issuerURL string) (*keySet, error) {
	provider, err := oidc.NewProvider(ctx, issuerURL)
	if err != nil {
		return nil, err
	}
	var discovery oidc.ProviderConfig
	if err := provider.Claims(&discovery); err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, discovery.JWKSURL, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var document struct{ Keys []json.RawMessage }
	if err := json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&document); err != nil || response.StatusCode != http.StatusOK || document.Keys == nil {
		return nil, fmt.Errorf("%s answered %s, with no key set", discovery.JWKSURL, response.Status)
	}
	set := &keySet{}
	for _, raw := range document.Keys {
		// A key of a kind that is not known here must not spoil the others.
		var key jose.JSONWebKey
		if key.UnmarshalJSON(raw) == nil && key.IsPublic() && key.Use != "enc" {
			set.keys = append(set.keys, key)
		}
	}
	return set, nil
}

func (s *keySet) matching(id, algorithm string) (matches jwt.VerificationKeySet) {
	for _, key := range s.keys {
		if (id == "" || key.KeyID == id) && (key.Algorithm == "" || key.Algorithm == algorithm) {
			matches.Keys = append(matches.Keys, key.Key)
		}
	}
	return matches
}
