package extra

import (
	"testing"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/config"
)

func finderOf(document string) Finder {
	return func(field string) []gjson.Result { return ValuesIn(gjson.Parse(document), field) }
}

func TestWhichValuesMatch(t *testing.T) {
	for _, test := range []struct {
		wanted        any
		match, differ []string
	}{
		{true, []string{`true`, `"TRUE"`, `"Y"`, `" yes "`, `1`, `"1"`, `[false, true]`}, []string{`false`, `"N"`, `2`, `"Active"`, `null`, `""`}},
		{false, []string{`false`, `"n"`, `0`}, []string{`true`, `null`, `""`, `"maybe"`}},
		{"Y", []string{`"y"`, `true`}, []string{`"yes"`, `1`}},
		{"Inactive", []string{`" INACTIVE"`, `["Old", "inactive"]`}, []string{`"Active"`, `"Inactive now"`, `"In-active"`, `[]`}},
		{1.5, []string{`1.50`, `"1.500"`}, []string{`15`, `"1,5"`}},
		{7, []string{`7.0`, `"7"`}, []string{`"007"`, `70`}},
		{"007", []string{`"007"`}, []string{`7`}},
		{int64(9007199254740993), []string{`9007199254740993`}, []string{`9007199254740992`}},
		{[]any{"New", nil}, []string{`"new"`, `null`, `" "`, `[]`}, []string{`"Old"`, `0`}},
	} {
		conditions := config.Conditions{"f": test.wanted}
		for matches, values := range map[bool][]string{true: test.match, false: test.differ} {
			for _, value := range values {
				find := finderOf(`{"f": ` + value + `}`)
				if LeavesOut(&config.Connection{Only: conditions}, find, "") == matches || LeavesOut(&config.Connection{Except: conditions}, find, "") != matches {
					t.Errorf("%v and %s: want a match to be %v", test.wanted, value, matches)
				}
			}
		}
	}
}

func TestOnlyNeedsEveryFieldAndExceptAny(t *testing.T) {
	connection := &config.Connection{Only: config.Conditions{"a": 1, "b": 1}, Except: config.Conditions{"c": 1, "d": 1}}
	for document, want := range map[string]bool{
		`{"a": 1, "b": 1}`: false, `{"a": 1, "b": 1, "c": 2}`: false, `{"a": 1}`: true, `{"a": 1, "b": 1, "d": 1}`: true,
	} {
		if got := LeavesOut(connection, finderOf(document), ""); got != want {
			t.Errorf("%s is left out: %v, want %v", document, got, want)
		}
	}
}

func TestSearchText(t *testing.T) {
	find := finderOf(`{"brand": "Hill", "brands": "no", "a.b": 7, "a": {"b": ["x", ""], "c": "no"}, "tags": [{"name": "red"}, {"name": "hot", "on": true}]}`)
	for field, want := range map[string]string{"brand": "Hill", "a.b": "7; x", "tags.name": "red; hot", "tags": "red; hot", "brand.name": "", "b": ""} {
		if got := SearchText([]string{field}, find); got != want {
			t.Errorf("%s holds %q, want %q", field, got, want)
		}
	}
}
