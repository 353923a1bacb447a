package web_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/golang-jwt/jwt/v5"

	"github.com/onepart/onepart/internal/jobs/control/access"
)

// issuer is an OIDC provider on loopback. It names people's roles as groups of its own.
type issuer struct {
	url string
	key *ecdsa.PrivateKey
}

var groupOfRole = map[access.Role]string{access.Admin: "erp-admins", access.Support: "helpdesk", access.User: "sales-reps"}

func newIssuer(t *testing.T) *issuer {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	routes := http.NewServeMux()
	routes.HandleFunc("/.well-known/openid-configuration", func(w http.ResponseWriter, r *http.Request) {
		_ = json.NewEncoder(w).Encode(map[string]string{"issuer": "http://" + r.Host, "jwks_uri": "http://" + r.Host + "/keys"})
	})
	routes.HandleFunc("/keys", func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(jose.JSONWebKeySet{Keys: []jose.JSONWebKey{{Key: key.Public(), KeyID: "current", Use: "sig"}}})
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	return &issuer{server.URL, key}
}

// settings are the value of the config's key auth that accepts the issuer's tokens.
func (i *issuer) settings() map[string]any {
	roles := map[access.Role][]string{}
	for role, group := range groupOfRole {
		roles[role] = []string{group}
	}
	return map[string]any{
		"oidc":   map[string]string{"issuer": i.url, "audience": "parts"},
		"claims": map[string]string{"role": "realm_access.roles"},
		"roles":  roles,
	}
}

// Issue also puts everyone in the group admin, which is another application's and must give no role here.
func (i *issuer) Issue(who access.Principal, lifetime time.Duration) (string, error) {
	token := jwt.NewWithClaims(jwt.SigningMethodES256, jwt.MapClaims{
		"iss": i.url, "aud": "parts", "sub": who.Subject, "exp": time.Now().Add(lifetime).Unix(),
		"realm_access": map[string][]string{"roles": {"admin", groupOfRole[who.Role]}}, "connections": who.Connections,
	})
	token.Header["kid"] = "current"
	return token.SignedString(i.key)
}
