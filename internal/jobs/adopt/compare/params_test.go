package compare

import (
	"encoding/base64"
	"net/url"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/typesense/typesense-go/v3/typesense/api"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/collection"
)

func TestParamsAsPeoplePasteThem(t *testing.T) {
	const query = "query_by=name%2Cbrand&filter_by=active%3Atrue+%26%26+brand%3A%3DA&num_typos=1"
	const object = `{"query_by": "name,brand", "filter_by": "active:true && brand:=A", "num_typos": 1}`
	scoped := base64.StdEncoding.EncodeToString([]byte(strings.Repeat("d", 44) + `abcd{"num_typos": 1, "filter_by": "active:true && brand:=A", "expires_at": 1}`))
	want := Params{"query_by": "name,brand", "filter_by": "active:true && brand:=A", "num_typos": "1"}

	for pasted, pairs := range map[string][]string{
		query:               nil,
		" ?" + query + "\n": nil,
		"https://search.example/collections/products/documents/search?" + query + "&x-typesense-api-key=secret": nil,
		"query_by=name,brand&filter_by=active:true && brand:=A&num_typos=1":                                     nil,
		object: nil,
		`{"searches": [` + object + `, {"query_by": "sku"}]}`:                                                       nil,
		`{"query_by": ["name", "brand"], "filter_by": "active:true && brand:=A", "num_typos": [1], "preset": null}`: {"X-TYPESENSE-API-KEY=secret"},
		"query_by=sku&sort_by=price:asc&num_typos=1":                                                                {"query_by=name,brand", "filter_by=active:true && brand:=A", "sort_by="},
		"query_by=name,brand&num_typos=2&x-typesense-api-key=" + url.QueryEscape(scoped):                            nil,
		"": {"query_by=name,brand", "x-typesense-api-key=" + scoped},
	} {
		got, err := ReadParams(pasted, pairs)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%q and %q: %v (-want +got):\n%s", pasted, pairs, err, diff)
		}
	}
}

func TestParamsThatAreRefusedAreNotQuoted(t *testing.T) {
	for _, test := range []struct{ pasted, pair, cause string }{
		{"", "secret", "NAME=VALUE"},
		{"secret", "q=", "holds no parameter"},
		{"https://search.example/secret", "q=", "holds no parameter"},
		{`{apiKey: "secret"}`, "q=", "not valid JSON"},
		{`{"apiKey": "secret"}`, "q=", "apiKey would be ignored"},
		{`{"searches": []}`, "q=", "no search"},
		{`curl -H "X-Typesense-Api-Key: secret" "http://search.example/?q=a"`, "q=", "no parameter"},
		{`query_by=name" -H "X-TYPESENSE-API-KEY: secret"`, "q=", "no parameter"},
	} {
		_, err := ReadParams(test.pasted, []string{test.pair})
		if err == nil || !strings.Contains(err.Error(), test.cause) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q and %q: error %v, want %s", test.pasted, test.pair, err, test.cause)
		}
	}
}

func TestParamsAreCompletedForAConnection(t *testing.T) {
	layout := collection.NewLayoutWith(map[string]string{"connection_id": "tenant"}, config.ExtraFields{Search: []string{"brand", "undeclared"}})
	schema := layout.Schema(&api.CollectionResponse{Fields: []api.Field{
		{Name: "tenant", Type: "string"}, {Name: "name", Type: "string"}, {Name: "sku", Type: "string"}, {Name: "brand", Type: "string"},
		{Name: "delete_flag", Type: "bool"},
	}})
	for _, test := range []struct {
		collection string
		team, want Params
	}{
		{"products", nil, Params{"filter_by": "(tenant:=ck) && (delete_flag:!=true)"}},
		{"products_{connection}", nil, Params{"collection": "products_ck", "filter_by": "delete_flag:!=true"}},
		{"products", Params{"filter_by": "a:1 || b:2"}, Params{"filter_by": "(tenant:=ck) && (a:1 || b:2)"}},
		{"products", Params{"filter_by": "tenant:={connection} && a:1"}, Params{"filter_by": "tenant:=ck && a:1"}},
		{"products", Params{"filter_by": "a:1 && tenant:=[`other`]"}, Params{"filter_by": "a:1 && tenant:=ck"}},
		{"products", Params{"filter_by": "tenant:=[ck,shared]"}, Params{"filter_by": "tenant:=[ck,shared]"}},
		{
			"products_{connection}", Params{"preset": "for_{connection}", "q": "a", "page": "3", "collection": "products_other"},
			Params{"collection": "products_ck", "preset": "for_ck", "query_by": ""},
		},
		{
			"products", Params{"filter_by": "tenant:ck", "include_fields": "name,list_*", "exclude_fields": "id,cost"},
			Params{"filter_by": "tenant:ck", "include_fields": "name,list_*,id,price1", "exclude_fields": "cost"},
		},
	} {
		want := Params{"collection": "products", "query_by": "name,sku,brand"}.With(test.want)
		if diff := cmp.Diff(want, completed(test.team, schema, &config.Typesense{Collection: test.collection}, "ck")); diff != "" {
			t.Errorf("%v (-want +got):\n%s", test.team, diff)
		}
	}
}
