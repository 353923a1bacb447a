package importer

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/text/gtin"
)

// modelGood is what the ERP knows of a good, and what the store should.
type modelGood struct {
	id, sku, barcode, name, source string
	price                          int
	isInactive                     bool
}

func (g *modelGood) cell(column string, random *rand.Rand) string {
	pick := func(texts ...string) string { return texts[random.IntN(len(texts))] }
	switch column {
	case "ID":
		return g.id
	case "SKU":
		return pick(g.sku, strings.ToLower(g.sku), strings.ToUpper(g.sku))
	case "UPC":
		return pick(g.barcode, "0"+g.barcode, g.barcode[:6]+"-"+g.barcode[6:])
	case "Name":
		return g.name
	case "Source":
		return g.source
	case "Price":
		g.price = 1 + random.IntN(99)
		return strconv.Itoa(g.price)
	}
	status := pick("Active", "Inactive")
	g.isInactive = status == "Inactive"
	return status
}

func modelFile(goods []*modelGood, columns []string, random *rand.Rand) string {
	lines := []string{strings.Join(columns, ",")}
	for _, good := range goods {
		var cells []string
		for _, column := range columns {
			cells = append(cells, good.cell(column, random))
		}
		lines = append(lines, strings.Join(cells, ","))
	}
	return strings.Join(lines, "\n")
}

func TestNoSequenceOfUpdatesChangesTheCountOfRecords(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		for seed := range uint64(24) {
			f.Connection = &config.Connection{ID: fmt.Sprint("seed", seed)}
			f.updatesAtRandom(rand.New(rand.NewPCG(seed, 0)))
		}
	})
}

func (f fixture) updatesAtRandom(random *rand.Rand) {
	var goods []*modelGood
	for i, name := range strings.Fields("Kraut Beets Miso Natto Dill Cider") {
		barcode := fmt.Sprintf("7000000%04d", i)
		goods = append(goods, &modelGood{
			id: fmt.Sprint(100 + i), sku: fmt.Sprint("Ab-", i), barcode: barcode + string(gtin.CheckDigit(barcode)), name: name, source: fmt.Sprint("erp", i%2),
		})
	}
	some := func(columns ...string) []string {
		return slices.DeleteFunc(columns, func(string) bool { return random.IntN(2) == 0 })
	}
	known := append(some("ID", "SKU"), "UPC")
	files := []string{modelFile(goods, slices.Concat(known, some("Source"), []string{"Name", "Price"}), random)}
	f.imports(files[0], Options{}, "6/0/0/0")
	for range 8 {
		// A file's best key is a stored one, or it comes beside the best that is stored.
		keys := some("ID", "SKU", "UPC")
		if len(keys) == 0 || !slices.Contains(known, keys[0]) && !slices.Contains(keys, known[0]) {
			keys = known
		}
		rows, options := slices.Clone(goods), Options{Full: random.IntN(2) == 0}
		random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
		if bringsKey := slices.ContainsFunc(keys, func(key string) bool { return !slices.Contains(known, key) }); !bringsKey && !options.Full {
			rows = rows[:1+random.IntN(len(rows))]
		}
		known = slices.DeleteFunc([]string{"ID", "SKU", "UPC"}, func(key string) bool { return !slices.Contains(known, key) && !slices.Contains(keys, key) })
		files = append(files, modelFile(rows, slices.Concat(keys, some("Name", "Source", "Status"), []string{"Price"}), random))
		report, err := f.try(options, files[len(files)-1])
		stored := f.stored()
		if err != nil || len(stored) != len(goods) {
			f.Fatalf("%v, %+v and %d records after:\n%s", err, report, len(stored), strings.Join(files, "\n\n"))
		}
		for _, record := range stored {
			good := goods[slices.IndexFunc(goods, func(g *modelGood) bool { return g.name == record.Name })]
			if record.ListPrice.IntPart() != int64(good.price) || record.Deleted != good.isInactive {
				f.Fatalf("%+v is stored as %+v after:\n%s", good, record, strings.Join(files, "\n\n"))
			}
		}
	}
}
