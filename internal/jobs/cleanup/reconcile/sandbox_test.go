package reconcile_test

import (
	"errors"
	"testing"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/cleanup/catalog/catalogtest"
	"github.com/onepart/onepart/internal/jobs/cleanup/reconcile"
	"github.com/onepart/onepart/merge"
)

func (s *shop) into(target *config.Connection) (*reconcile.Outcome, error) {
	return s.Into(s.Context(), reconcile.NewPlan(s.load(live)), live, target)
}

func (s *shop) fillSandbox() string {
	s.Helper()
	outcome, err := s.into(sandbox)
	s.must(err)
	return outcome.Run
}

func TestSandbox(t *testing.T) {
	onEachEngine(t, kitchen(), func(s *shop) {
		before := s.dump(live)
		first := s.fillSandbox()
		s.want("the sandbox", reconciled, s.alive(sandbox))
		s.want("the connection that was read", before, s.dump(live))
		s.want("an old barcode", []string{"a=18.35"}, s.find(sandbox, config.Off, "86998200005"))
		s.want("a second run", "", s.fillSandbox())

		s.sync("alone | Deposit | deleted", "t | Kraut | price=20", "new | Relish | sku=R")
		second := s.fillSandbox()
		s.want("after a sync", []string{"a 20 t [t]", reconciled[2], reconciled[3], "new 0 []"}, s.alive(sandbox))
		s.undo(second)
		s.want("after one undo", reconciled, s.alive(sandbox))
		s.undo(first)
		s.want("after both", []string(nil), s.alive(sandbox))
		s.fillSandbox()
		s.want("records when it is filled again", 4, len(s.alive(sandbox)))
	})
}

func TestSandboxKeepsPartedRecordsApart(t *testing.T) {
	onEachEngine(t, []string{krautAnchor, krautTwin}, func(s *shop) {
		s.link(merge.Different, "a", "t")
		s.fillSandbox()
		s.want("parts", []string{"a t=18.35"}, s.find(sandbox, config.On, "kraut"))
	})
}

func TestOnlyASandboxIsWrittenInto(t *testing.T) {
	onEachEngine(t, kitchen(), func(s *shop) {
		customer := &config.Connection{ID: "customer"}
		catalogtest.Write(s, s.Engine, customer.ID, catalogtest.Records("a | Their own | sku=X"))
		s.fillSandbox()
		catalogtest.Write(s, s.Engine, sandbox.ID, catalogtest.Records("a | Imported over the copy | sku=X"))
		for _, target := range []*config.Connection{customer, sandbox, live} {
			before := s.dump(target)
			if _, err := s.into(target); err == nil || target != live && !errors.Is(err, reconcile.ErrNotSandbox) {
				s.Errorf("into %s: %v", target.ID, err)
			}
			s.want(target.ID, before, s.dump(target))
		}
	})
}
