package searchapi

import (
	"maps"
	"strings"
	"testing"
)

func TestOwnRequestAsksTheSameWhateverItsLength(t *testing.T) {
	for filter, isMulti := range map[string]bool{
		"brand:=A&B":                          false,
		strings.Repeat("a", MaxQueryString+1): true,
		strings.Repeat("`", MaxQueryString/3): true, // Only its escaping makes it too long.
	} {
		own := OwnRequest("products", Params{"q": "*", "filter_by": filter, "enable_analytics": "true"}, "key")
		if own.IsMulti() != isMulti || len(own.Query) > MaxQueryString {
			t.Errorf("a filter of %d bytes: multi is %t, with a query of %d bytes", len(filter), own.IsMulti(), len(own.Query))
		}
		want := Params{"collection": "products", "q": "*", "filter_by": filter, "enable_analytics": "false"}
		for _, request := range []*Request{own, NewRequest(own.Collection, own.Query, own.Key, own.Body)} {
			searches := request.Searches(request.Body)
			if len(searches) != 1 || !maps.Equal(searches[0].Params, want) || searches[0].Key.Secret != "key" {
				t.Errorf("a filter of %d bytes is read as %.200v", len(filter), searches)
			}
		}
	}
}
