package store_test

import (
	"testing"
	"time"

	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

func TestTwoReplicasRevokeOverlappingGrantsAtOnce(t *testing.T) {
	p, ctx, now := place{databaseURL: storetest.PostgresURL(t)}, t.Context(), time.Now()
	replicas := map[string]*store.Store{"first": p.open(t), "second": p.open(t)}
	for id, s := range replicas {
		grant := store.Grant{ID: id, Subject: "sam", ConnectionID: "ck", CreatedAt: now, ExpiresAt: now.Add(time.Hour)}
		mustSucceed(t, s.CreateGrant(ctx, grant, store.LogEntry{At: now}))
	}

	// Without turns, each would now hold one grant and go on to wait for the other.
	blocker := storetest.Block(t, p.databaseURL, `LOCK TABLE access_log`)
	outcomes := make(chan error)
	for id, s := range replicas {
		go func() { outcomes <- s.RevokeGrant(ctx, store.LogEntry{At: now, Action: "revoke", GrantID: id}) }()
	}
	blocker.AwaitWaiters(2)
	blocker.Release()
	mustSucceed(t, <-outcomes)
	mustSucceed(t, <-outcomes)

	if live, err := replicas["first"].Grants(ctx, store.GrantFilter{LiveAt: now}); err != nil || len(live) != 0 {
		t.Errorf("live grants: %v, %v", live, err)
	}
	if entries, err := replicas["first"].Log(ctx, store.LogFilter{Action: "revoke"}, nil, 10); err != nil || len(entries) != 2 {
		t.Errorf("logged %v, %v", entries, err)
	}
}
