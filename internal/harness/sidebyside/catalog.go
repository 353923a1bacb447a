package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/merge"
)

const queriesPerConnection = 500

// inventor makes up grocery catalogs. Brands and foods are skewed, as real words are, and connections
// draw on one range of products, so that many stock the same barcode.
type inventor struct {
	brands, foods, styles []string
}

func newInventor() *inventor {
	random := seeded(0)
	coin := func(count, syllables int) []string {
		const consonants, vowels = "bcdfghklmnprstvz", "aeiou"
		coined := make([]string, count)
		for i := range coined {
			word := make([]byte, 0, 2*syllables+2)
			for range syllables + random.IntN(2) {
				word = append(word, consonants[random.IntN(len(consonants))], vowels[random.IntN(len(vowels))])
			}
			coined[i] = strings.ToUpper(string(word[:1])) + string(word[1:])
		}
		return coined
	}
	return &inventor{brands: coin(4000, 3), foods: coin(400, 2), styles: coin(1500, 3)}
}

func seeded(seed uint64) *rand.Rand {
	return rand.New(rand.NewPCG(seed, 1)) //nolint:gosec // Every run must have the same catalog.
}

// skewed favours the first words: a tenth of them make up about half of the picks.
func skewed(random *rand.Rand, words []string) string {
	x := random.Float64()
	return words[int(x*x*x*float64(len(words)))]
}

// product is the same in every connection that stocks it.
func (v *inventor) product(number int) (words []string, upc string) {
	random := seeded(uint64(number) + 1000) //nolint:gosec // It is not negative.
	words = []string{skewed(random, v.brands), skewed(random, v.styles), skewed(random, v.foods)}
	size := []string{"8 oz", "12 oz", "16 oz", "32 oz", "750 ml", "1 gal", "5 lb"}[random.IntN(7)]
	words = append(words, fmt.Sprintf("%d/%s", []int{1, 4, 6, 12, 24}[random.IntN(5)], size))
	upc = fmt.Sprintf("%d%05d%05d", []int{0, 0, 7, 8}[number/40%4], number/40*7919%100_000, number%40*13)
	return words, upc + string(gtin.CheckDigit(upc))
}

// catalog gives every good an unpriced anchor, and six in ten a priced twin with no SKU.
func (v *inventor) catalog(connection string, seed uint64, size int) (records []merge.Record, queries []query) {
	random := seeded(seed)
	named, outdated := map[string]bool{}, map[string]bool{}
	for number := 0; len(records) < size; number += 1 + random.IntN(5) {
		words, upc := v.product(number)
		name := strings.Join(words, " ")
		if named[name] {
			continue
		}
		oldUPC := "0" + upc[:11]
		named[name], outdated[oldUPC] = true, true
		sku := strconv.Itoa(100_000 + number)
		if seed%2 == 0 {
			sku = fmt.Sprintf("%s-%05d", strings.ToUpper(words[0][:2]), number)
		}
		id := len(records)
		records = append(records, merge.Record{ID: strconv.Itoa(id), Name: name, SKU: sku, UPC: upc, Unit: "case", Deleted: random.IntN(50) == 0})
		q := query{connection: connection, sku: sku, upc: upc, words: strings.Fields(strings.ToLower(name))[:3], typed: 1 + random.IntN(3)}
		if random.IntN(10) < 6 && len(records) < size {
			price := decimal.New(int64(100+random.IntN(20_000)), -2)
			old := []string{upc, oldUPC, ""}[random.IntN(3)]
			records = append(records, merge.Record{ID: strconv.Itoa(id + 1), Name: name, UPC: old, Unit: "case", ListPrice: price})
			q.price = price.String()
		}
		if !records[id].Deleted {
			queries = append(queries, q)
		}
	}
	// A barcode that is also the outdated form of one has no single right answer.
	queries = slices.DeleteFunc(queries, func(q query) bool { return outdated[q.upc] })
	random.Shuffle(len(records), func(i, j int) { records[i], records[j] = records[j], records[i] })
	random.Shuffle(len(queries), func(i, j int) { queries[i], queries[j] = queries[j], queries[i] })
	return records, append([]query(nil), queries[:min(len(queries), queriesPerConnection)]...)
}
