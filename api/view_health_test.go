package api

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
)

func TestListingConnectionsLoadsNoView(t *testing.T) {
	s := newSite(t)
	var calls atomic.Int64
	s.engine.before(func(context.Context, string) error {
		calls.Add(1)
		return nil
	})
	for range 2 {
		s.get(s.admin, ck).want(200, "view.state", "idle")
		s.get(s.admin, "/api/admin/connections").want(200, "connections.#.view.state", list{"idle", "idle", "idle"},
			"connections.0.view.records", nil, "connections.0.view.secondsSinceScan", nil)
	}
	if calls.Load() > 0 {
		t.Errorf("the engine was called %d times", calls.Load())
	}
	s.get(s.user, parts+"1616RG").want(200)
	loaded := s.get(s.admin, "/api/admin/connections").want(200, "connections.#.view.state", list{"loaded", "idle", "idle"},
		"connections.0.view.records", 271, "connections.0.view.secondsFailing", nil)
	if ages := loaded.field("connections.0.view.[secondsSinceScan,secondsSinceCheck]").Raw; strings.Contains(ages, "null") {
		t.Errorf("the ages of a loaded view are %s", ages)
	}
}

func TestAFailingViewNamesNoHost(t *testing.T) {
	s := newSite(t)
	s.engine.before(func(context.Context, string) error { return errors.New("dial typesense.internal:8108: refused") })
	s.get(s.user, parts+"1616RG").want(503)
	for _, target := range []string{ck, "/api/admin/connections"} {
		answer := s.get(s.admin, target).want(200)
		answer.wantText(`"state":"failing"`)
		if strings.Contains(answer.Body.String(), "typesense.internal") {
			t.Errorf("%s has the engine's error: %s", target, answer.Body)
		}
	}
}
