package store_test

import (
	"strings"
	"testing"
	"time"

	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

func TestAChangeThatCannotBeLoggedIsNotMade(t *testing.T) {
	eachPlace(t, func(t *testing.T, p place) {
		s, ctx, now := p.open(t), t.Context(), time.Now()
		entry := store.LogEntry{At: now, GrantID: "first"}
		mustSucceed(t, s.CreateGrant(ctx, store.Grant{ID: "first", ExpiresAt: now.Add(time.Hour)}, entry))
		before, err := s.SettingsRevision(ctx)
		mustSucceed(t, err)

		p.exec(t, `DROP TABLE access_log`)
		for change, err := range map[string]error{
			"grant":      s.CreateGrant(ctx, store.Grant{ID: "second", ExpiresAt: now.Add(time.Hour)}, entry),
			"revocation": s.RevokeGrant(ctx, entry),
			"extension": s.ExtendGrant(ctx, "first", func(store.Grant) (time.Time, store.LogEntry, error) {
				return now.Add(2 * time.Hour), entry, nil
			}),
			"flag":       s.SetFlag(ctx, store.Flag{Kind: "runtime", ConnectionID: "ck", Value: "on"}, "", entry),
			"connection": s.CreateConnection(ctx, store.Connection{ID: "ck"}, entry),
		} {
			if err == nil {
				t.Errorf("the %s succeeded", change)
			}
		}

		if grants, err := s.Grants(ctx, store.GrantFilter{LiveAt: now}); err != nil || len(grants) != 1 || grants[0].ID != "first" {
			t.Errorf("live grants: %v, %v", grants, err)
		}
		if grants, err := s.Grants(ctx, store.GrantFilter{LiveAt: now.Add(time.Hour)}); err != nil || len(grants) != 0 {
			t.Errorf("extended grants: %v, %v", grants, err)
		}
		if flags, err := s.Flags(ctx); err != nil || len(flags) != 0 {
			t.Errorf("flags: %v, %v", flags, err)
		}
		if history, err := s.FlagChanges(ctx, "ck"); err != nil || len(history) != 0 {
			t.Errorf("history: %v, %v", history, err)
		}
		if connections, err := s.Connections(ctx); err != nil || len(connections) != 0 {
			t.Errorf("connections: %v, %v", connections, err)
		}
		if after, err := s.SettingsRevision(ctx); err != nil || after != before {
			t.Errorf("the revision went from %d to %d: %v", before, after, err)
		}
	})
}

func TestAnyTextCanBeLogged(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		connection := "a\x00" + strings.Repeat("長", 100_000)
		mustSucceed(t, s.AppendLog(t.Context(), store.LogEntry{At: time.Now(), ConnectionID: connection, Query: "k\x00r\xffaut' --?"}))
		entries, err := s.Log(t.Context(), store.LogFilter{ConnectionID: connection}, nil, 10)
		if err != nil || len(entries) != 1 {
			t.Fatalf("got %d entries, %v", len(entries), err)
		}
		if got := entries[0]; got.Query != "k\uFFFDr\uFFFDaut' --?" || got.ConnectionID != "a\uFFFD"+strings.Repeat("長", 254)+"…" {
			t.Errorf("got %+v", got)
		}
	})
}
