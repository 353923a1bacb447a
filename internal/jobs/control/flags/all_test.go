package flags

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

func fleetOf(count int) list {
	fleet := make(list, count)
	for i := range fleet {
		fleet[i] = &config.Connection{ID: fmt.Sprintf("c%d", i)}
	}
	return fleet
}

func TestSetAllGivesEachConnectionItsHistoryAndLog(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		f, ctx, fleet := open(t, s, config.Flags{}), t.Context(), fleetOf(50)
		_, err := f.SetAll(ctx, admin, fleet, config.Shadow, " pilot ")
		must(t, err)
		must(t, f.Set(ctx, admin, fleet[49], config.On, "reviewed"))
		for i, decision := range open(t, s, config.Flags{}).DecideAll(ctx, fleet[:49]) {
			if decision != (Decision{Mode: config.Shadow, DecidedBy: Runtime}) {
				t.Errorf("%s: %+v", fleet[i].ID, decision)
			}
		}
		_, err = f.SetAll(ctx, admin, fleet, "", "")
		must(t, err)
		wantDecision(t, f, fleet[49], Decision{Mode: config.Off, DecidedBy: Type})
		wantHistory(t, f, "c0", "ada cleared", "ada shadow pilot")
		wantHistory(t, f, "c49", "ada cleared", "ada on reviewed", "ada shadow pilot")
		for _, connection := range fleet[:49] {
			log, err := s.Log(ctx, store.LogFilter{ConnectionID: connection.ID, Action: "flag"}, nil, 10)
			if err != nil || len(log) != 2 || log[0].Detail != "cleared" || log[1].Detail != "shadow: pilot" {
				t.Errorf("the log of %s: %+v, %v", connection.ID, log, err)
			}
		}
	})
}

func TestSetAllRefusesBadInput(t *testing.T) {
	f := open(t, storetest.Open(t, ""), config.Flags{})
	for mode, reason := range map[config.Mode]string{"maybe": "", config.On: strings.Repeat("x", maxReason+1)} {
		if _, err := f.SetAll(t.Context(), admin, list{plain}, mode, reason); !errors.As(err, new(*domain.InputError)) {
			t.Errorf("%s: got %v", mode, err)
		}
	}
	wantHistory(t, f, "plain")
}

func TestSetAllLeavesOutWhatAProviderDecides(t *testing.T) {
	f := open(t, storetest.Open(t, ""), newRelay(t, valued(`"shadow"`)).settings)
	must(t, f.SetKillSwitch(t.Context(), admin, true, "")) // it hides the provider from Decide
	refused, err := f.SetAll(t.Context(), admin, list{ck, plain}, config.On, "")
	if err != nil || !slices.Equal(refused, []string{"ck"}) {
		t.Errorf("refused %q, %v", refused, err)
	}
	wantHistory(t, f, "ck")
	wantHistory(t, f, "plain", "ada on")
}

func TestASilentProviderIsNotAskedAboutAWholeFleet(t *testing.T) {
	var asked atomic.Int64
	silent := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		asked.Add(1)
		_, _ = io.Copy(io.Discard, request.Body) // a server sees a client leave only after the body
		<-request.Context().Done()
	}))
	t.Cleanup(silent.Close)
	f := open(t, storetest.Open(t, ""), config.Flags{OFREP: config.OFREP{URL: silent.URL, Flag: "merge", Timeout: 50 * time.Millisecond}})
	for _, decision := range f.DecideAll(t.Context(), fleetOf(200)) {
		if decision != (Decision{Mode: config.Off, DecidedBy: Type, ProviderDown: true}) {
			t.Fatalf("got %+v", decision)
		}
	}
	if asked.Load() > 2*providerCallsAtOnce {
		t.Errorf("the provider was asked %d times", asked.Load())
	}
}
