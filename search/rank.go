package search

import (
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/internal/ground/text/words"
	"github.com/onepart/onepart/merge"
)

// match is how a record answers a query. The zero value is no match.
type match struct {
	rank rank
	by   MatchedBy
}

func (m match) found() bool { return m.rank > 0 }

// or is the better of two matches, and m where they tie.
func (m match) or(other match) match {
	if other.found() && (!m.found() || other.rank < m.rank) {
		return other
	}
	return m
}

// match checks a record's real values against ranks 1 to 4. Engines ignore punctuation and tolerate
// more than the rules do, so a hit counts only once it has passed here.
func (r *reading) match(record *merge.Record) match {
	if r.listsAll() {
		return match{rank: partial}
	}
	stored := codesOf(record)
	switch whole := r.matchCode(stored); {
	case whole.found():
		return whole
	case r.scan.Scanned:
		return match{}
	case r.sku.starts(stored.sku):
		return match{partial, BySKUPrefix}
	case r.startsBarcode(record.UPC) || r.startsBarcode(record.UPCCase):
		return match{partial, ByUPCPrefix}
	case r.matchesText(record):
		return match{partial, ByText}
	}
	return match{}
}

// matchCode checks ranks 1 to 3.
func (r *reading) matchCode(stored storedCodes) match {
	return r.matchSKU(stored).or(r.matchBarcode(stored)).or(r.matchFormerKey(stored))
}

func (r *reading) matchSKU(stored storedCodes) match {
	switch sku := stored.sku; {
	case sku.folded == "" || r.sku.folded == "":
		return match{}
	case strings.EqualFold(r.typed, sku.text):
		return match{asTyped, BySKU}
	case r.sku.equals(sku):
		return match{equalCode, BySKU}
	case r.sharesStem(sku):
		return match{drifted, BySKUSuffix}
	case slices.ContainsFunc(r.cuts, func(length int) bool { return r.sku.starts(sku) && strings.EqualFold(sku.cutAt(length), r.sku.text) }):
		return match{drifted, BySKUTruncated}
	}
	return match{}
}

func (r *reading) sharesStem(sku code) bool {
	return slices.ContainsFunc(r.stems, func(stem string) bool {
		return strings.HasPrefix(sku.folded, stem) && slices.Contains(r.suffixes.stems(sku.folded), stem) && r.sku.breaksFit(sku)
	})
}

func (r *reading) matchBarcode(stored storedCodes) match {
	switch {
	case stored.upc != "" && strings.EqualFold(r.typed, stored.record.UPC):
		return match{asTyped, ByUPC}
	case stored.upcCase != "" && strings.EqualFold(r.typed, stored.record.UPCCase):
		return match{asTyped, ByUPCCase}
	case slices.Contains(r.barcodes, stored.upc):
		return match{equalCode, ByUPC}
	case slices.Contains(r.barcodes, stored.upcCase):
		return match{equalCode, ByUPCCase}
	}
	return match{}
}

func (r *reading) matchFormerKey(stored storedCodes) match {
	if slices.ContainsFunc(stored.record.FormerKeys, func(key string) bool { return r.sku.equals(newCode(key)) }) {
		return match{equalCode, ByFormerKey}
	}
	return r.matchFormerBarcode(stored)
}

func (r *reading) matchFormerBarcode(stored storedCodes) match {
	for _, key := range stored.record.FormerKeys {
		if barcode := gtin.Canonical(key); len(barcode) >= minFormerBarcode && slices.Contains(r.barcodes, barcode) {
			return match{equalCode, ByFormerKey}
		}
	}
	return match{}
}

func (r *reading) startsBarcode(stored string) bool {
	prefix := r.barcodePrefix()
	return prefix != "" && strings.HasPrefix(newCode(stored).folded, prefix)
}

// textWord is one word of the query, as its pieces and, where they can be, run together.
type textWord struct {
	pieces []string
	joined string
}

func newTextWords(fields []string) []textWord {
	textWords := make([]textWord, len(fields))
	for i, field := range fields {
		textWords[i].pieces = words.Pieces(words.Fold(field))
		if joined, ok := words.Join(textWords[i].pieces); ok {
			textWords[i].joined = joined
		}
	}
	return textWords
}

// matchesText reports whether the record's text has all the query's words.
func (r *reading) matchesText(record *merge.Record) bool {
	if len(r.textWords) == 0 {
		return false
	}
	// The description is long and rarely needed.
	stored := words.Of(record.Name)
	return r.allWordsIn(stored) || len(record.Pack)+len(record.Description) > 0 &&
		r.allWordsIn(append(stored, words.Of(record.Pack+" "+record.Description)...))
}

func (r *reading) allWordsIn(stored []string) bool {
	for i, word := range r.textWords {
		last := i == len(r.textWords)-1
		missing := false
		for j, piece := range word.pieces {
			missing = missing || !hasWord(stored, piece, last && j == len(word.pieces)-1)
		}
		// Run together, the pieces may be a SKU, which has no typos.
		if missing && (word.joined == "" || !hasWordAsTyped(stored, word.joined, last)) {
			return false
		}
	}
	return true
}

func hasWordAsTyped(stored []string, typed string, asPrefix bool) bool {
	anywhere := words.IsUnspaced(typed)
	return slices.ContainsFunc(stored, func(word string) bool {
		return word == typed || asPrefix && strings.HasPrefix(word, typed) || anywhere && strings.Contains(word, typed)
	})
}

func hasWord(stored []string, typed string, asPrefix bool) bool {
	if hasWordAsTyped(stored, typed, asPrefix) {
		return true
	}
	allowed := words.TyposAllowed(typed)
	return allowed > 0 && slices.ContainsFunc(stored, func(word string) bool { return words.Typos(typed, word, allowed, asPrefix) <= allowed })
}
