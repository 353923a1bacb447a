package reconcile_test

import (
	"log/slog"
	"regexp"
	"strings"
	"testing"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/cleanup/reconcile"
	"github.com/onepart/onepart/search"
)

// wantCount asks a newly started server for the kraut, and takes zero for no count.
func (s *shop) wantCount(when string, connection *config.Connection, mode config.Mode, want int) {
	s.Helper()
	service := search.New(s.Engine, s.Store, search.Options{Logger: slog.New(slog.DiscardHandler)})
	defer service.Close()
	answer, err := service.Search(s.Context(), search.Scope{Connection: connection, Mode: mode}, search.Request{Query: "869982000053"})
	s.must(err)
	got := 0
	if count := answer.Parts[0].UnitsPerCase; count != nil {
		got = *count
	}
	s.want("the count "+when, want, got)
}

func (s *shop) copyToSandbox() {
	s.Helper()
	_, err := s.Into(s.Context(), reconcile.NewPlan(s.load(live)), live, sandbox)
	s.must(err)
}

func TestATwinsCountSurvives(t *testing.T) {
	onEachEngine(t, []string{krautAnchor, krautTwin + " count=6"}, func(s *shop) {
		before := s.dump(live)
		s.copyToSandbox()
		s.wantCount("in a sandbox", sandbox, config.Off, 6)

		outcome := s.apply()
		fields := outcome.Changes[0].Fields
		s.want("the diff", reconcile.Field{Name: "units_per_case", To: "6"}, fields[len(fields)-1])
		s.wantCount("after the run", live, config.Off, 6)
		s.undo(outcome.Run)
		s.want("records after the undo", before, s.dump(live))

		s.apply()
		s.sync(krautAnchor)
		s.wantCount("after a rewrite", live, config.On, 6)
	})
}

func TestDifferingCountsAreLeftAlone(t *testing.T) {
	onEachEngine(t, []string{krautAnchor + " count=12", krautTwin + " count=6"}, func(s *shop) {
		outcome := s.apply()
		s.want("changes and skipped records", []any{0, []string{"a", "t"}}, []any{len(outcome.Changes), skippedIDs(outcome)})
		s.want("the reason names the field", true, strings.Contains(outcome.Skipped[0].Reason, "units_per_case"))
		s.copyToSandbox()
		s.wantCount("in a sandbox", sandbox, config.On, 0)

		s.sync(krautAnchor + " count=6")
		s.apply()
		s.wantCount("once they agree", live, config.On, 6)

		s.sync(krautAnchor + " count=12")
		before := s.dump(live)
		s.apply()
		s.want("records, where a folded one differs", before, s.dump(live))
		s.wantCount("where a folded record differs", live, config.Off, 0)
		s.copyToSandbox()
		s.wantCount("in its sandbox", sandbox, config.On, 0)
	})
}

func TestUndoOfAJournalThatHasNoCounts(t *testing.T) {
	onEachEngine(t, []string{krautAnchor + " count=6", krautTwin + " count=6"}, func(s *shop) {
		before, run := s.dump(live), s.apply().Run
		entries, err := s.Store.RunEntries(s.Context(), run)
		s.must(err)
		count := regexp.MustCompile(`"UnitsPerCase":6,`)
		for i, entry := range entries {
			s.want("the image has a count to take out", true, count.MatchString(entry.Before))
			entries[i].Before, entries[i].After = count.ReplaceAllString(entry.Before, ""), count.ReplaceAllString(entry.After, "")
		}
		s.must(s.Store.PutRunEntries(s.Context(), run, entries))
		s.want("skipped", []string(nil), skippedIDs(s.undo(run)))
		s.want("records", before, s.dump(live))
	})
}
