package store_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

// partIDsOf is what acme's entries in ck give for the keys, sorted.
func partIDsOf(t *testing.T, s *store.Store, keys domain.CustomerKeys) string {
	t.Helper()
	parts, err := s.CustomerParts(t.Context(), "ck", "acme", keys)
	mustSucceed(t, err)
	var ids []string
	for _, part := range parts {
		ids = append(ids, part.PartID)
	}
	slices.Sort(ids)
	return strings.Join(ids, " ")
}

func numberedParts(from, to int) (parts []domain.CustomerPart) {
	for i := from; i < to; i++ {
		parts = append(parts, domain.CustomerPart{CustomerSKU: fmt.Sprint("n", i), Name: fmt.Sprint("good ", i), PartID: fmt.Sprint("p", i)})
	}
	return parts
}

func expectCustomers(t *testing.T, s *store.Store, page store.Page, want ...store.Customer) {
	t.Helper()
	got, err := s.Customers(t.Context(), "ck", page)
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("%+v: got %v, %v, want %v", page, got, err, want)
	}
}

func TestAnEntryIsFoundByEachKeyAndOnlyForItsCustomer(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		full := domain.CustomerPart{
			CustomerSKU: "ＡB-1", Name: "Red Kraut", PartID: "a", Source: "items", Unit: "cs", Factor: "12", Price: "10.50",
			PartUnit: "each", PartCurrency: "USD", Author: "ann", UpdatedAt: time.UnixMicro(1_900_000_000_000_001).UTC(),
		}
		mustSucceed(t, s.SaveCustomerParts(t.Context(), "ck", "acme", []domain.CustomerPart{
			full, {Name: "RED  kraut", PartID: "b"}, {CustomerSKU: "red kraut", PartID: "c"}, {CustomerSKU: "ab1", PartID: "d"},
		}))
		for _, other := range [][2]string{{"ck", "ACME"}, {"ck", "acme2"}, {"ck2", "acme"}} {
			mustSucceed(t, s.SaveCustomerParts(t.Context(), other[0], other[1], []domain.CustomerPart{{CustomerSKU: "ab-1", Name: "red kraut", PartID: "a"}}))
		}
		for want, keys := range map[string]domain.CustomerKeys{
			"a":     {SKUs: []string{"ab-1"}},
			"a b":   {Names: []string{"red kraut"}},
			"c":     {SKUs: []string{"red kraut"}},
			"a b d": {SKUs: []string{"ab-1", "ab1"}, Names: []string{"red kraut"}},
			"":      {SKUs: []string{"", "a\x00\xff"}, Names: []string{""}},
		} {
			if got := partIDsOf(t, s, keys); got != want {
				t.Errorf("%q: got %q, want %q", keys, got, want)
			}
		}
		got, err := s.CustomerParts(t.Context(), "ck", "acme", domain.CustomerKeys{Names: []string{"red kraut"}})
		mustSucceed(t, err)
		slices.SortFunc(got, func(a, b domain.CustomerPart) int { return strings.Compare(a.PartID, b.PartID) })
		if diff := cmp.Diff([]domain.CustomerPart{full, {Name: "RED  kraut", PartID: "b"}}, got); diff != "" {
			t.Error(diff)
		}
	})
}

func TestTheLongestTextsAreIndexedAndKeptApart(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		// PostgreSQL compresses an index row, so the text must not repeat itself.
		random, letters := rand.New(rand.NewPCG(1, 2)), make([]rune, 511)
		for i := range letters {
			letters[i] = 0x20000 + random.Int32N(40_000)
		}
		long, customer := string(letters), string(letters[:domain.MaxCustomerIDLength])
		first, second := domain.CustomerPart{CustomerSKU: long + "a", Name: long + "a", PartID: long + "a"}, domain.CustomerPart{CustomerSKU: long + "b", Name: long + "b", PartID: long + "b"}
		mustSucceed(t, s.SaveCustomerParts(t.Context(), "ck", customer, []domain.CustomerPart{first, second}))
		got, err := s.CustomerParts(t.Context(), "ck", customer, domain.CustomerKeys{
			SKUs: []string{first.CustomerSKU}, Names: []string{domain.CustomerNameKey(first.Name)},
		})
		if err != nil || !slices.Equal(got, []domain.CustomerPart{first}) {
			t.Errorf("got %d entries, %v", len(got), err)
		}
	})
}

func TestALookupTakesMoreKeysThanAStatement(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		mustSucceed(t, s.SaveCustomerParts(t.Context(), "ck", "acme", numberedParts(0, 450)))
		var keys domain.CustomerKeys
		for _, part := range numberedParts(0, 70_000) {
			keys.SKUs = append(keys.SKUs, part.CustomerSKU)
		}
		if got := len(strings.Fields(partIDsOf(t, s, keys))); got != 450 {
			t.Errorf("got %d entries", got)
		}
	})
}

func TestTheCountFollowsEveryChange(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, all := t.Context(), store.Page{Limit: 10}
		var group sync.WaitGroup
		for i := range 4 {
			group.Go(func() {
				if err := s.SaveCustomerParts(ctx, "ck", "acme", numberedParts(i*500, i*500+600)); err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
		mustSucceed(t, s.SaveCustomerParts(ctx, "ck", "bolt", append(numberedParts(0, 2), domain.CustomerPart{CustomerSKU: "N1", PartID: "later"})))
		mustSucceed(t, s.SaveCustomerParts(ctx, "ck", "none", nil))
		expectCustomers(t, s, all, store.Customer{ID: "acme", Entries: 2100}, store.Customer{ID: "bolt", Entries: 2})
		expectCustomers(t, s, store.Page{Query: "OL", Limit: 10}, store.Customer{ID: "bolt", Entries: 2})
		expectCustomers(t, s, store.Page{After: "acme", Limit: 10}, store.Customer{ID: "bolt", Entries: 2})

		keys := []string{store.EntryKey(domain.CustomerPart{CustomerSKU: "N1"}), store.EntryKey(domain.CustomerPart{Name: "good 2"})}
		if forgotten, err := s.ForgetCustomerParts(ctx, "ck", "acme", keys); err != nil || forgotten != 1 {
			t.Errorf("forgot %d, %v", forgotten, err)
		}
		if forgotten, err := s.ForgetCustomer(ctx, "ck", "acme"); err != nil || forgotten != 2099 {
			t.Errorf("forgot %d, %v", forgotten, err)
		}
		expectCustomers(t, s, all, store.Customer{ID: "bolt", Entries: 2})
		if left, err := s.CustomerEntries(ctx, "ck", "bolt", all); err != nil || len(left) != 2 || left[1].PartID != "later" {
			t.Errorf("got %v, %v", left, err)
		}
	})
}

func TestAListsQueryIsPlainText(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		mustSucceed(t, s.SaveCustomerParts(t.Context(), "ck", "acme", []domain.CustomerPart{
			{CustomerSKU: "A_1", Name: "Crème 50% off!", PartID: "p1"}, {CustomerSKU: "AX1", Name: `C:\ 50 off`, PartID: "p2"},
		}))
		for query, want := range map[string]string{
			"": "p1p2", "a_1": "p1", "50%": "p1", "CRÈME  50": "p1", "!": "p1", `\`: "p2", "P2": "p2", "1\ncrème": "", "\x00": "", "?": "",
		} {
			entries, err := s.CustomerEntries(t.Context(), "ck", "acme", store.Page{Query: query, Limit: 10})
			got := ""
			for _, entry := range entries {
				got += entry.PartID
			}
			if err != nil || got != want {
				t.Errorf("%q: got %q, %v, want %q", query, got, err, want)
			}
		}
	})
}
