package main

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/merge"
)

// The benchmark fails on a wrong price, so the prices that it expects must be the merge's own.
func TestQueriesExpectWhatTheMergeGives(t *testing.T) {
	records, queries := newInventor().catalog("shop", 2, 5000)
	again, _ := newInventor().catalog("shop", 2, 5000)
	if len(records) != 5000 || !cmp.Equal(records, again) {
		t.Fatalf("%d records, or not the same on each run", len(records))
	}
	prices := map[string]string{}
	for _, good := range merge.MergeDuplicateGoods(records, merge.Policy{}) {
		if prices[good.Kept.SKU] = ""; good.Price.IsPositive() {
			prices[good.Kept.SKU] = good.Price.String()
		}
	}
	priced := 0
	for _, q := range queries {
		if price, found := prices[q.sku]; !found || price != q.price {
			t.Errorf("%s: the merge gives %q, the query expects %q", q.sku, price, q.price)
		} else if price != "" {
			priced++
		}
	}
	if priced < len(queries)/2 {
		t.Errorf("only %d of %d queries need a twin", priced, len(queries))
	}
}

// answering is a onepart that always says the same.
func answering(t *testing.T, status int, body string) *side {
	fake := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(fake.Close)
	s := newSide("fake", "Authorization", "", func(request) string { return fake.URL })
	s.server = &server{url: fake.URL}
	return s
}

const krautAnswer = `{"parts": [{"sku": "A1", "name": "Roasted Garlic Kraut", "price": 18.5}], "warnings": []}`

var kraut = query{sku: "A1", price: "18.5", words: []string{"roasted", "garlic", "kraut"}, typed: 2}

func TestAWrongAnswerIsRefused(t *testing.T) {
	for _, k := range allKinds {
		if _, err := answering(t, http.StatusOK, krautAnswer).search(t.Context(), kraut.request(k)); err != nil {
			t.Error(err)
		}
	}
	for _, c := range []struct {
		kind       kind
		old, wrong string
	}{
		{bySKU, "A1", "A2"}, {byBarcode, "18.5", "null"}, {bySKU, "[]", `[{"code": "twins_unavailable"}]`}, {bySKU, "parts", "none"},
		{byWords, "Garlic", "Onion"}, {byKeystroke, "Roasted", "Toasted"}, {byNearMiss, "Kraut", "Puree"},
	} {
		onepart := answering(t, http.StatusOK, strings.Replace(krautAnswer, c.old, c.wrong, 1))
		if _, err := onepart.search(t.Context(), kraut.request(c.kind)); !errors.Is(err, errWrongAnswer) {
			t.Errorf("%s, answered with %s: %v", c.kind, c.wrong, err)
		}
	}
}

func TestAPageMustBeFullOfDifferentGoodsWithTheWord(t *testing.T) {
	goods := []merge.Good{{Kept: &merge.Record{Name: "a pack"}}, {Kept: &merge.Record{Name: "b pack"}}, {Kept: &merge.Record{Name: "c"}}}
	const a, b, c = `{"id": "a", "name": "a pack"}`, `{"id": "b", "name": "b pack"}`, `{"id": "c", "name": "c"}`
	for parts, want := range map[string]bool{a + "," + b: true, a: false, a + "," + a: false, a + "," + c: false} {
		if got := pageOf(goods, "pack", 1).isRight(gjson.Parse("[" + parts + "]").Array()); got != want {
			t.Errorf("%s: right is %v", parts, got)
		}
	}
}

func TestAFailureFillsItsCellAndTheOthersAreMeasured(t *testing.T) {
	right := answering(t, http.StatusOK, krautAnswer)
	sides := []*side{right, answering(t, http.StatusGatewayTimeout, ""), answering(t, http.StatusOK, "{}"), right}
	result := &table{}
	result.compare("SKU", "%.2f ms", measureLatency(t.Context(), sides, roundsOf([]query{kraut}, bySKU), 0).median(0))
	if row := result.text.String(); !strings.Contains(row, " ms | status 504 | wrong answer | ") || !strings.HasSuffix(row, "×) |\n") || len(result.failures) != 2 {
		t.Errorf("%d failures in %s", len(result.failures), row)
	}
}

func TestTheProxyCountsBytesAndScansAtOnce(t *testing.T) {
	const size = 100_000
	paths := []string{"/collections/c/documents/export", "/collections/c/documents/export", "/multi_search"}
	var arrived, clients sync.WaitGroup
	arrived.Add(len(paths))
	typesense := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		arrived.Done()
		arrived.Wait()
		_, _ = w.Write(make([]byte, size))
	}))
	defer typesense.Close()
	p, err := startProxy(typesense.URL)
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		clients.Go(func() {
			if _, _, err := newSide("", "Key", "", nil).call(t.Context(), http.MethodGet, p.URL+path, nil); err != nil {
				t.Error(err)
			}
		})
	}
	clients.Wait()
	p.Close()
	if sent, most := int(p.sent.Load()), p.mostScansAtOnce(); sent/size != len(paths) || most != 2 {
		t.Errorf("%d bytes and %d scans at once", sent, most)
	}
}
