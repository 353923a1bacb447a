package catalogtest

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/merge"
)

// Synthetic makes unpriced anchors "a0", "a1"... and priced twins "t0", "t1"... for the first of them.
// The first merging twins have their anchor's name. The drifted ones after them have a name that no
// longer merges, and no barcode. As in real catalogs, a few words are very common and most are rare.
func Synthetic(anchors, merging, drifted int) []merge.Record {
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // The catalog must be the same each time.
	const wordCount = 5000
	words := vocabulary(random, wordCount)
	frequency := rand.NewZipf(random, 1.1, 8, wordCount-1)
	sizes := []string{"6/16 oz", "12/8 oz", "2 gal", "5 gal", "750 ml", "1 lb", "25 lb", "24 ct"}

	records := make([]merge.Record, 0, anchors+merging+drifted)
	for i := range anchors {
		name := make([]string, 3+random.IntN(3))
		for j := range name {
			name[j] = words[frequency.Uint64()]
		}
		size, item := " "+sizes[random.IntN(len(sizes))], fmt.Sprintf("4%010d", i)
		anchor := merge.Record{
			ID: fmt.Sprint("a", i), Name: strings.Join(name, " ") + size, SKU: fmt.Sprintf("K%07d", i),
			UPC: item + string(gtin.CheckDigit(item)), Unit: "case",
		}
		records = append(records, anchor)
		twin := merge.Record{ID: fmt.Sprint("t", i), Name: anchor.Name, Unit: "CS", ListPrice: decimal.New(100+random.Int64N(9900), -2)}
		if i >= merging {
			twin.Name = strings.Join(drift(random, name), " ") + size
		}
		if i < merging+drifted {
			records = append(records, twin)
		}
	}
	return records
}

func vocabulary(random *rand.Rand, count int) []string {
	const consonants, vowels = "bcdfghklmnprstvw", "aeiou"
	words := make([]string, count)
	for i := range words {
		var word []byte
		for range 2 + random.IntN(3) {
			word = append(word, consonants[random.IntN(len(consonants))], vowels[random.IntN(len(vowels))])
		}
		words[i] = strings.ToUpper(string(word[:1])) + string(word[1:])
	}
	return words
}

// drift shortens one word, and then moves, joins or adds one.
func drift(random *rand.Rand, name []string) []string {
	at := random.IntN(len(name))
	name[at] = name[at][:len(name[at])-1]
	switch random.IntN(3) {
	case 0:
		return append(name[1:], name[0])
	case 1:
		return append([]string{name[0] + name[1]}, name[2:]...)
	}
	return append(name, "Organic")
}
