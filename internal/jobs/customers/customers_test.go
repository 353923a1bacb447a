package customers_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/internal/jobs/cleanup/catalog/catalogtest"
	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/internal/jobs/customers"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search"
)

// newBook is on a catalog of three sources, of which two share a market.
func newBook(t *testing.T, engine domain.Engine) *customers.Book {
	records := catalogtest.Records(
		"1 | Kraut | sku=KR unit=Cases source=shop",
		"2 | Kraut | price=18 unit=case source=shop_old",
		"1 | Kraut | sku=KR unit=each price=9 source=abroad",
		"3 | Kimchi | sku=KM unit=case price=20 source=shop",
	)
	records[3].FormerKeys = []string{"4", "5", "depot:5"}
	catalogtest.Write(t, engine, "ck", records)
	state := storetest.Open(t, "")
	service := search.New(engine, state, search.Options{})
	t.Cleanup(service.Close)
	connection := &config.Connection{ID: "ck", Sources: map[string]config.Source{
		"shop": {Market: "US", Currency: "USD", Aliases: []string{"shop_old"}}, "depot": {Market: "US", Currency: "USD"},
		"abroad": {Market: "DE", Currency: "EUR"},
	}}
	return &customers.Book{
		Lookups: service.Lookups(), Store: state, Scope: domain.Scope{Connection: connection, Mode: config.On},
		Author: "ann", Log: func(context.Context, access.Attempt) error { return nil },
	}
}

func sourceOf(t *testing.T, customer, text string) *customers.Source {
	t.Helper()
	table, err := customers.OpenTable(feed.NewFile("entries.csv", []byte(text)), feed.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return &customers.Source{Table: table, Customer: customer}
}

func importText(t *testing.T, book *customers.Book, text string) (customers.Report, error) {
	t.Helper()
	return book.Import(t.Context(), sourceOf(t, "", text), func(string, int64, int64) {})
}

func wantCustomers(t *testing.T, book *customers.Book, want string) {
	t.Helper()
	if got, _, err := book.Customers(t.Context(), customers.Page{Limit: 10}); err != nil || fmt.Sprint(got) != want {
		t.Errorf("got %v, %v, want %s", got, err, want)
	}
}

func TestAnEntryRestsOnTheRecordThatWasNamed(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine domain.Engine) {
		book := newBook(t, engine)
		for cells, want := range map[string]string{
			"2,,":         "shop:2 of shop:1, by the case in USD",
			"2,shop_old,": "shop:2 of shop:1, by the case in USD",
			"1,ABROAD,":   "abroad:1 of abroad:1, by the each in EUR",
			"abroad:1,,":  "abroad:1 of abroad:1, by the each in EUR",
			",shop,kr":    "shop:1 of shop:1, by the case in USD",
			"2,,KR":       "shop:2 of shop:1, by the case in USD",
			"4,,":         "shop:4 of shop:3, by the case in USD",
			"5,,":         "depot:5 of shop:3, by the case in USD",
			"5,depot,":    "depot:5 of shop:3, by the case in USD",
			"depot:5,,":   "depot:5 of shop:3, by the case in USD",
			"1,,":         `line 2: several goods have the id "1", such as "abroad:1" and "shop:1": give the source`,
			",,KR":        `line 2: several goods have the SKU "KR", such as "abroad:1" and "shop:1": give the source`,
			",,4":         `line 2: no good has the SKU "4"`,
			"2,abroad,":   `line 2: no good has the id "2" in the source "abroad"`,
		} {
			_, err := book.Save(t.Context(), sourceOf(t, cells+"x", "customer_sku,part_id,source,part_sku\nn,"+cells))
			got := fmt.Sprint(err)
			if entries, _, _ := book.Entries(t.Context(), cells+"x", customers.Page{Limit: 1}); len(entries) > 0 && entries[0].Part != nil {
				e := entries[0]
				got = fmt.Sprintf("%s of %s:%s, by the %s in %s", merge.Ref{Source: e.Source, ID: e.PartID}, *e.Part.Source, e.Part.ID, e.PartUnit, e.PartCurrency)
			}
			if got != want {
				t.Errorf("%s: got %s, want %s", cells, got, want)
			}
		}
	})
}

func TestHeadersSayWhoseNumberAColumnHolds(t *testing.T) {
	for header, want := range map[string]string{
		"Item #,Vendor Item #":                    "customer_sku part_sku",
		"Item #,Customer Item #":                  "part_sku customer_sku",
		"SKU,Supplier Part Number,Description":    "customer_sku part_sku name",
		"Cust. Part No.,Our P/N,U/M,Net Price":    "customer_sku part_sku unit price",
		"Customer No,Customer Name,Buyer SKU,SKU": "customer customer_sku part_sku",
		"ID,customerSku,partId":                   "customer_sku part_id",
	} {
		var got []string
		for _, column := range sourceOf(t, "", header).Columns {
			got = append(got, column.Field)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", header, got, want)
		}
	}
}

// longFile has more rows than a batch for each of two customers, whose rows alternate.
func longFile() string {
	var file strings.Builder
	file.WriteString("customer,customer_sku,part_id\n")
	for i := range 2400 {
		fmt.Fprintf(&file, "%c,%d,3\n", 'a'+i%2, i/2)
	}
	return file.String()
}

func TestAnImportWritesNothingBeforeItsLastRowIsChecked(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine domain.Engine) {
		book := newBook(t, engine)
		for lastRows, want := range map[string]string{
			"a,0,2\n":    `line 2402: line 2 has customerSku="0" too, with another part`,
			"z,0,none\n": `line 2402: no good has the id "none"`,
		} {
			if _, err := importText(t, book, longFile()+lastRows); fmt.Sprint(err) != want {
				t.Errorf("got %v, want %s", err, want)
			}
		}
		_, err := importText(t, book, strings.ReplaceAll(longFile(), ",3\n", ",none\n"))
		if faults, _ := errors.AsType[customers.Faults](err); len(faults) != customers.MaxFaults {
			t.Errorf("got %d faults", len(faults))
		}
		wantCustomers(t, book, "[]")
	})
}

func TestAChangeThatCannotBeLoggedIsNotMadeAndAnImportGoesOnLater(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine domain.Engine) {
		book, full := newBook(t, engine), errors.New("the log is full")
		working := book.Log
		book.Log = func(_ context.Context, change access.Attempt) error {
			if change.Query == "b" || change.Action == access.ActionForget {
				return full
			}
			return nil
		}
		if report, err := importText(t, book, longFile()); !errors.Is(err, full) || report != (customers.Report{Saved: 1200, Customers: 1}) {
			t.Errorf("got %+v, %v", report, err)
		}
		_, oneErr := book.Forget(t.Context(), "a", []domain.CustomerPart{{CustomerSKU: "1"}})
		if _, allErr := book.ForgetAll(t.Context(), "a"); !errors.Is(oneErr, full) || !errors.Is(allErr, full) {
			t.Errorf("got %v and %v", oneErr, allErr)
		}
		wantCustomers(t, book, fmt.Sprint([]store.Customer{{ID: "a", Entries: 1200}}))

		book.Log = working
		if report, err := importText(t, book, longFile()+"a,0,3\n"); err != nil || report != (customers.Report{Saved: 1200, Unchanged: 1200, Customers: 2}) {
			t.Errorf("got %+v, %v", report, err)
		}
		wantCustomers(t, book, "[{a 1200} {b 1200}]")
	})
}
