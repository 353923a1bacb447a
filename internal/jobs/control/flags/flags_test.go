package flags

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

var (
	admin = store.Actor{Subject: "ada", Role: "admin"}
	ck    = &config.Connection{ID: "ck", Type: "wherefour"}
	pilot = &config.Connection{ID: "pilot", Type: "wherefour", Merge: config.Shadow}
	plain = &config.Connection{ID: "plain"}
)

type list []*config.Connection

func (l list) List() []*config.Connection          { return l }
func (list) Get(string) (*config.Connection, bool) { return nil, false }
func (list) Sync(context.Context) error            { return nil }

func open(t *testing.T, s *store.Store, settings config.Flags) *Flags {
	t.Helper()
	f, err := Open(t.Context(), s, settings, list{ck, pilot, plain}, slog.New(slog.DiscardHandler))
	must(t, err)
	t.Cleanup(func() { must(t, f.Close()) })
	return f
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantDecision(t *testing.T, f *Flags, connection *config.Connection, want Decision) {
	t.Helper()
	if got := f.Decide(t.Context(), connection); got != want {
		t.Errorf("%s: got %+v, want %+v", connection.ID, got, want)
	}
}

func wantHistory(t *testing.T, f *Flags, connection string, want ...string) {
	t.Helper()
	changes, err := f.History(t.Context(), connection)
	must(t, err)
	var got []string
	for _, change := range changes {
		got = append(got, strings.TrimSpace(change.Subject+" "+change.Mode+" "+change.Reason))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTheStrongestSourceDecides(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		f, ctx := open(t, s, config.Flags{}), t.Context()
		wantDecision(t, f, ck, Decision{Mode: config.On, DecidedBy: Type})
		wantDecision(t, f, plain, Decision{Mode: config.Off, DecidedBy: Type})
		wantDecision(t, f, pilot, Decision{Mode: config.Shadow, DecidedBy: Config})

		must(t, f.Set(ctx, admin, pilot, config.On, "reviewed"))
		wantDecision(t, f, pilot, Decision{Mode: config.On, DecidedBy: Runtime})
		wantDecision(t, f, plain, Decision{Mode: config.Off, DecidedBy: Type})

		must(t, f.SetKillSwitch(ctx, admin, true, "incident"))
		restarted := open(t, s, config.Flags{})
		wantDecision(t, f, pilot, Decision{Mode: config.Off, DecidedBy: KillSwitch})
		wantDecision(t, restarted, ck, Decision{Mode: config.Off, DecidedBy: KillSwitch})

		must(t, restarted.SetKillSwitch(ctx, admin, false, ""))
		wantDecision(t, restarted, pilot, Decision{Mode: config.On, DecidedBy: Runtime})
		must(t, restarted.Clear(ctx, admin, pilot, Request{}))
		wantDecision(t, restarted, pilot, Decision{Mode: config.Shadow, DecidedBy: Config})

		wantHistory(t, f, "pilot", "ada cleared", "ada on reviewed")
		wantHistory(t, f, "", "ada released", "ada engaged incident")
		entries, err := s.Log(ctx, store.LogFilter{Subject: "ada"}, nil, 10)
		must(t, err)
		var logged []string
		for _, entry := range entries {
			logged = append(logged, entry.Action+"|"+entry.ConnectionID+"|"+entry.Detail)
		}
		want := []string{"flag|pilot|cleared", "kill_switch||released", "kill_switch||engaged: incident", "flag|pilot|on: reviewed"}
		if diff := cmp.Diff(want, logged); diff != "" {
			t.Error(diff)
		}
	})
}

func TestAConfiguredKillSwitchCannotBeReleased(t *testing.T) {
	f := open(t, storetest.Open(t, ""), config.Flags{KillSwitch: true})
	if err := f.SetKillSwitch(t.Context(), admin, false, ""); !errors.Is(err, ErrKillSwitchConfigured) {
		t.Errorf("got %v", err)
	}
	wantDecision(t, f, ck, Decision{Mode: config.Off, DecidedBy: KillSwitch})
}

func TestABadChangeNamesItsParameter(t *testing.T) {
	f := open(t, storetest.Open(t, ""), config.Flags{})
	for _, c := range []struct {
		mode              config.Mode
		reason, parameter string
	}{{"", "", "mode"}, {"ON", "", "mode"}, {config.Off, strings.Repeat("x", maxReason+1), "reason"}} {
		err := f.Set(t.Context(), admin, ck, c.mode, c.reason)
		if input, ok := errors.AsType[*domain.InputError](err); !ok || input.Parameter != c.parameter {
			t.Errorf("mode %q: got %v", c.mode, err)
		}
	}
	wantHistory(t, f, "ck")
}

func TestTheLastKnownModeOutlastsTheStore(t *testing.T) {
	s := storetest.Open(t, "")
	f := open(t, s, config.Flags{})
	must(t, f.Set(t.Context(), admin, ck, config.Off, ""))
	must(t, s.Close())
	if f.mirror.Sync(t.Context()) == nil || f.Set(t.Context(), admin, ck, config.On, "") == nil {
		t.Error("the store is closed, and it answered")
	}
	wantDecision(t, f, ck, Decision{Mode: config.Off, DecidedBy: Runtime})
}
