package search

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/text/words"
	"github.com/onepart/onepart/merge"
)

// FuzzReading holds the query reader to three promises: it asks the engine for nothing blank, a
// record is found by its own SKU and name, and the twin index holds it under a key that is asked for.
func FuzzReading(f *testing.F) {
	for _, seed := range []string{
		"1616RG", "086998200005", "]C10100712345000125", "(01)10712345000122(10)L7", "https://example.com/01/00712345000125",
		"need 2 cs kraut 6/16 oz pls", "zz`] || id:!=[`", "B0QKABRR", "+R", "]C0", "12.5", "İ ǅ ½",
	} {
		f.Add(seed, "0"+seed)
	}
	connection := &config.Connection{SKUSuffixes: []string{"AB", "R"}, Synonyms: [][]string{{"kraut", "sour cabbage"}}, Channels: map[string]config.Channel{"a": {SKULength: 6}}}
	f.Fuzz(func(t *testing.T, query, stored string) {
		if !utf8.ValidString(query) || !utf8.ValidString(stored) || len(query) > MaxQueryLength {
			return
		}
		r := read(query, connection)
		if r.listsAll() || r.findsNothing() {
			return
		}
		var whole Codes
		r.addWholeCodes(&whole, false)
		r.addDriftedCodes(&whole)
		near := newNearQuery(r, connection)
		for _, q := range slices.Concat(r.partialQueries(), near.queries(), []Query{{Codes: whole}}) {
			values := slices.Concat(q.Words, q.Codes.SKUs, q.Codes.SKUPrefixes, q.Codes.Barcodes, q.Codes.BarcodePrefixes)
			for _, term := range q.Terms {
				values = slices.Concat(values, term.Whole, term.Prefixes)
			}
			if slices.ContainsFunc(values, func(value string) bool { return !words.HasText(value) }) {
				t.Errorf("%q asks for %q", query, values)
			}
		}
		if got := r.match(&merge.Record{SKU: strings.TrimSpace(query)}); got != (match{asTyped, BySKU}) {
			t.Errorf("%q matches itself as a SKU by %+v", query, got)
		}
		if !r.scan.Scanned && !r.match(&merge.Record{Name: query}).found() {
			t.Errorf("%q does not match itself as a name", query)
		}
		stored = strings.TrimSpace(stored)
		record := codesOf(&merge.Record{Name: stored, SKU: stored, UPC: stored, FormerKeys: []string{stored}})
		near.score(record.record)
		if m := r.matchCode(record); m.rank == equalCode || m.by == BySKUSuffix {
			keys := record.keys(nil, r.suffixes)
			if !slices.ContainsFunc(r.indexKeys(), func(key string) bool { return slices.Contains(keys, key) }) {
				t.Errorf("%q matches %q by %+v, but the index would not find it", query, stored, m)
			}
		}
	})
}
