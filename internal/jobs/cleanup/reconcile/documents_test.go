package reconcile_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/cleanup/reconcile"
	"github.com/onepart/onepart/internal/jobs/importer"
	"github.com/onepart/onepart/internal/storage/collection/collectiontest"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/store/storetest"
	"github.com/onepart/onepart/search/typesense"
)

// form is one way to store a field: its declared type, if any, and the JSON of its values. An empty
// value leaves the field out, and # stands for a number that no other document has.
type form struct {
	declared string
	values   []string
}

var (
	noPriceForms = map[string][]string{"float": {"", "0"}, "string": {"", `""`, `"0.00"`, `"$19.00"`}, "": {"", "null", "0", `"n/a"`, "[1,2]"}}
	priceForms   = map[string][]string{"float": {"18", "18.5"}, "string": {`"18.50"`, `" 7 "`}, "": {"18.5", `"18.500"`}}
	skuForms     = []form{{"string", []string{`"S#"`, `" s-# "`}}, {"string[]", []string{`["S#","other"]`}}, {"int64", []string{"#"}}}
	otherForms   = map[string][]form{
		"upc": {
			{"string", []string{"", `""`, `" 07000000# "`}}, {"string[]", []string{"[]", `["7000000#","8000000#"]`, `["","7000000#"]`}},
			{"int64[]", []string{"", "[7000000#,8000000#]"}}, {"", []string{"null", "7000000#", `[7000000#,"08000000#"]`}},
		},
		"delete_flag": {
			{"bool", []string{"", "false"}}, {"string", []string{`"N"`}}, {"string", []string{"", `""`, `"No"`, `"active"`}},
			{"int32", []string{"0"}}, {"", []string{"", "null", "0", `"f"`}},
		},
		"price1":      {{"", []string{"", "null", "0", `"call us"`, "-1"}}},
		"description": {{"string[]", []string{"", `["Crisp","Raw"]`}}, {"", []string{"null", "12.5", `{"en":"Crisp"}`}}},
		"units_per_case": {
			{"int32", []string{"", "0", "6"}}, {"string", []string{"", `"6"`, `"6.0"`, `"n/a"`}}, {"", []string{"", "null", "6", `"6"`, "2.5"}},
		},
		"price_from":  {{"", []string{"", "", "null", `""`}}},
		"former_keys": {{"", []string{"", "", "null", "[]", `"old#"`, "[#1]"}}},
		"raw_source":  {{"", []string{"", "null", `""`, `"legacy"`}}},
		"brand":       {{"", []string{"", "null", `{"id":9007199254740993,"logo":null}`, `[null,"x"]`}}},
		"bin":         {{"", []string{"null", `"A4"`, "1.0e21"}}},
	}
)

// oddCollection is a pipeline's collection, with each field in a form of its own.
type oddCollection struct {
	*collectiontest.Collection
	priceField string
}

const oddGoods = 12

func newOddCollection(t *testing.T, random *rand.Rand) oddCollection {
	pick := func(values []string) string { return values[random.IntN(len(values))] }
	priceField, priceType := pick([]string{"list_price", "pricing.list"}), pick([]string{"float", "string", ""})
	forms := map[string]form{"sku": skuForms[random.IntN(len(skuForms))], priceField: {declared: priceType}}
	for _, name := range slices.Sorted(maps.Keys(otherForms)) {
		forms[name] = otherForms[name][random.IntN(len(otherForms[name]))]
	}
	names := slices.Sorted(maps.Keys(forms))
	fields := `{"name": "connection_id", "type": "string"}, {"name": "erp_product_id", "type": "string"}, {"name": "name", "type": "string"}`
	for _, name := range names {
		if forms[name].declared != "" {
			fields += fmt.Sprintf(`, {"name": %q, "type": %q, "optional": true}`, name, forms[name].declared)
		}
	}
	c := oddCollection{collectiontest.New(t, `{"enable_nested_fields": true, "fields": [`+fields+`]}`), priceField}
	c.Fields = map[string]string{"list_price": priceField}

	var documents []string
	for i := range 2 * oddGoods {
		isTwin := i%2 == 1
		document := fmt.Sprintf(`{"id": "%d", "connection_id": "live", "erp_product_id": "%[1]d", "name": "Kraut %d", "source": %q`, i, i/2, pick([]string{"erp", "erp_old"}))
		for _, name := range names {
			values := forms[name].values
			switch {
			case name == priceField && isTwin:
				values = priceForms[priceType]
			case name == priceField:
				values = noPriceForms[priceType]
			case name == "sku" && isTwin:
				continue
			}
			value := strings.ReplaceAll(pick(values), "#", fmt.Sprint(100+i))
			if value != "" && name == "pricing.list" {
				document += `, "pricing": {` + pick([]string{"", `"cost": null, `}) + `"list": ` + value + "}"
			} else if value != "" {
				document += fmt.Sprintf(", %q: %s", name, value)
			}
		}
		documents = append(documents, document+"}")
	}
	c.Put(documents...)
	return c
}

// values is the JSON of every stored value by "id/path". An object stands as {} beside the values in it.
func (c oddCollection) values() map[string]string {
	values := map[string]string{}
	var add func(path string, value gjson.Result)
	add = func(path string, value gjson.Result) {
		if !value.IsObject() {
			values[strings.TrimSuffix(path, ".")] = value.Raw
			return
		}
		values[strings.TrimSuffix(path, ".")] = "{}"
		for key, inner := range value.ForEach {
			add(path+key.Str+".", inner)
		}
	}
	for line := range strings.Lines(c.Call(http.MethodGet, "/collections/"+c.Collection.Collection+"/documents/export", "")) {
		add(gjson.Get(line, "id").Str+"/", gjson.Parse(line))
	}
	return values
}

// changedBy lists the values that differ after a step, as "id/path", and wants the step to change some.
func (c oddCollection) changedBy(s *shop, step func()) (changed []string) {
	s.Helper()
	before := c.values()
	step()
	after := c.values()
	for _, path := range slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after))) {
		if before[path] != after[path] {
			changed = append(changed, path)
		}
	}
	if len(changed) == 0 {
		s.Fatal("a step wrote nothing")
	}
	return slices.Compact(slices.Sorted(slices.Values(changed)))
}

func except(paths []string, fields ...string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return slices.Contains(fields, path[strings.Index(path, "/")+1:]) })
}

func TestWritesLeaveEveryOtherValueOfAnOddDocument(t *testing.T) {
	connection := &config.Connection{ID: "live", Sources: map[string]config.Source{"erp": {Aliases: []string{"erp_old"}}}}
	for seed := range uint64(25) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			c := newOddCollection(t, random)
			engine, err := typesense.New(c.Typesense, []string{"brand"})
			s := &shop{t, reconcile.Reconciler{Engine: engine, Store: storetest.Open(t, "")}}
			s.must(err)
			defer engine.Close()
			im := &importer.Importer{Engine: engine, Store: s.Store, Connection: connection, PassThrough: []string{"brand"}}

			s.want("changed by a rekey", []string{}, except(c.changedBy(s, func() {
				_, err := im.Rekey(t.Context(), true)
				s.must(err)
			}), "source", "raw_source"))

			id := 2*random.IntN(oddGoods) + 1
			s.want("changed by an import of one price", []string{fmt.Sprint(id, "/", c.priceField)}, c.changedBy(s, func() {
				row, _ := json.Marshal(map[string]any{"erp_product_id": id, "source": "erp", "list_price": 20.25})
				_, err := im.Import(t.Context(), []*feed.File{feed.NewFile("prices", row)}, importer.Options{})
				s.must(err)
			}))

			before := c.values()
			var outcome *reconcile.Outcome
			written := c.changedBy(s, func() {
				_, outcome, err = s.Apply(t.Context(), connection)
				s.must(err)
			})
			s.want("changed by a reconcile", []string{},
				except(written, "pricing", c.priceField, "delete_flag", "price_from", "former_keys", "reconciled_price", "reconciled_into", "units_per_case"))
			s.want("records that it wrote, and left", []int{2 * oddGoods, oddGoods}, []int{len(outcome.Changes), len(s.alive(connection))})

			s.want("skipped by the undo", []string(nil), skippedIDs(s.undo(outcome.Run)))
			// Typesense cannot store a null in a document that exists, so one that the run replaced is gone.
			maps.DeleteFunc(before, func(path, value string) bool { return value == "null" && slices.Contains(written, path) })
			s.want("after the undo", before, c.values())
		})
	}
}
