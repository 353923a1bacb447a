package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/typesense/typesense-go/v3/typesense/api"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/merge"
)

const categories = 40

// proxyKinds are the places in a round. One that goes on from the one before is its second page.
var proxyKinds = []struct {
	name       string
	goesOn     bool
	isRepeated bool
	params     func(round) string
}{
	{name: "SKU", params: func(r round) string { return "q=" + r.sku }},
	{name: "Barcode", params: func(r round) string { return "q=" + r.upc }},
	{name: "Words, up to 50 hits", params: func(r round) string { return "q=" + r.fewHits }},
	{name: "Words, 51 to 250 hits", params: func(r round) string { return "q=" + r.manyHits }},
	{name: "Their next page", goesOn: true},
	{name: "The same with two facets", params: func(r round) string { return "facet_by=category,vendor&q=" + r.manyHits }},
	{name: "Browse with two facets", params: func(round) string { return "q=*&facet_by=category,vendor" }},
	{name: "Its next page", goesOn: true},
	{name: "The same browse, repeated", isRepeated: true, params: func(round) string { return "q=*&facet_by=category,vendor" }},
	{name: "Browse of one category", params: func(r round) string { return "q=*&facet_by=category,vendor&filter_by=" + r.category }},
	{name: "Browse by price, with its statistics", params: func(round) string { return "q=*&facet_by=category,list_price&sort_by=list_price:desc" }},
	{name: "Browse of a price range", params: func(r round) string { return "q=*&facet_by=category,vendor&filter_by=" + r.prices }},
}

// round is what the searches of one round ask for, escaped.
type round struct {
	query
	fewHits, manyHits, category, prices string
}

// measureProxy times searches on the Typesense routes against the same ones sent directly.
func measureProxy(ctx context.Context, o options) (*table, error) {
	return onSite(ctx, o, func(s *site) (*table, error) {
		queries, err := s.writeFaceted(ctx)
		if err != nil {
			return nil, err
		}
		sides := []*side{s.typesenseSide("Directly", s.typesense.Nodes[0])}
		rounds, err := proxyRounds(ctx, sides[0], queries)
		if err != nil {
			return nil, err
		}
		for _, mode := range []config.Mode{config.Off, config.On} {
			with := setup{name: "Merge " + string(mode), folder: filepath.Join(s.folder, string(mode)), typesense: new(s.typesense), mode: mode}
			server, err := startServer(ctx, s.binary, with, s.ids)
			if err != nil {
				return nil, err
			}
			s.servers = append(s.servers, server)
			side := s.typesenseSide(with.name, server.url+"/typesense")
			side.isRight = isTypesensesOwn
			if mode == config.On {
				side.isRight = isExact
			}
			if err := server.await(ctx, func() error { _, err := side.search(ctx, rounds[0][0]); return err }); err != nil {
				return nil, err
			}
			sides = append(sides, side)
		}
		measured := measureLatency(ctx, sides, rounds, o.latency)
		t := newTable(fmt.Sprintf("%d documents in %d connections, of which one is searched; %d searches of each kind on each side.",
			o.documents, o.connections, measured.samples()), namesOf(sides)...)
		for place, kind := range proxyKinds {
			t.compare(kind.name, "%.2f ms", measured.median(place))
		}
		return t, nil
	})
}

func isTypesensesOwn(body []byte, _ request) bool {
	return gjson.GetBytes(body, "found").Exists() && !gjson.GetBytes(body, "onepart").Exists()
}

func isExact(body []byte, r request) bool {
	return gjson.GetBytes(body, "onepart.exact").Bool() && r.isRight(gjson.GetBytes(body, "hits.#.document").Array())
}

// writeFaceted makes the collection anew with facets, which only the SKU records have values of. It
// returns queries of the first connection.
func (s *site) writeFaceted(ctx context.Context) (queries []query, err error) {
	if _, err := s.admin.Collection(s.typesense.Collection).Delete(ctx); err != nil {
		return nil, err
	}
	if err := s.createCollection(ctx, "category", "vendor"); err != nil {
		return nil, err
	}
	inventor := newInventor()
	for i := s.connections - 1; i >= 0; i-- {
		var records []merge.Record
		id := fmt.Sprint("shop", i)
		records, queries = inventor.catalog(id, uint64(i+1), s.documents/s.connections)
		var lines bytes.Buffer
		for _, r := range records {
			document := map[string]any{
				"id": id + "_" + r.ID, "connection_id": id, "erp_product_id": r.ID, "name": r.Name, "upc": r.UPC,
				"unit_of_measure": r.Unit, "list_price": r.ListPrice.InexactFloat64(), "delete_flag": r.Deleted,
			}
			if words := strings.Fields(r.Name); r.SKU != "" {
				document["sku"], document["vendor"] = r.SKU, words[0][:3]
				document["category"] = fmt.Sprint("c", crc32.ChecksumIEEE([]byte(words[2]))%categories)
			}
			if err := json.NewEncoder(&lines).Encode(document); err != nil {
				return nil, err
			}
		}
		results, err := s.admin.Collection(s.typesense.Collection).Documents().ImportJsonl(ctx, &lines, &api.ImportDocumentsParams{BatchSize: new(1000)})
		if err != nil {
			return nil, err
		}
		text, err := io.ReadAll(results)
		_ = results.Close()
		if err != nil || bytes.Contains(text, []byte(`"success":false`)) {
			return nil, fmt.Errorf("importing %s: %.200s: %w", id, text, err)
		}
		s.ids = []string{id}
	}
	return queries, nil
}

func (s *site) typesenseSide(name, base string) *side {
	address := strings.TrimRight(base, "/") + "/collections/" + s.typesense.Collection + "/documents/search?query_by=name,sku,upc,upc_case"
	return newSide(name, "X-Typesense-Api-Key", s.typesense.APIKey, func(r request) string {
		// Typesense joins two filters with &&.
		return fmt.Sprintf("%s&filter_by=connection_id:=%s&per_page=%d&page=%d&%s", address, r.connection, r.limit, r.page, r.text)
	})
}

// proxyRounds gives each search a parameter of its own, so that only a next page or a repeat can reuse work.
func proxyRounds(ctx context.Context, direct *side, queries []query) (rounds [][]request, err error) {
	const fewHits, manyHits, count = 50, 250, 5000
	var few, many []string
	for _, q := range queries {
		words := url.QueryEscape(strings.Join(q.words[:q.typed], " "))
		body, _, err := direct.call(ctx, http.MethodGet, direct.url(request{connection: q.connection, page: 1, text: "q=" + words}), nil)
		if err != nil {
			return nil, err
		}
		if found := gjson.GetBytes(body, "found").Int(); found <= fewHits {
			few = append(few, words)
		} else if found <= manyHits {
			many = append(many, words)
		}
	}
	if len(few) == 0 || len(many) == 0 {
		return nil, fmt.Errorf("the catalog is too small for words with over %d hits", fewHits)
	}
	for i := range count {
		low := i * 7 % 190
		r := round{
			query: queries[i%len(queries)], fewHits: few[i%len(few)], manyHits: many[i%len(many)],
			category: fmt.Sprint("category:=c", i%categories), prices: fmt.Sprintf("list_price:[%d..%d]", low+1, low+11),
		}
		var requests []request
		for place, kind := range proxyKinds {
			next := request{connection: r.connection, limit: pageSize, page: 1, isRight: hasEachSKUOnce}
			switch {
			case kind.goesOn:
				next.text, next.page = requests[place-1].text, 2
			case kind.isRepeated:
				next.text = kind.params(r)
			default:
				next.text = kind.params(r) + "&round=" + strconv.Itoa(i)
			}
			if place <= int(byBarcode) {
				next.isRight = r.isAmong
			}
			requests = append(requests, next)
		}
		rounds = append(rounds, requests)
	}
	return rounds, nil
}

func (q query) isAmong(documents []gjson.Result) bool {
	return slices.ContainsFunc(documents, func(document gjson.Result) bool {
		price := document.Get("list_price").Float()
		return document.Get("sku").Str == q.sku && (price == 0 && q.price == "" || strconv.FormatFloat(price, 'f', -1, 64) == q.price)
	})
}

func hasEachSKUOnce(documents []gjson.Result) bool {
	seen := map[string]bool{}
	for _, document := range documents {
		sku := document.Get("sku").Str
		if seen[sku] {
			return false
		}
		seen[sku] = sku != ""
	}
	return true
}
