package access

import (
	"log/slog"
	"testing"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/control/flags"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

// BenchmarkUserChecks is all that comes before a user's search: the token, the right to the
// connection, and its mode. The store is closed, so a read of it would fail the benchmark.
func BenchmarkUserChecks(b *testing.B) {
	s := storetest.Open(b, "")
	guard, _ := newGuard(b, s)
	modes, err := flags.Open(b.Context(), s, config.Flags{}, guard.connections, slog.New(slog.DiscardHandler))
	must(b, err)
	defer modes.Close()
	ck, _ := guard.connections.Get("ck")
	must(b, modes.Set(b.Context(), ada.Actor(), ck, config.Shadow, ""))
	must(b, s.Close())

	plain := NewTokens(config.Default().Auth, secret)
	sharedToken, err := plain.Issue(ann, time.Hour)
	must(b, err)
	provider, withOIDC := newIdentityProvider(b)
	key, providersToken := provider.newKey(b, "k")
	provider.publish(key)

	run := func(name string, tokens *Tokens, token string, before func()) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				before()
				principal, err := tokens.Verify(b.Context(), token)
				if err != nil {
					b.Fatal(err)
				}
				permit, err := guard.Lookup(b.Context(), principal, Attempt{Action: ActionSearch, ConnectionID: "ck"})
				if err != nil || modes.Decide(b.Context(), permit.Connection).Mode != config.Shadow {
					b.Fatal("not allowed in shadow mode: ", err)
				}
			}
		})
	}
	run("HS256", plain, sharedToken, func() {})
	run("HS256 first use", plain, sharedToken, plain.known.InvalidateAll)
	run("ES256", withOIDC, providersToken, func() {})
	run("ES256 first use", withOIDC, providersToken, withOIDC.known.InvalidateAll)
}
