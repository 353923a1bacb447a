package flags

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

type reply struct {
	status int // 0: never answer
	body   string
}

var notFound = reply{404, `{"key": "merge", "errorCode": "FLAG_NOT_FOUND", "errorDetails": "no such flag"}`}

func valued(value string) reply {
	return reply{200, `{"key": "merge", "reason": "TARGETING_MATCH", "variant": "v", "value": ` + value + `}`}
}

// relay speaks OFREP. It gives its reply for ck, and has no flag for any other connection.
type relay struct {
	settings config.Flags
	reply    atomic.Pointer[reply]
	calls    atomic.Int64
}

func newRelay(t *testing.T, first reply) *relay {
	r := &relay{}
	r.reply.Store(&first)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		r.calls.Add(1)
		var asked struct{ Context map[string]string }
		body, _ := io.ReadAll(request.Body)
		if json.Unmarshal(body, &asked) != nil || request.URL.Path != "/ofrep/v1/evaluate/flags/merge" || request.Header.Get("Authorization") != "Bearer key" {
			http.Error(w, "", http.StatusUnauthorized)
			return
		}
		answer := notFound
		if asked.Context["targetingKey"] == "ck" && asked.Context["connectionType"] == "wherefour" {
			answer = *r.reply.Load()
		}
		if answer.status == 0 {
			<-request.Context().Done()
			return
		}
		w.WriteHeader(answer.status)
		_, _ = io.WriteString(w, answer.body)
	}))
	t.Cleanup(server.Close)
	r.settings.OFREP = config.OFREP{URL: server.URL, Token: "key", Flag: "merge", PollInterval: 10 * time.Millisecond, Timeout: 10 * time.Second}
	return r
}

func TestWhatAProviderAnswers(t *testing.T) {
	s := storetest.Open(t, "")
	must(t, open(t, s, config.Flags{}).Set(t.Context(), admin, ck, config.Off, ""))
	lastKnown := Decision{Mode: config.Shadow, DecidedBy: Provider, ProviderDown: true}
	leftToOnepart := Decision{Mode: config.Off, DecidedBy: Runtime}
	for name, c := range map[string]struct {
		reply reply
		want  Decision
	}{
		"a mode":          {valued(`"on"`), Decision{Mode: config.On, DecidedBy: Provider}},
		"true":            {valued(`true`), Decision{Mode: config.On, DecidedBy: Provider}},
		"false":           {valued(`false`), Decision{Mode: config.Off, DecidedBy: Provider}},
		"empty":           {valued(`""`), leftToOnepart},
		"no such flag":    {notFound, leftToOnepart},
		"disabled":        {reply{200, `{"key": "merge", "reason": "DISABLED", "value": null}`}, leftToOnepart},
		"no value":        {reply{200, `{"key": "merge", "reason": "DEFAULT"}`}, leftToOnepart},
		"no mode":         {valued(`"maybe"`), lastKnown},
		"a number":        {valued(`1`), lastKnown},
		"an error":        {reply{500, `{"errorDetails": "broken"}`}, lastKnown},
		"too many":        {reply{429, ``}, lastKnown},
		"a proxy's 404":   {reply{404, `no such route`}, lastKnown},
		"a proxy's page":  {reply{200, `<html>Sign in</html>`}, lastKnown},
		"a stranger's OK": {reply{200, `{"status": "ok"}`}, lastKnown},
	} {
		t.Run(name, func(t *testing.T) {
			relay := newRelay(t, valued(`"shadow"`))
			f := open(t, s, relay.settings)
			wantDecision(t, f, ck, Decision{Mode: config.Shadow, DecidedBy: Provider})
			relay.reply.Store(&c.reply)
			f.remote.ask(t.Context(), ck)
			wantDecision(t, f, ck, c.want)
		})
	}
}

func TestRequestsShareOneCallToTheProvider(t *testing.T) {
	for _, first := range []reply{valued(`"on"`), {status: 500}} {
		relay := newRelay(t, first)
		f := open(t, storetest.Open(t, ""), relay.settings)
		for range 10 {
			f.Decide(t.Context(), ck)
		}
		if calls := relay.calls.Load(); calls != 1 {
			t.Errorf("status %d: %d calls", first.status, calls)
		}
	}
}

func TestASilentProviderCountsAsDown(t *testing.T) {
	relay := newRelay(t, reply{})
	relay.settings.OFREP.Timeout = 50 * time.Millisecond
	wantDecision(t, open(t, storetest.Open(t, ""), relay.settings), ck, Decision{Mode: config.On, DecidedBy: Type, ProviderDown: true})
}

func TestOnlyTheKillSwitchOverridesAProvider(t *testing.T) {
	f := open(t, storetest.Open(t, ""), newRelay(t, valued(`"on"`)).settings)
	if err := f.Set(t.Context(), admin, ck, config.Off, ""); !errors.Is(err, ErrProviderDecides) {
		t.Errorf("got %v", err)
	}
	wantHistory(t, f, "ck")
	must(t, f.Set(t.Context(), admin, plain, config.On, ""))
	wantDecision(t, f, plain, Decision{Mode: config.On, DecidedBy: Runtime})
	must(t, f.SetKillSwitch(t.Context(), admin, true, ""))
	wantDecision(t, f, ck, Decision{Mode: config.Off, DecidedBy: KillSwitch})
}

func TestAProvidersChangeIsRecordedOnceAndSurvivesARestartInAnOutage(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		relay := newRelay(t, valued(`"shadow"`))
		replicas := []*Flags{open(t, s, relay.settings), open(t, s, relay.settings)}
		for _, next := range []reply{valued(`"shadow"`), valued(`"off"`)} {
			relay.reply.Store(&next)
			for _, f := range replicas {
				must(t, f.remote.refreshAll(t.Context()))
			}
		}
		wantHistory(t, replicas[0], "ck", "provider off the flag merge", "provider shadow the flag merge")

		relay.reply.Store(&reply{status: 503})
		wantDecision(t, open(t, s, relay.settings), ck, Decision{Mode: config.Off, DecidedBy: Provider, ProviderDown: true})
		wantDecision(t, open(t, s, config.Flags{}), ck, Decision{Mode: config.On, DecidedBy: Type})
	})
}

func TestRunFollowsTheProvider(t *testing.T) {
	relay := newRelay(t, valued(`"shadow"`))
	f := open(t, storetest.Open(t, ""), relay.settings)
	wantDecision(t, f, ck, Decision{Mode: config.Shadow, DecidedBy: Provider})
	ctx, stop := context.WithTimeout(t.Context(), 30*time.Second)
	var group sync.WaitGroup
	group.Go(func() { f.Run(ctx) })
	defer group.Wait()
	defer stop()

	relay.reply.Store(new(valued(`"off"`)))
	for f.Decide(ctx, ck).Mode != config.Off {
		must(t, ctx.Err())
		time.Sleep(time.Millisecond)
	}
}
