package reconcile_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/internal/jobs/cleanup/reconcile"
	"github.com/onepart/onepart/internal/storage/collection/collectiontest"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/store/storetest"
	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search"
	"github.com/onepart/onepart/search/embedded"
	"github.com/onepart/onepart/search/typesense"
)

var tiers = config.ExtraFields{Search: []string{"brand"}, Prices: []string{"price2", "price3"}}

const (
	tieredAnchor = `"erp_product_id": "a", "name": "Kraut", "sku": "K", "price2": 0, "price3": 2, "is_active": true`
	tieredTwin   = `"erp_product_id": "t", "name": "Kraut", "list_price": 18, "price2": 17.1, "brand": "Hillcrest", "is_active": true`
	lent         = `a=18 {"price2":17.1}`
)

func withTiers(t *testing.T, fields config.ExtraFields, test func(*shop)) {
	enginetest.EachWith(t, fields, func(t *testing.T, engine search.Engine) {
		s := newShop(t, engine, storetest.Open(t, ""))
		s.put(tieredAnchor, tieredTwin)
		test(s)
	})
}

// put writes whole records, each given as the inside of a JSON object.
func (s *shop) put(objects ...string) {
	s.Helper()
	for _, object := range objects {
		record, err := feed.ParseRecord([]byte("{" + object + "}"))
		s.must(err)
		record.Uses = &merge.Uses{Prices: tiers.Prices, Searched: tiers.Search}
		s.must(s.Engine.Write(s.Context(), live.ID, []merge.Record{record}))
	}
}

// patch changes some of a record's values, and leaves the marks of a reconcile.
func (s *shop) patch(id string, change func(*merge.Record)) {
	s.Helper()
	records, err := s.Engine.Get(s.Context(), live.ID, []string{domain.NewHandle(live.ID, "", id)})
	s.must(err)
	change(&records[0])
	s.must(s.Engine.Write(s.Context(), live.ID, records))
}

// shows compares the parts that a query finds, each as "id=price extra".
func (s *shop) shows(connection *config.Connection, mode config.Mode, query, want string) {
	s.Helper()
	service := search.New(s.Engine, s.Store, search.Options{Logger: slog.New(slog.DiscardHandler)})
	defer service.Close()
	answer, err := service.Search(s.Context(), search.Scope{Connection: connection, Mode: mode}, search.Request{Query: query})
	s.must(err)
	var parts []string
	for _, part := range answer.Parts {
		extra, _ := json.Marshal(part.Extra)
		parts = append(parts, fmt.Sprintf("%s=%s %s", part.ID, feed.OrBlank(part.Price), extra))
	}
	s.want(fmt.Sprintf("%q with the merge %s", query, mode), want, strings.Join(parts, "; "))
}

func TestARunCarriesTierPricesAndSearchFields(t *testing.T) {
	withTiers(t, tiers, func(s *shop) {
		before := s.dump(live)
		outcome := s.apply()
		fields := outcome.Changes[0].Fields
		s.want("the last changes", []reconcile.Field{{"price2", "0", "17.1"}, {"price3", "2", ""}, {"brand", "", "Hillcrest"}}, fields[len(fields)-3:])
		if kept := s.dump(live)["a"]; !strings.HasSuffix(kept, `"price2":17.1}`) {
			s.Errorf("the kept record is stored as %s", kept)
		}
		for _, mode := range []config.Mode{config.On, config.Off} {
			s.shows(live, mode, "hillcrest", lent)
		}
		s.want("a second run's changes", 0, len(s.apply().Changes))
		s.want("skipped", []string(nil), skippedIDs(s.undo(outcome.Run)))
		s.want("the records after the undo", before, s.dump(live))
	})
}

func TestTierPricesAfterAPipelinesWrite(t *testing.T) {
	price := func(r *merge.Record) { r.Price1 = decimal.NewFromInt(20) }
	tier := func(r *merge.Record) { r.Extra["price2"] = json.RawMessage("15") }
	for name, test := range map[string]struct {
		write func(*shop)
		want  string
	}{
		"the kept record rewritten":     {func(s *shop) { s.put(tieredAnchor) }, lent},
		"rewritten with its own price":  {func(s *shop) { s.put(tieredAnchor + `, "list_price": 20`) }, `a=20 {"price2":0,"price3":2}`},
		"only a price of its own":       {func(s *shop) { s.patch("a", price) }, `a=20 null`},
		"its own price and tier":        {func(s *shop) { s.patch("a", price); s.patch("a", tier) }, `a=20 {"price2":15}`},
		"only a tier of its own":        {func(s *shop) { s.patch("a", tier) }, lent},
		"the lender's tier":             {func(s *shop) { s.patch("t", tier) }, `a=18 {"price2":15}`},
		"the lender deleted by the ERP": {func(s *shop) { s.put(tieredTwin + `, "delete_flag": true`) }, lent},
	} {
		t.Run(name, func(t *testing.T) {
			withTiers(t, tiers, func(s *shop) {
				s.apply()
				test.write(s)
				s.shows(live, config.On, "K", test.want)
				s.shows(live, config.Off, "K", test.want)
				s.want("skipped", []string(nil), skippedIDs(s.apply()))
				s.shows(live, config.On, "K", test.want)
				s.want("a further run's changes", 0, len(s.apply().Changes))
			})
		})
	}
}

func TestAResumedRunStillTakesItsTierPricesBack(t *testing.T) {
	withTiers(t, tiers, func(s *shop) {
		before := s.dump(live)
		s.afterWrite(1, func() error { return errors.New("killed") })
		if _, _, err := s.Apply(s.Context(), live); err == nil {
			s.Fatal("the run was not cut short")
		}
		s.shows(live, config.On, "K", lent)
		outcome := s.apply()
		s.shows(live, config.Off, "K", lent)
		s.undo(outcome.Run)
		s.want("the records after the undo", before, s.dump(live))
	})
}

func TestASandboxHasTheTierPricesOfItsLastCopy(t *testing.T) {
	withTiers(t, tiers, func(s *shop) {
		for _, step := range [][2]string{{tieredTwin, lent}, {`"erp_product_id": "t", "name": "Kraut", "list_price": 18, "price3": 9`, `a=18 {"price3":9}`}} {
			s.put(step[0])
			_, err := s.Into(s.Context(), reconcile.NewPlan(s.load(live)), live, sandbox)
			s.must(err)
			s.shows(sandbox, config.On, "K", step[1])
		}
	})
}

func TestATierPriceThatIsOneOfTheRecordsOwn(t *testing.T) {
	enginetest.EachWith(t, config.ExtraFields{Prices: []string{"price1"}}, func(t *testing.T, engine search.Engine) {
		s := newShop(t, engine, storetest.Open(t, ""), krautAnchor)
		s.put(`"erp_product_id": "t", "name": "Kraut", "list_price": 20, "price1": 18`)
		before, outcome := s.dump(live), s.apply()
		s.shows(live, config.On, "K", `a=18 {"price1":18}`)
		s.want("a second run's changes", 0, len(s.apply().Changes))
		s.undo(outcome.Run)
		s.want("the records after the undo", before, s.dump(live))
	})
}

func TestAnUndoNeedsTheFieldsThatTheRunWrote(t *testing.T) {
	folder := t.TempDir()
	s := &shop{t, reconcile.Reconciler{Store: storetest.Open(t, "")}}
	reopen := func(fields config.ExtraFields) {
		engine, err := embedded.OpenWith(t.Context(), folder, fields)
		s.must(err)
		t.Cleanup(func() { _ = engine.Close() })
		s.Engine = engine
	}
	reopen(tiers)
	s.put(tieredAnchor, tieredTwin)
	before, run := s.dump(live), s.apply().Run
	reopen(config.ExtraFields{})
	s.want("skipped", []string{"a", "t"}, skippedIDs(s.undo(run)))
	reopen(tiers)
	s.undo(run)
	s.want("the records after the undo", before, s.dump(live))
}

func TestATierPriceThatCannotBeRemoved(t *testing.T) {
	c := collectiontest.New(t, strings.Replace(collectiontest.Pipeline, "[", `[{"name": "price3", "type": "float"},`, 1))
	const shared = `"connection_id": "live", "name": "Kraut", "delete_flag": false`
	c.Put(`{"id": "1", "erp_product_id": "a", "sku": "K", "price3": 2.5, "prices": {"old": 1}, `+shared+`}`,
		`{"id": "2", "erp_product_id": "t", "list_price": 18, "price3": 0, "prices": {"gold": "17.10"}, `+shared+`}`)
	engine, err := typesense.NewWith(c.Typesense, config.ExtraFields{Prices: []string{"price3", "prices.gold"}})
	s := &shop{t, reconcile.Reconciler{Engine: engine, Store: storetest.Open(t, "")}}
	s.must(err)
	defer engine.Close()
	before, run := c.Document("1"), s.apply().Run
	if kept := c.Document("1"); !strings.Contains(kept, `"price3":0,`) || !strings.Contains(kept, `"prices":{"gold":"17.10","old":1}`) {
		t.Errorf("the kept document is %s", kept)
	}
	s.undo(run)
	s.want("the document after the undo", before, c.Document("1"))
}

func TestARunAndItsUndoFlagNoRecordThatIsLeftOut(t *testing.T) {
	var connections enginetest.OneConnection
	fields := tiers
	fields.Connections = &connections
	activeOnly := &config.Connection{Only: config.Conditions{"is_active": true, "delete_flag": false}}
	connections.Store(activeOnly)
	withTiers(t, fields, func(s *shop) {
		s.put(`"erp_product_id": "old", "name": "Kraut", "list_price": 99, "is_active": false`)
		var inFile []string
		for _, r := range reconcile.NewPlan(s.load(live)).CleanFile() {
			inFile = append(inFile, fmt.Sprint(r.ID, " ", r.Deleted))
		}
		s.want("the clean file", []string{"a false", "old false"}, inFile)

		run := s.apply().Run
		s.put(tieredAnchor)
		s.shows(live, config.On, "kraut", lent)
		deactivate := func(r *merge.Record) { r.Extra["is_active"] = json.RawMessage("false") }
		s.patch("t", deactivate)
		s.shows(live, config.On, "kraut", `a= {"price2":0,"price3":2}`)

		s.patch("a", deactivate)
		s.want("skipped", []string(nil), skippedIDs(s.undo(run)))
		s.shows(live, config.On, "kraut", "")
		connections.Store(nil)
		defer connections.Store(activeOnly)
		s.want("the live records", []string{"a 0 []", "old 99 []", "t 18 []"}, s.alive(live))
	})
}
