package viewcache

import (
	"log/slog"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/lookup/view"
)

func TestIdleEntriesThatHoldNothingAreForgotten(t *testing.T) {
	c := New(nil, nil, 0, slog.New(slog.DiscardHandler))
	defer c.Close()
	idle := func(id string) *entry {
		e := c.use(&config.Connection{ID: id})
		e.usedAt = time.Now().Add(-idleAfter)
		return e
	}
	c.use(&config.Connection{ID: "in-use"})
	idle("never-loaded")
	idle("empty").current = &loaded{view: view.Empty(&config.Connection{})}
	idle("linked").linksRevision = 1
	idle("scanning").scan.isRunning = true
	c.takeRevisions(nil)
	if kept := slices.Sorted(maps.Keys(c.entries)); !slices.Equal(kept, []string{"in-use", "linked", "scanning"}) {
		t.Errorf("kept %q", kept)
	}
}
