package main

import (
	"errors"
	"log/slog"
	"testing"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

func TestReplicasHonourEachOthersChanges(t *testing.T) {
	t.Run("sqlite", func(t *testing.T) {
		data := t.TempDir()
		testReplicas(t, openReplica(t, data, ""), openReplica(t, data, ""))
	})
	t.Run("postgres", func(t *testing.T) {
		database := storetest.PostgresURL(t)
		testReplicas(t, openReplica(t, t.TempDir(), database), openReplica(t, t.TempDir(), database))
	})
}

func openReplica(t *testing.T, data, database string) *app {
	settings := config.Default()
	settings.Data, settings.Database = data, database
	settings.Connections = []config.Connection{{ID: "ck", Type: "wherefour"}}
	a, err := openApp(t.Context(), settings, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = a.Close() })
	a.follow()
	return a
}

func testReplicas(t *testing.T, first, second *app) {
	ctx, admin := t.Context(), operatorAsAdmin()
	// It counts sleeps and not the clock, so that a stall of the whole machine is not held against it.
	withinASecond := func(change string, err error, id string, want config.Mode) {
		t.Helper()
		if err != nil {
			t.Fatalf("%s: %v", change, err)
		}
		start := time.Now()
		for range 100 {
			if scope, err := second.scope(ctx, id); err == nil && scope.Mode == want {
				t.Logf("%s took %v", change, time.Since(start).Round(time.Millisecond))
				return
			}
			time.Sleep(10 * time.Millisecond)
		}
		t.Fatalf("%s has not reached the other replica after %v", change, time.Since(start))
	}
	ck, _ := first.connections.Get("ck")
	withinASecond("a toggle", first.flags.Set(ctx, admin.Actor(), ck, config.Shadow, ""), "ck", config.Shadow)
	_, err := first.connections.Create(ctx, admin.Actor(), config.Connection{ID: "new", Merge: config.On})
	withinASecond("a new connection", err, "new", config.On)
	withinASecond("the kill switch", first.flags.SetKillSwitch(ctx, admin.Actor(), true, ""), "new", config.Off)

	support, attempt := access.Principal{Subject: "sam", Role: access.Support}, access.Attempt{Action: access.ActionSearch, ConnectionID: "ck"}
	grant, err := first.guard.Grant(ctx, admin, access.GrantRequest{Subject: "sam", ConnectionID: "ck", Reason: "ticket 12", TTLSeconds: 600})
	if err != nil {
		t.Fatal(err)
	}
	if permit, err := second.guard.Lookup(ctx, support, attempt); err != nil || permit.GrantID != grant.ID {
		t.Fatalf("right after the grant: %+v, %v", permit, err)
	}
	if err := first.guard.Revoke(ctx, admin, grant.ID); err != nil {
		t.Fatal(err)
	}
	if _, err := second.guard.Lookup(ctx, support, attempt); !errors.Is(err, access.ErrForbidden) {
		t.Fatalf("right after the revocation: %v", err)
	}
}
