package dropin

import (
	"fmt"
	"maps"
	"math/rand/v2"
)

const (
	split = namePrefix + "split"
	clean = namePrefix + "clean"

	schemaFields = `"enable_nested_fields": true, "fields": [
		{"name": "connection_id", "type": "string", "facet": true},
		{"name": "erp_product_id", "type": "string"},
		{"name": "name", "type": "string", "sort": true},
		{"name": "sku", "type": "string", "optional": true},
		{"name": "upc", "type": "string", "optional": true},
		{"name": "note", "type": "string", "optional": true},
		{"name": "category", "type": "string", "facet": true, "optional": true},
		{"name": "brand", "type": "string", "facet": true, "optional": true},
		{"name": "stock", "type": "int32", "facet": true},
		{"name": "is_public", "type": "bool", "optional": true},
		{"name": "list_price", "type": "float", "facet": true},
		{"name": "tiers.bulk", "type": "float", "facet": true, "optional": true},
		{"name": "taste", "type": "float[]", "num_dim": 2, "optional": true},
		{"name": "delete_flag", "type": "bool"}]`
)

type document = map[string]any

var (
	flavours   = []string{"garlic", "dill", "beet", "ginger", "smoked", "classic"}
	foods      = []string{"kraut", "kimchi", "pickles", "relish"}
	brands     = []string{"Hillside", "Brine Works", "Crock, Inc"}
	categories = []string{"Jars", "Pails", "Pouches", "Cans"}
)

func with(base document, changes document) document {
	changed := maps.Clone(base)
	maps.Copy(changed, changes)
	return changed
}

func stored(id, name string, more document) document {
	return with(document{
		"id": id, "erp_product_id": id, "connection_id": "ck", "name": name, "stock": 0, "list_price": 0, "delete_flag": false, "is_public": true,
	}, more)
}

// invent gives a catalog in which four of five goods are split, and its clean form. Only the SKU records
// have a category, a brand and stock. Prices and stock repeat, so that sorts have ties.
func invent(goods int) (asSplit, asClean []document) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(words []string) string { return words[random.IntN(len(words))] }
	for n := range goods {
		name := fmt.Sprintf("%s %s lot %d", pick(flavours), pick(foods), 1000+n)
		anchor := stored(fmt.Sprint("a", n), name, document{
			"sku": fmt.Sprint("S", 7000+n), "category": pick(categories), "brand": pick(brands), "stock": random.IntN(6),
		})
		price := 5 + random.IntN(40)
		prices := document{"list_price": float64(price) + 0.5, "tiers": document{"bulk": price - random.IntN(3)}}
		switch {
		case n%25 == 24:
			asSplit, asClean = append(asSplit, anchor), append(asClean, anchor)
			continue
		case n%5 == 0:
			asSplit = append(asSplit, with(anchor, prices))
		default:
			asSplit = append(asSplit, anchor, with(stored(fmt.Sprint("t", n), name, document{"upc": fmt.Sprintf("9%011d", n)}), prices))
		}
		asClean = append(asClean, with(anchor, prices))
	}
	// Another customer sells the first good, at another price.
	other := []document{
		with(asClean[1], document{"id": "o1", "connection_id": "other", "list_price": 99}),
		with(asClean[2], document{"id": "gone", "erp_product_id": "gone", "delete_flag": true, "list_price": 77}),
	}
	return append(other[:2:2], asSplit...), append(other[:2:2], asClean...)
}
