package dropin

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// broad is enough goods for a browse that is not listed in one search.
const broad = 160

func TestAnswersAreThoseOfACleanCollection(t *testing.T) {
	s := newShop(t, true, broad)
	for name, p := range inOrder(map[string]params{
		"a SKU":                      {"q": "S7003", "num_typos": "0"},
		"words":                      {"q": "garlic kraut", "facet_by": "category,list_price"},
		"a word of the kept record":  {"q": "hillside", "page": "2"},
		"a prefix and a typo":        {"q": "kimchy gin", "highlight_full_fields": "name"},
		"nothing":                    {"q": "zzzz", "facet_by": "brand"},
		"a browse":                   {"facet_by": "category,brand,stock"},
		"a later page":               {"facet_by": "category", "page": "7"},
		"past the last page":         {"page": "99"},
		"an offset":                  {"offset": "13", "limit": "4"},
		"facets alone":               {"per_page": "0", "facet_by": "list_price,brand,tiers.bulk"},
		"a facet search":             {"facet_by": "brand,list_price", "facet_query": "brand:hil"},
		"ranges of prices":           {"facet_by": "list_price(low:[0,20],high:[20,100])", "per_page": "0"},
		"a wildcard facet":           {"facet_by": "list*,br*", "per_page": "0"},
		"a category":                 {"filter_by": live + " && category:=[`Jars`,`Pails`] && brand:=`Crock, Inc`", "facet_by": "list_price"},
		"a price range":              {"filter_by": live + " && list_price:[10..20]", "facet_by": "category"},
		"no price":                   {"filter_by": live + " && list_price:=0"},
		"a tier":                     {"filter_by": live + " && tiers.bulk:<8 && stock:>0", "sort_by": "tiers.bulk:desc"},
		"a price or a category":      {"filter_by": live + " && (list_price:>42 || category:=Cans && stock:>3)"},
		"by price":                   {"sort_by": "list_price:asc", "page": "2"},
		"by price and name":          {"sort_by": "list_price:desc,name:asc", "page": "3"},
		"by stock and price":         {"sort_by": "stock:desc,list_price:asc", "page": "3"},
		"priced goods first":         {"sort_by": "_eval(list_price:>0):asc,name:asc"},
		"words by price":             {"q": "kraut", "sort_by": "list_price:asc", "filter_by": live + " && list_price:>=10"},
		"words by match, then price": {"q": "dill", "sort_by": "_text_match:desc,list_price:desc"},
		"words by stock":             {"q": "beet", "sort_by": "stock:asc"},
		"a dropped word":             {"q": "garlic 1001", "filter_by": live + " && list_price:>44"},
		"only a twin passes":         {"q": "lot 1001", "num_typos": "0", "prefix": "false", "filter_by": live + " && sku:!=S7001"},
		"some fields":                {"q": "relish", "include_fields": "name,list_price", "enable_highlight_v1": "false"},
		"all but the id":             {"exclude_fields": "id,brand"},
		"a limit on hits":            {"limit_hits": "14", "page": "2"},
		"deleted records too":        {"filter_by": "connection_id:=ck", "sort_by": "list_price:desc"},
	}) {
		t.Run(name, func(t *testing.T) { s.sameAsClean(t, adminKey, p) })
	}

	t.Run("the searches of a page with widgets", func(t *testing.T) {
		key := s.scoped(document{"filter_by": "connection_id:=ck"})
		body := func(name string) string {
			return strings.ReplaceAll(`{"searches": [
				{"collection": "C", "facet_by": "brand,list_price", "filter_by": "brand:=[Hillside] && list_price:<=30", "page": 1},
				{"collection": "C", "facet_by": "brand", "filter_by": "list_price:<=30", "per_page": 0},
				{"collection": "C", "facet_by": "list_price", "filter_by": "brand:=[Hillside]", "per_page": 0},
				{"collection": "C", "filter_by": "no_such_field:1"}]}`, `"C"`, strconv.Quote(name))
		}
		request := "POST /multi_search?q=kraut&query_by=name&filter_by=delete_flag:false&max_facet_values=99&x-typesense-api-key="
		got := send(s.front, request+strings.ReplaceAll(key, "+", "%2B"), "", body(split), "Content-Type", "text/plain").Get("results").Array()
		want := send(s.url, request, key, body(clean)).Get("results").Array()
		if len(got) != 4 || len(want) != 4 {
			t.Fatalf("got %v, want %v", got, want)
		}
		for i := range 3 {
			expect(t, fmt.Sprint("search ", i), difference(want[i], got[i]), "")
		}
		expect(t, "the failed search", got[3].Raw, want[3].Raw)
	})
}

// TestRandomSearches goes through the combinations that no list of cases would.
func TestRandomSearches(t *testing.T) {
	s := newShop(t, false, 900)
	random := rand.New(rand.NewPCG(3, 4))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	clause := func() string {
		low := 5 + random.IntN(35)
		return pick("category:="+pick(categories...), "brand:!=Hillside", fmt.Sprint("stock:>", random.IntN(5)), fmt.Sprintf("list_price:[%d..%d]", low, low+random.IntN(20)),
			fmt.Sprint("list_price:>=", low), fmt.Sprint("tiers.bulk:<", low), "sku:=[S7001,S7002,S7005,S7024]", "sku:!=S7003")
	}
	keys := []string{adminKey, s.scoped(document{"filter_by": live}), s.scoped(document{"filter_by": "is_public:true", "per_page": 40})}
	total := 0
	for range 200 {
		filter := pick(live, "connection_id:=ck")
		for range random.IntN(3) {
			filter += " && " + pick(clause(), clause(), "("+clause()+" || "+clause()+")")
		}
		p := params{
			"q": pick("*", "*", pick(foods...), pick(flavours...)+" "+pick(foods...), "hillside", "pick"), "filter_by": filter,
			"sort_by": pick("", "", "list_price:asc", "list_price:desc,name:desc", "stock:asc,list_price:desc", "name:asc", "_text_match:desc,tiers.bulk:asc",
				"stock:desc,list_price:asc,name:asc", "_eval(stock:>2 && list_price:<20):desc"),
			"facet_by": pick("", "category", "list_price,brand", "stock,tiers.bulk"), "page": pick("1", "1", "2", "9", "31"), "per_page": pick("0", "10", "10", "25"),
			"facet_strategy": "exhaustive",
		}
		total += len(s.sameAsClean(t, pick(keys...), p).Get("hits").Array())
	}
	if total < 500 {
		t.Errorf("only %d hits were compared", total)
	}
}

func TestTheDefaultSortMayBeThePrice(t *testing.T) {
	s := newSite(t, true)
	asSplit, asClean := invent(30)
	s.create(split, `"default_sorting_field": "list_price", `, asSplit...)
	s.create(clean, `"default_sorting_field": "list_price", `, asClean...)
	s.serve()
	for _, q := range []string{"*", "kraut"} {
		prices := s.sameAsClean(t, adminKey, params{"q": q}).Get("hits.#.document.list_price").Array()
		expect(t, "the dearest comes first", prices[0].Float() > prices[len(prices)-1].Float(), true)
	}
}

func TestATwinGivesItsGood(t *testing.T) {
	s := newSite(t, true)
	s.create(split, "",
		stored("a1", "Garlic Kraut", document{"sku": "GK", "upc": "869982000053", "category": "Jars", "stock": 9, "tiers": document{"bulk": 1}}),
		stored("t1", "GARLIC KRAUT", document{"upc": "111111111117", "list_price": 18.05, "note": "crunchy"}),
		stored("a2", "Dill Pickles", document{"sku": "DP", "category": "Jars", "list_price": 7, "note": "very crunchy and sour", "stock": 5}),
		stored("a3", "Beet Relish", document{"sku": "BR", "category": "Cans", "upc": "111111111118", "list_price": 3}),
		stored("p1", "Garlic Kraut-Puree", document{"sku": "GK-P"}),
	)
	s.serve()

	r := s.search(params{"q": "111111111117", "facet_by": "category,list_price"})
	expect(t, "by the twin's barcode", r.rows(), "a1=18.05")
	expect(t, "facets", r.Get("facet_counts.#.counts.0.value").Raw, `["Jars","18.05"]`)
	expect(t, "the note", r.Get("hits.0.onepart.[priceFrom,mergedIds,warnings.#.code]").Raw, `["t1",["t1"],["barcode_differs"]]`)
	expect(t, "the kept record's tier, which is not the lender's", r.Get("hits.0.document.tiers.bulk").Exists(), false)
	expect(t, "the outdated barcode in place of the right one", r.Get("hits.0.[highlight,highlights]").Raw, `[{},[]]`)
	expect(t, "the twin's highlight", r.Get("hits.0.onepart.twinHighlight.upc.snippet").Str, "<mark>111111111117</mark>")

	r = s.search(params{"q": "crunchy"})
	expect(t, "at the twin's rank", r.rows(), "a1=18.05 a2=7")
	expect(t, "a highlight that contradicts nothing", r.Get("hits.0.highlight.note.snippet").Str, "<mark>crunchy</mark>")
	expect(t, "by the kept record's stock", s.search(params{"q": "crunchy", "sort_by": "stock:asc"}).rows(), "a2=7 a1=18.05")
	expect(t, "the kept record's own highlight", s.search(params{"q": "garlic"}).Get("hits.#.highlight.name.snippet").Raw, `["<mark>Garlic</mark> Kraut"]`)

	for filter, want := range inOrder(map[string]string{"category:=Jars": "a1=18.05", "category:=Pails": "", "stock:=0 && category:=Jars": "", "list_price:>10": "a1=18.05"}) {
		expect(t, "the twin's barcode with "+filter, s.search(params{"q": "111111111117", "filter_by": live + " && " + filter}).rows(), want)
	}
	expect(t, "no typo where the twin passes as its good", s.search(params{"q": "111111111117", "filter_by": live + " && category:=[Jars,Cans]"}).rows(), "a1=18.05")
	for filter, want := range inOrder(map[string]string{
		"upc:=111111111117": "a1=18.05", "id:[t1,a3]": "a3=3 a1=18.05", "erp_product_id:=t1 && category:=Cans": "", "upc:=111111111117 || list_price:<4 && sku:=BR": "a3=3",
	}) {
		r := s.search(params{"filter_by": live + " && (" + filter + ")"})
		expect(t, filter, r.rows()+" "+verdict(r.Result), want+" exact")
	}
	expect(t, "a hidden intermediate", s.search(params{"q": "GK-P", "num_typos": "0"}).Get("found").Int(), 0)
}

func TestTheOwnersCurationHolds(t *testing.T) {
	s := newShop(t, true, broad)
	for _, name := range []string{split, clean} {
		pinned := map[string]string{split: "t", clean: "a"}[name]
		s.admin("PUT /collections/"+name+"/synonyms/cabbage", `{"synonyms": ["kraut", "cabbage"]}`)
		s.admin("PUT /collections/"+name+"/overrides/lot", `{"rule": {"query": "lot", "match": "contains"},
			"excludes": [{"id": "a158"}, {"id": "a2"}], "includes": [{"id": "`+pinned+`7", "position": 4}]}`)
		s.admin("PUT /collections/"+name+"/overrides/all", `{"rule": {"query": "*", "match": "exact"},
			"excludes": [{"id": "a157"}], "includes": [{"id": "`+pinned+`8", "position": 2}]}`)
	}
	for name, p := range inOrder(map[string]params{
		"a synonym":              {"q": "cabbage"},
		"a pin and a hidden hit": {"q": "lot", "facet_by": "brand"},
		"beside a price":         {"q": "lot", "sort_by": "list_price:desc", "filter_by": live + " && list_price:<30"},
		"in a browse":            {"facet_by": "brand"},
		"on its next page":       {"page": "2"},
		"in a browse by price":   {"sort_by": "list_price:asc", "facet_by": "list_price"},
		"the caller's own":       {"q": "kimchi", "hidden_hits": "a159,a156,a154,a153,a152", "pinned_hits": "a3:1"},
	}) {
		t.Run(name, func(t *testing.T) { s.sameAsClean(t, adminKey, p) })
	}
	expect(t, "a hidden good by its twin's barcode", s.search(params{"q": "900000000003", "num_typos": "0", "hidden_hits": "a3"}).rows(), "")

	s.admin("PUT /presets/"+namePrefix+"cheap", `{"value": {"filter_by": "list_price:<15", "sort_by": "list_price:desc"}}`)
	s.deleteLater("/presets/" + namePrefix + "cheap")
	r := s.sameAsClean(t, adminKey, params{"q": "kraut", "preset": namePrefix + "cheap"})
	expect(t, "a preset's filter", r.Get("hits.0.document.list_price").Float() < 15 && r.Get("found").Int() > 0, true)
}

func TestPagingAndTypingReuseTheirWork(t *testing.T) {
	s := newShop(t, true, broad)
	count := func(p params, part string) (times int) {
		for _, request := range s.during(func() { s.sameAsClean(t, adminKey, p) }) {
			if strings.Contains(request, split) && strings.Contains(request, part) {
				times++
			}
		}
		return times
	}
	const listing, hiding = "per_page=250", "hidden_hits"
	words, browse := params{"q": "lot", "facet_by": "brand"}, params{"facet_by": "brand"}
	expect(t, "stretches listed for the first page", count(words, listing), 2)
	expect(t, "for the next", count(words.With(params{"page": "2"}), listing), 0)
	count(params{"q": "lot kra"}, listing)
	expect(t, "after a backspace", count(words, listing), 0)
	expect(t, "passes for a browse", count(browse, hiding), 1)
	expect(t, "for its next page", count(browse.With(params{"page": "2"}), hiding), 0)
}

func TestNothingThatIsKeptOutlivesAPrice(t *testing.T) {
	s := newShop(t, true, broad)
	searches := []params{
		{"sort_by": "list_price:desc"}, {"q": "lot", "filter_by": live + " && list_price:>100"},
		{"filter_by": live + " && stock:>=0", "facet_by": "list_price", "per_page": "0"}, {"q": "1003", "num_typos": "0"},
	}
	check := func() (top gjson.Result) {
		for _, p := range searches {
			top = s.sameAsClean(t, adminKey, p).Get("hits.0")
		}
		return top
	}
	check()
	s.put(split, document{"id": "t3", "list_price": 500})
	s.put(clean, document{"id": "a3", "list_price": 500})
	expect(t, "the twin's new price", check().Get("document.list_price").Int(), 500)

	own := document{"id": "a3", "list_price": 600, "tiers": document{"bulk": 590}}
	s.put(split, own)
	s.put(clean, own)
	expect(t, "the kept record's own", check().Get("[document.list_price,onepart.priceFrom,onepart.warnings.#.code]").Raw, `[600,null,["price_conflict"]]`)
}

// Typesense's own answer to these searches is the same before and after, since it never finds the kept record.
func TestAGoodThatFailsTheFilterGoesAtOnce(t *testing.T) {
	s := newSite(t, true)
	s.create(split, "", stored("a1", "Garlic Kraut", document{"sku": "GK"}), stored("t1", "Garlic Kraut", document{"list_price": 18, "note": "crunchy"}))
	s.serve()
	const public = live + " && is_public:true"
	check := func(want string) {
		for _, p := range []params{{"q": "crunchy", "filter_by": public}, {"filter_by": public + " && list_price:>1"}, {"filter_by": public + " && id:t1"}} {
			r := s.search(p)
			expect(t, fmt.Sprint(p), r.rows()+verdict(r.Result), want+"exact")
		}
	}
	check("a1=18")
	s.put(split, document{"id": "a1", "is_public": false})
	check("")
}

func TestInsertsAndRemovalsCountForTheSearchThatMeetsThem(t *testing.T) {
	s := newShop(t, false, broad)
	s.sameAsClean(t, adminKey, params{"facet_by": "brand"})
	anchor := stored("new-a", "Fresh Horseradish", document{"sku": "FH", "brand": "Hillside"})
	s.put(split, anchor, stored("new-t", "Fresh Horseradish", document{"list_price": 4}))
	s.put(clean, with(anchor, document{"list_price": 4}))
	expect(t, "the newest", s.sameAsClean(t, adminKey, params{"facet_by": "brand"}).Get("hits.0.document.list_price").Int(), 4)

	// A second anchor parts the twin from the first.
	rival := stored("new-b", "Fresh Horseradish", document{"sku": "FH2"})
	s.put(split, rival)
	r := s.search(params{"per_page": "3"})
	expect(t, "a twin that has become a doubt", fmt.Sprint(r.rows(), " ", r.Get("found"), verdict(r.Result)), "new-b=0 new-t=4 new-a=0 163exact")

	s.admin("DELETE /collections/"+split+"/documents/new-b", "")
	s.admin("DELETE /collections/"+split+"/documents/new-a", "")
	r = s.search(params{"q": "horseradish"})
	expect(t, "a twin whose kept record is gone", r.rows()+" "+verdict(r.Result), "new-t=4 exact")
	expect(t, "in a browse", s.search(params{"facet_by": "brand", "per_page": "1"}).rows(), "new-t=4")

	// This twin is on no page that is asked for, so only the sign of a removal can bring it back.
	s.admin("DELETE /collections/"+split+"/documents/a1", "")
	for deadline := time.Now().Add(time.Minute); s.search(params{"per_page": "0"}).Get("found").Int() != broad+1; time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the twin of a removed record stays hidden")
		}
	}
}
