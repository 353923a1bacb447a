package access

import (
	"context"
	"log/slog"
	"slices"
	"testing"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/control/connections"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

func TestAnUnlistedConnectionIsGuardedLikeAnyOther(t *testing.T) {
	s, logger := storetest.Open(t, ""), slog.New(slog.DiscardHandler)
	defaults := connections.WithDefaults(&config.Connection{}, func(context.Context) ([]string, error) { return []string{"found"}, nil })
	registry, err := connections.Open(t.Context(), s, []config.Connection{{ID: "listed"}}, logger, defaults)
	must(t, err)
	must(t, registry.Discover(t.Context()))
	g := NewGuard(s, registry, config.AccessLog{}, logger)
	user := Principal{Subject: "una", Role: User, Connections: []string{"new", "LISTED", "ck", "new"}}
	pipeline := Principal{Subject: "pipe", Role: Pipeline, Connections: []string{"new"}}

	wantLookup(t, g, user, "new", nil)
	for _, id := range []string{"NEW", "found", "listed", "LISTED"} {
		wantLookup(t, g, user, id, ErrForbidden)
	}
	wantLookup(t, g, sam, "ck", ErrForbidden)
	grantSam(t, g)
	wantLookup(t, g, sam, "ck", nil)
	wantLookup(t, g, sam, "CK", ErrForbidden)
	must(t, g.AllowChangeReport(t.Context(), pipeline, Attempt{ConnectionID: "new"}))

	for who, want := range map[*Principal][]string{&user: {"ck", "new"}, &sam: {"ck"}, &ada: {"found", "listed"}, &pipeline: {}} {
		if ids, _, err := g.Reach(t.Context(), *who); err != nil || !slices.Equal(ids, want) {
			t.Errorf("%s reaches %q, want %q: %v", who.Subject, ids, want, err)
		}
	}
}
