package typesense_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/onepart/onepart/internal/storage/collection/collectiontest"
	"github.com/onepart/onepart/merge"
)

func TestQueriesThatShareASearchFindWhatEachWouldAlone(t *testing.T) {
	settings := collectiontest.New(t, collectiontest.Pipeline).Typesense
	server, err := url.Parse(settings.Nodes[0])
	if err != nil {
		t.Fatal(err)
	}
	// The proxy decides whether a shared search is cut off, so that the machine's load does not.
	var isCut atomic.Bool
	var searches atomic.Int32
	forward := httputil.NewSingleHostReverseProxy(server)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		query := r.URL.Query()
		if query.Has("q") {
			searches.Add(1)
		}
		if query.Has("search_cutoff_ms") && isCut.Load() {
			w.WriteHeader(http.StatusRequestTimeout)
			return
		}
		query.Del("search_cutoff_ms")
		r.URL.RawQuery = query.Encode()
		forward.ServeHTTP(w, r)
	}))
	defer proxy.Close()
	settings.Nodes = []string{proxy.URL}
	engine := open(t, settings)

	records := []merge.Record{
		{ID: "start", Name: "Lid for KR-100019"}, {ID: "whole", Name: "Lid for KR-10001"}, {ID: "gone", Name: "Gone", SKU: "KR-10001", Deleted: true},
	}
	for i := range 40 {
		records = append(records, merge.Record{ID: fmt.Sprint(i), Name: "Kraut", SKU: fmt.Sprint("KR-", 100_000+i*7%40)})
	}
	if err := engine.Write(t.Context(), "ck", append(records, merge.Record{ID: "sku", Name: "Kraut", SKU: "KR-10001"})); err != nil {
		t.Fatal(err)
	}
	for code, want := range map[string]int32{"KR-10001": 1, "kr100012": 1, "KR-99999": 1, "KR-1000": 4, "kraut": 2, "KR": 3} {
		searches.Store(0)
		queries := asTyped(code)
		together, err := engine.Search(t.Context(), "ck", queries)
		if err != nil || searches.Load() != want {
			t.Fatalf("%s took %d searches, want %d; error %v", code, searches.Load(), want, err)
		}
		finds(t, engine, queries[1], ids(together[1].Records)...)
		finds(t, engine, queries[2], ids(together[2].Records)...)

		isCut.Store(true)
		apart, err := engine.Search(t.Context(), "ck", queries)
		if isCut.Store(false); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(together[1:], apart[1:]); diff != "" {
			t.Errorf("%s has another order once its shared search is cut off:\n%s", code, diff)
		}
		for _, record := range apart[0].Records {
			if !slices.Contains(ids(together[0].Records), record.ID) {
				t.Errorf("%s: the whole SKU of %s was not found", code, record.ID)
			}
		}
	}
}
