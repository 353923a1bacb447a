package dropin

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/onepart/onepart/config"
)

func TestTheCallersKeyDecidesWhatIsSeen(t *testing.T) {
	s := newSite(t, true)
	private := document{"is_public": false}
	s.create(split, "",
		stored("a1", "Garlic Kraut", document{"sku": "GK"}), with(stored("t1", "Garlic Kraut", document{"list_price": 18}), private),
		with(stored("a2", "Dill Kraut", document{"sku": "DK"}), private), stored("t2", "Dill Kraut", document{"list_price": 7}),
		stored("a3", "Beet Kraut", document{"sku": "B1"}), with(stored("a4", "Beet Kraut", document{"sku": "B2"}), private), stored("t3", "Beet Kraut", document{"list_price": 5}),
		stored("a5", "Plain Kraut", document{"sku": "PK"}), stored("t5", "Plain Kraut", document{"list_price": 9}), with(stored("u5", "Plain Kraut", document{"list_price": 11}), private),
	)
	s.serve()
	const all = "a5=11 t3=5 a4=0 a3=0 a2=7 a1=18"
	public := s.scoped(document{"filter_by": "is_public:true", "expires_at": 4102444800})
	for _, q := range []string{"*", "kraut"} {
		expect(t, "everything", s.search(params{"q": q}).rows(), all)
		// The twin of two anchors stays apart, though the key sees only one of them.
		r := s.searchWith(public, params{"q": q, "facet_by": "list_price"})
		expect(t, "what is public", fmt.Sprint(r.rows(), " ", r.Get("found"), " ", verdict(r.Result)), "a5=9 t3=5 a3=0 t2=7 a1=0 5 exact")
		expect(t, "the highest public price", r.Get("facet_counts.0.stats.max").Int(), 9)
		for _, hidden := range []string{"t1", "a2", "a4", "u5"} {
			expect(t, "a word of "+hidden, strings.Contains(r.text, `"`+hidden+`"`), false)
		}
		expect(t, "a hidden price in a filter", s.searchWith(public, params{"q": q, "filter_by": live + " && list_price:>10"}).rows(), "")
	}

	r := s.searchWith(s.scoped(document{"exclude_fields": "list_price,erp_product_id"}), params{"q": "plain", "exclude_fields": "sku"})
	expect(t, "hidden prices", r.rows()+r.Get("hits.0.onepart").Raw, `a5={"priceFrom":null,"mergedIds":["t5","u5"],"warnings":[]}`)
	r = s.searchWith(s.scoped(document{"include_fields": "name"}), params{"q": "plain"})
	expect(t, "hidden ids", fmt.Sprint(r.Get("found"), verdict(r.Result)), `3["ids_hidden"]`)
	expect(t, "another customer's key", s.searchWith(s.scoped(document{"filter_by": "connection_id:=other"}), nil).Get("found").Int(), 0)

	for _, key := range []string{"wrong", "", s.scoped(document{"expires_at": 1})} {
		asked := s.during(func() { r = s.searchWith(key, nil) })
		expect(t, "a key that Typesense refuses", fmt.Sprint(r.status, len(asked), r.Get("message").Exists()), "401 1 true")
	}
	for _, request := range s.during(func() {
		s.searchWith(public, params{"q": "garlic", "sort_by": "list_price:asc", "facet_by": "list_price"})
	}) {
		if strings.HasPrefix(request, ownKey) && strings.Contains(request, "garlic") {
			t.Errorf("onepart's own key ran the caller's search: %s", request)
		}
	}

	body := `{"searches": [{"q": "plain", "x-typesense-api-key": "` + public + `"}, {"q": "plain"}]}`
	r = send(s.front, "POST /multi_search?collection="+split+"&query_by=name&filter_by=connection_id:ck", s.parentKey, body)
	expect(t, "a key for each search", rows(r.Get("results.0"))+" "+rows(r.Get("results.1")), "a5=9 a5=11")
}

// Typesense's cache tells keys apart only while they are in the query string, which they leave here.
func TestCachedAnswersStayWithTheirKey(t *testing.T) {
	s := newShop(t, false, 10)
	s.setMode(config.Off)
	found := func(connection string) int64 {
		key := url.QueryEscape(s.scoped(document{"filter_by": "connection_id:=" + connection}))
		return send(s.front, "GET /collections/"+split+"/documents/search?q=*&use_cache=true&x-typesense-api-key="+key, "", "").Get("found").Int()
	}
	expect(t, "the first customer's", found("ck"), 19)
	expect(t, "the second's", found("other"), 1)
}

func TestEachMergeIsReportedAndNoKey(t *testing.T) {
	s := newShop(t, true, 10)
	key := s.scoped(document{"filter_by": "connection_id:=ck"})
	inURL := searchOf(split, params{"q": "S7003", "num_typos": "0"}) + "&x-typesense-api-key=" + url.QueryEscape(key)
	for _, request := range s.during(func() { expect(t, "status", send(s.front, inURL, "", "").status, 200) }) {
		expect(t, "a key in a URL, which the client's span would hold", strings.Contains(request, "api-key"), false)
	}
	s.fail(func(request string) bool {
		return strings.Contains(request, "enable_overrides") && strings.HasPrefix(request, "scoped")
	})
	send(s.front, inURL, "", "")

	var names []string
	told := s.log.String()
	for _, span := range s.spans.Ended() {
		names, told = append(names, span.Name()), told+fmt.Sprint(span.Attributes(), span.Events(), span.Status())
	}
	expect(t, "the merge's span", slices.Contains(names, "merge.good"), true)
	expect(t, "its log line", strings.Count(told, `"msg":"merged duplicate goods","connection":"ck","mode":"on","rule":"single_anchor","kept_id":"a3"`), 1)
	expect(t, "the failure's log line", strings.Contains(told, "broken on purpose"), true)
	expect(t, "the key", strings.Contains(told, key[:20]) || strings.Contains(told, url.QueryEscape(key)[:20]), false)
}

func TestOnlySearchesPass(t *testing.T) {
	s := newShop(t, true, 10)
	root := strings.TrimSuffix(s.front, "/typesense")
	for _, request := range []string{
		"GET /keys", "GET /collections/" + split, "GET /collections/" + split + "/documents/export", "GET /collections/" + split + "/documents/a1",
		"DELETE /collections/" + split + "/documents/search", "POST /collections/" + split + "/documents/import", "GET /multi_search", "GET /collections//documents/search",
	} {
		var r reply
		asked := s.during(func() { r = send(s.front, request, adminKey, "") })
		if len(asked) > 0 || r.status != http.StatusNotFound && r.status != http.StatusMethodNotAllowed || !r.Get("message").Exists() {
			t.Errorf("%s: %d %s, after %q", request, r.status, r.text, asked)
		}
	}
	expect(t, "a body past the limit", send(s.front, "POST /multi_search", adminKey, strings.Repeat(" ", 4<<20+1)).status, http.StatusRequestEntityTooLarge)
	expect(t, "health", send(s.front, "GET /health", "", "").text, `{"ok":true}`)
	expect(t, "with only the host changed", send(root, searchOf(split, params{"q": "S7001", "num_typos": "0"}), adminKey, "").Get("hits.0.onepart.priceFrom").Str, "t1")

	r := send(s.front, "OPTIONS /multi_search", "", "", "Origin", "https://erp.example", "Access-Control-Request-Headers", "x-typesense-api-key")
	expect(t, "a preflight", r.header.Get("Access-Control-Allow-Origin")+" "+r.header.Get("Access-Control-Allow-Headers"), "* x-typesense-api-key")
	expect(t, "Typesense's word on origins", s.search(nil).header.Get("Access-Control-Allow-Origin"), "*")
}

func TestLoadLimitsApply(t *testing.T) {
	s := newSite(t, true)
	s.settings.Limits.MaxConcurrentPerConnection, s.settings.Limits.RatePerSubject, s.settings.Limits.BurstPerSubject = 1, 0.001, 3
	asSplit, _ := invent(10)
	s.create(split, "", asSplit...)
	s.serve()
	p := params{"q": "S7001", "num_typos": "0"}

	held, release, done := make(chan bool, 1), make(chan bool), make(chan int)
	s.fail(func(request string) bool {
		if strings.HasPrefix(request, adminKey) && strings.Contains(request, "enable_overrides") {
			held <- true
			<-release
		}
		return false
	})
	go func() { done <- s.search(p).status }()
	<-held
	expect(t, "the same key", s.search(p).status, http.StatusTooManyRequests)
	r := s.searchWith(s.parentKey, p)
	expect(t, "the same connection", fmt.Sprint(r.status, r.Get("message").Exists()), "429 true")
	close(release)
	expect(t, "the first", <-done, http.StatusOK)
	s.fail(nil)
	expect(t, "within the rate", s.search(p).status, http.StatusOK)
	expect(t, "past it", s.search(p).status, http.StatusTooManyRequests)
}
