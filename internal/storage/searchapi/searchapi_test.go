package searchapi

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func scoped(embedded string) string {
	return base64.StdEncoding.EncodeToString([]byte(strings.Repeat("d", 44) + "pare" + embedded))
}

func TestFiltersAreCutAsTypesenseCutsThem(t *testing.T) {
	for text, want := range map[string]string{
		" a:1 ":                                     "[a:1]",
		"a:1&&b:2 && (c:3 && d:4)":                  "[a:1 b:2 c:3 d:4]",
		"a:1 || b:2 && c:3":                         "[(a:1 || b:2) c:3]",
		"a:1 && b:2 || c:3":                         "[((a:1 && b:2) || c:3)]",
		"a:=[`x && y`, `(z`] && b:=R&D":             "[a:=[`x && y`, `(z`] b:=R&D]",
		"at:(48.9, 2.3, 5 km) && b:2":               "[at:(48.9, 2.3, 5 km) b:2]",
		"at:[([1, 2], radius: 3 km)] && b:2":        "[at:[([1, 2], radius: 3 km)] b:2]",
		"(tiers.{a:1 && b:2}) && !$deals(c:1||d:2)": "[tiers.{a:1 && b:2} !$deals(c:1||d:2)]",
		"": "[]",
	} {
		filter, err := ParseFilter(text)
		if got := fmt.Sprint(filter.Conjuncts()); err != nil || got != want {
			t.Errorf("%s: got %s, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"a:1 &&", "(a:1", "a:1)", "() && a:1", "|| a:1", strings.Repeat("(", 100_000) + "a:1" + strings.Repeat(")", 100_000)} {
		if filter, err := ParseFilter(text); err == nil {
			t.Errorf("%.20s was read as %s", text, filter)
		}
	}
}

func TestOnlyOneValueNamesAConnection(t *testing.T) {
	for clause, want := range map[string]string{
		"c:=ck": "ck", "c: ck": "ck", "c:= [ `a-1` ]": "a-1", "c:7": "7",
		"c:!=ck": "", "c:[a,b]": "", "c:[`a`,`b`]": "", "c:ck*": "", "c:>7": "", "c:[1..7]": "",
	} {
		if got, isOne := (&Filter{Clause: clause}).Value(); isOne != (want != "") || isOne && got != want {
			t.Errorf("%s: got %q, %v; want %q", clause, got, isOne, want)
		}
	}
}

func TestParametersApplyInTypesensesOrder(t *testing.T) {
	key := scoped(`{"filter_by": "k:1", "per_page": 5, "expires_at": 9}`)
	body := `{"searches": [{"q": "own", "page": 2, "prefix": false, "filter_by": "b:1", "per_page": 9}, {"x-typesense-api-key": "plain"}]}`
	request := NewRequest("", "q=url+text&filter_by=a:1&&a:2&x-typesense-api-key=ignored&X-TYPESENSE-API-KEY=too", key, []byte(body))
	if want := "q=url+text&filter_by=a:1&&a:2"; request.Query != want {
		t.Errorf("the query is %s, want %s", request.Query, want)
	}
	searches := request.Searches(request.Body)
	want := []Params{
		{"q": "url text", "page": "2", "prefix": "false", "filter_by": "(a:1&&a:2) && (b:1)", "per_page": "5"},
		{"q": "url text", "filter_by": "a:1&&a:2"},
	}
	if diff := cmp.Diff(want, []Params{searches[0].Params, searches[1].Params}); diff != "" {
		t.Error(diff)
	}
	if searches[0].Key.Filter != "k:1" || searches[1].Key.Secret != "plain" {
		t.Errorf("the keys are %+v and %+v", searches[0].Key, searches[1].Key)
	}
	if got := NewRequest("path", "collection=query", "", nil).Searches(nil)[0].Params["collection"]; got != "query" {
		t.Errorf("the collection is %s, though the parameter overrides the path", got)
	}
}

func TestOnlyKeysThatSeeTheSameShareAScope(t *testing.T) {
	scope := func(key string) string { return ParseKey(key).Scope }
	if scope(scoped(`{"filter_by": "a:1", "expires_at": 1}`)) != scope(scoped(`{"expires_at": 2, "filter_by": "a:1"}`)+"\n") {
		t.Error("a later expiry makes another scope")
	}
	seen := map[string]bool{}
	for _, key := range []string{
		"plain", "another", scoped(`{}`), scoped(`{"filter_by": "a:1"}`), scoped(`{"filter_by": "a:2"}`),
		scoped(`{"filter_by": "a:1", "exclude_fields": "b"}`), scoped("\ufeff" + `{"filter_by": "a:3"}`), scoped("\ufeff" + `{"filter_by": "a:4"}`),
	} {
		if seen[scope(key)] {
			t.Errorf("%s shares a scope", key)
		}
		seen[scope(key)] = true
	}
}

func TestListsAndTheirItems(t *testing.T) {
	var got []string
	for _, text := range SplitList("price(missing_values: last):ASC, _eval(a:[1,2] && b:`x,)`):desc,at(1.5, 2):asc,") {
		item := Item(text)
		got = append(got, fmt.Sprint(item.Field(), "|", item.Options(), "|", item.IsDescending()))
	}
	if diff := cmp.Diff([]string{"price|missing_values: last|false", "_eval|a:[1,2] && b:`x,)`|true", "at|1.5, 2|false"}, got); diff != "" {
		t.Error(diff)
	}
	shown := Params{"include_fields": "name, tiers,up*", "exclude_fields": "tiers.cost"}
	for field, want := range map[string]bool{"name": true, "tiers.bulk": true, "upc": true, "tiers.cost": false, "names": false, "id": false} {
		if shown.Shows(field) != want {
			t.Errorf("%s is shown: want %v", field, want)
		}
	}
}

func FuzzFilterKeepsItsClauses(f *testing.F) {
	f.Add("a:1 && (b:=`x || y` || at:(1, 2, 3 km))")
	f.Fuzz(func(t *testing.T, text string) {
		filter, err := ParseFilter(text)
		if err != nil {
			return
		}
		rest := text
		for _, clause := range filter.Clauses() {
			var isFound bool
			if _, rest, isFound = strings.Cut(rest, clause.Clause); !isFound {
				t.Fatalf("%q is not in %q, or not in order", clause.Clause, text)
			}
		}
	})
}
