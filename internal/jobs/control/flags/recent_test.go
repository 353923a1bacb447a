package flags

import (
	"log/slog"
	"strconv"
	"testing"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

func TestAProviderIsFollowedForAConnectionInNoList(t *testing.T) {
	relay := newRelay(t, valued(`"shadow"`))
	f, err := Open(t.Context(), storetest.Open(t, ""), relay.settings, list{}, slog.New(slog.DiscardHandler))
	must(t, err)
	defer func() { must(t, f.Close()) }()
	wantDecision(t, f, ck, Decision{Mode: config.Shadow, DecidedBy: Provider})
	relay.reply.Store(new(valued(`"off"`)))
	must(t, f.remote.refreshAll(t.Context()))
	wantDecision(t, f, ck, Decision{Mode: config.Off, DecidedBy: Provider})
	wantHistory(t, f, "ck")

	f.remote.connections = list{ck}
	must(t, f.remote.refreshAll(t.Context()))
	wantHistory(t, f, "ck", "provider off the flag merge")
}

func TestIDsThatWereOnlyAskedForAreForgotten(t *testing.T) {
	var r recent
	r.note(ck)
	for i := range maxRecent + 5 {
		r.note(&config.Connection{ID: strconv.Itoa(i)})
	}
	if inUse, forgotten := r.beside(list{ck}, time.Now()); len(inUse) != maxRecent || len(forgotten) != 5 {
		t.Errorf("at once: %d in use and %d forgotten", len(inUse), len(forgotten))
	}
	if inUse, forgotten := r.beside(list{ck}, time.Now().Add(recentFor)); len(inUse) != 0 || len(forgotten) != maxRecent {
		t.Errorf("later: %d in use and %d forgotten", len(inUse), len(forgotten))
	}
}
