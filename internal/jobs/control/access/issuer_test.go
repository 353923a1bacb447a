package access

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"maps"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/time/rate"

	"github.com/onepart/onepart/config"
)

// identityProvider serves discovery and the keys that were last published.
type identityProvider struct {
	url     string
	keys    atomic.Pointer[[]any]
	down    atomic.Bool
	fetches atomic.Int64
}

func newIdentityProvider(t testing.TB) (*identityProvider, *Tokens) {
	p := &identityProvider{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case p.down.Load():
			w.WriteHeader(http.StatusBadGateway)
		case r.URL.Path == "/keys":
			p.fetches.Add(1)
			_ = json.NewEncoder(w).Encode(map[string]any{"keys": p.keys.Load()})
		default:
			_ = json.NewEncoder(w).Encode(map[string]any{"issuer": "http://" + r.Host, "jwks_uri": "http://" + r.Host + "/keys"})
		}
	}))
	t.Cleanup(server.Close)
	p.url = server.URL
	settings := config.Default().Auth
	settings.OIDC = config.OIDC{Issuer: server.URL, Audience: "parts"}
	tokens := NewTokens(settings, secret)
	tokens.issuer.pace.SetLimit(rate.Inf)
	return p, tokens
}

func (p *identityProvider) publish(keys ...any) {
	p.keys.Store(&keys)
}

func (p *identityProvider) claims(changes jwt.MapClaims) jwt.MapClaims {
	own := jwt.MapClaims{"iss": p.url, "aud": "parts"}
	maps.Copy(own, changes)
	return annsClaims(own)
}

// newKey returns a key to publish, and a token of ann's that it signed.
func (p *identityProvider) newKey(t testing.TB, id string) (jose.JSONWebKey, string) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	return jose.JSONWebKey{Key: key.Public(), KeyID: id}, sign(t, jwt.SigningMethodES256, id, key, p.claims(nil))
}

func TestOIDCTokens(t *testing.T) {
	provider, tokens := newIdentityProvider(t)
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	must(t, err)
	provider.publish(
		map[string]string{"kty": "yet to be invented"},
		jose.JSONWebKey{Key: key.Public(), KeyID: "k", Algorithm: "RS256", Use: "sig"},
		jose.JSONWebKey{Key: key.Public(), KeyID: "encrypts", Use: "enc"},
	)
	signed := func(changes jwt.MapClaims) string {
		return sign(t, jwt.SigningMethodRS256, "k", key, provider.claims(changes))
	}
	wantPrincipal(t, tokens, signed(nil), ann)
	wantPrincipal(t, tokens, sign(t, jwt.SigningMethodRS256, "", key, provider.claims(nil)), ann)
	wantPrincipal(t, tokens, shared(t, nil), ann)

	der, err := x509.MarshalPKIXPublicKey(key.Public())
	must(t, err)
	_, strangers := provider.newKey(t, "k")
	for name, c := range map[string]struct{ token, reason string }{
		"another audience":          {signed(jwt.MapClaims{"aud": "billing"}), "audience"},
		"no audience":               {signed(jwt.MapClaims{"aud": nil}), "audience"},
		"another issuer":            {signed(jwt.MapClaims{"iss": provider.url + "/other"}), "issuer"},
		"an issuer that is no text": {signed(jwt.MapClaims{"iss": []string{provider.url}}), "issuer"},
		"expired":                   {signed(jwt.MapClaims{"exp": time.Now().Unix() - 1}), "expired"},
		"no exp":                    {signed(jwt.MapClaims{"exp": nil}), "no exp"},
		"a stranger's key":          {strangers, "not signed"},
		"a key for encryption":      {sign(t, jwt.SigningMethodRS256, "encrypts", key, provider.claims(nil)), "not signed"},
		"not the key's algorithm":   {sign(t, jwt.SigningMethodPS256, "k", key, provider.claims(nil)), "not signed"},
		"alg none":                  {sign(t, jwt.SigningMethodNone, "k", jwt.UnsafeAllowNoneSignatureType, provider.claims(nil)), "not signed"},
		"HS256 with the public DER": {sign(t, jwt.SigningMethodHS256, "k", der, provider.claims(nil)), "not signed"},
		"HS256 with the public PEM": {sign(t, jwt.SigningMethodHS256, "k", pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: der}), provider.claims(nil)), "not signed"},
	} {
		t.Run(name, func(t *testing.T) {
			wantBadToken(t, tokens, c.token, c.reason)
			wantBadToken(t, tokens, c.token, c.reason) // also once it may have been remembered
		})
	}
	wantBadToken(t, NewTokens(config.Default().Auth, secret), signed(nil), "not signed")
}

func TestKeysRotate(t *testing.T) {
	provider, tokens := newIdentityProvider(t)
	now := time.Now()
	tokens.now = func() time.Time { return now }
	oldKey, oldToken := provider.newKey(t, "old")
	newKey, newToken := provider.newKey(t, "new")

	provider.publish(oldKey)
	wantPrincipal(t, tokens, oldToken, ann)
	provider.publish(oldKey, newKey)
	wantPrincipal(t, tokens, newToken, ann)
	wantPrincipal(t, tokens, oldToken, ann)
	if fetches := provider.fetches.Load(); fetches != 2 {
		t.Errorf("%d fetches for two keys", fetches)
	}

	// No token names a new key, and the withdrawn one must go all the same.
	provider.publish(newKey)
	now = now.Add(keysMaxAge + time.Second)
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if _, err := tokens.Verify(t.Context(), oldToken); err != nil {
			break
		}
	}
	wantBadToken(t, tokens, oldToken, "not signed")
	wantPrincipal(t, tokens, newToken, ann)

	now = now.Add(time.Hour)
	wantBadToken(t, tokens, newToken, "expired")
}

func TestAProviderThatIsDown(t *testing.T) {
	provider, tokens := newIdentityProvider(t)
	now := time.Now()
	tokens.now = func() time.Time { return now }
	key, token := provider.newKey(t, "k")
	provider.publish(key)

	provider.down.Store(true)
	if _, err := tokens.Verify(t.Context(), token); !errors.Is(err, ErrUnavailable) {
		t.Errorf("with no keys yet: %v", err)
	}
	wantPrincipal(t, tokens, shared(t, nil), ann)
	provider.down.Store(false)
	wantPrincipal(t, tokens, token, ann)

	provider.down.Store(true)
	now = now.Add(2 * keysMaxAge)
	wantPrincipal(t, tokens, token, ann)
}

func TestUnknownKeysDoNotFloodTheProvider(t *testing.T) {
	provider, tokens := newIdentityProvider(t)
	tokens.issuer.pace = rate.NewLimiter(rate.Every(time.Hour), 1)
	key, _ := provider.newKey(t, "k")
	provider.publish(key)
	_, token := provider.newKey(t, "unknown")
	var group sync.WaitGroup
	for range 5 {
		group.Go(func() {
			for range 5 {
				if _, err := tokens.Verify(t.Context(), token); err == nil {
					t.Error("an unknown key was accepted")
				}
			}
		})
	}
	group.Wait()
	if fetches := provider.fetches.Load(); fetches != 1 {
		t.Errorf("%d fetches", fetches)
	}
}
