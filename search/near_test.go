package search_test

import (
	"fmt"
	"testing"

	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/search"
)

func (f *fixture) writeMany(count int, format string) {
	f.t.Helper()
	records := make([]string, count)
	for i := range records {
		records[i] = fmt.Sprintf(`"erp_product_id": "many%[1]d", `+format, i)
	}
	f.write(records...)
}

func TestRecordsThatAreNotShownCrowdOutNoNearMiss(t *testing.T) {
	for name, crowd := range map[string][2]string{
		"deleted":     {"c-k", `"name": "Beet Mash", "delete_flag": true`},
		"a lookalike": {"CK", `"name": "Beet Mash"`},
		"hidden":      {"c-k", `"name": "Beet Mash %[1]d-Puree", "sku": "%[1]d-P"`},
	} {
		t.Run(name, func(t *testing.T) {
			enginetest.Each(t, func(t *testing.T, engine search.Engine) {
				f := newFixture(t, engine, search.Options{})
				f.scope.Connection.ID = "c-k"
				f.write(`"erp_product_id": "live", "name": "Beet Mash Organic Family Size Jar"`)
				f.scope.Connection.ID = crowd[0]
				f.writeMany(300, crowd[1])
				f.scope.Connection.ID = "c-k"
				f.expect("need beet mash pls", "live")
			})
		})
	}
}

func TestCappedNearMissesHaveNoExactTotal(t *testing.T) {
	f := newFixture(t, enginetest.Embedded(t), search.Options{})
	f.writeMany(80, `"name": "Widget red no%[1]d"`)
	if answer := f.search(search.Request{Query: "pls widget red"}); answer.TotalIsExact || !answer.HasMore {
		t.Errorf("total %d, exact: %t, more: %t", answer.Total, answer.TotalIsExact, answer.HasMore)
	}
}
