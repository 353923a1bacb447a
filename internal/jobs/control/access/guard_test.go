package access

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/jobs/control/connections"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

// newGuard knows the connections ck and other, and reads the time from the clock that it returns.
func newGuard(t testing.TB, s *store.Store) (*Guard, *time.Time) {
	logger := slog.New(slog.DiscardHandler)
	registry, err := connections.Open(t.Context(), s, []config.Connection{{ID: "ck", Type: "wherefour"}, {ID: "other"}}, logger)
	must(t, err)
	guard, clock := NewGuard(s, registry, config.AccessLog{Retention: 24 * time.Hour}, logger), time.Now()
	guard.now = func() time.Time { return clock }
	return guard, &clock
}

func grantSam(t *testing.T, g *Guard) Grant {
	t.Helper()
	grant, err := g.Grant(t.Context(), ada, GrantRequest{Subject: "sam", ConnectionID: "ck", Reason: "ticket 12", TTLSeconds: 60})
	must(t, err)
	return grant
}

func wantLookup(t *testing.T, g *Guard, p Principal, connection string, want error) Permit {
	t.Helper()
	permit, err := g.Lookup(t.Context(), p, Attempt{Action: ActionSearch, ConnectionID: connection, Query: "kraut"})
	if !errors.Is(err, want) || (err == nil) != (permit.Connection != nil && permit.Connection.ID == connection) {
		t.Errorf("%s in %q: got %+v and %v, want %v", p.Subject, connection, permit, err, want)
	}
	return permit
}

// wantLog takes the entries oldest first.
func wantLog(t *testing.T, g *Guard, filter LogFilter, want ...string) {
	t.Helper()
	var got []string
	for e, err := range g.Export(t.Context(), filter) {
		must(t, err)
		got = append([]string{strings.Join(strings.Fields(fmt.Sprint(e.Subject, " ", e.Action, " ", e.ConnectionID, " ", e.Query)), " ")}, got...)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestWhoMayLookWhere(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		g, _ := newGuard(t, s)
		wantLookup(t, g, ann, "ck", nil)
		wantLookup(t, g, ann, "other", ErrForbidden)
		wantLookup(t, g, ann, "CK", ErrForbidden)
		wantLookup(t, g, Principal{Subject: "gone", Role: User, Connections: []string{"gone", "*"}}, "gone", ErrForbidden)
		wantLookup(t, g, Principal{Subject: "star", Role: User, Connections: []string{"*"}}, "ck", ErrForbidden)
		wantLookup(t, g, Principal{Subject: "sam", Role: Support, Connections: []string{"ck"}}, "ck", ErrForbidden)
		wantLookup(t, g, Principal{Subject: "nobody", Connections: []string{"ck"}}, "ck", ErrForbidden)
		wantLookup(t, g, ada, "other", nil)
		wantLookup(t, g, ada, "gone", connections.ErrNotFound)
		wantLog(t, g, LogFilter{},
			"ann refused other kraut", "ann refused CK kraut", "gone refused gone kraut", "star refused ck kraut",
			"sam refused ck kraut", "nobody refused ck kraut", "ada search other kraut")
	})
}

func TestAGrantCoversOneSubjectAndConnectionUntilItEnds(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		g, clock := newGuard(t, s)
		first := grantSam(t, g)
		if permit := wantLookup(t, g, sam, "ck", nil); permit.GrantID != first.ID {
			t.Errorf("under the grant %q", permit.GrantID)
		}
		wantLookup(t, g, sam, "other", ErrForbidden)
		wantLookup(t, g, sam, "", ErrForbidden)
		wantLookup(t, g, Principal{Subject: "Sam", Role: Support}, "ck", ErrForbidden)
		wantLookup(t, g, Principal{Subject: "sam", Role: User}, "ck", ErrForbidden)
		ids, grants, err := g.Reach(t.Context(), sam)
		if err != nil || !cmp.Equal(ids, []string{"ck"}) || !cmp.Equal(grants, []Grant{first}) {
			t.Errorf("reaches %v under %+v: %v", ids, grants, err)
		}

		*clock = first.ExpiresAt
		wantLookup(t, g, sam, "ck", ErrForbidden)

		second := grantSam(t, g)
		wantLookup(t, g, sam, "ck", nil)
		must(t, g.Revoke(t.Context(), ada, second.ID))
		must(t, g.Revoke(t.Context(), Principal{Subject: "late", Role: Admin}, second.ID))
		wantLookup(t, g, sam, "ck", ErrForbidden)

		wantLog(t, g, LogFilter{GrantID: second.ID}, "ada grant ck", "sam search ck kraut", "ada revoke ck")
		second.RevokedAt, second.RevokedBy = *clock, "ada"
		first.InForce, second.InForce = false, false
		all, err := g.Grants(t.Context(), GrantFilter{All: true})
		must(t, err)
		if diff := cmp.Diff([]Grant{second, first}, all); diff != "" {
			t.Error(diff)
		}
		for _, id := range []string{"", "unknown", "\x00"} {
			if err := g.Revoke(t.Context(), ada, id); !errors.Is(err, ErrNoGrant) {
				t.Errorf("revoke %q: %v", id, err)
			}
		}
	})
}

func TestOnlyAdminsGrantAndRevoke(t *testing.T) {
	g, _ := newGuard(t, storetest.Open(t, ""))
	grant := grantSam(t, g)
	for _, p := range []Principal{ann, sam} {
		_, err := g.Grant(t.Context(), p, GrantRequest{Subject: "sam", ConnectionID: "other", Reason: "why not", TTLSeconds: 60})
		if revokeErr := g.Revoke(t.Context(), p, grant.ID); !errors.Is(err, ErrForbidden) || !errors.Is(revokeErr, ErrForbidden) {
			t.Errorf("%s: %v, %v", p.Role, err, revokeErr)
		}
	}
	wantLog(t, g, LogFilter{Action: ActionRefused}, "ann refused other", "ann refused", "sam refused other", "sam refused")
	wantLookup(t, g, sam, "ck", nil)
	wantLookup(t, g, sam, "other", ErrForbidden)
}

func TestABadGrantNamesItsParameter(t *testing.T) {
	g, _ := newGuard(t, storetest.Open(t, ""))
	for request, parameter := range map[GrantRequest]string{
		{"", "ck", "why", 60}:                        "subject",
		{"sam", "", "why", 60}:                       "connectionId",
		{"sam", "ck", " \n", 60}:                     "reason",
		{"sam", "ck", "a\x00", 60}:                   "reason",
		{"sam", "ck", strings.Repeat("x", 1001), 60}: "reason",
		{"sam", "ck", "why", 0}:                      "ttlSeconds",
		{"sam", "ck", "why", 8*3600 + 1}:             "ttlSeconds",
		{"sam", "ck", "why", 1 << 62}:                "ttlSeconds",
	} {
		_, err := g.Grant(t.Context(), ada, request)
		if input, ok := errors.AsType[*domain.InputError](err); !ok || input.Parameter != parameter {
			t.Errorf("%+v: got %v", request, err)
		}
	}
	if _, err := g.Grant(t.Context(), ada, GrantRequest{"sam", "gone", "why", 60}); !errors.Is(err, connections.ErrNotFound) {
		t.Errorf("got %v", err)
	}
	wantLog(t, g, LogFilter{})
	_, err := g.Grant(t.Context(), ada, GrantRequest{"sam", "ck", "why", 8 * 3600})
	must(t, err)
}

func TestWithTheStoreDownOnlyUsersLookUp(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		g, _ := newGuard(t, s)
		grantSam(t, g)
		must(t, s.Close())
		wantLookup(t, g, ann, "ck", nil)
		wantLookup(t, g, ann, "other", ErrForbidden)
		wantLookup(t, g, sam, "ck", ErrUnavailable)
		wantLookup(t, g, sam, "gone", ErrUnavailable)
		wantLookup(t, g, ada, "ck", ErrUnavailable)
	})
}

func TestALookupThatCannotBeLoggedInTimeIsRefused(t *testing.T) {
	folder := t.TempDir()
	s, err := store.Open(t.Context(), folder, "")
	must(t, err)
	defer s.Close()
	g, _ := newGuard(t, s)
	grantSam(t, g)

	// With another writer in the way, the grant can still be read.
	db, err := sql.Open("sqlite", filepath.Join(folder, "onepart.db")+"?_txlock=immediate")
	must(t, err)
	defer db.Close()
	writer, err := db.BeginTx(t.Context(), nil)
	must(t, err)
	defer func() { _ = writer.Rollback() }()

	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	refused := make(chan error, 1)
	go func() {
		_, err := g.Lookup(ctx, sam, Attempt{Action: ActionSearch, ConnectionID: "ck"})
		refused <- err
	}()
	select {
	case err := <-refused:
		if !errors.Is(err, ErrUnavailable) {
			t.Errorf("got %v", err)
		}
	case <-time.After(15 * time.Second):
		t.Error("the lookup outlived its deadline")
	}
}

func TestHangingUpDoesNotHideARefusal(t *testing.T) {
	g, _ := newGuard(t, storetest.Open(t, ""))
	ctx, hangUp := context.WithCancel(t.Context())
	hangUp()
	if _, err := g.Lookup(ctx, ann, Attempt{Action: ActionGet, ConnectionID: "other"}); !errors.Is(err, ErrForbidden) {
		t.Errorf("got %v", err)
	}
	wantLog(t, g, LogFilter{}, "ann refused other")
}

func TestAPipelineOnlyReportsAndAUserOnlyLooksUp(t *testing.T) {
	g, _ := newGuard(t, storetest.Open(t, ""))
	report := Attempt{Action: "changes", ConnectionID: "ck"}
	must(t, g.AllowChangeReport(t.Context(), syncJob, report))
	wantLookup(t, g, syncJob, "ck", ErrForbidden)
	if err := g.AllowChangeReport(t.Context(), ann, report); !errors.Is(err, ErrForbidden) {
		t.Errorf("a user's report: got %v", err)
	}
}
