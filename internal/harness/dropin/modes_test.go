package dropin

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/store"
)

func TestWithoutTheMergeTheAnswerIsTypesenses(t *testing.T) {
	s := newShop(t, true, 10)
	isUntouched := func(why string) {
		t.Helper()
		for _, request := range [][2]string{
			{searchOf(split, params{"q": "1003", "num_typos": "0", "facet_by": "brand"}), ""},
			{searchOf(split, params{"sort_by": "nonsense"}), ""},
			{"POST /multi_search?q=*&filter_by=connection_id:ck&per_page=0", `{"searches": [{"collection": "` + split + `"}]}`},
			{"POST /multi_search", `{"searches": [`},
		} {
			got, want := send(s.front, request[0], adminKey, request[1]), send(s.url, request[0], adminKey, request[1])
			expect(t, why, fmt.Sprint(got.status, got.text), fmt.Sprint(want.status, want.text))
		}
	}
	s.setMode(config.Off)
	asked := s.during(func() { isUntouched("off") })
	expect(t, "calls with the merge off", len(asked), 8)

	s.setMode(config.Shadow)
	isUntouched("in shadow")
	outcome := <-s.shadows
	expect(t, "what would change", fmt.Sprint(outcome.Query, outcome.Decisions[0].AbsorbedIDs, *outcome.Decisions[0].PriceFrom), "1003[t3]t3")

	s.setMode(config.On)
	expect(t, "a collection that is not onepart's", send(s.front, searchOf(clean, nil), adminKey, "").Get("onepart").Exists(), false)
	if err := s.flags.SetKillSwitch(t.Context(), store.Actor{Subject: "test"}, true, ""); err != nil {
		t.Fatal(err)
	}
	isUntouched("killed")
}

func TestWhatCannotBeExactIsMergedWithinItsPage(t *testing.T) {
	s := newSite(t, true)
	s.create(split, "",
		stored("a1", "Garlic Kraut", document{"sku": "GK", "category": "Jars", "taste": []int{1, 0}}),
		stored("t1", "Garlic Kraut", document{"list_price": 18, "taste": []int{0, 1}, "note": "old"}),
		with(stored("o1", "Garlic Kraut", document{"sku": "GK"}), document{"connection_id": "other"}),
		with(stored("o2", "Garlic Kraut", document{"list_price": 99}), document{"connection_id": "other"}),
	)
	deals := namePrefix + "deals"
	s.admin("POST /collections", `{"name": "`+deals+`", "fields": [{"name": "part", "type": "string", "reference": "`+split+`.id"}, {"name": "off", "type": "int32"}]}`)
	s.deleteLater("/collections/" + deals + "?compact_store=false")
	s.put(deals, document{"part": "a1", "off": 5}, document{"part": "t1", "off": 7})
	s.serve()

	for want, p := range inOrder(map[string]params{
		`a1=18 ["vector_search"]`:              {"vector_query": "taste:([0,1], k:1)"},
		`a1=18 ["join"]`:                       {"filter_by": live + " && $" + deals + "(off:<6)"},
		`t1=18 ["join"]`:                       {"filter_by": live + " && $" + deals + "(off:>6)"},
		`o1=99 a1=18 ["no_single_connection"]`: {"filter_by": ""},
		`a1=18 ["sort"]`:                       {"q": "kraut", "sort_by": "_text_match(buckets: 2):desc,list_price:asc"},
	}) {
		r := s.search(p)
		expect(t, fmt.Sprint(p), r.rows()+" "+verdict(r.Result), want)
	}
	r := s.searchWith(s.scoped(document{"sort_by": "stock:asc"}), nil)
	expect(t, "a sort in the key", r.rows()+verdict(r.Result), `a1=18["fixed_by_key"]`)

	expect(t, "the twin's distance", s.search(params{"vector_query": "taste:([0,1], k:1)"}).Get("hits.0.vector_distance").Exists(), true)

	r = s.search(params{"group_by": "category"})
	expect(t, "groups", r.Get("grouped_hits.#.[group_key,hits.#.document.list_price]").Raw+verdict(r.Result), `[[["Jars"],[18]]]["group_by"]`)

	one := `{"collection": "` + split + `", "q": "%s", "query_by": "name,note", "filter_by": "connection_id:=%s"}`
	r = send(s.front, "POST /multi_search", adminKey, `{"union": true, "searches": [`+fmt.Sprintf(one, "old", "ck")+","+fmt.Sprintf(one, "kraut", "other")+`]}`)
	expect(t, "a union", r.rows()+r.Get("hits.#.search_index").Raw+verdict(r.Result), `a1=18 o1=99[0,1]["union"]`)

	s.fail(func(request string) bool {
		return strings.Contains(request, "facet_by") && strings.Contains(request, "enable_overrides")
	})
	r = s.search(params{"facet_by": "list_price"})
	expect(t, "a search of onepart's that fails", r.rows()+verdict(r.Result), `a1=18["incomplete"]`)

	s.fail(func(request string) bool { return strings.Contains(request, "/presets/") })
	r = s.search(params{"preset": "unknown"})
	expect(t, "a preset that cannot be read", r.rows()+verdict(r.Result), `a1=18["preset_unreadable"]`)

	s.fail(func(request string) bool { return strings.HasPrefix(request, ownKey) })
	r = s.search(params{"exclude_fields": "note"})
	expect(t, "without onepart's own key", fmt.Sprint(r.status, r.rows(), strings.Contains(verdict(r.Result), "twins_unavailable")), "200t1=18 a1=0true")
}

func TestPastTheLimitOnlyThePageIsMerged(t *testing.T) {
	s := newShop(t, false, 2900)
	r := s.search(params{"q": "lot", "per_page": "4"})
	expect(t, "words", r.Get("hits.#.document.id").Raw+verdict(r.Result), `["a2899","a2898","a2897"]["too_many_hits"]`)
	s.sameAsClean(t, adminKey, params{"sort_by": "list_price:asc,name:asc", "page": "200", "facet_by": "brand"})
}

func TestOddIDsAndLookalikes(t *testing.T) {
	s := newSite(t, true)
	s.create(split, "",
		stored("a`1", "Garlic Kraut", document{"sku": "GK"}), stored(`t\`, "Garlic Kraut", document{"list_price": 18}),
		stored("ä, (2) && x", "Dill Pickles", document{"sku": "DP"}), stored("ö|2", "Dill Pickles", document{"list_price": 7, "note": "sour"}),
		with(stored("theirs", "Dill Pickles", document{"list_price": 99}), document{"connection_id": "C-K"}),
	)
	s.serve()
	for q, want := range inOrder(map[string]string{"GK": "a`1=18", "garlic": "a`1=18", "sour": "ä, (2) && x=7", "dill": "ä, (2) && x=7", "*": "ä, (2) && x=7 a`1=18"}) {
		r := s.search(params{"q": q})
		expect(t, q, r.rows()+" "+verdict(r.Result), want+" exact")
	}
	r := s.search(params{"facet_by": "brand"})
	expect(t, "facets", r.rows()+verdict(r.Result), "ä, (2) && x=7 a`1=18"+`["odd_id"]`)
	expect(t, "the connection in capitals", s.search(params{"q": "garlic", "filter_by": "connection_id:=CK"}).rows(), "a`1=18")
}

func TestAFoldedRecordStillLendsItsPrice(t *testing.T) {
	s := newSite(t, true)
	s.create(split, "",
		stored("a1", "Garlic Kraut", document{"sku": "GK"}),
		stored("t1", "Garlic Kraut", document{"list_price": 18, "delete_flag": true, "reconciled_into": "a1"}),
		stored("a3", "Beet Kraut", document{"sku": "BK", "list_price": 5, "price_from": "t3", "reconciled_price": 5, "tiers": document{"bulk": 4}}),
		stored("t3", "Beet Kraut", document{"list_price": 5, "delete_flag": true, "reconciled_into": "a3", "tiers": document{"bulk": 3}}),
		stored("a2", "Dill Kraut", document{"sku": "DK"}), stored("t2", "Dill Kraut", document{"list_price": 7, "delete_flag": true}),
	)
	s.serve()
	r := s.search(params{"sort_by": "list_price:desc"})
	expect(t, "a rewritten kept record", r.rows()+r.Get("hits.0.onepart.priceFrom").Raw, `a1=18 a3=5 a2=0"t1"`)
	expect(t, "a tier that changed after the reconcile", r.Get("hits.1.document.tiers.bulk").Int(), 3)
	r = s.searchWith(s.scoped(document{"filter_by": live}), params{"sort_by": "list_price:desc"})
	expect(t, "under a key that hides folded records", r.rows()+" "+verdict(r.Result), "a3=5 a2=0 a1=0 exact")
	expect(t, "by its price", s.search(params{"filter_by": live + " && list_price:>6"}).rows(), "a1=18")
	expect(t, "deleted records, when asked for", s.search(params{"filter_by": "connection_id:=ck && delete_flag:=true"}).rows(), "t2=7 t3=5 t1=18")
}

func TestARecordThatIsLeftOutLendsNothing(t *testing.T) {
	s := newSite(t, true)
	if err := json.Unmarshal([]byte(`{"only": {"is_public": true}}`), &s.settings.Connections[0]); err != nil {
		t.Fatal(err)
	}
	s.create(split, "", stored("a1", "Garlic Kraut", document{"sku": "GK"}), stored("t1", "Garlic Kraut", document{"list_price": 18, "is_public": false}))
	s.serve()
	expect(t, "with the caller's filter", s.search(params{"filter_by": live + " && is_public:true"}).rows(), "a1=0")
	expect(t, "without it", s.search(nil).rows(), "t1=18 a1=0")
}

func TestEachWayOfNamingTheConnection(t *testing.T) {
	s := newSite(t, true)
	s.settings.Connections, s.settings.ConnectionDefaults = nil, &config.Connection{Merge: config.On}
	pair := []document{stored("a1", "Garlic Kraut", document{"sku": "GK"}), stored("t1", "Garlic Kraut", document{"list_price": 18})}
	s.create(split, "", pair...)
	s.admin("PUT /aliases/"+namePrefix+"alias", `{"collection_name": "`+split+`"}`)
	s.deleteLater("/aliases/" + namePrefix + "alias")
	s.serve()
	for name, request := range inOrder(map[string]string{
		"a tenant that nobody listed":  searchOf(split, nil),
		"the collection's only tenant": searchOf(split, params{"filter_by": ""}),
		"an alias of the collection":   searchOf(namePrefix+"alias", nil),
		"a filter that is not escaped": "GET /collections/" + split + "/documents/search?q=*&filter_by=stock:0&&connection_id:[ck]",
	}) {
		r := send(s.front, request, adminKey, "")
		expect(t, name, r.rows()+" "+verdict(r.Result), "a1=18 exact")
	}
	expect(t, "by a price alone", s.search(params{"filter_by": live + " && sku:=GK && list_price:>1"}).rows(), "a1=18")
	for _, request := range s.during(func() { s.search(params{"filter_by": "connection_id:=invented"}) }) {
		expect(t, "a scan for an id that has no documents", strings.HasPrefix(request, ownKey), false)
	}
}

func TestACollectionPerCustomer(t *testing.T) {
	s := newSite(t, true)
	s.settings.Typesense.Collection = namePrefix + "of_{connection}"
	s.settings.Connections, s.settings.ConnectionDefaults = []config.Connection{{ID: "off"}}, &config.Connection{Merge: config.On}
	for price, connection := range []string{"off", "one", "two"} {
		pair := []document{stored("a1", "Garlic Kraut", document{"sku": "GK"}), stored("t1", "Garlic Kraut", document{"list_price": price})}
		for _, d := range pair {
			delete(d, "connection_id")
		}
		name := namePrefix + "of_" + connection
		s.admin("POST /collections", `{"name": "`+name+`", `+strings.Replace(schemaFields, `{"name": "connection_id", "type": "string", "facet": true},`, "", 1)+`}`)
		s.deleteLater("/collections/" + name + "?compact_store=false")
		s.put(name, pair...)
	}
	s.serve()
	for connection, want := range inOrder(map[string]string{"off": "t1=0 a1=0 ", "one": "a1=1 exact", "two": "a1=2 exact"}) {
		r := send(s.front, searchOf(namePrefix+"of_"+connection, params{"q": "kraut", "filter_by": "", "facet_by": "list_price"}), adminKey, "")
		expect(t, connection, r.rows()+" "+verdict(r.Result), want)
	}
	expect(t, "a customer with no collection", send(s.front, searchOf(namePrefix+"of_none", nil), adminKey, "").status, 404)
}
