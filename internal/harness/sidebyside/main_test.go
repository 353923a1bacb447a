package main

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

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
		if price, found := prices[q.texts[bySKU]]; !found || price != q.price {
			t.Errorf("%s: the merge gives %q, the query expects %q", q.texts[bySKU], price, q.price)
		} else if price != "" {
			priced++
		}
	}
	if priced < len(queries)/2 {
		t.Errorf("only %d of %d queries need a twin", priced, len(queries))
	}
}

func TestAWrongAnswerIsRefused(t *testing.T) {
	const right = `{"parts": [{"sku": "A1", "price": 18.5}], "warnings": []}`
	s, q := &side{server: &server{}}, &query{texts: [kinds]string{bySKU: "A1"}, price: "18.5"}
	if err := s.check(q, bySKU, []byte(right)); err != nil {
		t.Error(err)
	}
	for old, wrong := range map[string]string{"A1": "A2", "18.5": "null", "[]": `[{"code": "twins_unavailable"}]`, "parts": "none"} {
		if s.check(q, byBarcode, []byte(strings.Replace(right, old, wrong, 1))) == nil {
			t.Errorf("an answer with %s passed", wrong)
		}
	}
}
