package view_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/lookup/nearmiss"
	"github.com/onepart/onepart/internal/lookup/query"
	"github.com/onepart/onepart/merge"
)

// BenchmarkSearch shows what each kind of query costs in a view of 100,000 records and 20,000 words.
func BenchmarkSearch(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	vocabulary := make([]string, 20_000)
	for i := range vocabulary {
		for range 2 + random.IntN(3) {
			vocabulary[i] += string("bdfgklmnprst"[random.IntN(12)]) + string("aeiou"[random.IntN(5)])
		}
	}
	word := func() string { return vocabulary[random.IntN(1+random.IntN(len(vocabulary)))] }
	records := make([]merge.Record, 100_000)
	for i := range records {
		id := strconv.Itoa(100_000 + i)
		name := fmt.Sprintf("%s %s %s 12/%d ml", word(), word(), word(), 50*(1+i%40))
		records[i] = merge.Record{Handle: id, ID: id, Name: name, SKU: fmt.Sprintf("%d-QZ%s-ND", 4000+i%500, id), UPC: "071200" + id}
	}
	v, connection := build(b, records...), &config.Connection{}
	name := strings.Fields(records[7].Name)
	for kind, text := range map[string]string{"barcode": records[7].UPC, "words": name[0] + " " + name[1], "words and a size": name[0] + " 400 ml"} {
		b.Run(kind, func(b *testing.B) {
			for b.Loop() {
				reading := query.Read(text, connection)
				if len(v.ByCode(reading).Records)+v.ByWords(reading.Words).Len() == 0 {
					b.Fatal("no hit")
				}
			}
		})
	}
	for kind, text := range map[string]string{"short piece": "04103523", "long piece": "07120099999"} {
		b.Run(kind, func(b *testing.B) {
			for b.Loop() {
				for record := range v.ByPiece(query.Read(text, connection)) {
					b.Fatalf("%s has it", record.ID)
				}
			}
		})
	}
	for kind, text := range map[string]string{"near miss": "need " + name[0] + " " + name[1] + " pls", "near miss with a code": name[0] + " 4007-QZ1"} {
		b.Run(kind, func(b *testing.B) {
			for b.Loop() {
				if hits, _ := nearmiss.New(query.Read(text, connection), connection).Find(v, func(*merge.Record) bool { return false }); len(hits) == 0 {
					b.Fatal("no hit")
				}
			}
		})
	}
}
