package search_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"testing"
	"time"

	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search"
)

func (f *fixture) removable() *removable { return f.engine.Engine.(*removable) }

func (f *fixture) handle(id string) string { return search.NewHandle(f.scope.Connection.ID, "", id) }

// writeAs stores a record under a document id of the pipeline's choosing.
func (f *fixture) writeAs(handle, object string) {
	f.t.Helper()
	record := f.parse(object)[0]
	record.Handle = handle
	f.store(record)
}

func (f *fixture) expectScans(want int32) {
	f.t.Helper()
	if scans := f.engine.scans.calls.Load(); scans != want {
		f.t.Errorf("%d scans, want %d", scans, want)
	}
}

func (f *fixture) expectLine(line search.Line, want string) {
	f.t.Helper()
	if got := verdict(f.match(line)[0]); got != want {
		f.t.Errorf("%+v gives %q, want %q", line, got, want)
	}
}

const (
	strayTwin   = `"erp_product_id": "9", "name": "Old Name", "list_price": 4`
	dill        = `"erp_product_id": "8", "name": "Dill", "sku": "D1"`
	renamedTwin = `"erp_product_id": "9", "name": "Dill", "list_price": 4`
)

// expectInsertsAfter lets the connection rest for the pause, and then inserts before a search and before an order.
func (f *fixture) expectInsertsAfter(pause time.Duration) {
	f.t.Helper()
	f.write(dill)
	f.expect("1616RG", "775252@18")
	pass(pause)
	f.write(secondSKU)
	pass(3 * time.Second)
	f.expect("1616RG", "775252")
	f.write(renamedTwin)
	f.expectLine(search.Line{SKU: "D1"}, "matched 8@4")
	f.expectScans(1)
}

func TestAnInsertCountsWithinThreeSecondsAndForAnOrderAtOnce(t *testing.T) {
	for _, pause := range []time.Duration{0, 20 * time.Second} {
		serving(t, search.Options{}, func(_ *testing.T, f *fixture) { f.expectInsertsAfter(pause) })
	}
}

func TestARecordThatTheViewLacksBringsItsTwinAlong(t *testing.T) {
	for _, query := range []string{"D1", "dill"} {
		serving(t, search.Options{}, func(_ *testing.T, f *fixture) {
			f.expect("1616RG", "775252@18")
			f.write(dill, renamedTwin)
			f.expect(query, "8@4")
			f.expectScans(1)
		})
	}
}

func TestAReportedUpdateCountsAtOnceWithNoScan(t *testing.T) {
	serving(t, search.Options{}, func(_ *testing.T, f *fixture) {
		f.write(dill, strayTwin)
		f.expect("D1", "8")
		f.write(renamedTwin)
		f.report(f.handle("9"), "no such document")
		f.expect("D1", "8@4")
		f.expectScans(1)
	})
}

func TestAReportThatCannotBeReadCountsAsARefresh(t *testing.T) {
	serving(t, search.Options{}, func(_ *testing.T, f *fixture) {
		f.write(dill, strayTwin)
		f.expect("D1", "8")
		f.write(renamedTwin)
		f.report(f.handle("9"))
		f.state.change("ck", func(*search.Revision) { f.state.err = errDown })
		f.search(search.Request{Query: "D1"})
		f.expect("D1", "8@4")
	})
}

func TestAnUpdateThatNothingListsCountsAfterARefreshOrAMinute(t *testing.T) {
	for name, wait := range map[string]func(*fixture){
		"a refresh": func(f *fixture) {
			f.state.change("ck", func(r *search.Revision) { r.Catalog++ })
			pass(time.Second)
		},
		"a pause": func(*fixture) { pass(70 * time.Second) },
		"steady use": func(f *fixture) {
			for range 61 {
				f.expect("1616RG", "775252@18")
				pass(time.Second)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			serving(t, search.Options{}, func(_ *testing.T, f *fixture) {
				f.write(dill, strayTwin)
				f.expect("D1", "8")
				f.write(renamedTwin)
				wait(f)
				f.expect("D1", "8@4")
				f.expectScans(2)
			})
		})
	}
}

func TestOnceAnUnannouncedUpdateIsSeenTheNextCountsWithinSeconds(t *testing.T) {
	for _, away := range []string{`"name": "Beet Kraut"`, `"name": "Roasted Garlic Kraut 6/16 oz Pack", "delete_flag": true`} {
		for _, expectPrice := range []func(*fixture){
			func(f *fixture) { f.expect("1616RG", "775252@18") },
			func(f *fixture) { f.expectLine(search.Line{SKU: "1616RG"}, "matched 775252@18") },
		} {
			serving(t, search.Options{}, func(_ *testing.T, f *fixture) {
				expectPrice(f)
				f.write(`"erp_product_id": "109031", "list_price": 18, ` + away)
				f.expect("1616RG", "775252")
				f.write(kraut[0])
				pass(6 * time.Second)
				expectPrice(f)
				f.expectScans(2)
			})
		}
	}
}

func TestARecordThatDiffersIsMendedWithItsGroup(t *testing.T) {
	serving(t, search.Options{}, func(_ *testing.T, f *fixture) {
		f.expect("1616RG", "775252@18")
		f.write(`"erp_product_id": "109031", "name": "Garlic Kraut", "list_price": 19`, `"erp_product_id": "775252", "name": "Garlic Kraut", "sku": "GK1"`)
		f.expect("GK1", "775252@19")
		f.expect("1616RG", "")
		f.expectScans(1)
	})
}

func TestAnOrderMeetsASecondHolderOfItsCode(t *testing.T) {
	serving(t, search.Options{}, func(_ *testing.T, f *fixture) {
		f.write(dill)
		f.expectLine(search.Line{SKU: "1616RG"}, "matched 775252@18")
		f.write(`"erp_product_id": "8", "name": "Dill", "sku": "1616RG"`)
		f.expectLine(search.Line{SKU: "1616RG"}, "ambiguous? 775252@18 8")
	})
}

func TestNewDocumentIDsGiveNoWrongAnswer(t *testing.T) {
	for name, change := range map[string]func(*fixture){
		"both records": func(f *fixture) {
			f.removable().remove(f.handle("109031"), f.handle("775252"))
			f.writeAs("t2", kraut[0])
			f.writeAs("a2", kraut[1])
		},
		"the twin": func(f *fixture) {
			f.removable().remove(f.handle("109031"))
			f.writeAs("t2", kraut[0])
		},
		"ids that are dealt anew": func(f *fixture) {
			f.writeAs(f.handle("109031"), strayTwin)
			f.writeAs(f.handle("9"), kraut[0])
		},
		"another collection": func(f *fixture) {
			f.removable().replace()
			f.removable().remove(f.handle("109031"))
			f.writeAs(f.handle("9"), kraut[0])
		},
	} {
		t.Run(name, func(t *testing.T) {
			serving(t, search.Options{}, func(_ *testing.T, f *fixture) {
				f.write(strayTwin)
				f.expect("1616RG", "775252@18")
				change(f)
				f.expect("1616RG", "775252@18")
				f.expectLine(search.Line{UPC: "086998200005"}, "matched 775252@18")
			})
		})
	}
}

func TestAViewThatIsProvedWrongServesNobodyUntilTheNextScan(t *testing.T) {
	serving(t, search.Options{}, func(t *testing.T, f *fixture) {
		f.expect("1616RG", "775252@18")
		f.engine.scans.set(stall(25 * time.Second))
		f.removable().replace()
		if _, err := f.service.Match(t.Context(), f.scope, []search.Line{{SKU: "1616RG"}}); !errors.Is(err, search.ErrTwinsUnavailable) {
			t.Errorf("match gives %v", err)
		}
		f.expect("1616RG", "775252 !twins_unavailable")
		pass(10 * time.Second)
		f.expect("1616RG", "775252@18")
	})
}

func TestAfterMoreRemovalsThanMendsCanFollowALookupScans(t *testing.T) {
	serving(t, search.Options{}, func(_ *testing.T, f *fixture) {
		f.writeMany(400, `"name": "Garlic no%[1]d"`)
		f.search(search.Request{Query: "garlic"})
		pass(time.Second)
		f.writeMany(400, `"name": "Garlic no%[1]d", "delete_flag": true`)
		f.expect("garlic", "775252@18")
		f.expectScans(2)
	})
}

func TestRefreshesNeverDropTheView(t *testing.T) {
	serving(t, search.Options{}, func(t *testing.T, f *fixture) {
		f.engine.scans.set(stall(4 * time.Second))
		f.expectLine(search.Line{SKU: "1616RG"}, "matched 775252@18")
		began := time.Now()
		for range 40 {
			f.sync(func(r *search.Revision) { r.Catalog++ })
			f.expect("1616RG", "775252@18")
			f.expectLine(search.Line{SKU: "1616RG"}, "matched 775252@18")
			pass(time.Second)
		}
		if waited := time.Since(began) - 40*time.Second; waited > 0 {
			t.Errorf("lookups waited %v for scans", waited)
		}
		// Each scan is followed by a pause as long.
		f.expectScans(1 + 5)
	})
}

func TestAwaitScanOutlastsASlowRefresh(t *testing.T) {
	serving(t, search.Options{}, func(t *testing.T, f *fixture) {
		f.engine.scans.set(stall(time.Second))
		f.write(dill, strayTwin)
		f.expect("D1", "8")
		pass(time.Second)
		f.write(renamedTwin)
		f.sync(func(r *search.Revision) { r.Catalog++ })
		if err := f.service.AwaitScan(t.Context(), "ck"); err != nil {
			t.Fatal(err)
		}
		f.expect("D1", "8@4")
	})
}

func TestAnEngineThatListsNoWritesIsAskedForEveryCode(t *testing.T) {
	f := newFixture(t, newRemovable(t), search.Options{})
	f.service = search.New(struct{ search.Engine }{f.engine}, f.state, search.Options{Logger: slog.New(slog.DiscardHandler)})
	defer f.service.Close()
	f.write(kraut...)
	f.expect("1616RG", "775252@18")
	f.write(`"erp_product_id": "8", "name": "Dill", "sku": "1616RG"`, renamedTwin)
	f.expect("1616RG", "775252@18 8@4")
}

func TestLookupsAreRightOrSaySoWhileAPipelineWrites(t *testing.T) {
	f := newFixture(t, newRemovable(t), search.Options{})
	f.write(kraut...)
	ctx, stop := context.WithCancel(t.Context())
	var readers sync.WaitGroup
	readers.Go(func() { f.service.Run(ctx) })
	for range 3 {
		readers.Go(func() {
			for ctx.Err() == nil {
				found := f.search(search.Request{Query: "1616RG"})
				if got := describe(found.Parts, found.Warnings); got != "775252@18" && got != "775252 !twins_unavailable" {
					t.Errorf("the search gives %q", got)
				}
				order, err := f.service.Match(t.Context(), f.scope, []search.Line{{UPC: "086998200005"}})
				if !errors.Is(err, search.ErrTwinsUnavailable) && (err != nil || verdict(order.Results[0]) != "matched 775252@18") {
					t.Errorf("the order gives %+v, %v", order, err)
				}
			}
		})
	}
	// The good has a priced twin at every moment, though under ever new ids.
	twin := f.handle("109031")
	for i := range 40 {
		next := fmt.Sprint("twin", i)
		f.writeAs(next, kraut[0])
		f.removable().remove(twin)
		f.store(merge.Record{ID: fmt.Sprint("other", i), Name: "Beet"})
		twin = next
	}
	stop()
	readers.Wait()
	f.expectLine(search.Line{UPC: "086998200005"}, "matched 775252@18")
}
