package access

import (
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

// grantNext makes a grant a second after whatever came before.
func grantNext(t *testing.T, g *Guard, clock *time.Time, subject, connection string, seconds int64) Grant {
	t.Helper()
	*clock = clock.Add(time.Second)
	grant, err := g.Grant(t.Context(), ada, GrantRequest{Subject: subject, ConnectionID: connection, Reason: "ticket 12", TTLSeconds: seconds})
	must(t, err)
	return grant
}

func wantInForce(t *testing.T, g *Guard, want Grant) {
	t.Helper()
	if permit := wantLookup(t, g, sam, want.ConnectionID, nil); permit.GrantID != want.ID {
		t.Errorf("logged under %s, want %s", permit.GrantID, want.ID)
	}
	grants, err := g.Grants(t.Context(), GrantFilter{Subject: "sam", ConnectionID: want.ConnectionID, All: true})
	must(t, err)
	for _, grant := range grants {
		if grant.InForce != (grant.ID == want.ID) {
			t.Errorf("%+v, while %s is in force", grant, want.ID)
		}
	}
}

func TestTheNewestLiveGrantIsInForce(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		g, clock := newGuard(t, s)
		long := grantNext(t, g, clock, "sam", "ck", 3600)
		short := grantNext(t, g, clock, "sam", "ck", 60)
		elsewhere := grantNext(t, g, clock, "sam", "other", 60)
		wantInForce(t, g, short)
		wantInForce(t, g, elsewhere)
		*clock = short.ExpiresAt
		wantInForce(t, g, long)
	})
}

func TestRevokingOneOfOverlappingGrantsEndsAccess(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		g, clock := newGuard(t, s)
		grantNext(t, g, clock, "sam", "other", 3600)
		grantNext(t, g, clock, "sue", "ck", 3600)
		for named := range 3 {
			// The first has just expired, as it may while an admin reaches for its button.
			grants := []Grant{grantNext(t, g, clock, "sam", "ck", 3), grantNext(t, g, clock, "sam", "ck", 600), grantNext(t, g, clock, "sam", "ck", 60)}
			*clock = grants[0].ExpiresAt
			must(t, g.Revoke(t.Context(), ada, grants[named].ID))
			wantLookup(t, g, sam, "ck", ErrForbidden)
			for _, grant := range grants[1:] {
				wantLog(t, g, LogFilter{GrantID: grant.ID}, "ada grant ck", "ada revoke ck")
			}
		}
		wantLookup(t, g, sam, "other", nil)
		wantLookup(t, g, Principal{Subject: "sue", Role: Support}, "ck", nil)
	})
}

func TestRevokingAnEndedGrantSparesALaterOne(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		g, clock := newGuard(t, s)
		revoked := grantNext(t, g, clock, "sam", "ck", 3600)
		must(t, g.Revoke(t.Context(), ada, revoked.ID))
		expired := grantNext(t, g, clock, "sam", "ck", 1)
		later := grantNext(t, g, clock, "sam", "ck", 60)
		must(t, g.Revoke(t.Context(), ada, revoked.ID))
		must(t, g.Revoke(t.Context(), ada, expired.ID))
		wantInForce(t, g, later)
	})
}

func TestAnExtensionIsLoggedAndKeepsToTheLimit(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		g, clock := newGuard(t, s)
		grant := grantNext(t, g, clock, "sam", "ck", 3600)
		extended, err := g.Extend(t.Context(), ada, grant.ID, ExtendRequest{Reason: " still looking ", Seconds: 6 * 3600})
		if err != nil || extended.ExpiresAt.Sub(grant.CreatedAt) != 7*time.Hour || extended.Reason != grant.Reason || !extended.InForce {
			t.Fatalf("got %+v, %v", extended, err)
		}
		*clock = grant.ExpiresAt
		wantInForce(t, g, grant)

		for request, want := range map[ExtendRequest]string{
			{"why", 3601}:    "seconds: a grant lasts at most 8 hours in all, so add no more than 60 minutes",
			{"why", 0}:       "seconds: must be from 1",
			{"why", 1 << 62}: "seconds: must be from 1",
			{" ", 60}:        "reason: is required",
		} {
			if _, err := g.Extend(t.Context(), ada, grant.ID, request); err == nil || !strings.HasPrefix(err.Error(), want) {
				t.Errorf("%+v: got %v", request, err)
			}
		}
		page, err := g.Log(t.Context(), LogFilter{GrantID: grant.ID, Action: ActionExtend}, "", 0)
		want := "for sam until " + extended.ExpiresAt.Format(time.RFC3339) + ": still looking"
		if err != nil || len(page.Entries) != 1 || page.Entries[0].Detail != want || page.Entries[0].ConnectionID != "ck" {
			t.Errorf("logged %+v, %v", page.Entries, err)
		}
		_, err = g.Extend(t.Context(), ada, grant.ID, ExtendRequest{"the rest", 3600})
		must(t, err)
		*clock = grant.CreatedAt.Add(8 * time.Hour)
		wantLookup(t, g, sam, "ck", ErrForbidden)
	})
}

func TestOnlyAnAdminExtendsAndOnlyALiveGrant(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		g, clock := newGuard(t, s)
		request := ExtendRequest{Reason: "why", Seconds: 60}
		revoked := grantNext(t, g, clock, "sam", "ck", 3600)
		if _, err := g.Extend(t.Context(), sam, revoked.ID, request); !errors.Is(err, ErrForbidden) {
			t.Errorf("support extends its own: %v", err)
		}
		must(t, g.Revoke(t.Context(), ada, revoked.ID))
		expired := grantNext(t, g, clock, "sam", "ck", 60)
		*clock = expired.ExpiresAt
		for id, want := range map[string]error{revoked.ID: ErrGrantEnded, expired.ID: ErrGrantEnded, "": ErrNoGrant, "\x00": ErrNoGrant} {
			if _, err := g.Extend(t.Context(), ada, id, request); !errors.Is(err, want) {
				t.Errorf("%q: got %v, want %v", id, err, want)
			}
		}
		wantLookup(t, g, sam, "ck", ErrForbidden)
		wantLog(t, g, LogFilter{Action: ActionExtend})
	})
}

func TestAdminsWhoActAtOnceTakeTurns(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		g, clock := newGuard(t, s)
		first, second := grantNext(t, g, clock, "sam", "ck", 3600), grantNext(t, g, clock, "sam", "ck", 3600)
		var admins sync.WaitGroup
		extend := func() { _, _ = g.Extend(t.Context(), ada, second.ID, ExtendRequest{"why", 3 * 3600}) }
		for range 6 {
			admins.Go(extend)
		}
		admins.Wait()
		wantLog(t, g, LogFilter{Action: ActionExtend}, "ada extend ck", "ada extend ck")
		*clock = second.CreatedAt.Add(7*time.Hour - time.Second)
		wantInForce(t, g, second)

		*clock = second.CreatedAt
		for _, grant := range []Grant{first, second, first, second} {
			admins.Go(func() { _, _ = g.Extend(t.Context(), ada, grant.ID, ExtendRequest{"why", 60}) })
			admins.Go(func() {
				if err := g.Revoke(t.Context(), ada, grant.ID); err != nil {
					t.Error(err)
				}
				wantLookup(t, g, sam, "ck", ErrForbidden)
			})
		}
		admins.Wait()
		wantLog(t, g, LogFilter{Action: ActionRevoke}, "ada revoke ck", "ada revoke ck")
	})
}

func TestTheLogIsFilteredByTheEndOfAGrantID(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		g, clock := newGuard(t, s)
		for subject, id := range map[string]string{"sam": "first-0123abcd", "sue": "second-0123abcd", "sid": "third-4567cdef"} {
			must(t, s.CreateGrant(t.Context(), Grant{ID: id}, Entry{At: *clock, Actor: store.Actor{Subject: subject}, GrantID: id}))
		}
		wantLog(t, g, LogFilter{GrantID: "4567CDEF"}, "sid")
		wantLog(t, g, LogFilter{GrantID: "t-0123abcd"}, "sam")
		for _, id := range []string{"cdef", "%%%%cdef", "00000000", "\x00\x00\x00\x00cdef", strings.Repeat("0", 50)} {
			wantLog(t, g, LogFilter{GrantID: id})
		}
		_, err := g.Log(t.Context(), LogFilter{GrantID: "0123abcd"}, "", 0)
		if input, ok := errors.AsType[*domain.InputError](err); !ok || input.Parameter != "grantId" {
			t.Errorf("an end that two ids share: got %v", err)
		}
	})
}
