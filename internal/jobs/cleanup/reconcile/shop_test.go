package reconcile_test

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/internal/jobs/cleanup/catalog"
	"github.com/onepart/onepart/internal/jobs/cleanup/catalog/catalogtest"
	"github.com/onepart/onepart/internal/jobs/cleanup/links"
	"github.com/onepart/onepart/internal/jobs/cleanup/reconcile"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search"
)

var (
	live    = &config.Connection{ID: "live"}
	sandbox = &config.Connection{ID: "sandbox"}
)

const (
	krautAnchor = "a | Kraut | sku=K upc=869982000053"
	krautTwin   = "t | Kraut | upc=086998200005 price=18.35"
)

func kitchen() []string {
	return []string{
		krautAnchor, krautTwin,
		"b | Kvass | sku=V", "u | Kvass | price=19.5", "v | Kvass | price=21",
		"c | Mustard | sku=M price=4", "w | Mustard | upc=859774007100",
		"p | Kraut-Puree | sku=K-P", "q | Kraut Puree",
		"alone | Deposit | price=12", "gone | Kraut | price=1 deleted",
	}
}

// shop is one installation, with a catalog in the connection live.
type shop struct {
	*testing.T
	reconcile.Reconciler
}

func newShop(t *testing.T, engine search.Engine, state *store.Store, lines ...string) *shop {
	s := &shop{t, reconcile.Reconciler{Engine: engine, Store: state, Author: "ana"}}
	s.sync(lines...)
	return s
}

func onEachEngine(t *testing.T, lines []string, test func(*shop)) {
	enginetest.Each(t, func(t *testing.T, engine search.Engine) { test(newShop(t, engine, storetest.Open(t, ""), lines...)) })
}

func (s *shop) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *shop) want(what string, want, got any) {
	s.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		s.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// sync writes records as an ERP's pipeline would.
func (s *shop) sync(lines ...string) {
	s.Helper()
	catalogtest.Write(s, s.Engine, live.ID, catalogtest.Records(lines...))
}

func (s *shop) link(kind merge.LinkKind, first, second string) {
	s.Helper()
	_, err := links.New(s.Engine, s.Store).Add(s.Context(), live, "bo", links.Request{Kind: kind, First: first, Second: second})
	s.must(err)
}

func (s *shop) load(connection *config.Connection) *catalog.Catalog {
	s.Helper()
	c, err := catalog.Load(s.Context(), s.Engine, s.Store, connection)
	s.must(err)
	return c
}

func (s *shop) apply() *reconcile.Outcome {
	s.Helper()
	_, outcome, err := s.Apply(s.Context(), live)
	s.must(err)
	return outcome
}

func (s *shop) run(id string) store.Run {
	s.Helper()
	run, err := s.Store.Run(s.Context(), id)
	s.must(err)
	return run
}

func (s *shop) undo(id string) *reconcile.Outcome {
	s.Helper()
	outcome, err := s.Undo(s.Context(), s.run(id), merge.Policy{})
	s.must(err)
	return outcome
}

// dump is every stored field of every record, by id.
func (s *shop) dump(connection *config.Connection) map[string]string {
	s.Helper()
	records := map[string]string{}
	for r := range s.load(connection).Records() {
		records[r.ID] = string(feed.AppendRecord(nil, r))
	}
	return records
}

// alive lists the live records as "id price lender [former keys]".
func (s *shop) alive(connection *config.Connection) (records []string) {
	s.Helper()
	for r := range s.load(connection).Records() {
		if price, _ := r.Price(); !r.Deleted {
			records = append(records, strings.Join(strings.Fields(fmt.Sprint(r.ID, " ", price, " ", r.PriceFrom, " ", r.FormerKeys)), " "))
		}
	}
	slices.Sort(records)
	return records
}

// find answers queries as a newly started server would, each as its parts' "id=price".
func (s *shop) find(connection *config.Connection, mode config.Mode, queries ...string) (answers []string) {
	s.Helper()
	service := search.New(s.Engine, s.Store, search.Options{Logger: slog.New(slog.DiscardHandler)})
	defer service.Close()
	for _, query := range queries {
		answer, err := service.Search(s.Context(), search.Scope{Connection: connection, Mode: mode}, search.Request{Query: query})
		s.must(err)
		var parts []string
		for _, part := range answer.Parts {
			if parts = append(parts, part.ID); part.Price != nil {
				parts[len(parts)-1] += "=" + part.Price.String()
			}
		}
		slices.Sort(parts)
		answers = append(answers, strings.Join(parts, " "))
	}
	return answers
}

func skippedIDs(outcome *reconcile.Outcome) (ids []string) {
	for _, skipped := range outcome.Skipped {
		ids = append(ids, skipped.IDs...)
	}
	return ids
}

// watched lets a test stand in for each write.
type watched struct {
	search.Engine
	write func(records []merge.Record, write func([]merge.Record) error) error
}

func (w watched) Write(ctx context.Context, connection string, records []merge.Record) error {
	return w.write(records, func(records []merge.Record) error { return w.Engine.Write(ctx, connection, records) })
}

// afterWrite calls then once, when so many writes have been made.
func (s *shop) afterWrite(count int, then func() error) {
	engine := s.Engine
	s.Engine = watched{engine, func(records []merge.Record, write func([]merge.Record) error) error {
		s.must(write(records))
		if count--; count != 0 {
			return nil
		}
		s.Engine = engine
		return then()
	}}
}
