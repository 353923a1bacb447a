package embedded_test

import (
	"slices"
	"testing"

	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search"
)

func TestOnlyConnectionsWithRecordsAreListed(t *testing.T) {
	engine := enginetest.Embedded(t)
	for connection, records := range map[string][]merge.Record{"a": {{ID: "1", Name: "Kraut"}}, "A": {{ID: "1", Deleted: true}}, "empty": nil} {
		if err := engine.Write(t.Context(), connection, records); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := engine.Search(t.Context(), "asked", []search.Query{{Limit: 1}}); err != nil {
		t.Fatal(err)
	}
	ids, err := engine.Connections(t.Context())
	if slices.Sort(ids); err != nil || !slices.Equal(ids, []string{"A", "a"}) {
		t.Errorf("got %q, %v", ids, err)
	}
}
