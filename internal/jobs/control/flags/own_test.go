package flags

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

func TestUnderTheKillSwitchTheOwnModeDoesNotWaitForTheProvider(t *testing.T) {
	provider := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the provider was asked") }))
	defer provider.Close()
	s := storetest.Open(t, "")
	must(t, s.SetFlag(t.Context(), store.Flag{Kind: string(Provider), ConnectionID: "plain", Value: "shadow"}, "", store.LogEntry{}))
	f := open(t, s, config.Flags{KillSwitch: true, OFREP: config.OFREP{URL: provider.URL, Flag: mergeFlag, Timeout: time.Minute}})

	for connection, want := range map[*config.Connection]Decision{
		plain: {Mode: config.Shadow, DecidedBy: Provider},
		ck:    {Mode: config.On, DecidedBy: Type},
	} {
		if got := f.Own(t.Context(), connection); got != want {
			t.Errorf("%s: got %+v, want %+v", connection.ID, got, want)
		}
	}
}
