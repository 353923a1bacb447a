package reconcile_test

import (
	"testing"

	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/internal/jobs/cleanup/reconcile"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

func TestUndo(t *testing.T) {
	check := func(s *shop) {
		before := s.dump(live)
		run := s.apply().Run
		outcome := s.undo(run)
		s.want("records", before, s.dump(live))
		s.want("the outcome", []any{9, 0, reconcile.Undone}, []any{len(outcome.Changes), len(outcome.Skipped), s.run(run).Status})

		s.apply()
		s.undo(run)
		s.want("a later run, after the same undo again", reconciled, s.alive(live))
	}
	onEachEngine(t, kitchen(), check)
	storetest.Each(t, func(t *testing.T, state *store.Store) { check(newShop(t, enginetest.Embedded(t), state, kitchen()...)) })
}

func TestUndoLeavesWhatSomeoneChanged(t *testing.T) {
	for name, c := range map[string]struct {
		sync           []string
		reported, left []string
	}{
		"the anchor has its own price now": {
			[]string{krautAnchor + " price=25"}, []string{"a"}, []string{"a 25 []", "t 18.35 []"},
		},
		"the twin came back with a new price": {
			[]string{"t | Kraut | price=20"}, []string{"t"}, []string{"a 0 []", "t 20 []"},
		},
		"the twin changed and is still deleted, so the anchor keeps what it has": {
			[]string{"t | Old Kraut | deleted"}, []string{"t", "a"}, []string{"a 18.35 t [086998200005 t]"},
		},
		"a full sync has already put both back": {
			[]string{krautAnchor, krautTwin}, nil, []string{"a 0 []", "t 18.35 []"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			onEachEngine(t, []string{krautAnchor, krautTwin}, func(s *shop) {
				run := s.apply().Run
				s.sync(c.sync...)
				s.want("reported", c.reported, skippedIDs(s.undo(run)))
				s.want("live records", c.left, s.alive(live))
				s.want("whether it is partly undone", c.reported != nil, s.run(run).Status == reconcile.PartlyUndone)
			})
		})
	}
}

func TestUndoBringsBackNoOutdatedPrice(t *testing.T) {
	onEachEngine(t, []string{krautAnchor, krautTwin}, func(s *shop) {
		first := s.apply().Run
		s.sync("new | Kraut | price=12")
		second := s.apply().Run
		s.want("reported", []string{"a", "t"}, skippedIDs(s.undo(first)))
		s.want("out of order", []string{"a 12 new [086998200005 new t]"}, s.alive(live))

		s.undo(second)
		s.undo(first)
		s.want("in order", []string{"a 0 []", "new 12 []", "t 18.35 []"}, s.alive(live))
	})
}
