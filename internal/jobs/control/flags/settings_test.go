package flags

import (
	"log/slog"
	"testing"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/control/connections"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

// server is a process that has started with a config, and has looked at it once.
type server struct {
	*Flags
	registry *connections.Registry
	seen     map[string]bool
}

func start(t *testing.T, s *store.Store, settings config.Flags, file ...config.Connection) server {
	t.Helper()
	logger := slog.New(slog.DiscardHandler)
	registry, err := connections.Open(t.Context(), s, file, logger)
	must(t, err)
	f, err := Open(t.Context(), s, settings, registry, logger)
	must(t, err)
	t.Cleanup(func() { must(t, f.Close()) })
	started := server{f, registry, map[string]bool{}}
	must(t, f.recordConfig(t.Context(), started.seen))
	return started
}

func TestAConfigThatChangesAModeIsRecordedOnce(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		old := start(t, s, config.Flags{}, config.Connection{ID: "ck"}, config.Connection{ID: "plain"})
		wantHistory(t, old.Flags, "ck")
		must(t, old.Set(t.Context(), admin, plain, config.Shadow, "pilot"))

		for range 2 {
			start(t, s, config.Flags{}, *ck, config.Connection{ID: "plain", Merge: config.On})
			must(t, old.recordConfig(t.Context(), old.seen))
		}
		wantHistory(t, old.Flags, "ck", "config on a server started with a config by which its type is wherefour")
		wantHistory(t, old.Flags, "plain", "ada shadow pilot")
	})
}

func TestARestartDoesNotRepeatAChangeOfSettings(t *testing.T) {
	s := storetest.Open(t, "")
	first := start(t, s, config.Flags{}, config.Connection{ID: "ck"})
	_, err := first.registry.Change(t.Context(), admin, *ck, first.ReviewSettings(admin, Request{Reason: "new ERP"}))
	must(t, err)
	wantHistory(t, start(t, s, config.Flags{}, config.Connection{ID: "ck"}).Flags, "ck", "ada on new ERP")
}

func TestTheConfigsKillSwitchIsRecorded(t *testing.T) {
	s := storetest.Open(t, "")
	for _, isSet := range []bool{false, true, true} {
		start(t, s, config.Flags{KillSwitch: isSet}, *ck)
	}
	last := start(t, s, config.Flags{}, *ck)
	wantDecision(t, last.Flags, ck, Decision{Mode: config.On, DecidedBy: Type})
	wantHistory(t, last.Flags, "", "config released a server started without flags.kill_switch", "config engaged a server started with flags.kill_switch")
}
