package search_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/onepart/onepart/config"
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

func TestNearMisses(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine search.Engine) {
		f := newFixture(t, engine, search.Options{})
		f.write(
			`"erp_product_id": "jar", "name": "Dill Pickles 2 lb Jar"`, `"erp_product_id": "pail", "name": "Dill Pickles 5 gallon Pail"`,
			`"erp_product_id": "bull", "name": "Red Bull 24x250ml"`, `"erp_product_id": "phone", "name": "Phone KX-TG4321B"`,
			`"erp_product_id": "g10", "name": "Sheet G10"`, `"erp_product_id": "z", "name": "Z-114", "description": "Hex bolt, zinc"`)
		for _, f.scope.Mode = range []config.Mode{config.On, config.Off} {
			for query, want := range map[string]string{
				"need dill pickles": "jar pail", "dill pickles 5gal pls": "pail jar", "dll pckls": "jar pail", "need redbull": "bull",
				"bull 250 ml asap": "bull", "need 4321 phone": "phone", "need sheet g 10": "g10", "need zinc bolt": "z",
				"wrench pls": "", "need 2 cs wrench": "",
			} {
				f.expect(query, want)
			}
		}
	})
}

func TestANearMissWaitsForOneRoundTrip(t *testing.T) {
	serving(t, search.Options{}, func(t *testing.T, f *fixture) {
		const roundTrip = 50 * time.Millisecond
		f.expect("1616RG", "775252@18")
		f.engine.searches.set(stall(roundTrip))
		f.engine.gets.set(stall(roundTrip))
		began := time.Now()
		f.expect("need garlic kraut pls", "775252@18")
		if waited := time.Since(began); waited != roundTrip {
			t.Errorf("it waited %v", waited)
		}
	})
}

func TestANearMissYieldsToWhatOnlyTheEngineKnows(t *testing.T) {
	serving(t, search.Options{}, func(t *testing.T, f *fixture) {
		f.write(dill)
		f.expect("garlic pickles", "775252@18")
		f.write(`"erp_product_id": "8", "name": "Garlic Pickles", "sku": "D1"`)
		f.expect("garlic pickles", "8")

		f.engine.searches.set(down)
		if answer, err := f.service.Search(t.Context(), f.scope, search.Request{Query: "need kraut pls"}); !errors.Is(err, search.ErrEngine) {
			t.Errorf("with the engine down it gives %+v, %v", answer, err)
		}
	})
}
